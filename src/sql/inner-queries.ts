import { nameAt } from './names.js';
import { closerOf, contentOf, identifierOf, type Token, textAt } from './tokens.js';
import { wordSet } from './traits.js';

const MODIFIERS = wordSet('or replace alter temp temporary secure aggregate');
const ROUTINES = wordSet('macro function procedure proc');

/** A statement's text, with where it starts in the SQL that its tokens' offsets count from. */
export interface Written {
  readonly text: string;
  readonly start: number;
  readonly tokens: readonly Token[];
}

/** A variable or a routine, and the text of the query behind it. */
export interface Naming {
  readonly name: string;
  readonly query: string | undefined;
  readonly isVariable: boolean;
}

/** The text of the query whose rows COPY, UNLOAD or EXPORT DATA sends out. The statement is known to load nothing. */
export function exportedBy(written: Written): string | undefined {
  const { tokens } = written;
  const verb = textAt(tokens, 0);
  if (verb === 'export') return firstQuery(written);
  if (verb !== 'copy' && verb !== 'unload') return undefined;
  const at = textAt(tokens, 1) === 'into' ? tokens.findIndex(({ text }) => text === 'from') + 1 : 1;
  if (textAt(tokens, at) === '(') {
    const first = tokens[at + 1];
    return first?.kind === 'string' ? contentOf(first) : sqlOf(written, at + 1, closerOf(tokens, at + 1));
  }
  const { end } = nameAt(tokens, at);
  const columns = textAt(tokens, end) === '(' ? sqlOf(written, end + 1, closerOf(tokens, end + 1)) : '*';
  return at > 0 && end > at ? `select ${columns} from ${sqlOf(written, at, end)}` : undefined;
}

/** Where the name starts in a statement that creates a macro, a function or a procedure; otherwise 0. */
export function routineAt(tokens: readonly Token[]): number {
  if (textAt(tokens, 0) !== 'create') return 0;
  let at = 1;
  while (MODIFIERS.has(textAt(tokens, at))) at++;
  return ROUTINES.has(textAt(tokens, at)) ? at + 1 : 0;
}

/** What `set x = (select …)` or `create macro m() as …` gives a name to. */
export function namingIn(written: Written): Naming | undefined {
  const { tokens } = written;
  const routine = routineAt(tokens);
  if (routine > 0) {
    const name = nameAt(tokens, routine + (textAt(tokens, routine) === 'if' ? 3 : 0)).name.at(-1) ?? '';
    const body = tokens.find(({ kind }, at) => kind === 'string' && textAt(tokens, at - 1) === 'as');
    return { name, query: firstQuery(written) ?? (body && contentOf(body)), isVariable: false };
  }
  const verb = textAt(tokens, 0);
  if (verb !== 'set' && verb !== 'declare') return undefined;
  const named = tokens.slice(1).find(({ text: word }) => word !== 'variable' && word !== 'var' && word !== '(');
  return named && { name: variableOf(named), query: firstQuery(written), isVariable: true };
}

/** The name by which a token may refer to a variable, a routine or a table. */
export function variableOf(token: Token): string {
  return token.kind === 'string' || token.kind === 'name' ? identifierOf(token) : token.text.replace(/^[$@]/, '').toLowerCase();
}

/** From the first SELECT or WITH to the end of whatever parentheses it stands in. */
function firstQuery(written: Written): string | undefined {
  const { tokens } = written;
  const opens = ({ text }: Token, at: number): boolean =>
    text === 'select' ||
    (text === 'with' && ['(', 'as', 'table'].includes(textAt(tokens, at - 1))) ||
    (text === 'from' && textAt(tokens, at - 1) === 'table');
  const at = tokens.findIndex(opens);
  return at < 0 ? undefined : sqlOf(written, at, closerOf(tokens, at));
}

/** The SQL of a run of tokens. */
export function sqlOf({ text, start, tokens }: Written, from: number, to: number): string {
  return from < to ? text.slice((tokens[from] as Token).start - start, (tokens[to - 1] as Token).end - start) : '';
}
