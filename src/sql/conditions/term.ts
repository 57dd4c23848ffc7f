import type { Unit } from './calendar.js';
import type { Key } from './keys.js';
import { type Level, SURE, type Sure, Unsure, type Value } from './values.js';
import type { Zone } from './zones.js';

/** One value for each column in question. */
export type Row = readonly Value[];

/** What a query's dates and functions are read by. */
export interface Locale {
  /** Tells it from other locales, their clocks aside. */
  readonly key: Key;
  /** The family of its dialect. */
  readonly family: string;
  /** The business day's zone, in which relative dates resolve. */
  readonly zone: Zone;
  /** The zone of bounds that name none. */
  readonly storedIn: Zone;
  /** When the trial began. */
  readonly now?: number;
}

/** A time that moves with the column in question, and the unit at whose starts something read off it can change. */
export interface Step {
  readonly clock: Term;
  readonly unit: Unit;
}

/** An expression, ready to be evaluated, with what is known of how it follows the column in question. */
export interface Term {
  run(row: Row): Value;
  /** The slots of the row that it depends on, as bits; 0 for a constant. */
  readonly slots: number;
  /** It is the column in question itself: this is its place in a row. */
  readonly slot?: number;
  /** It moves only one way as the column rises. */
  readonly monotone?: boolean;
  /** It is an integer by its type. */
  readonly whole?: boolean;
  /** For a monotone term that is not continuous: where it can change. */
  readonly step?: Step;
  /** It is the date of its step's clock, so it starts a month or a week when that does. */
  readonly isDay?: boolean;
  /** It is the column in question at another zone, on the guess that the column carries one. */
  readonly guessesZone?: boolean;
}

/** A constant that a term is held against: the truth of a condition can change only near such a value. */
export interface Bound {
  readonly side: Term;
  readonly value: Sure;
  readonly by: 'equality' | 'order' | 'pattern';
}

/** How the column in question holds its dates. */
export interface Storage {
  /** It seems to hold them without separators, as `20260901`. */
  readonly packedDates: boolean;
  /** It holds whole months. */
  readonly holdsMonths: boolean;
}

/** What building terms needs, and what it records so that witnesses can be chosen. */
export interface Scope extends Locale, Storage {
  readonly bounds: Bound[];
  readonly steps: Step[];
  /** A relative date was read. */
  relative: boolean;
  /** A column in question was tested for NULL. */
  testsNull: boolean;
}

export function constant(value: Value, whole = false): Term {
  return { run: () => value, slots: 0, whole };
}

export function slotsOf(terms: readonly Term[]): number {
  return terms.reduce((slots, term) => slots | term.slots, 0);
}

export function constantOf(term: Term | undefined): Value | undefined {
  return term && !term.slots ? term.run([]) : undefined;
}

export function textOf(term: Term | undefined): string | undefined {
  const value = constantOf(term);
  return typeof value === 'string' ? value : undefined;
}

/** Records that a term is used in a way that does not keep its order, so each of its values must be tried. */
export function sample(scope: Scope, term: Term): void {
  if (term.slots && term.monotone) scope.steps.push(term.step ?? { clock: term, unit: 'day' });
}

export interface Shape {
  /** The result moves only one way as the one varying argument rises. */
  readonly monotone?: boolean;
  /** The result can change only where the varying argument starts one of these. */
  readonly unit?: Unit;
  readonly whole?: boolean;
}

/** The least sure of some values, as it stands beside the column in question if `mixed`. */
function leastSure(values: readonly Value[], mixed: boolean): Unsure | undefined {
  let least: Unsure | undefined;
  for (const value of values) {
    if (!(value instanceof Unsure)) continue;
    const against = Math.min(value.against, least?.against ?? SURE) as Level;
    const level = Math.min(mixed ? value.against : SURE, value.level) as Level;
    // A condition on another column is that column's affair, whatever else it holds.
    const takes = !least || (mixed ? level < least.level : level > least.level);
    const what = least && least.against <= value.against ? least.what : value.what;
    least = new Unsure(what, takes ? level : (least?.level ?? level), against);
  }
  return least;
}

/**
 * A function of some terms, which is NULL if any of them is. Where `compute` gives undefined, the value is not known
 * and `what` names the construct.
 */
export function derive(
  scope: Scope,
  what: string,
  args: readonly Term[],
  compute: (...values: Sure[]) => Sure | null | undefined,
  shape: Shape = {},
): Term {
  const varying = args.filter((arg) => arg.slots);
  const [moving] = varying;
  const unknown = new Unsure(what);
  const run = (row: Row): Value => {
    const values = args.map((arg) => arg.run(row));
    if (values.includes(null)) return null;
    const result = leastSure(values, moving !== undefined) ?? compute(...(values as Sure[]));
    return result === undefined || Number.isNaN(result) ? unknown : result;
  };
  if (!moving) return constant(run([]), shape.whole);
  const clock = moving.isDay ? moving.step?.clock : moving.step ? undefined : moving;
  const step = clock && shape.unit && moving.monotone ? { clock, unit: shape.unit } : moving.step;
  if (varying.length === 1 && moving.monotone && shape.monotone)
    return { run, slots: moving.slots, monotone: true, step, whole: shape.whole };
  for (const arg of varying) sample(scope, arg === moving ? { ...arg, step } : arg);
  return { run, slots: slotsOf(args), whole: shape.whole };
}

/** A construct that is not understood. */
export function unreadable(what: string, args: readonly Term[]): Term {
  const unknown = new Unsure(what);
  const slots = slotsOf(args);
  if (slots) return { run: () => unknown, slots };
  const least = leastSure(
    args.map((arg) => arg.run([])),
    false,
  );
  return constant(least ? new Unsure(least.what, least.level, least.against) : unknown);
}

/** Builds a call's term from its arguments'; undefined when it does not take these. */
export type Builder = (scope: Scope, args: readonly Term[], name: string) => Term | undefined;

/** Builders by name. A key holds the names that share one, with spaces between. */
export type Builders = Readonly<Record<string, Builder>>;
