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

/** Every column that a query's conditions and outputs mention, some more than once. */
export function columnsUsed(facts: QueryFacts): Column[] {
  const columns: Column[] = [];
  const add = (expr: Expr): void => {
    for (const column of columnsOf(expr)) columns.push(column);
  };
  const inputs = facts.outputs[0]?.inputs ?? [];
  for (const { conditions } of facts.reads) conditions.forEach(add);
  for (const input of inputs) if (facts.reads[input.scan] !== input) input.conditions.forEach(add);
  for (const { expr } of facts.outputs) add(expr);
  return columns;
}

/** A column as a contract names it. */
export type WrittenColumn = Pick<Column, 'name' | 'table'>;

export function writtenColumn(text: string): WrittenColumn {
  const { table, column } = parseColumn(text);
  return { name: column, table };
}

/** A contract's `column` or `table.column`, with the tables that it belongs to in this trial. */
export function subjectOf(trial: Trial, { name, table }: WrittenColumn): Subject {
  return table ? qualifiedSubject(trial, table, name) : new BareSubject(trial, name);
}

function qualifiedSubject({ evidence }: Trial, qualifier: TableName, name: string): Subject {
  const nested = `${qualifier.at(-1)}.${name}`;
  const facts = evidence.queries.flatMap((query) => knownOr(query.facts(), undefined) ?? []);
  if (facts.some((one) => columnsUsed(one).some((column) => column.name === nested)))
    return { name: nested, common: false, isIn: () => false, excludes: () => false };
  const isIn = (table: TableName): boolean => sameTable(qualifier, table) || matchesTable(formatName(qualifier), table);
  return { name, common: false, isIn, excludes: (table) => !isIn(table) };
}

class BareSubject implements Subject {
  readonly common: boolean;

  constructor(
    private readonly trial: Trial,
    readonly name: string,
  ) {
    this.common = COMMON_NAME.test(name);
  }

  isIn(table: TableName): boolean {
    return this.#shows(table) === true && !this.excludes(table);
  }

  excludes(table: TableName): boolean {
    return this.common && !isRequired(this.trial, table) && this.#isMeantElsewhere(table);
  }

  /** Where a required table has a column of a common name, or may have, that one is meant. */
  #isMeantElsewhere(table: TableName): boolean {
    const isMeant = (other: TableName): boolean => isRequired(this.trial, other) && (this.#shows(other) ?? !this.#shows(table));
    return this.trial.evidence.queries.some((query) => knownOr(query.tables(), []).some(isMeant));
  }

  #shows(table: TableName): boolean | undefined {
    return this.trial.evidence.columnsOf(table)?.has(this.name);
  }
}
