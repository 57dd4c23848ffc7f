import type { Contract } from '../../core/contract.js';
import { canonicalExpr } from '../../sql/canonical.js';
import type { TimeBucket } from '../../sql/conditions/days.js';
import type { Expr } from '../../sql/expr.js';
import { lowerExpression } from '../../sql/expression.js';
import type { QueryFacts, TableName } from '../../sql/facts.js';
import { dateOf } from '../../sql/formula/free-forms.js';
import { formatName, parseColumn, parseName, sameTable } from '../../sql/names.js';
import { perContract } from '../per-contract.js';
import { BUCKETS } from './grain-time.js';

/** An item of a grain: a time bucket, a column, which may be qualified, or any expression. */
export class GrainItem {
  /** As the contract writes it. */
  readonly text: string;
  readonly alias: string;
  readonly bucket: TimeBucket | undefined;
  readonly column: string;
  readonly #table: TableName | undefined;
  /** The whole dotted name, which may be that of a nested column. */
  readonly #nested: string;
  readonly #formula: string | undefined;
  readonly #isTimestamp: boolean;

  constructor(text: string, { window }: Contract, dialect: string) {
    const lowered = /[()]|\s\S+\s/.test(text) ? lowerExpression(text, dialect) : undefined;
    const { table, column } = parseColumn(text);
    this.text = text;
    this.alias = text.trim().toLowerCase();
    this.bucket = BUCKETS.find((bucket) => bucket === this.alias);
    this.column = column;
    this.#table = table;
    this.#nested = formatName(parseName(text));
    this.#formula = lowered && 'known' in lowered ? canonicalExpr(lowered.known) : undefined;
    this.#isTimestamp = window?.type === 'timestamp' && parseColumn(window.column).column === column;
  }

  /** Whether an expression of a query is this column or formula. */
  is(expr: Expr, facts: QueryFacts): boolean {
    if (this.#isColumn(expr, facts) || (!this.#isTimestamp && this.#isColumn(dateOf(expr), facts))) return true;
    return this.#formula !== undefined && canonicalExpr(expr) === this.#formula;
  }

  #isColumn(expr: Expr | undefined, { scans }: QueryFacts): boolean {
    if (expr?.kind !== 'column') return false;
    const table = this.#table;
    if (expr.name === this.#nested) return true;
    return expr.name === this.column && expr.scans.some((scan) => !table || sameTable(table, scans[scan]?.table ?? []));
  }
}

export const grainOf = perContract((contract: Contract, dialect: string): readonly GrainItem[] =>
  (contract.grain ?? []).map((text) => new GrainItem(text, contract, dialect)),
);
