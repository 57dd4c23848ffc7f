/**
 * A node of a query's tree, of the kind and with the fields that the parser gives it, less those that are empty or false.
 * The interfaces below name only the fields that are read.
 */
export class Node {
  declare readonly kind: string;
  declare readonly body: object;

  constructor(kind: string, body: object) {
    this.kind = kind;
    this.body = body;
  }
}

export interface Identifier {
  readonly name: string;
  readonly quoted?: boolean;
}

/** The fields that many kinds of node share. */
export interface Body {
  readonly this: Node;
  readonly left: Node;
  readonly right: Node;
  readonly expression: Node;
  readonly expressions?: readonly Node[];
  readonly not?: boolean;
  readonly alias?: Identifier | string;
  readonly column_aliases?: readonly (Identifier | string)[];
}

export interface Ordered {
  readonly this: Node;
  readonly desc?: boolean;
}

export interface With {
  readonly recursive?: boolean;
  readonly ctes: readonly {
    readonly alias: Identifier;
    readonly this: Node;
    readonly columns?: readonly Identifier[];
    readonly alias_first?: boolean;
  }[];
}

export interface Over {
  readonly window_name?: Identifier;
  readonly frame?: unknown;
  readonly partition_by?: readonly Node[];
  readonly order_by?: readonly Ordered[];
}

export interface Join {
  readonly this: Node;
  readonly kind: string;
  readonly on?: Node;
  readonly using?: readonly Identifier[];
  readonly pivots?: readonly Node[];
}

export interface LateralView {
  readonly this: Node;
  readonly table_alias?: Identifier;
  readonly column_aliases?: readonly Identifier[];
}

/** LIMIT, OFFSET, FETCH or TOP. */
export interface Count {
  readonly this?: Node;
  readonly count?: Node;
  readonly percent?: boolean;
}

/** What any query may have around it. */
export interface QueryBody {
  readonly with?: With;
  readonly order_by?: { readonly expressions: readonly Ordered[] };
  readonly limit?: Count;
  readonly offset?: Count;
  readonly fetch?: Count;
  readonly top?: Count;
}

export interface Select extends QueryBody {
  readonly expressions: readonly Node[];
  readonly from?: { readonly expressions: readonly Node[] };
  readonly joins?: readonly Join[];
  readonly lateral_views?: readonly LateralView[];
  readonly prewhere?: Node;
  readonly where_clause?: Ordered;
  readonly group_by?: { readonly expressions?: readonly Node[]; readonly all?: boolean; readonly totals?: boolean };
  readonly having?: Ordered;
  readonly qualify?: Ordered;
  readonly windows?: readonly { readonly name: Identifier; readonly spec: Over }[];
  readonly distinct?: boolean;
  readonly distinct_on?: readonly Node[];
  readonly limit_by?: readonly Node[];
  readonly sample?: Node;
  readonly connect?: Node;
  readonly sort_by?: unknown;
  readonly distribute_by?: unknown;
}

export interface SetOperation extends QueryBody {
  readonly left: Node;
  readonly right: Node;
  readonly all?: boolean;
  readonly by_name?: boolean;
}

export interface TableRef {
  readonly name: Identifier;
  readonly schema?: Identifier;
  readonly catalog?: Identifier;
  readonly table_sample?: Node;
  readonly identifier_func?: Node;
  readonly partitions?: readonly unknown[];
  /** Its whole name, kept here once it is worked out. */
  path?: readonly string[];
}

export interface Star {
  readonly table?: Identifier;
  readonly except?: readonly Identifier[];
  readonly replace?: readonly { readonly this: Node; readonly alias: Identifier }[];
  readonly rename?: readonly (readonly [Identifier, Identifier])[];
}

export interface ColumnRef {
  /** Lower-cased. */
  readonly path: readonly string[];
  /** The last part as it was written, and whether in quotes. */
  readonly label: string;
  readonly quoted: boolean;
}

export interface DataType {
  readonly data_type: string;
  readonly name?: string;
  readonly length?: number;
  readonly timezone?: boolean;
  readonly inner?: DataType;
  /** Its name and length as a cast gives them, kept here once they are worked out. */
  plain?: { readonly to: string; readonly length?: number };
}

export function bodyOf<T = Body>(node: Node): T {
  return node.body as T;
}

/** A SELECT with every clause named, so that all have one shape. */
export function emptySelect(): { -readonly [Key in keyof Select]: Select[Key] } {
  return {
    expressions: [],
    with: undefined,
    distinct: undefined,
    distinct_on: undefined,
    top: undefined,
    from: undefined,
    joins: undefined,
    lateral_views: undefined,
    where_clause: undefined,
    group_by: undefined,
    having: undefined,
    qualify: undefined,
    order_by: undefined,
    limit: undefined,
    offset: undefined,
  };
}

/** The clauses that a SELECT has besides its list, under the parser's names for them. */
export function clausesOf(select: Select): [string, unknown][] {
  return Object.entries(select).filter(([key, value]) => key !== 'expressions' && value);
}

export function isQuery({ kind }: Node): boolean {
  return (
    kind === 'select' || kind === 'subquery' || kind === 'union' || kind === 'intersect' || kind === 'except' || kind === 'values'
  );
}

/** The outermost nodes in any piece of the tree, in the order of its fields. */
export function nodesIn(piece: unknown, nodes: Node[] = []): Node[] {
  if (piece instanceof Node) nodes.push(piece);
  else if (Array.isArray(piece)) for (const item of piece) nodesIn(item, nodes);
  else if (typeof piece === 'object') for (const key in piece) nodesIn((piece as Record<string, unknown>)[key], nodes);
  return nodes;
}

/** The lower-cased parts of a column's name, or undefined for any other node. */
export function pathOf(node: Node): readonly string[] | undefined {
  return node.kind === 'column' ? bodyOf<ColumnRef>(node).path : undefined;
}

/** The last of those parts as it was written. */
export function labelOf(node: Node): string | undefined {
  return node.kind === 'column' ? bodyOf<ColumnRef>(node).label : undefined;
}

export function withoutParentheses(node: Node): Node {
  return node.kind === 'paren' || node.kind === 'annotated' ? withoutParentheses(bodyOf(node).this) : node;
}

export function textOf(name: Identifier | string): string {
  return typeof name === 'string' ? name : name.name;
}

export function nameOf(name: Identifier | string): string {
  return textOf(name).toLowerCase();
}
