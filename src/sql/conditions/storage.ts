import type { Expr } from '../expr.js';
import { memoized } from '../walk.js';
import { literalsOf, mentions } from './mentions.js';
import type { Storage } from './term.js';

const MONTH_COLUMN = /(?:^|_)(?:month|ym|yyyymm|year_?month)(?:_(?:start|key|id|date))?$|月份|年月/;
const KEY_COLUMN = /(?:_key|_id|_sk|^_table_suffix)$/;

/** Constants that say how dates are held, each with a bit. The month of a packed date is the two characters from the fifth. */
const SIGNS = [/^\d{4}-|^-$/, /^(?:19|20)\d\d[01]\d/, /^5$/, /^2$/, /^0\d$|^1[0-2]$/];
const [DASHED, PACKED, SLICES_MONTH] = [0b1, 0b10, 0b11100];

const signsIn: (expr: Expr) => number = memoized((expr) => {
  let bits = 0;
  for (const text of literalsOf(expr)) for (let at = 0; at < SIGNS.length; at++) if (SIGNS[at]?.test(text)) bits |= 1 << at;
  return bits;
});

export function isMonthColumn(name: string): boolean {
  return MONTH_COLUMN.test(name);
}

/** What a column's name and the conditions on it say of how it holds its dates. */
export function storageOf(name: string, conditions: readonly Expr[], holdsMonths: boolean): Storage {
  let signs = 0;
  for (const condition of conditions) if (mentions(condition, name)) signs |= signsIn(condition);
  const packed = !(signs & DASHED) && ((signs & PACKED) !== 0 || (signs & SLICES_MONTH) === SLICES_MONTH);
  return { packedDates: packed || KEY_COLUMN.test(name), holdsMonths };
}
