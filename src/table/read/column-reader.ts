import { Decimal } from '../../core/decimal.js';
import { InputError } from '../../core/errors.js';
import { DAY_MS } from '../../core/period.js';
import type { Cell } from '../../core/table.js';
import { excerpt } from '../../core/words.js';
import { canonicalDate, type DateOrder, readShownDate } from '../date-text.js';
import { type DecimalMark, readShownNumber, shownValue } from '../number-text.js';
import { namesIdentifier, namesMoney } from '../reconcile/money.js';
import { isNotFinite } from '../reconcile/value.js';
import { unitPower } from '../units.js';
import { commonShape, DASH, MONEY_DASH, NO_FIGURE, NULL_TEXT, PLAIN_NUMBER, SHEET_ERROR } from './cell-shape.js';
import type { Conventions } from './conventions.js';
import { type Grid, textOf } from './grid.js';
import type { ReadOptions } from './options.js';

/** `serial`: dates as a spreadsheet's day numbers. `verbatim`: text that is not looked into at all. */
export type ColumnType = 'number' | 'date' | 'serial' | 'text' | 'verbatim';

/** The guards that keep a spreadsheet from dropping a code's zeros: ="007", '007 and `007. */
const GUARDED = /^(?:="(.*)"|['`](\d+))$/;
const CLIPPED_BY_SHEET = /^\d(?:[.,](\d{1,5}))?E\+(?:1[1-9]|[2-9]\d)$/;
const VAGUE = /^(?:approx\w*\.?|about|around|roughly|ca\.?|circa|est\.?|[~≈<>≤≥]|约|大约) ?\p{Sc}?-?\d/iu;
const DATE_NAME =
  /(?<!to[ _]?)(?:\b|_)(?:date|dt)$|^(?:day|week|month|period|timestamp)$|_(?:on|at)$|日期$|^(?:月份|年月|期间|时间)$/i;
const UNIX_SERIAL = 25_569;

/** What a column holds, by its name and its first cells. */
export function columnType(name: string, cells: readonly (Cell | undefined)[]): ColumnType {
  const shape = commonShape(cells);
  if (shape !== 'number') return shape === 'date' ? 'date' : 'text';
  const texts = cells.map(textOf).filter(Boolean);
  if (DATE_NAME.test(name) && texts.every(isSerial)) return 'serial';
  // Codes such as 007 and 115 are all text, and $5 is not €5.
  return texts.some((text) => /^0\d+$/.test(text)) || currenciesOf(texts).length > 1 ? 'text' : 'number';
}

/** A day from 1990 to 2064. */
function isSerial(text: string): boolean {
  return PLAIN_NUMBER.test(text) && Number(text) >= 32_874 && Number(text) < 60_000;
}

function currenciesOf(texts: readonly string[]): string[] {
  return [...new Set(texts.flatMap((text) => (PLAIN_NUMBER.test(text) ? [] : (readShownNumber(text)?.currency ?? []))))];
}

export interface ColumnFacts {
  readonly name: string;
  /** Its place in the grid. */
  readonly index: number;
  readonly type: ColumnType;
  readonly head: readonly (Cell | undefined)[];
  readonly unit?: string;
  readonly labels?: Readonly<Record<string, string>>;
}

/** Reads one column's cells. A cell that could mean two things is an InputError that names it. */
export class ColumnReader {
  readonly name: string;
  readonly index: number;
  readonly type: ColumnType;
  /** The currency sign, and the unit, that its first cells show. */
  readonly currency: string | undefined;
  readonly shownUnit: string | undefined;
  readonly #power: number;
  readonly #substitutes: ReadonlyMap<string, Cell>;
  readonly #keepsBlanks: boolean;
  readonly #lenient: boolean;
  #mark: { value: DecimalMark | undefined } | undefined;
  #order: { value: DateOrder | undefined } | undefined;

  constructor(
    facts: ColumnFacts,
    private readonly grid: Grid,
    private readonly conventions: Conventions,
    options: ReadOptions,
  ) {
    ({ name: this.name, index: this.index, type: this.type } = facts);
    const texts = facts.type === 'number' ? facts.head.map(textOf).filter((text) => !PLAIN_NUMBER.test(text)) : [];
    [this.currency] = currenciesOf(texts);
    this.shownUnit = texts.map((text) => readShownNumber(text)?.unit).find(Boolean);
    this.#power = facts.unit === undefined ? 0 : (unitPower(facts.unit) ?? 0);
    this.#substitutes = new Map<string, Cell>([
      ...(options.nulls ?? []).map((text) => [text.trim(), null] as const),
      ...(facts.type === 'number' ? (options.zeros ?? []) : []).map((text) => [text.trim(), Decimal.ZERO] as const),
      ...Object.entries(facts.labels ?? {}).map(([label, id]) => [label.trim(), id] as const),
    ]);
    this.#keepsBlanks = grid.format === 'json' || grid.format === 'parquet';
    this.#lenient = options.onlyValues !== undefined;
  }

  /** Whether the options give some text that matches a meaning of its own, as when -999 is NULL. */
  substitutes(pattern: RegExp): boolean {
    return [...this.#substitutes.keys()].some((text) => pattern.test(text));
  }

  private get decimalMark(): DecimalMark | undefined {
    this.#mark ??= { value: this.conventions.decimalMark(this.index) };
    return this.#mark.value;
  }

  get dateOrder(): DateOrder | undefined {
    this.#order ??= { value: this.conventions.dateOrder(this.index) };
    return this.#order.value;
  }

  read(cell: Cell | undefined, line: number): Cell {
    if (cell === null || cell === undefined) return null;
    const text = typeof cell === 'string' ? cell.trim() : String(cell);
    if (this.#substitutes.size > 0 && this.#substitutes.has(text)) return this.#substitutes.get(text) ?? null;
    if (this.type === 'serial' && isSerial(text)) return serialDate(Number(text));
    if (this.type === 'verbatim') return text === '' ? null : text;
    if (typeof cell !== 'string') return cell;
    if (text === '') return this.#keepsBlanks && this.type === 'text' ? '' : null;
    const value = this.type === 'number' ? this.number(text, line) : this.type === 'text' ? undefined : this.date(text, line);
    if (value !== undefined) return value;
    if (this.type !== 'text') return this.misfit(text, line);
    if (this.#keepsBlanks) return text;
    if (SHEET_ERROR.test(text)) return this.misfit(text, line);
    const guarded = GUARDED.exec(text);
    return guarded ? (guarded[1] ?? guarded[2] ?? '') : NULL_TEXT.test(text) ? null : text;
  }

  private number(text: string, line: number): Cell | undefined {
    if (PLAIN_NUMBER.test(text) && (!text.includes('.') || this.decimalMark === '.'))
      return Decimal.parse(text) ?? this.tooLong(text, line);
    const clipped = CLIPPED_BY_SHEET.exec(text);
    if (clipped && (clipped[1]?.length === 5 || namesIdentifier(this.name))) {
      throw this.error(
        text,
        line,
        'is a long number that a spreadsheet cut to six digits',
        'Export it again with the column as text.',
      );
    }
    const shown = readShownNumber(text);
    if (!shown) return undefined;
    if (shown.currency && this.currency && shown.currency !== this.currency) return text;
    const { withPoint, withComma } = shown;
    const mark = !withComma ? '.' : !withPoint ? ',' : withPoint.eq(withComma) ? '.' : this.decimalMark;
    if (!mark) {
      const fix = 'Say which mark is the decimal one: `decimal: "."` or `decimal: ","` (--decimal).';
      throw this.error(text, line, `could be ${withPoint} or ${withComma}`, fix);
    }
    return shown.unit === undefined ? shownValue(shown, mark) : shownValue(shown, mark)?.shift(-this.#power);
  }

  private date(text: string, line: number): Cell | undefined {
    const shown = readShownDate(text);
    if (!shown?.dmy || !shown.mdy || shown.dmy === shown.mdy) return shown?.dmy ?? shown?.mdy;
    if (this.dateOrder) return shown[this.dateOrder];
    const fix = 'Say which comes first: `dates: dmy` or `dates: mdy` (--dates).';
    throw this.error(text, line, `could be ${shown.dmy} or ${shown.mdy}`, fix);
  }

  /** A cell that is not what its column holds. */
  private misfit(text: string, line: number): Cell {
    const declare = `If it means no value, list it under \`nulls\` (--null=${excerpt(text, 20)}).`;
    if (SHEET_ERROR.test(text))
      throw this.error(text, line, 'is a spreadsheet error', this.#lenient ? 'Mend the cell.' : `Mend the cell. ${declare}`);
    if (this.#lenient) return text;
    if (NULL_TEXT.test(text) || NO_FIGURE.test(text) || (this.type !== 'number' && DASH.test(text))) return null;
    if (this.type !== 'number' || isNotFinite(text)) return text;
    if (MONEY_DASH.test(text)) return Decimal.ZERO;
    if (DASH.test(text))
      throw this.error(text, line, 'could mean 0 or no value', `${declare} If 0, under \`zeros\` (--zero=${text}).`);
    if (VAGUE.test(text) || (namesMoney(this.name) && /\p{L}/u.test(text))) {
      throw this.error(text, line, 'is not a number, though the cells around it are', `Write the exact figure. ${declare}`);
    }
    return GUARDED.exec(text)?.slice(1).find(Boolean) ?? text;
  }

  private tooLong(text: string, line: number): never {
    throw this.error(text, line, 'has more than 100 digits', 'Round it.');
  }

  private error(text: string, line: number, fault: string, fix: string): InputError {
    const column = this.name || `column ${this.index + 1}`;
    return new InputError({ file: this.grid.file, line, message: `"${excerpt(text, 40)}" under ${column} ${fault}.`, fix });
  }
}

function serialDate(serial: number): string {
  const moment = new Date(Math.round(((serial - UNIX_SERIAL) * DAY_MS) / 1000) * 1000).toISOString();
  return canonicalDate(moment, false) ?? moment;
}
