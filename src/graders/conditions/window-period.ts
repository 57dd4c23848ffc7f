import type { Period } from '../../core/period.js';
import { type Verdict, yes } from '../../core/verdict.js';
import type { TiedFigure } from '../../evidence/evidence.js';
import { shifts } from '../../sql/conditions/measures.js';
import { overlap, type Ranges, sameRanges, unite, within, without } from '../../sql/conditions/ranges.js';
import type { Cover } from '../../sql/conditions/timeline.js';
import { stepName } from '../../trace/trace.js';
import { subtracts } from './kinship.js';
import { dependsOn } from './verdicts.js';
import type { WindowFrame } from './window-frame.js';
import { Objections } from './window-objections.js';
import { missesPeriod } from './window-reasons.js';
import type { Series } from './window-series.js';
import { adds, isExactly, namesTimes, surely, type Use, type Uses, usesOf } from './window-uses.js';

const MOST_PARTS = 6;

/** Judges the periods of a window against the times behind what the answer used. */
export class PeriodJudge {
  #uses: Map<Series, Uses> | undefined;

  constructor(
    private readonly frame: WindowFrame,
    private readonly series: readonly Series[],
    private readonly figures: readonly TiedFigure[],
  ) {}

  /** Undefined when the answer used nothing that was computed from a table. */
  judge(period: Period): Verdict | undefined {
    const wanted = this.frame.rangesOf(period);
    const covering =
      this.series.find((series) => this.#isAllOf(series, wanted)) ?? this.#addsUpTo(wanted) ?? this.#leaves(wanted);
    if (!covering) return this.#miss(period, wanted);
    const { step } = covering.usage.query;
    return (
      new Objections(this.frame, this.series, this.figures, period, wanted).against(covering) ??
      yes(`${stepName(step)} covers ${period.text} exactly, by ${this.frame.subject.name}.`, { step: step.index })
    );
  }

  #miss(period: Period, wanted: Ranges): Verdict | undefined {
    for (const series of this.series) {
      const { uses, empty } = this.#usesOf(series);
      const fits = uses.filter(({ cover }) => within(surely(cover), wanted)).map(({ cover }) => cover);
      const mayCover = fits.length > 0 && within(wanted, unite([...fits, ...empty].flatMap(({ possible }) => possible)));
      const open =
        series.whole && !within(wanted, series.whole.possible) && !series.sources.some((source) => source.open)
          ? undefined
          : series.times.open();
      if (mayCover || open)
        return dependsOn(series.usage.query, `values of ${this.frame.subject.name}`, open ?? series.times.doubt());
    }
    const nearest = this.#nearest(wanted);
    return nearest && missesPeriod(nearest.series, nearest.times, period, this.frame);
  }

  #usesOf(series: Series): Uses {
    this.#uses ??= new Map();
    const found = this.#uses.get(series) ?? usesOf(series, this.figures);
    this.#uses.set(series, found);
    return found;
  }

  /** The query keeps to the period, so any of its rows may be shown: the best day, say. Only passing off a part as the whole is wrong. */
  #isAllOf(series: Series, wanted: Ranges): boolean {
    const { whole, keyed, measure } = series;
    if (!whole || !isExactly(whole, wanted) || shifts(measure.window)) return false;
    return keyed ? !this.#passesOffPart(series, wanted) : measure.choices.size === 0 || this.#usesOf(series).uses.length > 0;
  }

  #passesOffPart(series: Series, wanted: Ranges): boolean {
    const { usage } = series;
    const claims = this.figures.filter(
      (figure) =>
        figure.tie?.cells.some(({ step }) => step === usage.query.step) &&
        (adds(figure) || namesTimes(figure, wanted, this.frame)),
    );
    return (
      claims.length > 0 &&
      this.#usesOf(series).uses.every(
        (use) => use.figures.some((figure) => claims.includes(figure)) && this.#passesForWhole(use, wanted),
      )
    );
  }

  #passesForWhole(use: Use, wanted: Ranges): boolean {
    // One point of a long series is a peak or a low, and nobody takes it for the total.
    if (!use.added && use.series.times.pieces().length > MOST_PARTS) return false;
    const all = unite([...use.cover.possible, ...this.#usesOf(use.series).empty.flatMap(({ possible }) => possible)]);
    return (
      !within(wanted, all) &&
      !use.series.usage.facts.limited &&
      use.figures.every((figure) => namesTimes(figure, wanted, this.frame) || (!figure.figure.period && adds(figure)))
    );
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

  /** A series of which the period is what is left after another is subtracted, as with two running totals. */
  #leaves(wanted: Ranges): Series | undefined {
    const isPlain = ({ whole, keyed }: Series): boolean => whole !== undefined && !keyed && isExactly(whole, whole.sure);
    const timesOf = ({ whole }: Series): Ranges => whole?.sure ?? [];
    const plain = this.series.filter(isPlain);
    return plain.find((whole) => {
      const parts = plain.filter((part) => subtracts(whole, part, [this.frame.subject.name])).map(timesOf);
      const apart = parts.every((part, place) => parts.slice(0, place).every((other) => !overlap(part, other)));
      const taken = unite(parts.flat());
      return apart && within(taken, timesOf(whole)) && sameRanges(without(timesOf(whole), taken), wanted) && parts.length > 0;
    });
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
