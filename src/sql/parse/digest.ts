import { type ColumnRef, emptySelect, type Identifier, Node } from './ast.js';

type Fields = Record<string, unknown>;

/** A node as the parser gives it: an object with one key, its kind. */
export type RawNode = Readonly<Fields>;

/**
 * The parser's tree in the form that lowering reads. Fields that say nothing (null, false, an empty list, a position) are
 * left out, a dotted name is one `column`, and a chain of ANDs or ORs is one node. It uses no recursion, since generated SQL
 * chains thousands of operators.
 */
export function digest(root: RawNode): Node {
  const pending: [from: object, into: object][] = [];
  const later = <T extends object>(from: object, into: T): T => {
    pending.push([from, into]);
    return into;
  };
  const nodeOf = (raw: RawNode): Node => {
    const kind = kindOf(raw);
    const parts = pathOf(raw);
    const column = parts && new Node('column', columnOf(parts));
    if (column)
      return (raw.column as { join_mark?: boolean } | undefined)?.join_mark ? new Node('join_mark', { this: column }) : column;
    const body = kind === 'and' || kind === 'or' ? { expressions: operandsOf(raw, kind) } : ((raw[kind] ?? {}) as object);
    return new Node(kind, later(body, kind === 'select' ? emptySelect() : {}));
  };
  const converted = (value: unknown): unknown => {
    if (typeof value !== 'object' || value === null) return value;
    if (Array.isArray(value)) return later(value, []);
    return isRawNode(value) ? nodeOf(value) : later(value, {});
  };
  const tree = nodeOf(root);
  for (let next = pending.pop(); next; next = pending.pop()) {
    const [from, into] = next as [Fields, Fields];
    if (Array.isArray(into)) for (const item of from as unknown as unknown[]) into.push(converted(item));
    else for (const key in from) if (key !== 'span' && !saysNothing(from[key])) into[key] = converted(from[key]);
  }
  return tree;
}

function columnOf(parts: readonly Identifier[]): ColumnRef {
  const last = parts[parts.length - 1] as Identifier;
  return { path: parts.map(({ name }) => name.toLowerCase()), label: last.name, quoted: last.quoted === true };
}

function saysNothing(value: unknown): boolean {
  return value === undefined || value === null || value === false || (Array.isArray(value) && value.length === 0);
}

function kindOf(raw: RawNode): string {
  for (const kind in raw) return kind;
  return '';
}

function isRawNode(value: object): value is RawNode {
  let body: unknown;
  let keys = 0;
  for (const key in value) {
    if (++keys > 1 || key === 'this') return false;
    body = (value as RawNode)[key];
  }
  return typeof body === 'object' && !Array.isArray(body);
}

function withoutParentheses(raw: RawNode): RawNode {
  const wrapper = (raw.paren ?? raw.annotated) as { this: RawNode } | undefined;
  return wrapper ? withoutParentheses(wrapper.this) : raw;
}

function pathOf(raw: RawNode): Identifier[] | undefined {
  switch (kindOf(raw)) {
    case 'column': {
      const { table, name } = raw.column as { table?: Identifier; name: Identifier };
      return table ? [table, name] : [name];
    }
    case 'identifier':
      return [raw.identifier as Identifier];
    case 'dot': {
      const { this: whole, field } = raw.dot as { this: RawNode; field: Identifier };
      const path = pathOf(withoutParentheses(whole));
      return path && [...path, field];
    }
    default:
      return undefined;
  }
}

function operandsOf(root: RawNode, kind: string): RawNode[] {
  const operands: RawNode[] = [];
  const pending = [root];
  for (let next = pending.pop(); next; next = pending.pop()) {
    const raw = withoutParentheses(next);
    const pair = raw[kind] as { left: RawNode; right: RawNode } | undefined;
    if (pair) pending.push(pair.right, pair.left);
    else operands.push(next);
  }
  return operands;
}
