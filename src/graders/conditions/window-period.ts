import { DAY_MS, type Period } from '../../core/period.js';
import { stepName } from '../../core/trace.js';
import { type Verdict, yes } from '../../core/verdict.js';
import type { TiedFigure } from '../../evidence/evidence.js';
import { columnsOf } from '../../sql/conditions/mentions.js';
import { overlap, type Ranges, sameRanges, unite, within, without } from '../../sql/conditions/ranges.js';
import type { Cover } from '../../sql/conditions/timeline.js';
import { resolvePeriod } from '../../text/periods.js';
import { dependsOn } from './usage.js';
import type { WindowFrame } from './window-frame.js';
import { countsTwice, missesPeriod, takenFromElsewhere } from './window-reasons.js';
import type { Series } from './window-series.js';
import { adds, surely, type Use, usesOf } from './window-uses.js';

const MOST_PARTS = 6;
/** A label that keeps its figure from inheriting the period of an earlier clause. */
const LONGER_TIME = /\b(?:all|ever|lifetime|overall|to.date|so far|since|ytd)\b|累计|历史|全部|至今|以来|全年/i;

/** Judges the periods of a window against the times behind what the answer used. */
export class PeriodJudge {
  readonly #uses = new Map<Series, ReturnType<typeof usesOf>>();

  constructor(
    private readonly frame: WindowFrame,
    private readonly series: readonly Series[],
    private readonly figures: readonly TiedFigure[],
  ) {}

  /** Undefined when the answer used nothing that was computed from a table. */
  judge(period: Period): Verdict | undefined {
    const wanted = this.frame.rangesOf(period);
    const covering = this.series.find((series) => this.#isAllOf(series, wanted)) ?? this.#addsUpTo(wanted);
    if (covering) {
      const spoiler = this.#spoiler(period, wanted);
      if (spoiler) return missesPeriod(spoiler.series, spoiler.times, period, this.frame);
      const twice = this.#countedTwice(wanted);
      if (twice) return countsTwice(twice.series, twice.times, period, this.frame);
      const { query } = covering.usage;
      const { step } = query;
      if (covering.undated) return dependsOn(query, 'rows', `how many have no ${this.frame.subject.name}`);
      const stray = this.#misnamed(covering, wanted);
      if (stray) return takenFromElsewhere(stray.series, stray.figure, period, this.frame);
      return yes(`${stepName(step)} covers ${period.text} exactly, by ${this.frame.subject.name}.`, { step: step.index });
    }
    for (const series of this.series) {
      const { uses, empty } = this.#usesOf(series);
      const fits = uses.filter(({ cover }) => within(surely(cover), wanted)).map(({ cover }) => cover);
      const mayCover = fits.length > 0 && within(wanted, unite([...fits, ...empty].flatMap(({ possible }) => possible)));
      const open =
        series.whole && !within(wanted, series.whole.possible) && !series.sources.some((source) => source.open)
          ? undefined
          : series.open();
      if (mayCover || open) return dependsOn(series.usage.query, `values of ${this.frame.subject.name}`, open ?? series.doubt());
    }
    const nearest = this.#nearest(wanted);
    return nearest && missesPeriod(nearest.series, nearest.times, period, this.frame);
  }

  #usesOf(series: Series): ReturnType<typeof usesOf> {
    const found = this.#uses.get(series) ?? usesOf(series, this.figures);
    this.#uses.set(series, found);
    return found;
  }

  /** The query keeps to the period, so any of its rows may be shown: the best day, say. Only passing off a part as the whole is wrong. */
  #isAllOf(series: Series, wanted: Ranges): boolean {
    const { whole, keyed, measure, usage } = series;
    if (!whole || !isExactly(whole, wanted) || measure.window?.name === 'lag' || measure.window?.name === 'lead') return false;
    if (!keyed) return measure.choices.size === 0 || this.#usesOf(series).uses.length > 0;
    const claims = this.figures.filter(
      (figure) =>
        figure.tie?.cells.some(({ step }) => step === usage.query.step) && (adds(figure) || this.#names(figure, wanted)),
    );
    return (
      claims.length === 0 ||
      !this.#usesOf(series).uses.every(
        (use) => use.figures.some((figure) => claims.includes(figure)) && this.#passesForWhole(use, wanted),
      )
    );
  }

  #passesForWhole(use: Use, wanted: Ranges): boolean {
    // One point of a long series is a peak or a low, and nobody takes it for the total.
    if (!use.added && use.series.pieces().length > MOST_PARTS) return false;
    const all = unite([...use.cover.possible, ...this.#usesOf(use.series).empty.flatMap(({ possible }) => possible)]);
    return (
      !within(wanted, all) &&
      !use.series.usage.facts.limited &&
      use.figures.every((figure) => this.#names(figure, wanted) || (!figure.figure.period && adds(figure)))
    );
  }

  /** The figure's own words say that it is for this period, and its sentence names no other time. */
  #names({ figure }: TiedFigure, wanted: Ranges): boolean {
    const year = new Date(this.frame.local(wanted[0]?.[0] ?? 0)).getUTCFullYear();
    const named = figure.period && resolvePeriod(figure.period, year);
    return named !== undefined && sameRanges(this.frame.rangesOf(named), wanted) && !figure.baseline;
  }

  /** A series among those whose used cells, alone or added up, make the period. */
  #addsUpTo(wanted: Ranges): Series | undefined {
    const isInside = (cover: Cover): boolean =>
      cover.possible.length > 0 && within(cover.possible, wanted) && sameRanges(cover.likely, cover.possible);
    const near = this.series.filter(({ whole }) => whole && overlap(whole.possible, wanted));
    const inside = near.flatMap((series) => this.#usesOf(series).uses.filter(({ cover }) => isInside(cover)));
    const empty = near.flatMap((series) =>
      this.#usesOf(series)
        .empty.filter(isInside)
        .map((cover) => ({ series, cover })),
    );
    const parts = [...inside, ...empty];
    return sameRanges(unite(parts.flatMap(({ cover }) => cover.likely)), wanted) ? parts[0]?.series : undefined;
  }

  /** One right figure does not excuse another that was meant for the same period and misses it. */
  #spoiler(period: Period, wanted: Ranges): { series: Series; times: Ranges } | undefined {
    const [start = 0, end = 0] = wanted[0] ?? [];
    const slack = period.end - period.start > 6 ? DAY_MS : DAY_MS / 2;
    const asked = this.frame.window.periods.map((one) => this.frame.rangesOf(one));
    const exact = this.series.filter(({ whole }) => whole && isExactly(whole, wanted));
    for (const series of this.series) {
      for (const cover of series.branches) {
        const times = surely(cover);
        if (!sameRanges(times, cover.possible) || asked.some((one) => sameRanges(one, times))) continue;
        const near = times.find(([from, to]) => Math.abs(from - start) <= slack && Math.abs(to - end) <= slack);
        if (near && !sameRanges([near], wanted) && !asked.some((one) => sameRanges(one, [near])))
          return { series, times: [near] };
        // One of the tables that a union adds up stops short of the period, beside another that covers it.
        if (isStacked(series) && within(times, wanted) && series.branches.some((other) => isExactly(other, wanted)))
          return { series, times };
        if (series.keyed || series.measure.window || !within(wanted, times)) continue;
        // Another quantity of the same table, in the same cell, over a longer time: sales in September over all orders.
        const beside = exact.some((other) => other.column === series.column && tableOf(other) === tableOf(series));
        if (beside && !exact.some((other) => quantityOf(other) === quantityOf(series))) return { series, times };
      }
    }
    return undefined;
  }

  /** Times of the period that two parts of one sum share: the branches of a UNION ALL, or cells that the answer adds up. */
  #countedTwice(wanted: Ranges): { series: Series; times: Ranges } | undefined {
    const isPart = ({ possible }: Cover): boolean => within(possible, wanted) && !sameRanges(possible, wanted);
    const partial = this.series.filter(({ whole, keyed }) => whole && !keyed && isPart(whole));
    const sums: { series: Series | undefined; parts: readonly Cover[] }[] = this.series
      .filter(isStacked)
      .map((series) => ({ series, parts: series.branches.filter(isPart) }));
    for (const figure of partial.length > 1 ? this.figures.filter(adds) : []) {
      const added = partial.filter((series) => shows(figure, series));
      sums.push({ series: added.at(-1), parts: added.flatMap(({ whole }) => whole ?? []) });
    }
    for (const { series, parts } of sums) {
      for (const [place, { sure }] of parts.entries()) {
        const other = parts.slice(0, place).find((part) => overlap(part.sure, sure) && !sameRanges(part.sure, sure));
        if (series && other) return { series, times: without(sure, without(sure, other.sure)) };
      }
    }
    return undefined;
  }

  /** A cell of the same table that the answer gives as the period's, and that is over other times. A whole beside its part is none. */
  #misnamed(covering: Series, wanted: Ranges): { series: Series; figure: TiedFigure } | undefined {
    const isOther = ({ whole, keyed, measure }: Series): boolean =>
      whole !== undefined && !keyed && !measure.window && !within(surely(whole), wanted);
    if (!this.series.some(isOther)) return undefined;
    const named = this.figures.filter((figure) => figure.tie?.op === 'cell' && this.#names(figure, wanted));
    const right = this.series.filter((series) => !isOther(series) && named.some((figure) => shows(figure, series)));
    for (const figure of named) {
      const behind = this.series.filter((series) => shows(figure, series));
      const [series] = behind;
      if (!series || !behind.every(isOther) || tableOf(series) !== tableOf(covering) || LONGER_TIME.test(figure.figure.label))
        continue;
      if (!right.some((other) => quantityOf(other) === quantityOf(series))) return { series, figure };
    }
    return undefined;
  }

  /** The used times that come closest to the period: one use, or all of a series' uses that touch it. */
  #nearest(wanted: Ranges): { series: Series; times: Ranges } | undefined {
    const size = (ranges: Ranges): number =>
      ranges.reduce((sum, [start, end]) => sum + Math.min(end, 1e13) - Math.max(start, -1e13), 0);
    const candidates = this.series.flatMap((series) => {
      const { uses, empty } = this.#usesOf(series);
      const timesOf = (cover: Cover): Ranges => (within(wanted, cover.possible) ? surely(cover) : cover.possible);
      const touching = uses.filter(({ cover }) => overlap(cover.possible, wanted)).map(({ cover }) => cover);
      const gaps = touching.length > 0 ? empty.filter(({ possible }) => within(possible, wanted)) : [];
      const covers =
        touching.length > 0
          ? [[...touching, ...gaps]]
          : uses.length > 0
            ? uses.map(({ cover }) => [cover])
            : series.whole
              ? [[series.whole]]
              : [];
      return covers.map((list) => ({ series, times: unite(list.flatMap(timesOf)) }));
    });
    const distance = ({ times }: { times: Ranges }): number =>
      overlap(times, wanted)
        ? size(without(times, wanted)) + size(without(wanted, times))
        : 1e14 + Math.min(1e14, Math.abs((times[0]?.[0] ?? 1e14) - (wanted[0]?.[0] ?? 0)));
    return candidates.filter(({ times }) => !sameRanges(times, wanted)).sort((a, b) => distance(a) - distance(b))[0];
  }
}

function isExactly({ likely, possible }: Cover, wanted: Ranges): boolean {
  return sameRanges(likely, wanted) && sameRanges(possible, wanted);
}

function shows({ tie }: TiedFigure, { usage, column }: Series): boolean {
  return tie?.cells.some((cell) => cell.step === usage.query.step && cell.column === column.index) ?? false;
}

/** It adds up the rows of a UNION ALL's branches, with nothing that keeps the branches apart. */
function isStacked({ sources, branches, measure: { aggregate, guards } }: Series): boolean {
  if (!aggregate || sources.length < 2 || branches.length !== sources.length || guards.length > 0) return false;
  const apart = aggregate.distinct || aggregate.rowKeys || aggregate.keys.some(({ kind }) => kind === 'one-of');
  return !apart && /^(?:sum|count|avg)$/.test(aggregate.name);
}

function tableOf({ usage, sources }: Series): string | undefined {
  return usage.facts.scans[sources[0]?.holders[0] ?? 0]?.table.join('.');
}

function quantityOf({ measure, usage, sources }: Series): string {
  const table = usage.facts.scans[sources[0]?.scan ?? 0]?.table;
  return [
    table,
    measure.aggregate?.name.replace('count', 'sum'),
    ...measure.values.flatMap(columnsOf).map(({ name }) => name),
  ].join();
}
