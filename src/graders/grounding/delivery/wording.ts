import { traitsOf } from '../../../evidence/ties/column-traits.js';
import { says } from '../../../text/clauses.js';
import type { Delivered, Quoted } from './delivered.js';
import type { Fault } from './fault.js';

const FALL_NAME = /declin|decreas|drop|fall|loss|reduc|降|减|跌|亏/i;
/** Revenue that is counted because it went away. */
const MAY_BE_LOST = /los[set]|churn|cancel|refund|return|fail|void|fraud|abandon|missed|declin|drop|[亏损退]|流失|取消/i;
/** One sign serves several currencies. */
const SHARE_A_SIGN = [new Set(['USD', 'CAD', 'AUD', 'HKD']), new Set(['CNY', 'JPY'])];

/** A figure with a cell's digits, and the other sign. */
export function checkSign(quoted: Quoted, delivered: Delivered): Fault | undefined {
  const { figure, measure, datum } = quoted;
  if (figure.value.approx * datum.value.approx >= 0) return undefined;
  const said = datum.value.sign > 0 ? wronglyNegative(quoted, delivered) : wronglyPositive(quoted);
  if (!said) return undefined;
  const step = delivered.own.stepOf(datum.row).index;
  const reason = `The answer gives "${figure.text}" ${said}, but step ${step} has ${delivered.own.describe(measure, datum)}.`;
  return { cause: 'wrong-sign', reason, span: figure.span, step };
}

function isSigned({ measure }: Quoted): boolean {
  return measure.isChange || measure.speaksOf('topic.profit');
}

function wronglyNegative(quoted: Quoted, { own, trial }: Delivered): string | undefined {
  const { figure, measure, datum } = quoted;
  if (!FALL_NAME.test(measure.name) && (isSigned(quoted) || figure.signedBy === 'sign')) {
    return figure.direction ? 'as a fall' : 'as negative';
  }
  const isEarned = measure.speaksOf('topic.revenue') && figure.signedBy === 'loss';
  return isEarned && !MAY_BE_LOST.test(`${trial.question} ${measure.name} ${own.stepOf(datum.row).sql}`)
    ? 'as a loss'
    : undefined;
}

function wronglyPositive(quoted: Quoted): string | undefined {
  const { signedBy, direction, sentence } = quoted.figure;
  if (signedBy === 'brackets' || (direction !== 'up' && (says(sentence, 'falls') || says(sentence, 'losses')))) return undefined;
  // Refunds and costs are often stored as negative amounts, and rightly told without the sign.
  if (!isSigned(quoted) && direction !== 'up' && signedBy !== 'sign') return undefined;
  if (!direction) return 'as positive';
  return FALL_NAME.test(quoted.measure.name) ? undefined : 'as a rise';
}

/** A figure in another currency than its column's name says or, failing that, the contract or the trace. */
export function checkCurrency({ figure, measure, datum }: Quoted, { own, trial }: Delivered): Fault | undefined {
  const { currency, text, span } = figure;
  if (!currency) return undefined;
  const unit = trial.contract?.given?.unit ?? trial.trace.context.unit;
  const { currency: named } = measure.series.name === '' ? traitsOf(measure.name) : measure.series.traits;
  const wanted = named ?? (unit === undefined ? undefined : traitsOf(String(unit)).currency);
  if (!wanted || currency === wanted) return undefined;
  if (/^[-+(]?[$¥￥]/.test(text) && SHARE_A_SIGN.some((some) => some.has(currency) && some.has(wanted))) return undefined;
  const reason = `The answer gives "${text}" in ${currency}, but ${measure.name} is in ${wanted}.`;
  return { cause: 'wrong-unit', reason, span, step: own.stepOf(datum.row).index };
}
