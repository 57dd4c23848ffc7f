import { includesExpr, sameExpr } from '../../sql/equality.js';
import type { Expr } from '../../sql/expr.js';
import type { QueryFacts } from '../../sql/facts.js';
import type { DraftResult } from './entry.js';

/** The name of the result's column that shows an expression, if no other column has that name. */
export function outputName({ outputs }: QueryFacts, expr: Expr): string | undefined {
  const name = outputs.find((output) => sameExpr(output.expr, expr))?.name;
  return name && name !== '*' && outputs.filter((output) => output.name === name).length === 1 ? name : undefined;
}

/** The query as the source of the expected table, keyed by its grouping, and ordered only where it keeps a top few. */
export function resultOf(sql: string, facts: QueryFacts): DraftResult {
  const { order, limit, groupings, totals } = facts;
  const nameOf = (expr: Expr): string | undefined => outputName(facts, expr);
  const [grouping, another] = groupings;
  const names = grouping?.keys && !grouping.assumed && !another && !totals ? grouping.keys.map(nameOf) : [];
  const key = names.filter((name) => name !== undefined);
  const by = order && limit && !includesExpr(grouping?.keys ?? [], order.expr) ? nameOf(order.expr) : undefined;
  return {
    sql: `${sql.replace(/\r\n?/g, '\n')}\n`,
    key: key.length > 0 && key.length === names.length ? key : undefined,
    order: by && limit ? { by, direction: order?.descending ? 'desc' : 'asc', top: limit } : undefined,
  };
}
