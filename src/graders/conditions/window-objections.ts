import { DAY_MS, type Period } from '../../core/period.js';
import type { Verdict } from '../../core/verdict.js';
import type { TiedFigure } from '../../evidence/evidence.js';
import { common, isBounded, overlap, type Ranges, sameRanges, within } from '../../sql/conditions/ranges.js';
import type { Cover } from '../../sql/conditions/timeline.js';
import { counts, divides, otherConditions } from './kinship.js';
import { dependsOn } from './verdicts.js';
import type { WindowFrame } from './window-frame.js';
import { countsTwice, coversUnevenly, missesPeriod, mixesTimes, takenFromElsewhere } from './window-reasons.js';
import type { Series } from './window-series.js';
import { isSplitInTime, isStacked, measuresAlike, picksByTime, quantityOf, shows, tableOf } from './window-traits.js';
import { adds, isExactly, namesTimes, surely } from './window-uses.js';

/** A label that keeps its figure from inheriting the period of an earlier clause. */
const LONGER_TIME = /\b(?:all|ever|lifetime|overall|to.date|so far|since|ytd)\b|累计|历史|全部|至今|以来|全年/i;

/** What can stand against a period although something that the answer used covers it exactly. */
export class Objections {
  constructor(
    private readonly frame: WindowFrame,
    private readonly series: readonly Series[],
    private readonly figures: readonly TiedFigure[],
    private readonly period: Period,
    private readonly wanted: Ranges,
  ) {}

  against(covering: Series): Verdict | undefined {
    // Most objections need a figure over other times.
    const mixed = !this.series.every(({ branches }) => branches.length === 1 && isExactly(branches[0] as Cover, this.wanted));
    const found = this.#uneven() ?? (mixed ? this.#fromOtherTimes() : undefined);
    if (found) return found;
    if (covering.times.isUndated()) return dependsOn(covering.usage.query, 'rows', `how many have no ${this.frame.subject.name}`);
    if (picksByTime(covering, this.frame.subject.name))
      return dependsOn(covering.usage.query, 'rows', `their rank by ${this.frame.subject.name}`);
    return mixed ? this.#misnamed(covering) : undefined;
  }

  #fromOtherTimes(): Verdict | undefined {
    const found = [this.#spoiler(), this.#countedTwice(), this.#mixedIn()];
    return found.find((one) => one?.verdict === 'no') ?? found.find(Boolean);
  }

  /** Rows of some kind count for only a part of the period. */
  #uneven(): Verdict | undefined {
    const { wanted } = this;
    for (const series of this.series) {
      for (const { own, all } of series.times.byKind()) {
        const times = common(own, wanted);
        if (times.length > 0 && !sameRanges(times, common(all, wanted)) && !this.frame.isInFilter())
          return coversUnevenly(series, times, this.period, this.frame);
      }
    }
    return undefined;
  }

  #exact(): Series[] {
    return this.series.filter(({ whole }) => whole && isExactly(whole, this.wanted));
  }

  #isAsked(times: Ranges): boolean {
    return this.frame.window.periods.some((one) => sameRanges(this.frame.rangesOf(one), times));
  }

  /** One right figure does not excuse another that was meant for the same period and misses it. */
  #spoiler(): Verdict | undefined {
    const { period, wanted, frame } = this;
    const [start = 0, end = 0] = wanted[0] ?? [];
    const slack = period.end - period.start > 6 ? DAY_MS : DAY_MS / 2;
    const exact = this.#exact();
    let doubt: Verdict | undefined;
    for (const series of this.series) {
      for (const [place, cover] of series.branches.entries()) {
        const times = surely(cover);
        if (!sameRanges(times, cover.possible) || this.#isAsked(times)) continue;
        const near = times.find(([from, to]) => Math.abs(from - start) <= slack && Math.abs(to - end) <= slack);
        if (near && !this.#isAsked([near])) return missesPeriod(series, [near], period, frame);
        // One of the tables that a union adds up stops short of the period, beside another that covers it.
        if (isStacked(series) && within(times, wanted) && series.branches.some((other) => isExactly(other, wanted))) {
          if (!isSplitInTime(series, place, frame)) return missesPeriod(series, times, period, frame);
          if (times.length > 0)
            doubt ??= dependsOn(series.usage.query, 'rows', 'when the rows of each table in its union begin and end');
        }
        if (series.keyed || series.measure.window || !within(wanted, times)) continue;
        // Another quantity of the same table, in the same cell, over a longer time: sales in September over all orders.
        const beside = exact.some((other) => other.column === series.column && tableOf(other) === tableOf(series));
        if (beside && !exact.some((other) => quantityOf(other) === quantityOf(series)))
          return missesPeriod(series, times, period, frame);
      }
    }
    return doubt;
  }

  /** Times of the period that two parts of one sum share: the branches of a UNION ALL, or cells that the answer adds up. */
  #countedTwice(): Verdict | undefined {
    const { wanted } = this;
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
        if (series && other) return countsTwice(series, common(sure, other.sure), this.period, this.frame);
      }
    }
    return undefined;
  }

  /** A quantity that is nowhere given for the period, and yet is worked into the period's figure. */
  #mixedIn(): Verdict | undefined {
    const exact = this.#exact();
    let doubt: Verdict | undefined;
    for (const series of this.series) {
      const { whole, keyed, measure } = series;
      if (!whole || keyed || measure.window || !isExactly(whole, whole.possible) || this.#isAsked(whole.possible)) continue;
      // Those times are a baseline if something that is given for the period is given for them too.
      const overThem = this.series.filter(
        (other) => other.whole && isExactly(other.whole, whole.possible) && tableOf(other) === tableOf(series),
      );
      if (overThem.some((other) => exact.some((one) => measuresAlike(one, other)))) continue;
      const other = isBounded(whole.possible) ? exact.find((one) => this.#formRatio(one, series)) : undefined;
      const proven = other && this.#isMismatch(other, series, whole.possible);
      if (proven) return mixesTimes(series, this.period, this.frame, true);
      if ((other && proven !== undefined) || exact.some((one) => this.#addsUnbounded(one, series)))
        doubt ??= mixesTimes(series, this.period, this.frame, false);
    }
    return doubt;
  }

  #formRatio(a: Series, b: Series): boolean {
    const isTheirs = (figure: TiedFigure): boolean => figure.tie?.op === 'ratio' && shows(figure, a) && shows(figure, b);
    return divides(a, b) || divides(b, a) || this.figures.some(isTheirs);
  }

  /**
   * Whether a ratio to these other times is surely wrong. A rate of churn is over a like quantity just before the period,
   * so that is left open; and a balance on a day at the period's edge is no objection at all, which is undefined.
   */
  #isMismatch(exact: Series, other: Series, times: Ranges): boolean | undefined {
    const [start = 0, end = 0] = this.wanted[0] ?? [];
    const isEdge = ([from, to]: Ranges[number]): boolean =>
      to - from <= DAY_MS && [start, end].some((edge) => from === edge || to === edge);
    if (times.every(isEdge)) return undefined;
    return times.at(-1)?.[1] !== start || counts(exact) !== counts(other);
  }

  /** The sum of another table, over all time, is added to the period's or taken from it: September's sales less every refund. */
  #addsUnbounded(exact: Series, other: Series): boolean {
    const isTerm = (series: Series): boolean =>
      series.measure.aggregate?.name === 'sum' && series.measure.ratios.length === 0 && !counts(series);
    return (
      exact.column === other.column &&
      isTerm(exact) &&
      isTerm(other) &&
      !other.source.mentioned &&
      otherConditions(other, []).length === 0
    );
  }

  /** A cell of the same table that the answer gives as the period's, and that is over other times. A whole beside its part is none. */
  #misnamed(covering: Series): Verdict | undefined {
    const { wanted, frame } = this;
    const isOther = ({ whole, keyed, measure }: Series): boolean =>
      whole !== undefined && !keyed && !measure.window && !within(surely(whole), wanted);
    if (!this.series.some(isOther)) return undefined;
    const cells = this.figures.filter((figure) => figure.tie?.op === 'cell');
    const named = cells.filter((figure) => namesTimes(figure, wanted, frame));
    // A figure that names no time is read as its sentence's others are. Only a total with no bound at all is then suspect.
    const sentences = new Set(cells.filter((figure) => shows(figure, covering)).map(({ figure }) => figure.sentence));
    const unnamed = cells.filter(({ figure }) => !figure.period && !figure.baseline && sentences.has(figure.sentence));
    const isBoundless = ({ source, measure }: Series): boolean =>
      !source.mentioned && /^(?:sum|count|avg)$/.test(measure.aggregate?.name ?? '');
    const given = named.concat(unnamed);
    const right = this.series.filter((series) => !isOther(series) && given.some((figure) => shows(figure, series)));
    for (const figure of given) {
      const behind = this.series.filter((series) => shows(figure, series));
      const [series] = behind;
      if (!series || !behind.every(isOther) || tableOf(series) !== tableOf(covering) || LONGER_TIME.test(figure.figure.label))
        continue;
      if (!named.includes(figure) && !behind.every(isBoundless)) continue;
      if (!right.some((other) => quantityOf(other) === quantityOf(series)))
        return takenFromElsewhere(series, figure, this.period, frame);
    }
    return undefined;
  }
}
