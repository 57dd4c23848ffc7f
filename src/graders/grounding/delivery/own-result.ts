import { cellText, type Table } from '../../../core/table.js';
import type { Step } from '../../../core/trace.js';
import { excerpt } from '../../../core/words.js';
import { meaningOfName } from '../../../evidence/column-names.js';
import type { EvidenceQuery } from '../../../evidence/evidence.js';
import { RowKeys } from '../../../evidence/row-keys.js';
import { formatNumber } from '../../../evidence/ties/digits.js';
import { Output } from '../../../evidence/ties/output.js';
import { saysPercent, scalesOf } from '../../../evidence/ties/scales.js';
import type { Datum, Series } from '../../../evidence/ties/series.js';
import type { Run } from '../../../text/clauses.js';
import type { Lexicon } from '../../../text/lexicon.js';
import type { Sentence } from '../../../text/reading.js';
import type { Token } from '../../../text/tokens.js';
import type { ResultPairing } from '../../result/pairing.js';

export const CHANGE_NAME = /change|growth|delta|diff|varian|yoy|mom(?![a-z])|qoq|wow|[同环]比|增[长幅速减]|变[化动]/i;

/** A column of numbers in the agent's result. */
export interface Measure {
  readonly series: Series;
  readonly name: string;
  /** What its own name speaks of, and the expected column's where it has one. */
  readonly meaning: ReadonlySet<string>;
  /** It stands for a column of the expected table. */
  readonly paired: boolean;
  /** The powers of ten at which an answer may show it as a percent. */
  readonly rateScales: readonly number[];
  readonly isRate: boolean;
  /** It holds rises and falls, or gains and losses, so its sign says something. */
  readonly isChange: boolean;
}

/** The result that `result` paired, arranged for holding an answer against it. */
export class OwnResult {
  readonly table: Table;
  readonly steps: readonly Step[];
  readonly keys: RowKeys;
  readonly keyColumns: readonly number[];
  /** Paired columns of text. */
  readonly textColumns: readonly number[];
  readonly measures: readonly Measure[];
  readonly #origins: ResultPairing['origins'];
  readonly #read: { step: Step; read: unknown; found: unknown }[] = [];

  constructor({ actual, steps, origins, columns }: ResultPairing, queries: readonly EvidenceQuery[], lexicon: Lexicon) {
    this.table = actual;
    this.steps = steps;
    this.#origins = origins;
    const last = steps.at(-1) as Step;
    const read = queries.find(({ step, output }) => step === last && output?.table === actual && !output.hadEchoes)?.output;
    const output = read ?? new Output({ ...last, end: { kind: 'table', table: actual } }, 0);
    const pairOf = (column: number): (typeof columns)[number] | undefined => columns.find((pair) => pair.actual === column);
    const keyed = columns.filter(({ isKey }) => isKey).map((pair) => pair.actual);
    const numbers = output.series.filter((series) => !series.inText && !keyed.includes(series.column));
    // With no key in the contract, a year or an id still labels its row, unless it is the whole answer.
    const labels = numbers.filter(({ isKey }) => isKey && numbers.some((other) => !other.isKey));
    this.measures = numbers
      .filter((series) => !labels.includes(series))
      .map((series) => {
        const pair = pairOf(series.column);
        const meaning = new Set(meaningOfName(series.name, lexicon));
        if (pair) for (const word of meaningOfName(pair.name, lexicon)) meaning.add(word);
        const name = series.name || pair?.name || `column ${series.column + 1}`;
        const rateScales = rateScalesOf(series, pair?.rule?.unit);
        const isRate =
          meaning.has('topic.rate') ||
          (rateScales.length === 1 && rateScales[0] === -2) ||
          series.data.every(({ size }) => size < 1);
        const isMixed = series.hasNegatives && series.data.some(({ value }) => value.approx > 0);
        const isChange = isMixed || CHANGE_NAME.test(name) || CHANGE_NAME.test(pair?.name ?? '');
        return { series, name, meaning, paired: pair !== undefined, rateScales, isRate, isChange };
      });
    const measured = new Set(this.measures.map(({ series }) => series.column));
    this.textColumns = columns.map((pair) => pair.actual).filter((column) => !measured.has(column));
    this.keyColumns = keyed.length > 0 ? keyed : this.textColumns;
    const labelling = output.series.map(({ column }) => column).filter((column) => !measured.has(column));
    this.keys =
      `${labelling}` === `${output.keyColumns()}`
        ? (output.rowKeys(lexicon) as RowKeys)
        : new RowKeys(actual, lexicon, labelling);
  }

  scalesOf(measure: Measure, asRate: boolean): readonly number[] {
    return asRate ? measure.rateScales : scalesOf(measure.series, false);
  }

  /** What `read` finds in one of its steps, worked out once. */
  readOnce<T>(step: Step, read: (step: Step) => T): T {
    let known = this.#read.find((entry) => entry.step === step && entry.read === read);
    if (!known) {
      known = { step, read, found: read(step) };
      this.#read.push(known);
    }
    return known.found as T;
  }

  /** The rows that a run of a sentence names: by their labels or, failing any, each by a period of its own. */
  rowsNamed(sentence: Sentence, { from, to }: Run): number[] {
    const rows: number[] = [];
    for (const mention of this.keys.names.mentionsIn(sentence)) {
      if (mention.from >= from && mention.to <= to)
        for (const label of mention.values) for (const row of label.rows) rows.push(row);
    }
    if (rows.length > 0) return rows;
    for (const within of this.periodRows(sentence.tokens.slice(from, to))) if (within.length === 1) rows.push(...within);
    return rows;
  }

  /** For each period among some tokens, the rows that lie within it. */
  periodRows(tokens: readonly Token[]): (readonly number[])[] {
    if (this.keys.periods.length === 0) return [];
    const periods = new Set(tokens.map(({ period }) => period).filter((period) => period !== undefined));
    return [...periods].map((period) => this.keys.rowsWithin(period));
  }

  stepOf(row: number): Step {
    return this.#origins[row]?.step ?? (this.steps.at(-1) as Step);
  }

  /** Where a row of its one step now stands, total rows having been set aside. */
  rowOf(original: number): number {
    return this.#origins[original]?.row === original ? original : this.#origins.findIndex(({ row }) => row === original);
  }

  keyOf(row: number): string {
    return excerpt(this.keyColumns.map((column) => cellText(this.table.rows[row]?.[column])).join(', '), 60);
  }

  /** "revenue of 52,400 for Direct". */
  describe({ name }: Measure, { value, row }: Datum): string {
    return `${name} of ${formatNumber(value)}${this.keyColumns.length > 0 ? ` for ${this.keyOf(row)}` : ''}`;
  }
}

/** Whether more of it is plainly better. */
export function isGain({ meaning }: Measure): boolean {
  return meaning.has('topic.revenue') || meaning.has('topic.profit') || meaning.has('topic.orders');
}

/** A rate is a fraction, unless its name, its SQL or its size shows that it is a percent already. */
function rateScalesOf(series: Series, expectedUnit: string | undefined): readonly number[] {
  const possible = scalesOf(series, true);
  if (possible.length < 2) return possible;
  const isSmall = series.data.every(({ size }) => size <= 1);
  if (expectedUnit === '%' || !saysPercent(series)) return isSmall ? [0] : possible;
  return isSmall && !/\b100\b/.test(series.output.step.sql ?? '') ? possible : [-2];
}
