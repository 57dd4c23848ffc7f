import type { Expr } from '../expr.js';
import type { Gist } from './gist.js';
import { literalsOf, mentions } from './mentions.js';
import { type Range, type Ranges, unite } from './ranges.js';
import type { Scenario } from './scenarios.js';
import type { Row, Scope } from './term.js';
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

/** Evaluates some scenarios of a date or timestamp column over all time. */
export class Timeline {
  readonly scenarios: readonly Scenario[];
  readonly #tests: Test[];

  constructor(
    gists: readonly Pick<Gist, 'scenario' | 'conditions'>[],
    private readonly axis: Axis,
    /** Times near which whatever repeats each year is tried. */
    private readonly anchors: readonly number[],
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
    const spans: Range[] = [];
    for (const [index, scenario] of this.scenarios.entries()) {
      const walls = timeWitnesses(this.axis, scenario.evaluator.scope, this.anchors);
      if (!walls || spans.length + walls.length > 20 * MOST_WITNESSES) return undefined;
      const times = walls.map((wall) => timeOn(this.axis, wall));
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

const MONTH_COLUMN = /(?:^|_)(?:month|ym|yyyymm|year_?month)(?:_(?:start|key|id|date))?$|月份|年月/;

/** What a column's name and the conditions on it say of how it holds its dates. */
export function storageOf(name: string, exprs: readonly Expr[]): Pick<Scope, 'packedDates' | 'holdsMonths'> {
  const texts: string[] = [];
  for (const expr of exprs) if (mentions(expr, name)) for (const text of literalsOf(expr)) texts.push(text);
  // The month of a packed date is the two characters from the fifth.
  const slicesMonth = texts.includes('5') && texts.includes('2') && texts.some((text) => /^0\d$|^1[0-2]$/.test(text));
  const packed =
    (slicesMonth || texts.some((text) => /^(?:19|20)\d\d[01]\d/.test(text))) && !texts.some((text) => /^\d{4}-|^-$/.test(text));
  return { packedDates: packed || /(?:_key|_id|_sk|^_table_suffix)$/.test(name), holdsMonths: MONTH_COLUMN.test(name) };
}
