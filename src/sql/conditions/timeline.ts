import { wallOf } from './calendar.js';
import { type Gist, keyOfGists, readClock } from './gist.js';
import { type Key, textKey } from './keys.js';
import { type Range, type Ranges, unite } from './ranges.js';
import { type Finding, MOST_KEPT, Recall } from './recall.js';
import type { Scenario } from './scenarios.js';
import type { Row } from './term.js';
import type { Test } from './tests.js';
import { type Axis, MOST_WITNESSES, timeOn, timeWitnesses } from './time-witnesses.js';
import { type Level, LIKELY, MAYBE, NEVER, SURE, Time, type Value } from './values.js';

/** The times that are admitted, by how sure that is. Each set holds the one before it. */
export interface Cover {
  readonly sure: Ranges;
  readonly likely: Ranges;
  readonly possible: Ranges;
}

export function uniteCovers(covers: readonly Cover[]): Cover {
  if (covers.length === 1 && covers[0]) return covers[0];
  const all = (level: keyof Cover): Ranges => unite(covers.flatMap((cover) => cover[level]));
  return { sure: all('sure'), likely: all('likely'), possible: all('possible') };
}

/** The values of a date or timestamp column, and the times near which whatever repeats each year is tried. */
export interface TimeFrame {
  readonly axis: Axis;
  readonly anchors: readonly number[];
  /** Equal for frames that are alike in one locale. */
  readonly key: Key;
}

export function timeFrame(axis: Axis, anchors: readonly number[]): TimeFrame {
  return { axis, anchors, key: textKey(`${axis.unit} ${anchors}`) };
}

export interface Admitted extends Finding {
  /** What each gist admits; undefined past the limit on witnesses. */
  readonly covers: readonly Cover[] | undefined;
  /** Why some time is admitted less than surely. */
  readonly doubt: string | undefined;
  /** It holds only for the moment at which the trial began. */
  readonly relative: boolean;
}

const admissions = new Recall<Admitted>();

export function admittedBy(gists: readonly Gist[], frame: TimeFrame): Admitted {
  const key = keyOfGists(frame.key, gists);
  return admissions.known(key) ?? admissions.keep(key, evaluate(gists, frame));
}

function evaluate(gists: readonly Gist[], frame: TimeFrame): Admitted {
  const timeline = new Timeline(gists, frame);
  const covers = timeline.covers();
  const relative = readClock(gists);
  const fleeting = relative || !covers?.every(({ possible }) => possible.length <= MOST_KEPT);
  return { covers, doubt: timeline.doubt, relative, fleeting };
}

const ANY_YEAR = [wallOf(2024, 1, 1)];

/** Evaluates some scenarios of a date or timestamp column over all time. */
export class Timeline {
  readonly scenarios: readonly Scenario[];
  readonly #tests: Test[];

  constructor(
    gists: readonly Gist[],
    private readonly frame: TimeFrame,
  ) {
    this.scenarios = gists.map(({ scenario }) => scenario);
    this.#tests = gists.map(({ scenario, conditions }) => scenario.evaluator.all(conditions));
  }

  /** Why some time is admitted less than surely. */
  get doubt(): string | undefined {
    const doubts = this.scenarios.flatMap(({ evaluator }) => evaluator.doubt ?? []);
    return (doubts.find(({ level }) => level === MAYBE) ?? doubts[0])?.what;
  }

  /**
   * Calls `visit` for each admitted witness of each scenario, and gives the function that turns witnesses into times.
   * Undefined past the limit on witnesses.
   */
  walk(
    visit: (scenario: Scenario, witness: number, row: Row, level: Level) => void,
  ): ((members: Iterable<[number, Level]>) => Cover) | undefined {
    const { axis, anchors } = this.frame;
    const spans: Range[] = [];
    for (const [index, scenario] of this.scenarios.entries()) {
      const { scope } = scenario.evaluator;
      // With no bound to start from, what repeats each year is tried around any one.
      const adrift = anchors.length === 0 && !scope.bounds.some(({ side }) => side.monotone);
      const walls = timeWitnesses(axis, scope, adrift ? ANY_YEAR : anchors);
      if (!walls || spans.length + walls.length > 20 * MOST_WITNESSES) return undefined;
      const times = walls.map((wall) => timeOn(axis, wall));
      const partnerOf = scenario.pairing.length > 0 ? partnerFinder(scenario, times) : undefined;
      for (const [place, time] of times.entries()) {
        const row = partnerOf ? [time, partnerOf(time)] : [time];
        const level = this.#tests[index]?.(row) ?? NEVER;
        if (level === NEVER) continue;
        spans.push([place === 0 ? Number.NEGATIVE_INFINITY : time.wall, walls[place + 1] ?? Number.POSITIVE_INFINITY]);
        visit(scenario, spans.length - 1, row, level);
      }
    }
    return (members) => {
      const list = [...members];
      const from = (least: Level): Ranges =>
        unite(list.filter((member) => member[1] >= least).map((member) => spans[member[0]] as Range));
      const possible = from(MAYBE);
      return list.every(([, level]) => level === SURE)
        ? { sure: possible, likely: possible, possible }
        : { sure: from(SURE), likely: from(LIKELY), possible };
    };
  }

  /** What each scenario admits; undefined past the limit on witnesses. */
  covers(): Cover[] | undefined {
    const members = new Map(this.scenarios.map((scenario): [Scenario, [number, Level][]] => [scenario, []]));
    const coverOf = this.walk((scenario, witness, _row, level) => members.get(scenario)?.push([witness, level]));
    return coverOf && [...members.values()].map(coverOf);
  }
}

/** For a self-join: a time that the other read admits, and that the join pairs with a given one. */
function partnerFinder({ evaluator, conditions, pairing }: Scenario, times: readonly Time[]): (time: Time) => Value {
  const sides = pairing.map(([own, other]) => [evaluator.term(own), evaluator.term(other)]);
  const admits = evaluator.all(conditions.filter((condition) => evaluator.slotsIn(condition) === 0b10));
  const keyOf = (side: number, time: Time): string =>
    sides
      .map((terms) => terms[side]?.run([time, time]))
      .map((value) => (value instanceof Time ? value.wall : String(value)))
      .join();
  const partners = new Map<string, Time>();
  for (const time of times.toReversed()) if (admits([time, time]) !== NEVER) partners.set(keyOf(1, time), time);
  return (time) => partners.get(keyOf(0, time)) ?? null;
}
