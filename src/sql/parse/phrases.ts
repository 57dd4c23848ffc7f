import { TextCache } from '../text-cache.js';
import { nesting, type Token } from '../tokens.js';
import { bodyOf, clausesOf, kindOf, type Node, type Select } from './ast.js';
import type { Parsed } from './engine.js';
import { type Filler, fillerOf, type HoleKind, markerOf } from './holes.js';

/** A statement that is being parsed. */
export interface Source {
  readonly text: string;
  readonly tokens: readonly Token[];
  /** What the tokens' offsets count from the start of `text`. */
  readonly start: number;
  readonly dialect: string;
  parse(sql: string): Parsed;
}

/** The smallest query in which a phrase means what it did in its own, and the way to take it out again. */
export interface Frame<T> {
  readonly before: string;
  readonly after: string;
  /** Undefined when the phrase did not stay in its place. */
  take(select: Select): T | undefined;
}

const BEFORE_CONSTANT = new Set(['=', '<>', '!=', '<', '<=', '>', '>=', 'between', 'and', 'date']);
const PLAIN_STRING = /^'[^'\\]*'$/;
const PLAIN_NUMBER = /^\d+(?:\.\d+)?$/;

const phrases = new TextCache<{ readonly fill?: Filler<unknown> }>(300_000);

/**
 * The tree of a run of tokens. Its subqueries, and the constants that it compares with, are left as holes,
 * so that the parser sees `day >= '…'` once whatever the day.
 */
export function parsePhrase<T>(
  source: Source,
  frame: Frame<T>,
  from: number,
  to: number,
  parseQuery: (source: Source, from: number, to: number) => Node | undefined,
): T | undefined {
  const { text, tokens, start } = source;
  if (from >= to) return undefined;
  const parts: unknown[] = [];
  let sql = frame.before;
  let copied = (tokens[from] as Token).start - start;
  let listed = false;
  for (let at = from + 1; at < to; at++) {
    const token = tokens[at] as Token;
    const before = (tokens[at - 1] as Token).text;
    let kind: HoleKind | undefined;
    if (before === '(' && (token.text === 'select' || token.text === 'with')) {
      const end = closerOf(tokens, at);
      const query = end < to ? parseQuery(source, at, end) : undefined;
      if (!query) return undefined;
      parts.push(query);
      kind = 'query';
      at = end - 1;
    } else if (token.kind === 'string' || token.kind === 'number') {
      listed = (before === '(' && tokens[at - 2]?.text === 'in') || (before === ',' && listed);
      kind = (listed || BEFORE_CONSTANT.has(before)) && isPlain(token) ? token.kind : undefined;
      if (kind) parts.push(kind === 'string' ? token.text.slice(1, -1) : token.text);
    } else if (token.text !== ',') listed = false;
    if (!kind) continue;
    sql += text.slice(copied, token.start - start) + markerOf(kind, parts.length - 1);
    copied = (tokens[at] as Token).end - start;
  }
  sql += text.slice(copied, (tokens[to - 1] as Token).end - start) + frame.after;
  const { fill } = phrases.get(`${source.dialect} ${sql}`, () => ({ fill: read(source.parse(sql), frame, parts.length) }));
  return fill?.(parts) as T | undefined;
}

function read<T>(parsed: Parsed, frame: Frame<T>, holes: number): Filler<T> | undefined {
  const [root, extra] = parsed.success ? parsed.ast : [];
  const tree = root && !extra && kindOf(root) === 'select' ? frame.take(bodyOf(root)) : undefined;
  return tree === undefined ? undefined : fillerOf(tree, holes);
}

function isPlain({ kind, text }: Token): boolean {
  return (kind === 'string' ? PLAIN_STRING : PLAIN_NUMBER).test(text);
}

function closerOf(tokens: readonly Token[], from: number): number {
  let at = from;
  for (let depth = 0; at < tokens.length; at++) {
    depth += nesting(tokens[at] as Token);
    if (depth < 0) break;
  }
  return at;
}

/** Frames put this beside a phrase, and look for it in the tree, to see that the phrase took nothing from its neighbours. */
function isFiller(node: Node | undefined): boolean {
  return node !== undefined && kindOf(node) === 'null';
}

export const ITEM: Frame<Node> = {
  before: 'select ',
  after: ', null',
  take(select) {
    const [item, last, extra] = select.expressions;
    return isFiller(last) && !extra && clausesOf(select).length === 0 ? item : undefined;
  },
};

export const CONJUNCT: Frame<Node> = {
  before: 'select 0 where null and ',
  after: ' and null',
  take(select) {
    const outer = select.where_clause?.this;
    if (!outer || kindOf(outer) !== 'and' || !isFiller(bodyOf(outer).right) || clausesOf(select).length > 1) return undefined;
    const inner = bodyOf(outer).left;
    return kindOf(inner) === 'and' && isFiller(bodyOf(inner).left) ? bodyOf(inner).right : undefined;
  },
};

export const CLAUSE: Frame<Partial<Select>> = { before: 'select null ', after: '', take: takeClauses };
export const WITH: Frame<Partial<Select>> = { before: '', after: ' select null', take: takeClauses };

function takeClauses(select: Select): Partial<Select> | undefined {
  const [item, extra] = select.expressions;
  return isFiller(item) && !extra ? Object.fromEntries(clausesOf(select)) : undefined;
}
