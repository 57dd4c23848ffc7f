import type { Written } from '../inner-queries.js';
import { closerOf, type Token, textAt } from '../tokens.js';
import { Trait } from '../traits.js';
import { bodyOf, type ColumnRef, clausesOf, Node, type Select } from './ast.js';
import type { Parsed } from './engine.js';
import { fill, type Template, templateOf } from './holes.js';
import { GLUE, HOLES, type Outline } from './outlines.js';

/** A statement that is being parsed. */
export interface Source extends Written {
  readonly outlines: Outline;
  /** Its dialect tells functions apart by their case. */
  readonly casedFunctions: boolean;
  parse(sql: string): Parsed;
}

/** The smallest query in which a phrase means what it did in its own, and the way to take it out again. */
export interface Frame<T> {
  readonly before: string;
  readonly after: string;
  /** Undefined when the phrase did not stay in its place. */
  take(select: Select): T | undefined;
}

type ParseQuery = (source: Source, from: number, to: number) => Node | undefined;

/**
 * The tree of a run of tokens. Its subqueries, its qualified columns, its alias and the constants that it compares with are left
 * as holes, so that the parser sees `o.day >= '…'` once whatever the table, the column and the day.
 */
export function parsePhrase<T>(
  source: Source,
  frame: Frame<T>,
  from: number,
  to: number,
  parseQuery: ParseQuery,
  anyColumn = true,
): T | undefined {
  if (from >= to) return undefined;
  const { tokens } = source;
  const start = source.outlines.plus(frame.before);
  const parts: unknown[] = [];
  let outline = start;
  let listed = false;
  let mayRetry: boolean | undefined;
  let before = tokens[from] as Token;
  for (let at = from; at < to; at++) {
    const token = tokens[at] as Token;
    const { kind, text, traits } = token;
    if (token.start === before.end && !((traits | before.traits) & Trait.Loose)) outline = outline.plus(GLUE);
    let piece = text;
    if (kind === 'string' || kind === 'number') {
      listed = before.text === '(' ? textAt(tokens, at - 2) === 'in' : before.text === ',' && listed;
      if ((listed || before.traits & Trait.Compares) && isPlain(token)) {
        parts.push(kind === 'string' ? text.slice(1, -1) : text);
        piece = kind === 'string' ? HOLES.string : HOLES.number;
      }
    } else if (kind !== 'word') listed &&= text === ',';
    else {
      listed = false;
      if (before.text === '(' && (text === 'select' || text === 'with')) {
        const end = closerOf(tokens, at);
        const query = end < to ? parseQuery(source, at, end) : undefined;
        if (!query) return undefined;
        parts.push(query);
        piece = HOLES.query;
        mayRetry = false;
        at = end - 1;
      } else if (anyColumn && isQualifiedColumn(tokens, at, from, to)) {
        at += 2;
        parts.push(columnAt(source, text, tokens[at] as Token));
        piece = HOLES.value;
        mayRetry ??= true;
      } else if (at === to - 1 && before.text === 'as' && frame === ITEM) {
        parts.push(spellingOf(source, token));
        piece = HOLES.alias;
      } else if (traits & Trait.Capitals && !(traits & Trait.Reserved)) {
        // A name keeps its case, since a result's column may go by it.
        if (source.casedFunctions || textAt(tokens, at + 1) !== '(') piece = spellingOf(source, token);
      }
    }
    outline = outline.plus(piece);
    before = tokens[at] as Token;
  }
  if (outline.template === undefined)
    outline.template = read(source.parse(frame.before + outline.sqlAfter(start) + frame.after), frame, parts.length) ?? null;
  if (outline.template) return fill(outline.template, parts) as T;
  // What looked like a column may be a table or a type.
  return mayRetry ? parsePhrase(source, frame, from, to, parseQuery, false) : undefined;
}

function read<T>(parsed: Parsed, frame: Frame<T>, holes: number): Template<T> | undefined {
  const [root, extra] = parsed.success ? parsed.ast : [];
  const tree = root?.kind === 'select' && !extra ? frame.take(bodyOf(root)) : undefined;
  return tree === undefined ? undefined : templateOf(tree, holes);
}

/** A string with no prefix, escape or inner quote, or a number that is digits and a point. */
function isPlain({ kind, text }: Token): boolean {
  if (kind === 'number') return /^\d+(?:\.\d+)?$/.test(text);
  return text.charCodeAt(0) === 39 && text.indexOf("'", 1) === text.length - 1 && !text.includes('\\');
}

/** `t.a`, with no third part, where it is no function's name and, in FROM, is a side of an equality. */
function isQualifiedColumn(tokens: readonly Token[], at: number, from: number, to: number): boolean {
  if (at + 2 >= to || (tokens[at + 1] as Token).text !== '.' || (tokens[at + 2] as Token).kind !== 'word') return false;
  const before = textAt(tokens, at - 1);
  const after = textAt(tokens, at + 3);
  if (before === '.' || before === ':' || before === 'in' || after === '.' || after === '(') return false;
  return textAt(tokens, from) !== 'from' || before === '=' || after === '=';
}

function columnAt(source: Source, qualifier: string, name: Token): Node {
  const column: ColumnRef = { path: [qualifier, name.text], label: spellingOf(source, name), quoted: false };
  return new Node('column', column);
}

function spellingOf({ text, start }: Source, word: Token): string {
  return word.traits & Trait.Capitals ? text.slice(word.start - start, word.end - start) : word.text;
}

/** Frames put this beside a phrase, and look for it in the tree, to see that the phrase took nothing from its neighbours. */
function isFiller(node: Node | undefined): boolean {
  return node?.kind === 'null';
}

export const ITEM: Frame<Node> = {
  before: 'select ',
  after: ', null',
  take(select) {
    const [item, last, extra] = select.expressions;
    return isFiller(last) && !extra && clausesOf(select).length === 0 ? item : undefined;
  },
};

/** Parentheses may hold several conjuncts. */
export const CONJUNCTS: Frame<readonly Node[]> = {
  before: 'select 0 where null and ',
  after: ' and null',
  take(select) {
    const condition = select.where_clause?.this;
    const all = (condition?.kind === 'and' && clausesOf(select).length === 1 && bodyOf(condition).expressions) || [];
    return all.length > 2 && isFiller(all[0]) && isFiller(all.at(-1)) ? all.slice(1, -1) : undefined;
  },
};

export const CLAUSE: Frame<Partial<Select>> = { before: 'select null ', after: '', take: takeClauses };
export const WITH: Frame<Partial<Select>> = { before: '', after: ' select null', take: takeClauses };

function takeClauses(select: Select): Partial<Select> | undefined {
  const [item, extra] = select.expressions;
  return isFiller(item) && !extra ? Object.fromEntries(clausesOf(select)) : undefined;
}
