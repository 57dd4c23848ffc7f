import type { Dialect } from './dialects.js';
import type { TableName } from './facts.js';
import { nameAt, parseName } from './names.js';
import { contentOf, nesting, type Token, textAt } from './tokens.js';
import { CHANGING_VERBS, SEQUENCE_FUNCTIONS, Trait, WRITING_FUNCTIONS } from './traits.js';

/** A change that a statement makes to a table, a view or anything else that the database holds. */
export interface Change {
  /** `create`, `insert`, `drop`… */
  readonly verb: string;
  /** What it changes, where the statement names it. */
  readonly target?: TableName;
  /** The statement itself says that its target is temporary. */
  readonly temporary: boolean;
  /** The new name that a table is given. */
  readonly renamed?: TableName;
  /** It says IF EXISTS, or IF NOT EXISTS. */
  readonly conditional?: boolean;
  /** It names a view, through which a later write reaches the table behind. */
  readonly view?: boolean;
}

/** Words between a verb and the name of what it changes. */
const FILLERS = new Set(
  `into from table tables view schema database index function macro procedure sequence type or replace alter if not exists
  overwrite ignore only global local private temp temporary volatile transient unlogged external materialized secure
  recursive unique multiset low_priority`.split(/\s+/),
);
const TEMPORARY_WORDS = new Set(['temp', 'temporary', 'volatile']);
const TEMPORARY_SCHEMAS = new Set(['pg_temp', '_session', 'tempdb', 'global_temp']);
/** Elsewhere `temp` is a schema like any other. */
const OWNS_TEMP = new Set(['duckdb', 'sqlite']);
const DOTTED_SEQUENCES = new Set(['oracle', 'snowflake', 'mysql', 'generic']);
const STORED_PRAGMAS = new Set(['user_version', 'schema_version', 'application_id']);
/** `SET PERSIST` and its kin outlast the session. */
const STORED_SETTINGS = new Set(['persist', 'persist_only', 'password']);
const UNNAMED: Change = { verb: 'update', temporary: false };
const OBJECTS = new Set(['table', 'view', 'schema', 'database', 'index', 'or', 'temp', 'temporary', 'materialized']);

/** Every change that a statement tries, wherever in it: also inside a CTE, a block or a batch with no semicolons. */
export function changesIn(tokens: readonly Token[], verbAt: number, dialect: Dialect): Change[] {
  const changes: Change[] = [];
  const verb = tokens[verbAt]?.text ?? '';
  if (verb === 'pragma') return STORED_PRAGMAS.has(tokens.at(-3)?.text ?? '') && tokens.at(-2)?.text === '=' ? [UNNAMED] : [];
  if (verb === 'set' && dialect.family === 'mysql' && STORED_SETTINGS.has(textAt(tokens, verbAt + 1))) return [UNNAMED];
  if (verb === 'cache') return cachedQuery(tokens);
  if (CHANGING_VERBS.has(verb)) {
    if (!isHarmless(tokens, verbAt)) changes.push(...changesAt(tokens, verbAt, dialect));
    if (verb !== 'create' && verb !== 'drop' && verb !== 'insert' && verb !== 'copy') return changes;
    if (verb === 'copy' && tokens[verbAt + 1]?.text !== '(') return changes;
  }
  let selects = verb === 'select' || verb === 'sel';
  for (let at = verbAt + 1; at < tokens.length; at++) {
    const token = tokens[at] as Token;
    selects ||= token.text === 'select';
    // Only a SELECT makes a table with INTO. After EXECUTE or FETCH, it names a variable.
    if (!(token.traits & Trait.Changes) || (token.text === 'into' && !selects)) continue;
    const called = changeByCall(tokens, at, dialect);
    if (called) changes.push(called);
    else if (opensChange(tokens, at)) changes.push(...changesAt(tokens, at, dialect));
  }
  return changes;
}

/** Spark's `CACHE TABLE t AS SELECT …` makes a temporary view. */
function cachedQuery(tokens: readonly Token[]): Change[] {
  const { name } = nameAt(tokens, tokens.findIndex(({ text }) => text === 'table') + 1);
  const defines = tokens.some(({ text }) => text === 'select');
  return defines ? [{ verb: 'create', target: name, temporary: true, view: true }] : [];
}

/** A function that writes, or the next value of a sequence in any spelling: drawing one moves the sequence for good. */
function changeByCall(tokens: readonly Token[], at: number, dialect: Dialect): Change | undefined {
  const word = textAt(tokens, at);
  const advanced = (target: TableName): Change => ({ verb: 'update', target, temporary: isTemporaryName(target, dialect) });
  if (textAt(tokens, at + 1) === '(') {
    const first = tokens[at + 2];
    if (SEQUENCE_FUNCTIONS.has(word)) return first?.kind === 'string' ? advanced(parseName(contentOf(first))) : UNNAMED;
    return WRITING_FUNCTIONS.has(word) ? UNNAMED : undefined;
  }
  if (word === 'next' && textAt(tokens, at + 1) === 'value' && textAt(tokens, at + 2) === 'for')
    return advanced(nameAt(tokens, at + 3).name);
  const isPseudocolumn = word === 'nextval' && textAt(tokens, at - 1) === '.' && DOTTED_SEQUENCES.has(dialect.family);
  return isPseudocolumn ? advanced(nameAt(tokens, at - 2).name.slice(0, -1)) : undefined;
}

/** Statements that start like a change and leave stored data alone. */
function isHarmless(tokens: readonly Token[], at: number): boolean {
  const [verb, next] = [tokens[at]?.text, tokens[at + 1]?.text];
  if (verb === 'alter') return next === 'session';
  if (verb === 'load') return !['data', 'label', 'xml', 'table'].includes(next ?? '');
  if (verb !== 'copy') return false;
  if (next === 'into') return tokens[at + 2]?.kind === 'parameter' || tokens[at + 2]?.kind === 'string';
  return next === '(' || tokens.find(({ text }) => text === 'to' || text === 'from')?.text === 'to';
}

/** Whether a word in the middle of a statement is a verb, and not a column or a function of that name. */
function opensChange(tokens: readonly Token[], at: number): boolean {
  const [before, verb, next] = [tokens[at - 1]?.text ?? '', tokens[at]?.text, tokens[at + 1]];
  if (!next || before === '.') return false;
  switch (verb) {
    case 'into':
      if (CHANGING_VERBS.has(before) || FILLERS.has(before)) return false;
      return next.kind !== 'parameter' && next.text !== ':' && next.text !== 'outfile' && next.text !== 'dumpfile';
    case 'insert':
    case 'merge':
      return next.text === 'into' || next.text === 'overwrite';
    case 'delete':
      return next.text === 'from' && !['select', ',', 'as'].includes(before);
    case 'update': {
      if (['for', 'do', 'key', 'on'].includes(before)) return false;
      const { end } = nameAt(tokens, at + 1);
      return end > at + 1 && tokens.slice(end, end + 3).some(({ text }) => text === 'set');
    }
    case 'create':
    case 'drop':
    case 'alter':
    case 'truncate':
      return OBJECTS.has(next.text);
    default:
      return false;
  }
}

/** One change for each name that follows a verb. */
function changesAt(tokens: readonly Token[], verbAt: number, dialect: Dialect): Change[] {
  const written = tokens[verbAt]?.text ?? '';
  const verb = written === 'into' ? 'create' : written;
  let at = verbAt + 1;
  // A filler is the name itself when nothing but the name can come next: `create table temp as …`.
  while (FILLERS.has(tokens[at]?.text ?? '') && !['.', '(', ',', 'as', undefined].includes(tokens[at + 1]?.text)) at++;
  const fillers = tokens.slice(verbAt + 1, at).map(({ text }) => text);
  const objectAt = fillers.findIndex((word) => word === 'table' || word === 'view');
  const declared =
    (verb === 'create' || verb === 'drop') &&
    fillers.slice(0, objectAt < 0 ? undefined : objectAt).some((word) => TEMPORARY_WORDS.has(word));
  const onIndex = verb === 'create' && fillers.includes('index');
  if (onIndex) at = tokens.findIndex(({ text }, index) => index >= at && text === 'on') + 1;
  if (verb === 'update' || verb === 'delete') at = aliasedAt(tokens, at) ?? at;
  const changes: Change[] = [];
  for (let more = true; more; ) {
    const { name, end } = nameAt(tokens, at);
    const to = end + Number(tokens[end]?.text === 'rename');
    changes.push({
      verb: onIndex ? 'index' : verb,
      target: name.length > 0 && !['grant', 'revoke', 'deny', 'comment'].includes(verb) ? name : undefined,
      temporary:
        declared ||
        isTemporaryName(name, dialect) ||
        (tokens[at]?.kind === 'parameter' && tokens[at]?.text.startsWith('@') === true),
      renamed: (verb === 'alter' || verb === 'rename') && tokens[to]?.text === 'to' ? nameAt(tokens, to + 1).name : undefined,
      conditional: fillers.includes('exists'),
      view: fillers.includes('view'),
    });
    const swaps = verb === 'alter' && tokens[end]?.text === 'swap';
    more = swaps || ((verb === 'drop' || verb === 'truncate') && tokens[end]?.text === ',');
    at = end + (swaps ? 2 : 1);
  }
  return verb === 'update' && dialect.family === 'mysql' ? changes.concat(joinedUpdates(tokens, verbAt, dialect)) : changes;
}

/** In `update x set … from t x`, where the name of `t` starts. */
function aliasedAt(tokens: readonly Token[], aliasAt: number): number | undefined {
  if (tokens[aliasAt + 1]?.text !== 'set' && tokens[aliasAt + 1]?.text !== 'from') return undefined;
  return tableGoingBy(tokens, tokens[aliasAt]?.text, aliasAt);
}

const MOST_SOUGHT = 2000;

/** Where the table starts that has this alias or name, among those that FROM, JOIN or a comma brings after `from`. */
function tableGoingBy(tokens: readonly Token[], alias: string | undefined, from: number): number | undefined {
  let depth = 0;
  for (let at = from; at < Math.min(tokens.length, from + MOST_SOUGHT) && depth >= 0; at++) {
    const token = tokens[at] as Token;
    depth += nesting(token);
    if (depth > 0 || (token.text !== 'from' && token.text !== 'join' && token.text !== ',')) continue;
    const { name, end } = nameAt(tokens, at + 1);
    const named = token.text !== ',' && name.at(-1) === alias;
    if (named || (name.length > 0 && tokens[end + Number(tokens[end]?.text === 'as')]?.text === alias)) return at + 1;
  }
  return undefined;
}

/** MySQL's `update a join b … set b.x = 1` changes `b`. */
function joinedUpdates(tokens: readonly Token[], verbAt: number, dialect: Dialect): Change[] {
  const own = tokens.slice(verbAt, verbAt + MOST_SOUGHT);
  const setAt = own.findIndex(({ text }) => text === 'set');
  const tables = own.slice(0, setAt);
  return own.flatMap(({ text }, at) => {
    const assigns = at >= setAt && (text === 'set' || text === ',') && own[at + 2]?.text === '.' && own[at + 4]?.text === '=';
    const tableAt = assigns ? tableGoingBy(tables, own[at + 1]?.text, 0) : undefined;
    if (tableAt === undefined) return [];
    const { name } = nameAt(tables, tableAt);
    return { verb: 'update', target: name, temporary: isTemporaryName(name, dialect) };
  });
}

function isTemporaryName(name: TableName, { family }: Dialect): boolean {
  const schema = name.at(-2) ?? '';
  return (name.at(-1) ?? '').startsWith('#') || TEMPORARY_SCHEMAS.has(schema) || (schema === 'temp' && OWNS_TEMP.has(family));
}
