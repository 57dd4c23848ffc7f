/** A node of the parser's tree: an object with one key, its kind. The interfaces below name only the fields that are read. */
export type Node = Readonly<Record<string, unknown>>;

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
  readonly recursive: boolean;
  readonly ctes: readonly {
    readonly alias: Identifier;
    readonly this: Node;
    readonly columns: readonly Identifier[];
    readonly alias_first?: boolean;
  }[];
}

export interface Over {
  readonly window_name?: Identifier;
  readonly frame?: unknown;
  readonly partition_by: readonly Node[];
  readonly order_by: readonly Ordered[];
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
  readonly column_aliases: readonly Identifier[];
}

/** What any query may have around it. */
export interface QueryBody {
  readonly with?: With;
  readonly order_by?: { readonly expressions: readonly Ordered[] };
  readonly limit?: Node;
  readonly offset?: Node;
  readonly fetch?: Node;
  readonly top?: Node;
}

export interface Select extends QueryBody {
  readonly expressions: readonly Node[];
  readonly from?: { readonly expressions: readonly Node[] };
  readonly joins?: readonly Join[];
  readonly lateral_views?: readonly LateralView[];
  readonly prewhere?: Node;
  readonly where_clause?: Ordered;
  readonly group_by?: { readonly expressions: readonly Node[]; readonly all?: boolean; readonly totals?: boolean };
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
  readonly all: boolean;
  readonly by_name?: boolean;
}

export interface TableRef {
  readonly name: Identifier;
  readonly schema?: Identifier;
  readonly catalog?: Identifier;
  readonly table_sample?: Node;
  readonly identifier_func?: Node;
  readonly partitions?: readonly unknown[];
}

export interface Star {
  readonly table?: Identifier;
  readonly except?: readonly Identifier[];
  readonly replace?: readonly { readonly this: Node; readonly alias: Identifier }[];
  readonly rename?: readonly (readonly [Identifier, Identifier])[];
}

export interface ColumnRef {
  readonly name: Identifier;
  readonly table?: Identifier;
}

export interface DataType {
  readonly data_type: string;
  readonly name?: string;
  readonly length?: number;
  readonly timezone?: boolean;
  readonly inner?: DataType;
}

export function kindOf(node: Node): string {
  for (const kind in node) return kind;
  return '';
}

export function bodyOf<T = Body>(node: Node): T {
  return node[kindOf(node)] as T;
}

export function isNode(value: unknown): value is Node {
  if (typeof value !== 'object' || value === null || Array.isArray(value)) return false;
  let body: unknown;
  let keys = 0;
  for (const key in value) {
    if (++keys > 1 || key === 'this') return false;
    body = (value as Node)[key];
  }
  return typeof body === 'object' && !Array.isArray(body);
}

/** The clauses that a SELECT has besides its list, under the parser's names for them. */
export function clausesOf(select: Select): [string, unknown][] {
  return Object.entries(select).filter(
    ([key, value]) => key !== 'expressions' && (Array.isArray(value) ? value.length > 0 : value),
  );
}

const QUERY_KINDS = new Set(['select', 'union', 'intersect', 'except', 'subquery', 'values']);

export function isQuery(node: Node): boolean {
  return QUERY_KINDS.has(kindOf(node));
}

/** The outermost nodes inside any piece of the tree, in the order of its fields. */
export function nodesIn(piece: unknown, nodes: Node[] = []): Node[] {
  if (typeof piece !== 'object' || piece === null) return nodes;
  for (const value of Array.isArray(piece) ? piece : Object.values(piece)) {
    if (isNode(value)) nodes.push(value);
    else nodesIn(value, nodes);
  }
  return nodes;
}

export function withoutParentheses(node: Node): Node {
  const kind = kindOf(node);
  return kind === 'paren' || kind === 'annotated' ? withoutParentheses(bodyOf(node).this) : node;
}

export function textOf(name: Identifier | string): string {
  return typeof name === 'string' ? name : name.name;
}

export function nameOf(name: Identifier | string): string {
  return textOf(name).toLowerCase();
}
