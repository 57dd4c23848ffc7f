import { type Builder, type Builders, constant, constantOf, derive, type Row, sample, slotsOf, type Term } from '../term.js';
import { compareValues, type Level, LIKELY, type Sure, Unsure, type Value } from '../values.js';

/** The column in question is NULL only in a witness of its own, so a fallback for NULL leaves its order alone. */
const coalesce: Builder = (scope, args) => {
  const [first, ...rest] = args;
  if (!first) return undefined;
  const slots = slotsOf(args);
  const run = (row: Row): Value => {
    for (const arg of args) {
      const value = arg.run(row);
      if (value instanceof Unsure) return slots ? new Unsure(value.what, Math.min(value.level, LIKELY) as Level) : value;
      if (value !== null) return value;
    }
    return null;
  };
  if (first.slots) return { ...first, run };
  for (const fallback of rest) sample(scope, fallback);
  return slots ? { run, slots } : constant(run([]), first.whole);
};

function extreme(sign: number): Builder {
  const pick = (...values: Sure[]): Sure | undefined =>
    values.reduce<Sure | undefined>((best, value) => {
      const order = best === undefined ? undefined : compareValues(value, best);
      return order === undefined ? undefined : order * sign > 0 ? value : best;
    }, values[0]);
  return (scope, args, name) => derive(scope, `the function ${name}`, args, pick, { monotone: true });
}

const nullIf: Builder = (scope, [arg, other]): Term | undefined => {
  const value = constantOf(other);
  if (!arg || value === undefined || value instanceof Unsure) return undefined;
  if (value === null) return arg;
  if (arg.slots) scope.bounds.push({ side: arg, value, by: 'equality' });
  return derive(scope, 'nullif', [arg], (own) => (compareValues(own, value) === 0 ? null : own), { whole: arg.whole });
};

export const CHOICES: Builders = {
  'coalesce ifnull nvl isnull zeroifnull assumenotnull': coalesce,
  nullif: nullIf,
  // A series stands for one of its values at a time already.
  'unnest explode': (_scope, [series]) => (series?.slots ? undefined : series),
  greatest: extreme(1),
  least: extreme(-1),
};
