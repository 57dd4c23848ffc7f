import type { Lexicon } from '../../text/lexicon.js';
import type { NamedPeriod } from '../../text/periods.js';
import type { Figure, Sentence } from '../../text/reading.js';
import { countShared, meaningOf, meaningOfName } from '../column-names.js';
import { liesWithin, RowKeys, type RowLabel } from '../row-keys.js';
import type { Output } from './output.js';
import type { Series } from './series.js';

/** Past this many, rows or labels that a sentence names are a crowd, and none of them stands out. */
export const MOST_NAMED = 64;

interface Named {
  readonly keys: RowKeys;
  readonly labels: ReadonlySet<RowLabel>;
  /** Those that the figure itself belongs to. */
  readonly own: readonly RowLabel[];
}

const keysOf = new WeakMap<Output, RowKeys>();
const meaningsOf = new WeakMap<Sentence, ReadonlySet<string>>();
const periodsOf = new WeakMap<Sentence, readonly NamedPeriod[]>();
const labelsIn = new WeakMap<RowKeys, Map<Sentence, ReadonlySet<RowLabel>>>();

export function rowKeysOf(output: Output, lexicon: Lexicon): RowKeys | undefined {
  let keys = keysOf.get(output);
  if (!keys && output.table) {
    const keyed = new Set(output.series.filter(({ isKey }) => isKey).map(({ column }) => column));
    keys = new RowKeys(output.table, lexicon, (column) => keyed.has(column));
    keysOf.set(output, keys);
  }
  return keys;
}

/** In prose, a figure that happens to equal some row's id does not name that row. */
function labelsAround({ names }: RowKeys, sentence: Sentence): ReadonlySet<RowLabel> {
  const labels = names.namedAround(sentence);
  const firstFigure = sentence.tokens.findIndex(({ inFigure }) => inFigure);
  for (const { from, to, values } of names.mentionsIn(sentence)) {
    const isFigure = to - from === 1 && sentence.tokens[from]?.inFigure && !(sentence.kind === 'row' && from === firstFigure);
    if (isFigure) for (const label of values) labels.delete(label);
  }
  return labels;
}

/** The rows and columns that one figure's sentence names. */
export class Naming {
  readonly #figure: Figure;
  readonly #lexicon: Lexicon;
  readonly #named = new Map<Output, Named | undefined>();
  #own: ReadonlySet<string> | undefined;
  #inherited: ReadonlySet<string> | undefined;

  constructor(figure: Figure, lexicon: Lexicon) {
    this.#figure = figure;
    this.#lexicon = lexicon;
  }

  /** 0 when the column is not named, 1 when the sentence names it, and a little more when the figure's own label does. */
  column({ name }: Series): number {
    return name === '' ? 0 : this.#scoreOf(name);
  }

  /** How many of the row's labels the sentence names, with half more for the figure's own. */
  row({ column, output }: Series, row: number): number {
    if (column < 0) return this.#scoreOf((output.lines[row] ?? '').replace(/[\d.]+/g, ' ').slice(0, 200)) > 0 ? 1 : 0;
    const named = this.#in(output);
    if (!named) return 0;
    const when = named.keys.periods[row];
    const { period } = this.#figure;
    let score = period && liesWithin(when, period) ? 1.5 : this.#periods().some((other) => liesWithin(when, other)) ? 1 : 0;
    for (const label of named.keys.labelsOf(row)) {
      if (label.column !== column) score += named.own.includes(label) ? 1.5 : named.labels.has(label) ? 1 : 0;
    }
    return score;
  }

  /** The rows that the sentence singles out, in order. */
  rows(output: Output): number[] {
    const small = this.#byName(output).filter((rows) => rows.length <= MOST_NAMED);
    return [...new Set(small.flat())].slice(0, MOST_NAMED).sort((a, b) => a - b);
  }

  /** The sets of rows that the sentence speaks of: those of each name, those that have every name, and all together. */
  groups(output: Output): (readonly number[])[] {
    const groups = this.#byName(output).filter((rows) => rows.length < (output.table?.rows.length ?? 0));
    const [series] = output.series;
    if (groups.length < 2 || !series || groups.some(({ length }) => length > 30 * MOST_NAMED)) return groups;
    const all = [...new Set(groups.flat())];
    const scores = all.map((row) => this.row(series, row));
    const best = scores.reduce((a, b) => Math.max(a, b));
    return [all.filter((_, at) => scores[at] === best), all, ...groups];
  }

  /** The numbers of different labels in the columns that the figure counts, as in "5 regions". */
  distinctCounts(output: Output): { readonly column: number; readonly count: number }[] {
    const keys = this.#in(output)?.keys;
    return (output.table?.columns ?? []).flatMap((name, column) => {
      const count = keys?.distinctIn(column) || new Set(output.table?.rows.map((cells) => String(cells[column]))).size;
      return name !== '' && this.#scoreOf(name) > 1 && count > 1 ? [{ column, count }] : [];
    });
  }

  #scoreOf(name: string): number {
    const meaning = meaningOfName(name, this.#lexicon);
    if (meaning.size === 0) return 0;
    const { labels, sentence } = this.#figure;
    this.#own ??= meaningOf(labels[0]?.tokens ?? []);
    const own = countShared(meaning, this.#own);
    if (own > 0) return 1.25 + (0.5 * own) / meaning.size;
    const whole = meaningsOf.get(sentence) ?? meaningOf(sentence.tokens);
    meaningsOf.set(sentence, whole);
    this.#inherited ??= meaningOf(labels.slice(1).flatMap(({ tokens }) => tokens));
    return countShared(meaning, whole) + countShared(meaning, this.#inherited) > 0 ? 1 : 0;
  }

  #byName(output: Output): (readonly number[])[] {
    const named = this.#in(output);
    if (!named) return [];
    const labels = named.labels.size > MOST_NAMED ? named.own : [...new Set([...named.own, ...named.labels])];
    const { period } = this.#figure;
    const periods = named.keys.periods.length === 0 ? [] : [...(period ? [period] : []), ...this.#periods()];
    const groups = [...labels.map(({ rows }) => rows), ...periods.map((when) => named.keys.rowsWithin(when))];
    return [...new Set(groups)].filter(({ length }) => length > 0);
  }

  #in(output: Output): Named | undefined {
    if (this.#named.has(output)) return this.#named.get(output);
    const keys = rowKeysOf(output, this.#lexicon);
    let named: Named | undefined;
    if (keys) {
      const { sentence } = this.#figure;
      const bySentence = labelsIn.get(keys) ?? new Map<Sentence, ReadonlySet<RowLabel>>();
      const labels = bySentence.get(sentence) ?? labelsAround(keys, sentence);
      labelsIn.set(keys, bySentence.set(sentence, labels));
      named = { keys, labels, own: labels.size === 0 ? [] : (keys.names.ownersOf(this.#figure)?.values ?? []) };
    }
    this.#named.set(output, named);
    return named;
  }

  #periods(): readonly NamedPeriod[] {
    const { sentence } = this.#figure;
    let periods = periodsOf.get(sentence);
    if (!periods) {
      periods = [...new Set(sentence.tokens.flatMap(({ period }) => period ?? []))].slice(0, 12);
      periodsOf.set(sentence, periods);
    }
    return periods;
  }
}
