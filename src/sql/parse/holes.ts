import { bodyOf, type ColumnRef, clausesOf, Node, type Select } from './ast.js';

export type HoleKind = 'query' | 'value' | 'string' | 'number' | 'alias';

const FIRST_NUMBER = 707_070_000;
const NUMBER_MARKER = /^70707(\d{4})$/;

/** SQL that stands in for the part at some position, until it is filled in. */
export function markerOf(kind: HoleKind, at: number): string {
  if (kind === 'number') return String(FIRST_NUMBER + at);
  const word = `__${kind}_${at}__`;
  return kind === 'query' ? `select ${word}` : kind === 'string' ? `'${word}'` : word;
}

/** A piece of a tree that is a hole, that has holes under some of its keys, or that is a whole tree with none. */
export interface Template<T = unknown> {
  /** Where it lies in the piece above. */
  readonly key: string | number;
  /** The part that takes its place, or -1. */
  readonly hole: number;
  /** If it is a node, its kind; `piece` is then its body. */
  readonly kind: string | undefined;
  readonly piece: T;
  /** The first of the templates inside it, and the next of those beside it. */
  readonly inner: Template | undefined;
  readonly next: Template | undefined;
}

/** Undefined unless the parser kept each marker whole, and just once. */
export function templateOf<T>(tree: T, holes: number): Template<T> | undefined {
  if (holes === 0) return { key: '', hole: -1, kind: undefined, piece: tree, inner: undefined, next: undefined };
  const found: number[] = [];
  const template = holesIn(tree, '', undefined, found);
  const isWhole = found.length === holes && new Set(found).size === holes && found.every((at) => at < holes);
  return isWhole ? (template as Template<T>) : undefined;
}

function holesIn(value: unknown, key: string | number, next: Template | undefined, found: number[]): Template | undefined {
  const hole = holeAt(value, key);
  if (hole !== undefined) {
    found.push(hole);
    return { key, hole, kind: undefined, piece: undefined, inner: undefined, next };
  }
  if (typeof value !== 'object' || value === null) return undefined;
  const [kind, piece] = value instanceof Node ? [value.kind, value.body] : [undefined, value];
  let inner: Template | undefined;
  for (const [name, item] of Array.isArray(piece) ? piece.entries() : Object.entries(piece))
    inner = holesIn(item, name, inner, found) ?? inner;
  return inner && { key, hole: -1, kind, piece, inner, next };
}

/**
 * A tree with each part in its hole's place: a node for a query or a value, and the text for a literal or an alias.
 * Trees share whatever holds no hole.
 */
export function fill<T>({ hole, kind, piece, inner }: Template<T>, parts: readonly unknown[]): T {
  if (hole >= 0) return parts[hole] as T;
  if (!inner) return piece;
  if (typeof inner.key === 'number') {
    const items = (piece as unknown[]).slice();
    for (let item: Template | undefined = inner; item; item = item.next) items[item.key as number] = fill(item, parts);
    return items as T;
  }
  const copy: Record<string, unknown> = { ...(piece as object) };
  for (let field: Template | undefined = inner; field; field = field.next) copy[field.key] = fill(field, parts);
  return (kind === undefined ? copy : new Node(kind, copy)) as T;
}

function holeAt(piece: unknown, key: string | number): number | undefined {
  if (typeof piece === 'string') {
    if (key === 'name') return positionIn(piece, /^__alias_(\d+)__$/);
    return key === 'value' ? positionIn(piece, piece.startsWith('_') ? /^__string_(\d+)__$/ : NUMBER_MARKER) : undefined;
  }
  if (!(piece instanceof Node)) return undefined;
  if (piece.kind !== 'select') return positionIn(bareName(piece), /^__value_(\d+)__$/);
  const select = bodyOf<Select>(piece);
  const at = positionIn(bareName(select.expressions[0]), /^__query_(\d+)__$/);
  // The parser may move a clause from around the parentheses into the query.
  return at !== undefined && clausesOf(select).length === 0 ? at : undefined;
}

function bareName(node: Node | undefined): string {
  return node?.kind === 'column' ? bodyOf<ColumnRef>(node).path.join('.') : '';
}

function positionIn(text: string, marker: RegExp): number | undefined {
  const digits = marker.exec(text)?.[1];
  return digits === undefined ? undefined : Number(digits);
}
