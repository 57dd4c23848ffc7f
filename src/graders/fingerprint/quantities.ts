import { excerpt } from '../../core/words.js';
import { canonicalExpr } from '../../sql/canonical.js';
import type { Measure } from '../../sql/conditions/measures.js';
import { columnsOf } from '../../sql/conditions/mentions.js';
import { argsOf, type Expr } from '../../sql/expr.js';
import { printed } from '../conditions/quoting.js';
import { inBranch } from './conditions.js';
import type { Quantity } from './shape.js';

const LONGEST = 60;
/** A sum of sums is a sum, and a pivot's maximum of one value is that value. */
const PASSING = ['sum', 'max', 'any_value'];

/** What a measure computes from the rows of one scan. */
export function quantityOf({ aggregate, values, around, choices }: Measure, scan: number): Quantity {
  const own = values.map((value) => inBranch(value, scan, choices));
  const counts = own.every((one) => columnsOf(one).length === 0);
  const only = own.length === 1 ? own[0] : undefined;
  const value = counts ? '' : only ? spellingOf(only) : own.map(spellingOf).join();
  const whole = counts ? '*' : only ? printed(only) : own.map(printed).join(', ');
  const shown = whole.length > LONGEST ? excerpt(whole, LONGEST) : whole;
  // To count the rows that are grouped by x is to count distinct x.
  const key = counts && around.length === 0 && aggregate?.rowKeys?.length === 1 ? aggregate.rowKeys[0] : undefined;
  if (key?.kind === 'column') return { text: `count(distinct ${key.name})`, keys: [`count distinct ${key.name}`] };
  if (!aggregate && !counts) return { text: shown, keys: [`row ${value}`] };

  const name = counts || !aggregate ? 'count' : aggregate.name;
  const distinct = aggregate?.distinct && !counts && name !== 'min' && name !== 'max' ? 'distinct ' : '';
  // Which percentile it is.
  const settings =
    aggregate?.args[1] && /percentile|quantile/.test(name) ? `, ${aggregate.args.slice(1).map(printed).join(', ')}` : '';
  let text = `${name}(${distinct}${shown}${settings})`;
  let outer = '';
  for (const one of around.length > 0 ? around.toReversed() : around) {
    if (PASSING.includes(one)) continue;
    text = `${one}(${text})`;
    outer = `${one} ${outer}`;
  }
  const keyOf = (one: string, of: string): string =>
    one === 'count' && !distinct ? `${outer}count` : `${outer}${one} ${distinct}${of}${settings}`;
  if (name === 'avg') return { text, keys: [keyOf('sum', value), keyOf('count', value)] };
  const terms = name === 'sum' && !distinct && only?.kind === 'call' ? termsOf(only) : [];
  return {
    text,
    keys: terms.length > 1 ? [...new Set(terms.map((term) => keyOf('sum', spellingOf(term))))] : [keyOf(name, value)],
  };
}

function spellingOf(value: Expr): string {
  return value.kind === 'column' ? value.name : canonicalExpr(value);
}

const MOST_DEPTH = 4;

/** `sum(a - b)` rests on the same sums as `sum(a) - sum(b)`. */
function termsOf(value: Expr, depth = 0): Expr[] {
  const parts = depth < MOST_DEPTH ? (argsOf(value, '+') ?? argsOf(value, '-')) : undefined;
  return parts?.every((part) => columnsOf(part).length > 0) ? parts.flatMap((part) => termsOf(part, depth + 1)) : [value];
}
