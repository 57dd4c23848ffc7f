import { bodyOf, type ColumnRef, clausesOf, isNode, kindOf, type Select } from './ast.js';

export type HoleKind = 'query' | 'value' | 'string' | 'number';

/** Makes a tree with each part in its hole's place: a node for a query or a value, and the text for a literal. */
export type Filler<T> = (parts: readonly unknown[]) => T;

const FIRST_NUMBER = 707_070_000;
const NUMBER_MARKER = /^70707(\d{4})$/;

/** SQL that stands in for the part at some position, until it is filled in. */
export function markerOf(kind: HoleKind, at: number): string {
  switch (kind) {
    case 'query':
      return `select __query_${at}__`;
    case 'value':
      return `__value_${at}__`;
    case 'string':
      return `'__string_${at}__'`;
    case 'number':
      return String(FIRST_NUMBER + at);
  }
}

/** Undefined unless the parser kept each marker whole, and just once. Trees share whatever holds no hole. */
export function fillerOf<T>(tree: T, holes: number): Filler<T> | undefined {
  const found: number[] = [];
  const fill = holes === 0 ? undefined : compile(tree, found);
  if (found.length !== holes || new Set(found).size !== holes || found.some((at) => at >= holes)) return undefined;
  return (fill as Filler<T> | undefined) ?? (() => tree);
}

function compile(value: unknown, found: number[], key = ''): Filler<unknown> | undefined {
  const at = holeAt(value, key);
  if (at !== undefined) {
    found.push(at);
    return (parts) => parts[at];
  }
  if (typeof value !== 'object' || value === null) return undefined;
  const fields = Object.entries(value).map(([name, item]) => ({ name, item, fill: compile(item, found, name) }));
  if (!fields.some(({ fill }) => fill)) return undefined;
  if (Array.isArray(value)) return (parts) => fields.map(({ item, fill }) => (fill ? fill(parts) : item));
  return (parts) => {
    const copy: Record<string, unknown> = {};
    for (const { name, item, fill } of fields) copy[name] = fill ? fill(parts) : item;
    return copy;
  };
}

function holeAt(value: unknown, key: string): number | undefined {
  if (typeof value === 'string')
    return key === 'value' ? positionIn(value, value.startsWith('_') ? /^__string_(\d+)__$/ : NUMBER_MARKER) : undefined;
  if (!isNode(value)) return undefined;
  if (kindOf(value) !== 'select') return positionIn(columnName(value), /^__value_(\d+)__$/);
  const select = bodyOf<Select>(value);
  const at = positionIn(columnName(select.expressions[0]), /^__query_(\d+)__$/);
  // The parser may move a clause from around the parentheses into the query.
  return at !== undefined && clausesOf(select).length === 0 ? at : undefined;
}

function columnName(node: unknown): string {
  return isNode(node) && kindOf(node) === 'column' ? bodyOf<ColumnRef>(node).name.name : '';
}

function positionIn(text: string, marker: RegExp): number | undefined {
  const digits = marker.exec(text)?.[1];
  return digits === undefined ? undefined : Number(digits);
}
