import { Decimal } from '../../core/decimal.js';
import type { Cell } from '../../core/table.js';
import { canonicalDate } from '../date-text.js';

export type Row = readonly Cell[];
export type ValueKind = 'number' | 'date' | 'text' | 'empty';

export const NULL_TOKEN = '\0';

// `007` and `12E3` are codes, so a leading zero or a bare exponent keeps text from being a number.
const NUMBER_TEXT = /^[+-]?(?:(?:0|[1-9]\d*)(?:\.\d*(?:[eE][+-]?\d+)?|[eE][+-]\d+)?|\.\d+)$/;
/** Text that starts with a later character, as a word does, is neither a number nor a date. */
const LAST_DIGIT = 57;
const NOT_FINITE = /^(?:[+-]?(?:inf|Inf|INF|[Ii]nfinity|∞)|-?(?:NaN|nan|NAN))$/;
const TRUTH = /^(?:true|false)$/i;

/** The cell's value if it is a number, a truth value (1 or 0), or text that spells one plainly. */
export function numberOf(cell: Cell | undefined): Decimal | undefined {
  if (cell instanceof Decimal) return cell;
  if (typeof cell === 'boolean') return cell ? Decimal.ONE : Decimal.ZERO;
  if (typeof cell !== 'string') return undefined;
  const text = cell.trim();
  if (isNumberText(text)) return Decimal.parse(text);
  return (text.length === 4 || text.length === 5) && TRUTH.test(text) ? numberOf(text.length === 4) : undefined;
}

export function isNumberText(text: string): boolean {
  return text.charCodeAt(0) <= LAST_DIGIT && NUMBER_TEXT.test(text);
}

export function isNotFinite(cell: Cell | undefined): boolean {
  return typeof cell === 'string' && cell.length < 12 && NOT_FINITE.test(cell.trim());
}

/** One spelling for each value: trimmed text, or a number or date by its value. */
export function tokenOf(cell: Cell | undefined, instants = false): string {
  const number = numberOf(cell);
  return number ? number.canonical : textToken(cell, instants);
}

/** The token of a cell that is no number. */
export function textToken(cell: Cell | undefined, instants = false): string {
  if (cell === null || cell === undefined) return NULL_TOKEN;
  const text = String(cell).trim();
  const date = text.charCodeAt(0) <= LAST_DIGIT ? canonicalDate(text, instants) : undefined;
  if (date !== undefined || !/[^ -~]/.test(text)) return date ?? text;
  return text
    .normalize('NFC')
    .replace(/\r\n?/g, '\n')
    .replace(/[\u00a0\u202f]/g, ' ');
}

/** How many rows decide what a column holds. */
export const SAMPLE_ROWS = 1000;

/** What a column holds, by its first rows or, if it is empty there, by as many of its first values. */
export function columnKind(rows: readonly Row[], column: number): ValueKind {
  let kind: ValueKind = 'empty';
  let late = 0;
  for (let row = 0; row < rows.length && late < SAMPLE_ROWS; row++) {
    if (row === SAMPLE_ROWS && kind !== 'empty') break;
    const cell = rows[row]?.[column] ?? null;
    if (cell === null || cell === '') continue;
    const found = numberOf(cell) || isNotFinite(cell) ? 'number' : canonicalDate(String(cell).trim(), false) ? 'date' : 'text';
    if (found === 'text' || (kind !== 'empty' && kind !== found)) return 'text';
    kind = found;
    if (row >= SAMPLE_ROWS) late++;
  }
  return kind;
}
