import { bodyOf, type ColumnRef, clausesOf, Node, type Select } from './ast.js';

export type HoleKind = 'query' | 'value' | 'string' | 'number' | 'alias';

/** Makes a tree with each part in its hole's place: a node for a query or a value, and the text for a literal or an alias. */
export type Filler<T> = (parts: readonly unknown[]) => T;

const FIRST_NUMBER = 707_070_000;
const NUMBER_MARKER = /^70707(\d{4})$/;

/** SQL that stands in for the part at some position, until it is filled in. */
export function markerOf(kind: HoleKind, at: number): string {
  if (kind === 'number') return String(FIRST_NUMBER + at);
  const word = `__${kind}_${at}__`;
  return kind === 'query' ? `select ${word}` : kind === 'string' ? `'${word}'` : word;
}

/** Undefined unless the parser kept each marker whole, and just once. Trees share whatever holds no hole. */
export function fillerOf<T>(tree: T, holes: number): Filler<T> | undefined {
  const found: number[] = [];
  const way = holes === 0 ? undefined : wayIn(tree, found);
  if (found.length !== holes || new Set(found).size !== holes || found.some((at) => at >= holes)) return undefined;
  return (parts) => (way ? (filled(way, parts) as T) : tree);
}

/** A piece of a tree that is a hole, or that has holes under some of its keys. */
interface Way {
  readonly key: string | number;
  readonly piece: unknown;
  /** The part that takes its place, or -1. */
  readonly hole: number;
  readonly onward: readonly Way[];
}

function wayIn(piece: unknown, found: number[], key: string | number = ''): Way | undefined {
  const hole = holeAt(piece, key);
  if (hole !== undefined) {
    found.push(hole);
    return { key, piece, hole, onward: [] };
  }
  if (typeof piece !== 'object' || piece === null) return undefined;
  const entries = Array.isArray(piece) ? [...piece.entries()] : Object.entries(piece);
  const onward = entries.flatMap(([inner, item]) => wayIn(item, found, inner) ?? []);
  return onward.length > 0 ? { key, piece, hole: -1, onward } : undefined;
}

function filled({ piece, hole, onward }: Way, parts: readonly unknown[]): unknown {
  if (hole >= 0) return parts[hole];
  if (piece instanceof Node) return new Node(piece.kind, filled(onward[0] as Way, parts) as object);
  if (Array.isArray(piece)) {
    const items = piece.slice();
    for (const way of onward) items[way.key as number] = filled(way, parts);
    return items;
  }
  const copy: Record<string, unknown> = { ...(piece as object) };
  for (const way of onward) copy[way.key] = filled(way, parts);
  return copy;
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
