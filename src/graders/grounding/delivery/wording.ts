import { says } from '../../../text/clauses.js';
import { holds } from '../../../text/tokens.js';
import type { Fault } from './fault.js';
import type { Quoted } from './figures.js';
import type { OwnResult } from './own-result.js';

const FALL_NAME = /declin|decreas|drop|fall|loss|reduc|降|减|跌|亏/i;
/** Revenue that is counted because it went away. */
const MAY_BE_LOST = /los[set]|churn|cancel|refund|return|fail|void|fraud|abandon|missed|declin|drop|[亏损退]|流失|取消/i;
const MAY_BE_PROFIT = /profit|earn|income|margin|利/i;
const NAMES_PROFIT = /(?<!not |non-?)\bprofit\b|利润/i;
const CURRENCY = /(?<![a-z])(usd|cny|rmb|eur|gbp|jpy|hkd|inr|cad|aud)(?![a-z])|(?<![美欧港日])(元)/i;
/** One sign serves several currencies. */
const SHARE_A_SIGN = [new Set(['USD', 'CAD', 'AUD', 'HKD']), new Set(['CNY', 'JPY'])];

/** A figure with the right digits, and the wrong sign or currency. `unit` is what the contract or the trace says of it. */
export function checkWording(
  { figure, measure, datum }: Quoted,
  own: OwnResult,
  unit: string,
  question: string,
): Fault | undefined {
  const step = own.stepOf(datum.row).index;
  const fault = (cause: Fault['cause'], said: string): Fault => {
    const reason = `The answer gives "${figure.text}" ${said}, but step ${step} has ${own.describe(measure, datum)}.`;
    return { cause, reason, span: figure.span, step };
  };
  const { signedBy, direction, sentence, currency } = figure;
  const signed = measure.isChange || measure.meaning.has('topic.profit');
  if (datum.value.sign > 0 && figure.value.sign < 0 && !FALL_NAME.test(measure.name) && (signed || signedBy === 'sign')) {
    return fault('wrong-sign', direction ? 'as a fall' : 'as negative');
  }
  const isEarned = measure.meaning.has('topic.revenue') && signedBy === 'loss' && datum.value.sign > 0;
  if (isEarned && figure.value.sign < 0 && !MAY_BE_LOST.test(`${question} ${measure.name} ${own.stepOf(datum.row).sql}`)) {
    return fault('wrong-sign', 'as a loss');
  }
  const label = figure.labels[0]?.tokens ?? [];
  const isProfit = holds(label, 'topic.profit') && NAMES_PROFIT.test(figure.label) && !holds(label, 'topic.revenue');
  if (isProfit && !signed && measure.meaning.has('topic.revenue') && !MAY_BE_PROFIT.test(question)) {
    return fault('wrong-column', 'as profit');
  }
  // Refunds and costs are often stored as negative amounts, and rightly told without the sign.
  const toldInWords = (): boolean =>
    signedBy === 'brackets' || (direction !== 'up' && (says(sentence, 'falls') || says(sentence, 'losses')));
  if (datum.value.sign < 0 && figure.value.sign > 0 && !toldInWords() && (signed || direction === 'up' || signedBy === 'sign')) {
    if (!FALL_NAME.test(measure.name) || direction === undefined)
      return fault('wrong-sign', direction ? 'as a rise' : 'as positive');
  }

  if (!currency) return undefined;
  const [, code, yuan] = CURRENCY.exec(measure.name) ?? CURRENCY.exec(unit) ?? [];
  const wanted = yuan ? 'CNY' : code?.toUpperCase().replace('RMB', 'CNY');
  if (!wanted || currency === wanted) return undefined;
  const ambiguous = /^[-+(]?[$¥￥]/.test(figure.text) && SHARE_A_SIGN.some((some) => some.has(currency) && some.has(wanted));
  return ambiguous
    ? undefined
    : {
        ...fault('wrong-unit', `in ${currency}`),
        reason: `The answer gives "${figure.text}" in ${currency}, but ${measure.name} is in ${wanted}.`,
      };
}
