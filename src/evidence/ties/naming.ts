import { distinct } from '../../text/few.js';
import type { Lexicon } from '../../text/lexicon.js';
import type { Figure } from '../../text/reading.js';
import type { Token } from '../../text/tokens.js';
import { countShared, type Meaning, meaningOf, meaningOfName } from '../meaning.js';
import type { RowKeys, RowLabel } from '../row-keys.js';
import { liesWithin } from '../row-periods.js';
import { listedBefore } from './given.js';
import type { Output } from './output.js';
import type { Said } from './said.js';
import type { Series } from './series.js';

/** Past this many, rows or labels that a sentence names are a crowd, and none of them stands out. */
const MOST_NAMED = 64;
const REST = /^(?:others?|rest|remain(?:ing|der)|exclud(?:ing|es)|without|outside|余|除|他)$/;
const MISSING = /^(?:no|missing|null|without|lacks?|empty|blank|缺|空|无|没)$/;

interface Named {
  readonly keys: RowKeys;
  readonly labels: ReadonlySet<RowLabel>;
  /** Those that the figure itself belongs to. */
  readonly own: readonly RowLabel[];
  /** The rows of each name. */
  groups: (readonly number[])[] | undefined;
}

/** The rows and columns that one figure's sentence names. */
export class Naming {
  readonly #figure: Figure;
  readonly #lexicon: Lexicon;
  readonly #said: Said;
  /** By the output's position. */
  readonly #named: (Named | undefined)[] = [];
  #own: Meaning | undefined;
  #inherited: Meaning | undefined;
  #listed: number | undefined;
  /** By a column's name, which most of a trace's results share. */
  #scores: Map<string, number> | undefined;
  #speaksOfRest: boolean | undefined;
  #speaksOfMissing: boolean | undefined;

  constructor(figure: Figure, said: Said, lexicon: Lexicon) {
    this.#said = said;
    this.#figure = figure;
    this.#lexicon = lexicon;
  }

  /** It is of rows other than those that are named. */
  get speaksOfRest(): boolean {
    this.#speaksOfRest ??= this.#figure.labels.slice(0, 2).some(({ tokens }) => tokens.some(({ text }) => REST.test(text)));
    return this.#speaksOfRest;
  }

  /** How many rows are listed by name before it, where it counts the others. */
  get listed(): number {
    this.#listed ??= listedBefore(this.#figure);
    return this.#listed;
  }

  get speaksOfMissing(): boolean {
    this.#speaksOfMissing ??= this.#said.sentence.tokens.slice(0, 80).some(({ text }) => MISSING.test(text));
    return this.#speaksOfMissing;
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
    let score = 0;
    if (when)
      score = period && liesWithin(when, period) ? 1.5 : this.#said.periods.some((other) => liesWithin(when, other)) ? 1 : 0;
    if (named.labels.size === 0) return score;
    for (const label of named.keys.labelsOf(row)) {
      if (label.column !== column) score += named.own.includes(label) ? 1.5 : named.labels.has(label) ? 1 : 0;
    }
    return score;
  }

  /** The rows that the sentence singles out, in order. */
  rows(output: Output): number[] {
    const small = this.#byName(output).filter((rows) => rows.length <= MOST_NAMED);
    return union(small)
      .slice(0, MOST_NAMED)
      .sort((a, b) => a - b);
  }

  /** The sets of rows that the sentence speaks of: those of each name, those that have every name, and all together. */
  groups(output: Output): (readonly number[])[] {
    const groups = this.#byName(output).filter((rows) => rows.length < (output.table?.rows.length ?? 0));
    const [series] = output.series;
    if (groups.length < 2 || !series || groups.some(({ length }) => length > 30 * MOST_NAMED)) return groups;
    const all = union(groups);
    const scores = all.map((row) => this.row(series, row));
    const best = scores.reduce((a, b) => Math.max(a, b));
    return [all.filter((_, at) => scores[at] === best), all, ...groups];
  }

  /** The numbers of different labels in the columns that the figure counts, as in "5 regions". */
  distinctCounts(output: Output): { readonly column: number; readonly count: number }[] {
    const counts: { column: number; count: number }[] = [];
    output.table?.columns.forEach((name, column) => {
      const count = name !== '' && this.#scoreOf(name) > 1 ? (this.#in(output)?.keys.distinctIn(column) ?? 0) : 0;
      if (count > 1) counts.push({ column, count });
    });
    return counts;
  }

  #scoreOf(name: string): number {
    this.#scores ??= new Map();
    const score = this.#scores.get(name) ?? this.#score(name);
    this.#scores.set(name, score);
    return score;
  }

  #score(name: string): number {
    const meaning = meaningOfName(name, this.#lexicon);
    if (meaning.length === 0) return 0;
    const { labels } = this.#figure;
    this.#own ??= meaningOf(labels[0]?.tokens ?? []);
    const own = countShared(meaning, this.#own);
    if (own > 0) return 1.25 + (0.5 * own) / meaning.length;
    if (this.#said.speaksOf(meaning)) return 1;
    this.#inherited ??= meaningOf(([] as Token[]).concat(...labels.slice(1).map(({ tokens }) => tokens)));
    return countShared(meaning, this.#inherited) > 0 ? 1 : 0;
  }

  #byName(output: Output): (readonly number[])[] {
    const named = this.#in(output);
    if (!named) return [];
    if (named.groups) return named.groups;
    const { keys, own, labels } = named;
    const groups: (readonly number[])[] = [];
    for (const { rows } of own) groups.push(rows);
    if (labels.size <= MOST_NAMED) for (const { rows } of labels) groups.push(rows);
    if (keys.periods.length > 0) {
      if (this.#figure.period) groups.push(keys.rowsWithin(this.#figure.period));
      for (const period of this.#said.periods) groups.push(keys.rowsWithin(period));
    }
    named.groups = distinct(groups).filter(({ length }) => length > 0);
    return named.groups;
  }

  #in(output: Output): Named | undefined {
    const keys = output.rowKeys(this.#lexicon);
    if (!keys) return undefined;
    this.#named[output.position] ??= this.#read(output, keys);
    return this.#named[output.position];
  }

  #read(output: Output, keys: RowKeys): Named {
    const labels = this.#said.labelsIn(output, keys);
    const own = labels.size === 0 ? [] : (keys.names.ownersOf(this.#figure)?.values ?? []);
    return { keys, labels, own, groups: undefined };
  }
}

function union(groups: readonly (readonly number[])[]): readonly number[] {
  const all: number[] = [];
  for (const rows of groups) for (const row of rows) all.push(row);
  return distinct(all);
}
