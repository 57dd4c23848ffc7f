import { type Token, tokenize } from '../tokens.js';
import { bodyOf, type Node, type Select } from './ast.js';
import type { Parsed } from './engine.js';
import { fill, markerOf, templateOf } from './holes.js';

/**
 * The parser stops at 32 levels of its own, of which one level of SQL can take several, and near that it can exhaust the
 * stack on one run and not on the next. So SQL deeper than this is cut into parts at `CUT_DEPTH`.
 */
export const SAFE_DEPTH = 10;
const CUT_DEPTH = 6;
const BEFORE_EXPRESSION = new Set(['and', 'or', 'not', 'where', 'when', 'then', 'else', 'select', 'having']);
const NOT_FUNCTIONS = new Set([
  'in',
  'as',
  'over',
  'filter',
  'group',
  'using',
  'values',
  'from',
  'join',
  'on',
  'by',
  'table',
  'unnest',
  'week',
]);
const AFTER_AGGREGATE = new Set(['over', 'filter', 'within', 'ignore', 'respect']);

interface Piece {
  readonly start: number;
  readonly end: number;
  readonly isQuery: boolean;
}

/** Parses deeply nested SQL, by parsing its inner parts apart and grafting them back. */
export function parseDeep(sql: string, dialect: string, parse: (text: string) => Parsed): Parsed {
  const pieces = innerPieces(tokenize(sql, dialect));
  if (pieces.length === 0) return parse(sql);
  const grafts: Node[] = [];
  let outer = '';
  for (const [at, { start, end, isQuery }] of pieces.entries()) {
    const inner = parseDeep(`${isQuery ? '' : 'select '}${sql.slice(start, end)}`, dialect, parse);
    if (!inner.success) return inner;
    const [root] = inner.ast;
    const [node, extra] = isQuery ? inner.ast : ((root && bodyOf<Select>(root).expressions) ?? []);
    if (!node || extra) return { success: false, error: 'a deeply nested part is not an expression' };
    grafts.push(node);
    outer += `${sql.slice(pieces[at - 1]?.end ?? 0, start)} ${markerOf(isQuery ? 'query' : 'value', at)} `;
  }
  const parsed = parse(outer + sql.slice(pieces.at(-1)?.end));
  if (!parsed.success) return parsed;
  const template = templateOf(parsed.ast, grafts.length);
  const ast = template && fill(template, grafts);
  return ast ? { success: true, ast } : { success: false, error: 'a deeply nested part is not an expression' };
}

/** The outermost subqueries, calls, CASEs and parenthesised expressions that lie at least `CUT_DEPTH` deep. */
function innerPieces(tokens: readonly Token[]): Piece[] {
  const pieces: Piece[] = [];
  const open: number[] = [];
  for (const [at, { text }] of tokens.entries()) {
    if (text === '(' || text === 'case') open.push(at);
    if (text !== ')' && !(text === 'end' && tokens[open.at(-1) ?? -1]?.text === 'case')) continue;
    const from = open.pop();
    const piece = from !== undefined && open.length >= CUT_DEPTH ? pieceAt(tokens, from, at) : undefined;
    if (!piece) continue;
    while ((pieces.at(-1)?.start ?? -1) >= piece.start) pieces.pop();
    pieces.push(piece);
  }
  return pieces;
}

function pieceAt(tokens: readonly Token[], from: number, to: number): Piece | undefined {
  const [before, opener, first, closer] = [tokens[from - 1], tokens[from], tokens[from + 1], tokens[to]];
  if (!before || !opener || !first || !closer) return undefined;
  if (opener.text === '(' && (first.text === 'select' || first.text === 'with'))
    return { start: first.start, end: closer.start, isQuery: true };
  if (opener.text === 'case' || before.kind === 'symbol' || BEFORE_EXPRESSION.has(before.text))
    return { start: opener.start, end: closer.end, isQuery: false };
  const earlier = tokens[from - 2]?.text ?? '';
  const isCall = before.kind === 'word' && !NOT_FUNCTIONS.has(before.text) && !AFTER_AGGREGATE.has(tokens[to + 1]?.text ?? '');
  const startsValue = BEFORE_EXPRESSION.has(earlier) || /^[(,+*/=<>|-]/.test(earlier);
  return isCall && startsValue ? { start: before.start, end: closer.end, isQuery: false } : undefined;
}
