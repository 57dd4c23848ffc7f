import type { Problem } from '../core/errors.js';
import { excerpt } from '../core/words.js';
import { lowerExpression } from '../sql/expression.js';
import { loadSqlParser } from '../sql/parser.js';
import type { ContractSpec } from './schema/contract.js';
import type { Located } from './yaml-file.js';

/** A filter or an expression that cannot be parsed would leave its grader undecided on every trial. */
export async function unreadableSql(
  { filters = [], decomposition = [] }: ContractSpec,
  source: Located,
  dialect: string,
): Promise<Problem[]> {
  const written = [
    ...filters.map((sql, at) => ({ sql, path: ['filters', at], like: "status = 'paid'" })),
    ...decomposition.flatMap((step, at) =>
      step.sql.map((sql) => ({ sql, path: ['decomposition', at, 'sql'], like: 'sum(amount) / count(*)' })),
    ),
  ];
  if (written.length > 0) await loadSqlParser();
  return written.flatMap(({ sql, path, like }) => {
    const lowered = lowerExpression(sql, dialect);
    if ('known' in lowered) return [];
    return {
      ...source.placeOf(path),
      message: `"${excerpt(sql)}" is not a SQL expression: ${lowered.unknown}.`,
      fix: `Write one expression in ${dialect}, such as ${like}.`,
    };
  });
}
