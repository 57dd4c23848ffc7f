import { Decimal } from '../../core/decimal.js';
import type { Cell } from '../../core/table.js';
import { readShownDate } from '../date-text.js';
import { readShownNumber } from '../number-text.js';
import { isNotFinite } from '../reconcile/value.js';
import { textOf } from './grid.js';

/** A `gap` stands where a figure would: `n/a`, a dash, `NaN`, `#DIV/0!`. */
export type Shape = 'blank' | 'gap' | 'number' | 'date' | 'text';

export const PLAIN_NUMBER = /^-?(?:0|[1-9]\d*)(?:\.\d+)?$/;
/** NULL in any column. */
export const NULL_TEXT = /^(?:NULL|null|\\N|[(<[](?:null|NULL)[)>\]])$/;
/** NULL among numbers or dates. Among text, NA is Namibia. */
export const NO_FIGURE = /^(?:n\/?a|n\.a\.|null|none|nil|nat|\(blank\)|\(空白\)|无|空)$/i;
export const DASH = /^(?:[-–—−－]{1,3}|\/)$/;
/** How the accounting format shows zero. */
export const MONEY_DASH = /^(?:\p{Sc} *-|- *\p{Sc})$/u;
export const SHEET_ERROR = /^#(?:###+|N\/A|[A-Z/0]+[!?])$/;

export function shapeOf(cell: Cell | undefined): Shape {
  if (cell instanceof Decimal) return 'number';
  const text = textOf(cell);
  if (text === '') return 'blank';
  if (PLAIN_NUMBER.test(text)) return 'number';
  if (/[\d０-９]/.test(text) && !text.startsWith('#'))
    return readShownNumber(text) ? 'number' : readShownDate(text) ? 'date' : 'text';
  return [NULL_TEXT, NO_FIGURE, DASH, MONEY_DASH, SHEET_ERROR].some((gap) => gap.test(text)) || isNotFinite(text)
    ? 'gap'
    : 'text';
}

export function isValue(cell: Cell | undefined): boolean {
  const shape = shapeOf(cell);
  return shape !== 'blank' && shape !== 'gap';
}

/** What most of these cells are. Gaps alone are text. */
export function commonShape(cells: readonly (Cell | undefined)[]): Exclude<Shape, 'gap'> {
  const counts = { blank: 0, gap: 0, number: 0, date: 0, text: 0 };
  for (const cell of cells) counts[shapeOf(cell)]++;
  const { number, date, text, gap } = counts;
  if (number + date + text + gap === 0) return 'blank';
  return number > 0 && number >= date + text ? 'number' : date > 0 && date >= number + text ? 'date' : 'text';
}
