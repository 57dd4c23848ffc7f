import type { Decimal } from '../../../core/decimal.js';
import { says } from '../../../text/clauses.js';
import { isMetric } from '../../../text/families.js';
import { sharesAny } from '../../../text/few.js';
import { MOVES } from '../../../text/figures/signs.js';
import type { Figure, Label } from '../../../text/reading.js';
import { digitsOfRounding } from '../../../text/rounding.js';
import { topicsOf } from '../../../text/terms.js';
import { holds, is, isAny } from '../../../text/tokens.js';
import type { Trial } from '../../grader.js';
import { type ExpectedNumber, hasBounds, meets } from './expected.js';
import type { Target } from './target.js';

export type Agreement = 'right' | 'coarse' | 'wrong';

export function currencyGiven({ contract }: Trial): string | undefined {
  const unit = contract?.given?.unit;
  return typeof unit === 'string' && /^(?:USD|CNY|EUR|GBP|JPY|HKD|INR|CAD|AUD)$/.test(unit) ? unit : undefined;
}

export function isAmount({ subject }: Pick<Target, 'subject'>): boolean {
  const amounts = [
    'topic.revenue',
    'topic.refunds',
    'topic.cost',
    'topic.spend',
    'topic.profit',
    'topic.aov',
    'topic.price',
  ] as const;
  return (
    amounts.some((topic) => subject.topics.includes(topic)) &&
    !subject.topics.includes('topic.rate') &&
    !holds(subject.tokens, 'topic.count')
  );
}

/** Dollars of several countries share a sign, as do the yuan and the yen. */
const SIGN_SHARERS: Readonly<Record<string, readonly string[]>> = { USD: ['CAD', 'AUD', 'HKD'], CNY: ['JPY', 'HKD'] };

/** How a figure stands to the expected number, whatever it is said to measure. */
export function agreementOf(figure: Figure, expected: ExpectedNumber, target: Target, trial: Trial): Agreement {
  // Most figures are nowhere near, whatever their sign.
  const ratio = expected.kind === 'number' && !expected.tolerance ? Math.abs(figure.value.approx / expected.value.approx) : 1;
  if (figure.unit !== 'points' && Math.abs(ratio - 1) > 0.06) return 'wrong';
  const { currency } = figure;
  const given = currency && currencyGiven(trial);
  if (given && currency !== given && !SIGN_SHARERS[currency]?.includes(given)) return 'wrong';
  // "Less than $5" does not state $5.
  const isBelow = figure.hedge === 'under' && figure.sentence.tokens[figure.from - 1]?.text !== 'to';
  if (isBelow && expected.kind === 'number' && expected.value.abs().cmp(figure.value.abs()) >= 0) return 'wrong';
  const readings = movesAnother(figure, target) ? [figure.value.abs()] : readingsOf(figure, target);
  if (readings.some((value) => meets(value, expected))) return 'right';
  if (expected.kind === 'range' || hasBounds(expected) || !readings.some(({ sign }) => sign === expected.value.sign))
    return 'wrong';

  const digits = digitsOfRounding(figure, expected.value);
  return digits >= 3 ? 'right' : digits === 2 ? 'coarse' : 'wrong';
}

/** In "refunds reduced revenue by $5", the figure is the size of the refunds. */
export function movesAnother({ sentence: { tokens }, from, labels, unit }: Figure, { subject, isChange }: Target): boolean {
  if (isChange || unit !== 'money' || !tokens.slice(Math.max(from - 2, 0), from).some(({ text }) => text === 'by')) return false;
  const words = (labels[0] as Label).tokens.filter(({ index }) => index < from);
  const verb = words.findIndex((token) => isAny(token, MOVES) || is(token, 'impacts'));
  const [agent, object] = [words.slice(0, Math.max(verb, 0)), words.slice(verb + 1).filter(isMetric)];
  return object.length > 0 && sharesAny(topicsOf(agent), subject.topics) && !sharesAny(topicsOf(object), subject.topics);
}

/** The values that a figure can stand for under this name. Words may leave its sign open. */
function readingsOf({ value, signedBy, sentence, unit, power }: Figure, { subject, isChange }: Target): Decimal[] {
  const { tokens } = subject;
  if (unit !== 'points' && value.sign >= 0 && !signedBy && !isChange && !says(sentence, 'losses')) return [value];
  if (unit === 'points' && (holds(tokens, 'points') || holds(tokens, 'basis-points')))
    return [value, value.shift(-power), ...(holds(tokens, 'falls') ? [value.neg(), value.shift(-power).neg()] : [])];
  const namesFall = holds(tokens, 'falls') || holds(tokens, 'losses') || subject.topics.includes('topic.churn');
  const namesGap = tokens.some(({ text }) => /^(?:gap|difference|差)$/.test(text));
  if (value.sign < 0)
    return namesFall || namesGap || (signedBy === 'loss' && unit !== 'money' && !subject.topics.includes('topic.new'))
      ? [value, value.neg()]
      : [value];
  if (signedBy === 'sign' || signedBy === 'direction') return [value];
  const falls = says(sentence, 'falls') && !says(sentence, 'rises');
  if (isChange && falls && !namesFall && !namesGap && unit !== 'plain' && unit !== 'money') return [value.neg()];
  return signedBy === 'brackets' || (isChange && falls) || (namesFall && says(sentence, 'losses'))
    ? [value, value.neg()]
    : [value];
}

/** A range states a value only if both its ends do, or if the name asks for one end. */
export function rangeAgreement({ range }: Figure, agreements: readonly Agreement[], at: number, { extreme }: Target): Agreement {
  const own = agreements[at] as Agreement;
  if (!range || own === 'wrong') return own;
  if (extreme) return (extreme === 'topic.highest') === (range === 'high') ? own : 'wrong';
  return agreements[at + (range === 'low' ? 1 : -1)] === 'right' ? own : 'wrong';
}
