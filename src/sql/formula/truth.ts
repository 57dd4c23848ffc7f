import type { Call, Expr } from '../expr.js';
import { isZeroOrOne } from './groups.js';
import { arbitrary, keyOf, minus, ONE, type Sample, times } from './sample.js';

interface Values {
  value(expr: Expr): Sample;
  presence(expr: Expr): Sample;
}

const FLAG_NAME = /^(?:is|has|was)_|_flag$|^是否/;

/** A condition as the share of each row that meets it, so that it is the number which casting it would give. Undefined for any other call. */
export function truthOf({ name, args }: Call, values: Values): Sample | undefined {
  const [first, second, third] = args;
  if (!first) return undefined;
  const less = (a: Expr, b: Expr): Sample => arbitrary('<', [values.value(a), values.value(b)]);
  switch (name) {
    case 'and':
      return all(args.map(values.value));
    case 'or':
      return any(args.map(values.value));
    case 'not':
    case 'is-false':
      return not(values.value(first));
    case 'is-true':
      return values.value(first);
    case 'is-null':
      return not(values.presence(first));
    case 'in':
      return any(args.slice(1).map((item) => equal(first, item, values)));
  }
  if (!second) return undefined;
  switch (name) {
    case '=':
    case '<=>':
      return equal(first, second, values);
    case '<>':
      return not(equal(first, second, values));
    case '<':
      return less(first, second);
    case '>':
      return less(second, first);
    case '>=':
      return not(less(first, second));
    case '<=':
      return not(less(second, first));
    case 'between':
      return third && all([not(less(first, second)), not(less(third, first))]);
    default:
      return undefined;
  }
}

function not(truth: Sample): Sample {
  return minus(ONE, truth);
}

/** The product of the distinct samples. */
export function all(truths: readonly Sample[]): Sample {
  if (truths.length < 2) return truths[0] ?? ONE;
  return [...new Map(truths.map((truth) => [keyOf(truth), truth])).values()].reduce(times, ONE);
}

/** Long lists would take a product of complements too near zero to tell them apart. */
function any(truths: readonly Sample[]): Sample {
  return truths.length > 6
    ? arbitrary(
        'any',
        truths.toSorted((a, b) => a[0] - b[0]),
      )
    : not(all(truths.map(not)));
}

function equal(a: Expr, b: Expr, values: Values): Sample {
  const [tested, constant] = a.kind === 'literal' ? [b, a] : [a, b];
  if (constant.kind === 'literal') {
    const isFlag = tested.kind === 'case' ? isZeroOrOne(tested) : tested.kind === 'column' && FLAG_NAME.test(tested.name);
    const truthy = constant.type === 'boolean' || (isFlag && constant.type === 'number' && ['0', '1'].includes(constant.text));
    if (truthy) return ['true', '1'].includes(constant.text) ? values.value(tested) : not(values.value(tested));
  }
  return arbitrary(
    '=',
    [values.value(a), values.value(b)].sort((x, y) => x[0] - y[0]),
  );
}
