import { DAY_MS } from '../../core/period.js';
import type { Expr } from '../expr.js';
import { LENGTH_MS, startOf, wallOf } from './calendar.js';
import { orderIn } from './comparisons.js';
import { guessTimeType } from './days.js';
import { columnsOf, literalsOf, mentions } from './mentions.js';
import type { Bound, Row, Scope, Term } from './term.js';
import { type Axis, EARLIEST, MOST_WITNESSES, timeOn, timeWitnesses } from './time-witnesses.js';
import { valueWitnesses, type Witness } from './value-witnesses.js';
import { type Sure, Time, Unsure, type Value } from './values.js';

/** One value for each of some columns. */
export interface WitnessRow {
  readonly row: Row;
  /** None of its values is made up. */
  readonly named: boolean;
}

export interface WitnessPlan {
  readonly names: readonly string[];
  /** The scopes in which the conditions were built. */
  readonly scopes: readonly Scope[];
  /** The conditions, which say whether a column holds times. */
  readonly conditions: readonly Expr[];
  /** For each column, values that are known to occur. */
  readonly given?: readonly (readonly Sure[])[];
  readonly withNull: boolean;
}

const SOME_DAYS = [wallOf(2024, 1, 1), wallOf(2024, 1, 2), wallOf(2024, 6, 1)];

/** Every combination of the columns' witnesses; undefined past the limit. */
export function witnessRows({ names, scopes, conditions, given, withNull }: WitnessPlan): WitnessRow[] | undefined {
  let rows: WitnessRow[] = [{ row: [], named: true }];
  for (const [slot, name] of names.entries()) {
    const own = conditions.filter((condition) => mentions(condition, name));
    const type = guessTimeType(
      name,
      own.filter((condition) => columnsOf(condition).every((column) => column.name === name)),
    );

    const unbound = names.length > 1 && scopes.every(({ bounds }) => bounds.every(({ side }) => side.slots !== 1 << slot));
    const sides = scopes.map((scope) => ({ scope, slot }));
    const apart = unbound ? spreadOf(own, type) : [];
    const values =
      type && unbound
        ? apart.map((value) => ({ value, named: true }))
        : type
          ? timesFor(type, slot, scopes)
          : valueWitnesses(name, sides, [...(given?.[slot] ?? []), ...apart]);
    if (!values || rows.length * (values.length + 1) > MOST_WITNESSES) return undefined;
    if (withNull) values.push({ value: null, named: true });
    rows = rows.flatMap(({ row, named }) =>
      values.map((witness) => ({ row: [...row, witness.value], named: named && witness.named })),
    );
  }
  return rows;
}

/**
 * Whether each constant that a computed value is held against is met exactly by some row. If one is not, two conditions
 * can agree on all the rows and still differ: no row need fall between `a / b > 5` and `a / b > 6`.
 */
export function meetsEveryBound(rows: readonly WitnessRow[], scopes: readonly Scope[]): boolean {
  let last: { readonly side: Term; readonly results: Set<Value> } | undefined;
  const isMet = (scope: Scope, { side, value, by }: Bound): boolean => {
    // The cuts of a single column of times are found by search.
    if (side.slot !== undefined || by === 'pattern' || rows[0]?.row[Math.log2(side.slots)] instanceof Time) return true;
    if (last?.side !== side) last = { side, results: new Set(rows.map(({ row }) => side.run(row))) };
    const equals = (own: Value): boolean => own !== null && !(own instanceof Unsure) && orderIn(scope, own, value) === 0;
    return last.results.has(value) || [...last.results].some(equals);
  };
  return scopes.every((scope) => scope.bounds.every((bound) => isMet(scope, bound)));
}

/** For a column that is only held against another: values that lie apart by about each number in the conditions. */
function spreadOf(conditions: readonly Expr[], type: 'date' | 'timestamp' | undefined): Sure[] {
  const numbers = [
    ...new Set([
      0,
      ...conditions
        .flatMap(literalsOf)
        .flatMap((text) => text.match(/\d+(?:\.\d+)?/g) ?? [])
        .map(Number),
    ]),
  ].slice(0, 4);
  if (!type)
    return [...new Set(numbers.flatMap((number) => [number, 100 * number, 100 + number]))].filter((number) => number < 1e12);
  const units = [DAY_MS, LENGTH_MS.month, ...(type === 'timestamp' ? [LENGTH_MS.hour, LENGTH_MS.minute] : [])];
  const offsets = numbers.flatMap((number) =>
    units.flatMap((unit) => [number, number + 1].map((count) => Math.min(count, 10_000) * unit)),
  );
  const walls = offsets.map((offset) => startOf(type === 'date' ? 'day' : 'second', wallOf(2024, 1, 1) + offset));
  return [...new Set(walls)].map((wall) => new Time(wall, type === 'date'));
}

function timesFor(type: 'date' | 'timestamp', slot: number, scopes: readonly Scope[]): Witness[] | undefined {
  const [first] = scopes;
  if (!first) return [];
  const axis: Axis = { unit: type === 'date' ? 'day' : 'second', zone: first.storedIn };
  const bounds = scopes.flatMap((scope) => scope.bounds).filter(({ side }) => side.slots === 1 << slot);
  const steps = scopes.flatMap((scope) => scope.steps).filter(({ clock }) => clock.slots === 1 << slot);
  const walls = timeWitnesses(axis, { ...first, bounds, steps }, bounds.some(({ side }) => side.monotone) ? [] : SOME_DAYS);
  // A time just before the first bound reads better than one in 1950.
  return walls?.map((wall) => ({ value: timeOn(axis, wall === EARLIEST ? (walls[1] ?? 0) - DAY_MS : wall), named: true }));
}
