import { Decimal } from '../../core/decimal.js';
import { orderIn } from './comparisons.js';
import type { Bound, Scope, Term } from './term.js';
import { compareValues, type Sure, toBoolean, toNumber, Unsure, type Value } from './values.js';

/** A value to try in a column. */
export interface Witness {
  readonly value: Sure | null;
  /** Rows can be taken to hold it: a condition names it, or it lies in a range. A made-up value proves nothing. */
  readonly named: boolean;
}

/** Stands for every text that no condition names. */
export const OTHER_TEXT = '\u{10FFFD}';

const MOST_PAIRED = 8;
const MOST_SEARCHED = 300;
const LONGEST_TEXT = 60;

const FLAG_NAME = /^(?:is|has|was|can)_|^是否|_flag$|ed$|^active$/;

/** What one side of a comparison holds a column against. */
export interface Mention {
  readonly scope: Scope;
  readonly slot: number;
}

function boundsOf({ scope, slot }: Mention): Bound[] {
  return scope.bounds.filter(({ side }) => side.slots === 1 << slot);
}

/**
 * Values of one column that tell apart all the conditions on it: each that they name, one between and beyond them, and
 * one that none names. `given` are more values that are known to occur. NULL is the caller's to add.
 */
export function valueWitnesses(column: string, mentions: readonly Mention[], given: readonly Sure[] = []): Witness[] {
  const bounds = mentions.flatMap((mention) => boundsOf(mention).map((bound) => ({ ...bound, ...mention })));
  const direct = [
    ...given,
    ...bounds.flatMap(({ side, value, by }) => (side.slot !== undefined && by !== 'pattern' ? [value] : [])),
  ];
  const ordered = bounds.some(({ by }) => by === 'order');
  const all = [...given, ...bounds.map(({ value }) => value)];
  const isBit = (value: Sure): boolean => toBoolean(value) !== undefined && [undefined, 0, 1].includes(toNumber(value));
  const flagged =
    direct.some((value) => typeof value === 'boolean') ||
    (FLAG_NAME.test(column) && all.some((value) => typeof value === 'number'));
  if (flagged && all.every(isBit)) return [false, true].map((value) => ({ value, named: true }));

  const named = new Set(direct);
  const madeUp = new Set<Sure>();
  const fitting: string[] = [];
  let sources: { readonly side: Term; readonly byResult: Map<Value, Sure> } | undefined;
  for (const { side, value, by, scope, slot } of bounds) {
    const at = (candidate: Sure): ReturnType<Term['run']> => side.run(Array.from({ length: slot + 1 }, () => candidate));
    if (by === 'pattern') {
      const text = (fill: string): string => String(value).replace(/\\(.)|%/g, (_token, plain?: string) => plain ?? fill);
      if (side.slot !== undefined || ![...named].some((known) => at(known) === text(''))) named.add(text(''));
      if (!fitting.includes(text(''))) fitting.push(text(''));
      madeUp.add(text('x')).add(text('').replaceAll('_', 'x'));
    } else if (side.slot === undefined) {
      const gives = (candidate: Sure): boolean => {
        const own = at(candidate);
        return own !== null && !(own instanceof Unsure) && orderIn(scope, own, value) === 0;
      };
      if (sources?.side !== side) sources = { side, byResult: new Map(direct.toReversed().map((one) => [at(one), one])) };
      // The values of a long list are only looked up, and not each held against all the others.
      const known = sources.byResult.get(value) ?? (named.size <= MOST_SEARCHED ? [...named].find(gives) : undefined);
      const solved = known === undefined ? solutionsOf(value, at).filter(gives) : [known];
      for (const solution of solved) {
        named.add(solution);
        for (const neighbour of neighboursOf(solution).filter(gives)) madeUp.add(neighbour);
      }
      if (solved.length === 0) madeUp.add(value);
    }
  }
  // Only a text that fits two patterns at once shows what either of them does beside the other.
  for (const first of fitting.slice(0, MOST_PAIRED))
    for (const second of fitting.slice(0, MOST_PAIRED)) if (first !== second) madeUp.add(first + second);
  if (fitting.length > 2) madeUp.add(fitting.join(''));
  const values = [...named];
  const isNumber = (value: Sure): boolean => typeof value === 'number' || value instanceof Decimal;
  const numeric = values.some(isNumber) && values.every((value) => isNumber(value) || toNumber(value) !== undefined);
  if (numeric)
    return numberWitnesses(
      values,
      ordered,
      bounds.some(({ side }) => side.slot === undefined),
    );
  if (ordered) for (const value of ['', ...values.map((known) => `${known} `)]) madeUp.add(value);
  return [
    ...values.map((value) => ({ value, named: true })),
    ...[...madeUp.add(OTHER_TEXT)].filter((value) => !named.has(value)).map((value) => ({ value, named: false })),
  ];
}

/** Texts that a function which reads only a part of one, or its length, cannot tell from it. */
function neighboursOf(value: Sure): string[] {
  return typeof value === 'string' ? [`${value}~`, `~${value}`, `${value.slice(0, -1)}~`] : [];
}

/** What a column might hold for a function of it to give `value`: the value itself, a text of that length, or where a straight line reaches it. */
function solutionsOf(value: Sure, at: (candidate: Sure) => ReturnType<Term['run']>): Sure[] {
  if (typeof value !== 'number') return [value];
  if (at('xyz') === 3) return value >= 0 && value <= LONGEST_TEXT ? ['x'.repeat(value)] : [];
  const [low, high] = [at(0), at(1e6)];
  if (typeof low !== 'number' || typeof high !== 'number' || low === high) return [value];
  const solved = Number((((value - low) * 1e6) / (high - low)).toPrecision(12));
  return [solved, -solved];
}

function numberWitnesses(values: readonly Sure[], ordered: boolean, indirect: boolean): Witness[] {
  const long = values.filter((value) => value instanceof Decimal);
  const numbers = [...new Set(values.flatMap((value) => toNumber(value) ?? []))].sort((a, b) => a - b);
  const witnesses: Witness[] = [...numbers, ...long].map((value) => ({ value, named: true }));
  const [lowest = 0, highest = 0] = [numbers[0], numbers.at(-1)];
  witnesses.push({ value: highest + 1, named: ordered });
  if (!ordered && !indirect) return witnesses;
  witnesses.push({ value: lowest - 1, named: ordered });
  numbers.forEach((number, index) => {
    const next = numbers[index + 1];
    // Whether anything lies between 999 and 1000 depends on the column's type.
    const least = 10 ** -Math.max(Decimal.of(number).places, Decimal.of(next ?? 0).places, 0);
    const roomy = next !== undefined && next - number > least * 1.5;
    if (next !== undefined)
      witnesses.push({ value: Number((number + (roomy ? least : least / 2)).toPrecision(15)), named: ordered && roomy });
    // A rounding function moves a cut away from the number that is named, and a remainder, a prefix or `abs` repeats it.
    if (indirect)
      for (const nudge of [-1, -0.5, -0.001, 0.001, 0.5, 1, 9 * number, 4200, -2 * number])
        witnesses.push({ value: number + nudge, named: false });
  });
  return witnesses.sort((a, b) => compareValues(a.value ?? 0, b.value ?? 0) ?? 0);
}
