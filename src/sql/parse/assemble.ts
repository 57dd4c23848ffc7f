import { deepening, type Token } from '../tokens.js';
import type { Node, Select } from './ast.js';
import { CLAUSE, CONJUNCT, ITEM, parsePhrase, type Source, WITH } from './phrases.js';

/** The words that open a SELECT's clauses, in the order in which they must come. */
const CLAUSE_ORDER = new Map(
  ['with', 'select', 'from', 'where', 'group', 'having', 'qualify', 'order', 'limit'].map((word, rank) => [word, rank]),
);
const COMBINERS = new Set(['union', 'intersect', 'except', 'minus', '|>']);
const TYPES_WITH_COMMAS = new Set(['struct', 'map']);

interface Clause {
  readonly word: string;
  readonly from: number;
  to: number;
  /** The commas of a select list, or the ANDs of a WHERE. */
  readonly separators: number[];
}

type Built = { -readonly [Key in keyof Select]: Select[Key] };

/**
 * The tree of a plain SELECT, put together from those of its items, conditions and other clauses. Whole queries seldom
 * recur and their phrases nearly always do, so few of these reach the parser. Undefined when it must see the query whole.
 */
export function assemble(source: Source, from = 0, to = source.tokens.length): Node | undefined {
  const clauses = clausesIn(source.tokens, from, to);
  if (!clauses) return undefined;
  // The usual clauses are all named, so that these objects have one shape.
  const select: Built = {
    expressions: [],
    with: undefined,
    distinct: false,
    from: undefined,
    joins: undefined,
    where_clause: undefined,
    group_by: undefined,
    having: undefined,
    order_by: undefined,
    limit: undefined,
  };
  for (const clause of clauses) if (!add(select, clause, source)) return undefined;
  return select.expressions.length > 0 ? { select } : undefined;
}

function parseInner(source: Source, from: number, to: number): Node | undefined {
  const assembled = assemble(source, from, to);
  if (assembled) return assembled;
  const { text, tokens, start } = source;
  const parsed = source.parse(text.slice((tokens[from] as Token).start - start, (tokens[to - 1] as Token).end - start));
  return parsed.success && parsed.ast.length === 1 ? parsed.ast[0] : undefined;
}

function add(select: Built, clause: Clause, source: Source): boolean {
  const { word, from, to } = clause;
  if (word === 'select') {
    select.distinct = source.tokens[from + 1]?.text === 'distinct';
    const items = parseEach(source, ITEM, from + (select.distinct ? 2 : 1), clause);
    if (items) select.expressions = items;
    return items !== undefined;
  }
  const conjuncts = word === 'where' && !select.where_clause ? parseEach(source, CONJUNCT, from + 1, clause) : undefined;
  if (conjuncts) {
    select.where_clause = { this: conjuncts.reduce((left, right) => ({ and: { left, right } })) };
    return true;
  }
  const fields = parsePhrase(source, word === 'with' ? WITH : CLAUSE, from, to, parseInner);
  if (!fields) return false;
  for (const key in fields) if (select[key as keyof Select]) return false;
  Object.assign(select, fields);
  return true;
}

function parseEach(source: Source, frame: typeof ITEM, first: number, { separators, to }: Clause): Node[] | undefined {
  const nodes: Node[] = [];
  for (let index = 0, from = first; index <= separators.length; index++) {
    const end = separators[index] ?? to;
    const node = parsePhrase(source, frame, from, end, parseInner);
    if (!node) return undefined;
    nodes.push(node);
    from = end + 1;
  }
  return nodes;
}

function clausesIn(tokens: readonly Token[], from: number, to: number): Clause[] | undefined {
  const clauses: Clause[] = [];
  let clause: Clause | undefined;
  let depth = 0;
  let rank = -1;
  let between = false;
  for (let at = from; at < to; at++) {
    const token = tokens[at] as Token;
    depth += deepening(token);
    if (depth > 0) continue;
    const { text } = token;
    if (depth < 0 || COMBINERS.has(text) || (text === '<' && TYPES_WITH_COMMAS.has(tokens[at - 1]?.text ?? ''))) return undefined;
    const opened = CLAUSE_ORDER.get(text);
    if (opened !== undefined && (at === from || opensClause(tokens, at))) {
      if (opened <= rank) return undefined;
      if (clause) clause.to = at;
      rank = opened;
      clause = { word: text, from: at, to, separators: [] };
      clauses.push(clause);
    } else if (!clause) return undefined;
    else if (text === 'between') between = true;
    else if (text === 'and' && between) between = false;
    else if (text === (clause.word === 'where' ? 'and' : ',')) clause.separators.push(at);
  }
  return depth === 0 ? clauses : undefined;
}

/** Whether a clause's word is not a name, nor a part of `IS DISTINCT FROM`, `WITHIN GROUP` or the like. */
function opensClause(tokens: readonly Token[], at: number): boolean {
  const [before, text] = [tokens[at - 1]?.text, tokens[at]?.text];
  if (before === '.' || before === ':' || before === 'as' || text === 'with') return false;
  if (text === 'from') return before !== 'distinct';
  if (text === 'limit') return tokens[at + 1]?.kind === 'number';
  return (text !== 'group' && text !== 'order') || tokens[at + 1]?.text === 'by';
}
