import { Decimal } from '../core/decimal.js';
import { InputError } from '../core/errors.js';
import type { ColumnRule, OrderRule, ReconcileRules } from '../core/expected-result.js';
import { readShownNumber, shownValue } from './number-text.js';
import { TOLERANCE_FIX, toleranceIn } from './units.js';

/** A contract's `result` rules, as a program or a command line gives them. */
export interface WrittenRules {
  readonly key?: string | readonly string[];
  readonly order?: Pick<OrderRule, 'by'> & Partial<OrderRule>;
  /** A tolerance is an amount (`0.01`), a relative one (`'0.5%'`) or points (`'0.5pp'`). */
  readonly columns?: Readonly<
    Record<string, { readonly scale?: number; readonly tolerance?: string | number; readonly unit?: string }>
  >;
  readonly totalRows?: number;
  readonly totals?: Readonly<Record<string, string | number | Decimal>>;
}

/** Throws an InputError at a value that means nothing. */
export function writtenRules({ key, order, columns = {}, totalRows, totals }: WrittenRules): ReconcileRules {
  const refuse = (what: string, fix: string): never => {
    throw new InputError({ message: `${what}.`, fix });
  };
  const rules = Object.entries(columns).map(([name, { scale, tolerance: written, unit }]): [string, ColumnRule] => {
    if (scale !== undefined && !(Number.isInteger(scale) && scale >= -20 && scale <= 40)) {
      refuse(`the scale of ${name} cannot be ${scale}`, 'Give the number of decimal places, such as 2.');
    }
    const tolerance = written === undefined ? undefined : toleranceIn(String(written), unit);
    if (written !== undefined && !tolerance) {
      refuse(`the tolerance of ${name} cannot be ${written}`, TOLERANCE_FIX);
    }
    return [name, { scale, tolerance, unit }];
  });
  const sums = Object.entries(totals ?? {}).map(([name, written]): [string, Decimal] => {
    const shown = readShownNumber(String(written));
    const total = Decimal.parse(String(written)) ?? (shown && shown.unit === undefined ? shownValue(shown, '.') : undefined);
    return [name, total ?? refuse(`the total of ${name} cannot be ${written}`, 'Write a plain number, such as 1234.50.')];
  });
  if (order?.top !== undefined && !(Number.isInteger(order.top) && order.top > 0))
    refuse(`top cannot be ${order.top}`, 'Give 1 or more.');
  return {
    key: typeof key === 'string' ? [key] : key,
    order: order && { ...order, direction: order.direction ?? 'asc', ties: order.ties ?? 'any' },
    columns: Object.fromEntries(rules),
    totalRows,
    totals: sums.length > 0 ? Object.fromEntries(sums) : undefined,
  };
}
