import type { TiedFigure } from '../../../evidence/evidence.js';
import { says } from '../../../text/clauses.js';
import { isPutForward, moodOf } from '../../../text/mood.js';
import { comparePeriods } from '../../../text/periods.js';
import type { Reading, Sentence } from '../../../text/reading.js';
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

/** A rise or a fall between two of the result's periods that is told the wrong way round. */
export function checkTrends(
  figures: readonly TiedFigure[],
  quoted: readonly Quoted[],
  own: OwnResult,
  reading: Reading,
): Fault[] {
  if (own.keys.periods.length < 2) return [];
  const faults: Fault[] = [];
  const check = (sentence: Sentence, said: 'up' | 'down', column: number, rows: readonly number[]): void => {
    const measure = own.measures.find(({ series, paired }) => paired && series.column === column);
    const [a, b] = rows.map((row) => ({ when: own.keys.periods[row], datum: measure?.series.inRow(row) }));
    if (!measure || measure.isChange || !a?.when || !b?.when || !a.datum || !b.datum) return;
    const order = comparePeriods({ ...a.when, span: sentence }, { ...b.when, span: sentence });
    const [from, to] = order < 0 ? [a.datum, b.datum] : [b.datum, a.datum];
    if (order === 0 || from.value.sign < 0 || to.value.sign < 0 || to.value.cmp(from.value) !== (said === 'up' ? -1 : 1)) return;
    const step = own.stepOf(to.row).index;
    const moved = `${own.describe(measure, from)} and then ${own.describe(measure, to)}`;
    const reason = `The answer tells of a ${said === 'up' ? 'rise' : 'fall'}, but step ${step} has ${moved}.`;
    faults.push({ cause: 'wrong-sign', reason, span: { start: sentence.start, end: sentence.end }, step });
  };

  for (const { figure, tie } of figures) {
    if (!figure.direction || (tie?.op !== 'difference' && tie?.op !== 'change') || own.steps.length > 1) continue;
    const [a, b, more] = tie.cells;
    if (!a || !b || more || a.column !== b.column || a.step !== own.steps[0] || b.step !== a.step) continue;
    if (tellsOfTime(figure.sentence, reading))
      check(
        figure.sentence,
        figure.direction,
        a.column,
        [a.row, b.row].map((row) => own.rowOf(row)),
      );
  }
  for (const [at, first] of quoted.entries()) {
    const { sentence } = first.figure;
    const inIt = quoted.slice(Math.max(0, at - 1), at + 3).filter(({ figure }) => figure.sentence === sentence);
    const [, second] = inIt;
    if (inIt.length !== 2 || inIt[0] !== first || second?.measure !== first.measure || sentence.kind === 'row') continue;
    const moves = sentence.cues.filter(({ list }) => list === 'rises' || list === 'falls');
    if (moves.length !== 1 || !tellsOfTime(sentence, reading) || !says(sentence, 'origins')) continue;
    check(sentence, moves[0]?.list === 'rises' ? 'up' : 'down', first.datum.series.column, [first.datum.row, second.datum.row]);
  }
  return faults;
}

/** "August was lower than September" compares, and says nothing of which way time moved. */
function tellsOfTime(sentence: Sentence, reading: Reading): boolean {
  const moves = sentence.cues.filter(({ list }) => list === 'rises' || list === 'falls');
  const compares = sentence.tokens.some(({ text }) => /^(?:than|higher|lower|more|less|fewer|above|below|比|较|于)$/.test(text));
  const isPeriodOnPeriod = says(sentence, 'changes');
  return (!compares || isPeriodOnPeriod) && moves.every((cue) => isPutForward(moodOf(reading, sentence, cue)));
}
