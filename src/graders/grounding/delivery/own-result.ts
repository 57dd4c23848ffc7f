import { cellText, type Table } from '../../../core/table.js';
import { excerpt } from '../../../core/words.js';
import type { EvidenceQuery } from '../../../evidence/evidence.js';
import { RowKeys } from '../../../evidence/row-keys.js';
import { periodsAmong } from '../../../evidence/row-periods.js';
import { formatNumber } from '../../../evidence/ties/digits.js';
import { Output } from '../../../evidence/ties/output.js';
import type { Datum, Series } from '../../../evidence/ties/series.js';
import type { Run } from '../../../text/clauses.js';
import { NOTHING } from '../../../text/few.js';
import type { Lexicon } from '../../../text/lexicon.js';
import type { Sentence } from '../../../text/reading.js';
import type { Referent } from '../../../text/referents.js';
import { spanOf, type Token } from '../../../text/tokens.js';
import type { Step } from '../../../trace/trace.js';
import type { ResultPairing } from '../../result/pairing.js';
import { type ColumnPair, Measure } from './measures.js';

/** The result that `result` paired, arranged for holding an answer against it. */
export class OwnResult {
  readonly table: Table;
  readonly steps: readonly Step[];
  readonly keys: RowKeys;
  readonly keyColumns: readonly number[];
  /** Paired columns of text. */
  readonly textColumns: number[] = [];
  readonly measures: Measure[] = [];
  /** A column's name has a period, which a figure's label may then point to. */
  readonly hasPeriodColumns: boolean;
  readonly #origins: ResultPairing['origins'];

  constructor(pairing: ResultPairing, queries: readonly EvidenceQuery[], lexicon: Lexicon) {
    const { actual, steps, origins, columns } = pairing;
    this.table = actual;
    this.steps = steps;
    this.#origins = origins;
    const output = outputOf(pairing, queries);
    const keyed: number[] = [];
    for (const pair of columns) if (pair.isKey) keyed.push(pair.actual);
    const measured = measuredColumns(output, keyed);
    const labelling: number[] = [];
    let isKeyedAlike = true;
    for (const series of output.series) {
      const isMeasured = measured.includes(series.column);
      if (!isMeasured) labelling.push(series.column);
      else if (!series.inText) this.measures.push(new Measure(series, pairOf(series, columns), lexicon));
      isKeyedAlike &&= isMeasured !== series.isKey;
    }
    for (const pair of columns) if (!measured.includes(pair.actual)) this.textColumns.push(pair.actual);
    this.keyColumns = keyed.length > 0 ? keyed : this.textColumns;
    this.keys = isKeyedAlike ? (output.rowKeys(lexicon) as RowKeys) : new RowKeys(actual, lexicon, labelling);
    this.hasPeriodColumns = this.measures.some((measure) => measure.isOfPeriod);
  }

  get paired(): Measure[] {
    return this.measures.filter(({ paired }) => paired);
  }

  measureAt(column: number | undefined): Measure | undefined {
    return this.measures.find(({ series }) => series.column === column);
  }

  /** The rows that a run of a sentence names: by their labels or, failing any, each by a period of its own. */
  rowsNamed(sentence: Sentence, { from, to }: Run): number[] {
    const rows: number[] = [];
    for (const mention of this.keys.names.mentionsIn(sentence)) {
      if (mention.from < from || mention.to > to) continue;
      for (const label of mention.values) for (const row of label.rows) rows.push(row);
    }
    for (const referent of sentence.referents)
      if (referent.from >= from && referent.to <= to) rows.push(...this.#rowsOf(referent));
    if (rows.length > 0) return rows;
    for (const within of this.periodRows(sentence.tokens.slice(from, to))) if (within.length === 1) rows.push(...within);
    return rows;
  }

  #rowsOf({ source, tokens }: Referent): number[] {
    const { start, end } = spanOf(tokens);
    const mentions = this.keys.names.mentionsIn(source).filter((mention) => mention.start < end && mention.end > start);
    return mentions.flatMap(({ values }) => values.flatMap(({ rows }) => rows));
  }

  /** For each period among some tokens, the rows that lie within it. */
  periodRows(tokens: readonly Token[]): readonly (readonly number[])[] {
    return this.keys.periods.length === 0 ? NOTHING : periodsAmong(tokens).map((period) => this.keys.rowsWithin(period));
  }

  stepOf(row: number): Step {
    return this.steps.length === 1 ? (this.steps[0] as Step) : (this.#origins[row]?.step ?? (this.steps.at(-1) as Step));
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

/** The evidence has read its numbers already, unless it was stacked, or lost its total rows or some echoes. */
function outputOf({ actual, steps }: ResultPairing, queries: readonly EvidenceQuery[]): Output {
  const last = steps[steps.length - 1] as Step;
  for (const { step, output } of queries) if (step === last && output?.table === actual && !output.hadEchoes) return output;
  return new Output({ ...last, end: { kind: 'table', table: actual } }, 0);
}

/** With no key in the contract, a year or an id still labels its row, unless it is the whole answer. */
function measuredColumns({ series: all }: Output, keyed: readonly number[]): number[] {
  const amounts: number[] = [];
  const ids: number[] = [];
  for (const series of all)
    if (!series.inText && !keyed.includes(series.column)) (series.isKey ? ids : amounts).push(series.column);
  return amounts.length > 0 ? amounts : ids;
}

function pairOf({ column }: Series, pairs: readonly ColumnPair[]): ColumnPair | undefined {
  for (const pair of pairs) if (pair.actual === column) return pair;
  return undefined;
}
