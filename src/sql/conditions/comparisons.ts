import { onText, prefix, spelt } from './functions/text.js';
import { type Bound, constant, constantOf, derive, type Scope, sample, type Term, textOf } from './term.js';
import { compareValues, type Sure, Time, Unsure } from './values.js';

/** The conditions that are not built of other conditions. Each is a term whose value is true, false, NULL or unsure. */

const ORDERS: Readonly<Record<string, (order: number) => boolean>> = {
  '=': (order) => order === 0,
  '<>': (order) => order !== 0,
  '<': (order) => order < 0,
  '<=': (order) => order <= 0,
  '>': (order) => order > 0,
  '>=': (order) => order >= 0,
};

export function isComparison(name: string): boolean {
  return Object.hasOwn(ORDERS, name);
}

/** By their default collations. */
function ignoresCase({ family }: Scope): boolean {
  return family === 'mysql' || family === 'tsql';
}

/** How two values are ordered in a dialect; undefined when they cannot be compared. */
export function orderIn(scope: Scope, a: Sure, b: Sure): number | undefined {
  if (typeof a === 'string' && typeof b === 'string' && ignoresCase(scope))
    return compareValues(a.toLowerCase(), b.toLowerCase());
  if (b instanceof Time && !(a instanceof Time)) {
    const order = orderIn(scope, b, a);
    return order && -order;
  }
  if (!(a instanceof Time) || b instanceof Time) return compareValues(a, b);
  // A column of months may hold them as `2026-09` or 202609.
  const month = scope.holdsMonths ? /^(\d{4})-?(\d\d)$/.exec(String(b)) : null;
  if (month) return compareValues(a, `${month[1]}-${month[2]}-01`);
  // SQLite holds a timestamp as text, which sorts after its own date.
  const asText = scope.family === 'sqlite' && !a.isDate && typeof b === 'string' && /^\d{4}-\d\d-\d\d$/.test(b);
  return compareValues(asText ? (spelt(scope, a) ?? a) : a, b);
}

/** Records a constant that a term is held against, and gives the term with nothing left to record. */
function bound(scope: Scope, side: Term, other: Term, by: Bound['by']): Term {
  const value = constantOf(other);
  if (!side.slots || value === undefined) return side;
  if (value !== null && !(value instanceof Unsure)) scope.bounds.push({ side, value, by });
  return { run: side.run, slots: side.slots };
}

export function compare(scope: Scope, operator: string, left: Term, right: Term): Term {
  const by = operator === '=' || operator === '<>' ? 'equality' : 'order';
  const holds = ORDERS[operator];
  const sides = [bound(scope, left, right, by), bound(scope, right, left, by)];
  return derive(scope, 'a comparison of unlike types', sides, (a, b) => {
    const order = orderIn(scope, a, b);
    return order === undefined ? undefined : holds?.(order);
  });
}

/** IN over plain constants, by look-up, since a list may hold thousands; undefined for any other list. */
export function amongConstants(scope: Scope, side: Term, list: readonly Term[]): Term | undefined {
  const values = list.map(constantOf);
  const type = typeof values[0];
  if (!values.every((value): value is string | number => typeof value === type) || (type !== 'string' && type !== 'number'))
    return undefined;
  const fold = (value: Sure): Sure => (typeof value === 'string' && ignoresCase(scope) ? value.toLowerCase() : value);
  const members = new Set(values.map(fold));
  const [recorded = side] = list.map((item) => bound(scope, side, item, 'equality'));
  return derive(scope, 'a comparison of unlike types', [recorded], (value) => {
    if (typeof value === type) return members.has(fold(value));
    const orders = values.map((member) => orderIn(scope, value, member));
    return orders.includes(0) || (orders.includes(undefined) ? undefined : false);
  });
}

/** Whether text fits a LIKE pattern. It goes back only to the last `%`, so no pattern makes it slow. */
function fits(text: readonly string[], pattern: readonly string[]): boolean {
  let [at, place, star, resume] = [0, 0, -1, 0];
  while (at < text.length) {
    const wanted = pattern[place];
    if (wanted === '%') [star, resume] = [place++, at];
    else if (wanted === '_' || wanted?.replace(/^\\(?=.)/su, '') === text[at]) [at, place] = [at + 1, place + 1];
    else if (star < 0) return false;
    else [at, place] = [++resume, star + 1];
  }
  return pattern.slice(place).every((rest) => rest === '%');
}

export function like(scope: Scope, side: Term, pattern: Term, anyCase: boolean): Term | undefined {
  const text = textOf(pattern);
  if (text === undefined || text.length > 1000 || (scope.family === 'tsql' && text.includes('['))) return undefined;
  const start = /^(\d[\d: -]*)%$/.exec(text)?.[1];
  const head = start !== undefined && side.monotone ? prefix(scope, side, start.length) : undefined;
  if (head && start !== undefined) return compare(scope, '=', head, constant(start));
  const folds = anyCase || ignoresCase(scope) || scope.family === 'sqlite';
  // With no wildcard it is an equality, and so takes its spelling from the values that others name.
  const lowered = folds && !/[%_\\]/.test(text) ? onText((own) => own.toLowerCase())(scope, [side], 'lower') : undefined;
  if (lowered) return compare(scope, '=', lowered, constant(text.toLowerCase()));
  const escapes = !['duckdb', 'sqlite', 'snowflake', 'trino', 'tsql'].includes(scope.family);
  const parts = (folds ? text.toLowerCase() : text).match(escapes ? /\\?./gsu : /./gsu) ?? [];
  sample(scope, side);
  return derive(scope, 'LIKE', [bound(scope, side, pattern, 'pattern')], (value) => {
    const own = spelt(scope, value);
    return own === undefined ? undefined : fits([...(folds ? own.toLowerCase() : own)], parts);
  });
}

/** Functions that are a LIKE by another name, with the wildcards that go before and after their text. */
const AFFIXES: readonly [RegExp, string, string][] = [
  [/^(?:starts_?with|prefix)$/, '', '%'],
  [/^(?:ends_?with|suffix)$/, '%', ''],
  [/^contains(?:_substr)?$/, '%', '%'],
];

export function likeByName(scope: Scope, name: string, [side, part]: readonly Term[]): Term | undefined {
  const text = textOf(part);
  const [, before, after] = AFFIXES.find(([names]) => names.test(name)) ?? [];
  if (!side || text === undefined || before === undefined || /[%\\]/.test(text)) return undefined;
  return like(scope, side, constant(before + text + after), name === 'contains_substr');
}
