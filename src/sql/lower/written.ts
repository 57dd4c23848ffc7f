import { bodyOf, type Identifier, type Node, nameOf, nodesIn, pathOf } from '../parse/ast.js';

/** A function as it was written, whichever kind of node the parser gave it. A string argument is a keyword. */
export interface Written {
  readonly name: string;
  readonly args: readonly (Node | string)[];
  readonly distinct?: boolean;
  readonly filter?: Node;
}

interface FunctionBody {
  readonly name?: unknown;
  readonly original_name?: string;
  readonly args?: readonly Node[];
  readonly this?: Node;
  readonly expression?: Node;
  readonly expressions?: readonly Node[];
  readonly distinct?: boolean;
  readonly filter?: Node;
  readonly order_by?: unknown;
  readonly unit?: unknown;
  readonly field?: string | { Custom: string } | { WeekWithModifier: string };
  readonly position?: unknown;
  readonly method?: Identifier;
}

const RENAMED = new Map(Object.entries({ at_time_zone: 'at-time-zone', n_tile: 'ntile', list_agg: 'listagg' }));
const NOT_ARGUMENTS = new Set(['filter', 'order_by', 'limit', 'inferred_type', 'variant_extract', 'safe', 'having_max']);

export function writtenOf(node: Node): Written {
  const { kind } = node;
  const body = bodyOf<FunctionBody>(node);
  const { distinct, filter } = body;
  switch (kind) {
    case 'function':
    case 'aggregate_function':
      return { name: plainName(body.name as string), args: body.args ?? [], distinct, filter };
    case 'within_group': {
      const inner = writtenOf(body.this as Node);
      return inner.name.startsWith('percentile') || inner.name === 'mode'
        ? { ...inner, args: [...nodesIn(body.order_by), ...inner.args] }
        : inner;
    }
    case 'filter':
      return { ...writtenOf(body.this as Node), filter: body.expression };
    case 'ignore_nulls':
    case 'respect_nulls':
      return writtenOf(body.this as Node);
    case 'combined_parameterized_agg':
      return { name: pathOf(body.this as Node)?.at(-1) ?? '', args: body.expressions ?? [] };
    case 'method_call':
      return { name: nameOf(body.method as Identifier), args: nodesIn(body) };
    case 'extract':
      return { name: kind, args: [fieldOf(body.field), body.this as Node] };
    case 'date_diff':
      if (typeof body.unit === 'string')
        return { name: 'datediff', args: [body.unit, body.expression as Node, body.this as Node] };
      return { name: 'datediff', args: nodesIn(body) };
    case 'trim':
      return {
        name: body.position === 'Leading' ? 'ltrim' : body.position === 'Trailing' ? 'rtrim' : 'trim',
        args: nodesIn(body),
      };
  }
  const args: (Node | string)[] = [];
  for (const key in body) {
    const value: unknown = body[key as keyof FunctionBody];
    if (key === 'unit' && typeof value === 'string') args.push(value);
    else if (typeof value === 'object' && !NOT_ARGUMENTS.has(key)) nodesIn(value, args as Node[]);
  }
  const name =
    body.original_name?.toLowerCase() ??
    RENAMED.get(kind) ??
    (kind.includes('_') ? kind.replace(/_func$/, '').replace('j_s_o_n', 'json') : kind);
  return { name, args, distinct, filter };
}

/** Lower-cased, and without BigQuery's `SAFE.`. */
function plainName(written: string): string {
  const name = written.toLowerCase();
  return name.startsWith('safe.') ? name.slice(5) : name;
}

function fieldOf(field: FunctionBody['field']): string {
  if (typeof field !== 'object') return String(field);
  return 'Custom' in field ? field.Custom : `week(${field.WeekWithModifier})`;
}
