import { Decimal } from './decimal.js';
import { type Json, stringifyJson } from './json.js';

/** Text that looks like a number stays text, since the key `007` is not `7`; `cellNumber` reads it as one. */
export type Cell = string | boolean | null | Decimal;

export interface Table {
  /** One for each column; a column with no name has ''. */
  readonly columns: readonly string[];
  readonly rows: readonly (readonly Cell[])[];
  /** There were more rows than these. */
  readonly truncated: boolean;
  /** The tool that printed this table cuts long text, so a cell that ends in `...` is only a prefix. */
  readonly clipped?: boolean;
}

export function toCell(value: Json | undefined): Cell {
  if (value === undefined || value === null) return null;
  if (typeof value === 'number') return Number.isFinite(value) ? Decimal.of(value) : String(value);
  if (typeof value !== 'object' || value instanceof Decimal) return value;
  return stringifyJson(value);
}

/** The cell's value if it is a number, or text that spells one plainly. */
export function cellNumber(cell: Cell | undefined): Decimal | undefined {
  if (cell instanceof Decimal) return cell;
  // Most text starts with a letter, and needs no further look.
  const isWord = typeof cell !== 'string' || (cell.charCodeAt(0) >= 0x41 && cell.charCodeAt(0) <= 0x7a);
  return isWord ? undefined : Decimal.parse(cell.trim());
}

export function cellText(cell: Cell | undefined): string {
  return cell === null || cell === undefined ? 'NULL' : String(cell);
}
