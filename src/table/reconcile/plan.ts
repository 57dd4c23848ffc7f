import { InputError, type Problem } from '../../core/errors.js';
import type { ColumnRule, ReconcileRules } from '../../core/expected-result.js';
import type { Cell, Table } from '../../core/table.js';
import { findColumn } from '../column-names.js';
import { hasZone } from '../date-text.js';
import { encodingHint } from '../read/decode.js';
import { UNITS, unitPower } from '../units.js';
import { Comparer, type Side } from './comparer.js';
import { namesIdentifier, namesMoney } from './money.js';
import type { PairedBy } from './reconciliation.js';
import { columnKind, type Row, type ValueKind } from './value.js';

/** As a column's name in the rules, gives a scale or a tolerance to each column of figures that has neither. */
const EVERY_FIGURE = '*';

/** An expected column, with what the rules say of it. */
export interface ExpectedColumn {
  readonly name: string;
  readonly index: number;
  readonly kind: ValueKind;
  readonly isKey: boolean;
  /** By its name, its numbers are labels, or are money. */
  readonly isIdentifier: boolean;
  readonly isMoney: boolean;
  /** Its timestamps have zones, or none has been seen. */
  readonly isZoned: boolean;
  readonly rule: ColumnRule | undefined;
  /** Good for any actual column but one that has zones too, or may be clipped. */
  readonly comparer: Comparer;
}

/** An expected column, and the actual one that stands for it. */
export interface ColumnPair extends ExpectedColumn {
  readonly actual: number;
  readonly by: PairedBy;
}

/** The columns that the rules name and the table lacks, and units that mean nothing. */
export function ruleProblems(columns: readonly string[], rules: ReconcileRules): (Problem & { field: string })[] {
  const named = {
    key: rules.key ?? [],
    order: rules.order ? [rules.order.by] : [],
    columns: Object.keys(rules.columns ?? {}).filter((name) => name !== EVERY_FIGURE),
    totals: Object.keys(rules.totals ?? {}),
  };
  const fix = `Its columns are: ${columns.slice(0, 40).join(', ')}${columns.length > 40 ? ', …' : '.'}`;
  const absent = Object.entries(named).flatMap(([field, names]) =>
    names
      .filter((name) => columns.length > 0 && findColumn(columns, name) < 0)
      .map((name) => ({ field, message: `the expected table has no column "${name}", which is named under ${field}.`, fix })),
  );
  const units = Object.entries(rules.columns ?? {})
    .filter(([name, { unit }]) => unit !== undefined && (unitPower(unit) === undefined || name === EVERY_FIGURE))
    .map(([name, { unit }]) => ({
      field: 'columns',
      message: `the unit "${unit}" of ${name} is not a multiplier.`,
      fix: `Give a column, by its name, one of: ${UNITS.join(' ')}`,
    }));
  return [...absent, ...units];
}

/** Throws an InputError, which names the file and its encoding, when the rules do not fit a table's columns. */
export function checkRules(
  columns: readonly string[],
  rules: ReconcileRules,
  from: { file?: string; encoding?: string } = {},
): void {
  const problems = ruleProblems(columns, rules).map(({ message, fix }) => ({
    file: from.file,
    message,
    fix: fix + encodingHint(from),
  }));
  if (problems.length > 0) throw new InputError(problems);
}

export function expectedColumns({ columns, rows }: Table, rules: ReconcileRules): ExpectedColumn[] {
  checkRules(columns, rules);
  const key = new Set(rules.key?.map((name) => findColumn(columns, name)));
  const byColumn = new Map(Object.entries(rules.columns ?? {}).map(([name, rule]) => [findColumn(columns, name), rule]));
  const general = rules.columns?.[EVERY_FIGURE];
  return columns.map((name, index) => {
    const [kind, isKey, own, isIdentifier] = [
      columnKind(rows, index),
      key.has(index),
      byColumn.get(index),
      namesIdentifier(name),
    ];
    const inherits = general && kind === 'number' && !isKey && !isIdentifier && own?.scale === undefined && !own?.tolerance;
    const rule = inherits ? { ...own, scale: general.scale, tolerance: general.tolerance } : own;
    const comparer = new Comparer({ rule, kind, instants: false, blankIsNull: rules.blankIsNull, clipped: false });
    const isZoned = (kind === 'date' || kind === 'empty') && hasZones(rows, index);
    return { name, index, kind, isKey, isIdentifier, isMoney: namesMoney(name), isZoned, rule, comparer };
  });
}

export function pairOf(column: ExpectedColumn, actual: number, by: PairedBy, comparer: Comparer): ColumnPair {
  const { name, index, kind, isKey, isIdentifier, isMoney, isZoned, rule } = column;
  return { name, index, kind, isKey, isIdentifier, isMoney, isZoned, rule, comparer, actual, by };
}

export function comparerFor({ comparer, isZoned }: ExpectedColumn, actual: Table, at: number): Comparer {
  const instants = isZoned && hasZones(actual.rows, at);
  const clipped = actual.clipped === true;
  return instants || clipped ? new Comparer({ ...comparer.options, instants, clipped }) : comparer;
}

/** A sample of a large file may have no value. To drop its zones then would make different instants equal. */
function hasZones(rows: readonly Row[], column: number): boolean {
  const first = rows.find((row) => row[column])?.[column];
  return first === undefined || hasZone(String(first).trim());
}

export function isKey(column: ExpectedColumn): boolean {
  return column.isKey;
}

export function columnOf(pair: ColumnPair, side: Side): number {
  return side === 'expected' ? pair.index : pair.actual;
}

export function cellOf(row: Row, pair: ColumnPair, side: Side): Cell {
  return row[columnOf(pair, side)] ?? null;
}

/** Rows with one token hold the same values in these columns. */
export function rowToken(row: Row, pairs: readonly ColumnPair[], side: Side): string {
  let token = '';
  for (const pair of pairs) {
    const part = pair.comparer.token(cellOf(row, pair, side), side);
    token += pairs.length === 1 ? part : `${part.length}:${part}`;
  }
  return token;
}
