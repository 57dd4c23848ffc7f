import { knownOr } from '../../core/known.js';
import { columnsOf } from '../../sql/conditions/mentions.js';
import type { Subject } from '../../sql/conditions/sources.js';
import type { Column, Expr } from '../../sql/expr.js';
import type { QueryFacts, TableName } from '../../sql/facts.js';
import { formatName, matchesTable, parseColumn, sameTable } from '../../sql/names.js';
import type { Trial } from '../grader.js';

/** Names that say nothing of their table: `orders.created_at` and `customers.created_at` are different things. */
const COMMON_NAME =
  /^(?:(?:created|updated|modified|deleted|inserted)(?:_(?:at|on|date|time))?|(?:create|update)_(?:time|date)|date|status|state|type|name|id|active|deleted|is_(?:active|deleted|test)|状态|类型|创建时间|更新时间)$/;

export function isRequired({ contract }: Trial, table: TableName): boolean {
  return contract?.sources?.required.some((options) => options.some((pattern) => matchesTable(pattern, table))) ?? false;
}

/** Every column that a query's conditions and outputs mention. */
export function columnsUsed(facts: QueryFacts): Column[] {
  const exprs = new Set<Expr>();
  for (const { conditions } of facts.reads.concat(facts.outputs[0]?.inputs ?? [])) for (const one of conditions) exprs.add(one);
  for (const { expr } of facts.outputs) exprs.add(expr);
  const columns: Column[] = [];
  for (const expr of exprs) for (const column of columnsOf(expr)) columns.push(column);
  return columns;
}

/** A contract's `column` or `table.column`, with the tables that it belongs to in this trial. */
export function subjectOf(trial: Trial, written: string | Pick<Column, 'name' | 'table'>): Subject {
  const { evidence } = trial;
  const { table: qualifier, column: name } =
    typeof written === 'string' ? parseColumn(written) : { table: written.table, column: written.name };
  if (qualifier) {
    const nested = `${qualifier.at(-1)}.${name}`;
    const facts = evidence.queries.flatMap((query) => knownOr(query.facts(), undefined) ?? []);
    if (facts.some((one) => columnsUsed(one).some((column) => column.name === nested))) {
      return { name: nested, common: false, isIn: () => false, excludes: () => false };
    }
    const isIn = (table: TableName): boolean => sameTable(qualifier, table) || matchesTable(formatName(qualifier), table);
    return { name, common: false, isIn, excludes: (table) => !isIn(table) };
  }
  const common = COMMON_NAME.test(name);
  const shows = (table: TableName): boolean | undefined => evidence.columnsOf(table)?.has(name);
  // Where a required table has a column of a common name, or may have, that one is meant.
  const excludes = (table: TableName): boolean =>
    common &&
    !isRequired(trial, table) &&
    evidence.queries.some((query) =>
      knownOr(query.tables(), []).some((other) => isRequired(trial, other) && (shows(other) ?? !shows(table))),
    );
  return { name, common, excludes, isIn: (table) => shows(table) === true && !excludes(table) };
}
