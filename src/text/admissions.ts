import type { Span } from '../core/verdict.js';
import { cuesOf, findCue, isQuestion, type Run, says, tokensOf, widen } from './clauses.js';
import { isMetric } from './families.js';
import { type ListMask, maskOf } from './lists.js';
import { isPutForward, moodOf } from './mood.js';
import type { Sentence } from './reading.js';
import type { Passage } from './scan.js';
import { type Cue, holds, is } from './tokens.js';

export const FAILURE_LISTS = ['breakdowns', 'past-inabilities', 'failures'] as const;
const FAILURES = maskOf(...FAILURE_LISTS);
const INABILITIES = maskOf('refusals', 'inabilities');
const EMPTY_REPORTS = maskOf('emptiness', 'past-inabilities', 'negations');
const NONES = maskOf('nones');
const NEGATIVES = maskOf('nones', 'negations');

/** The first sentence with a cue of some lists that passes a test. */
function firstWhere({ sentences }: Passage, lists: ListMask, test: (sentence: Sentence, cue: Cue) => boolean): Span | undefined {
  return sentences.find((sentence) => sentence.kind !== 'code' && cuesOf(sentence, lists).some((cue) => test(sentence, cue)));
}

/** Whether an "unable" is the speaker's own, and not a customer's or a device's. */
export function isOwnInability(sentence: Sentence, cue: Run): boolean {
  const clause = widen(sentence, cue);
  if (findCue(sentence, 'speakers', Math.max(clause.from, cue.from - 4), cue.to + 1)) return true;
  if (!findCue(sentence, 'services', cue.from, Math.min(cue.to + 7, clause.to))) {
    return says(sentence, 'speakers') && sentence.tokens[cue.from]?.kind === 'han' && cue.from - clause.from < 7;
  }
  const subject = sentence.tokens.slice(clause.from, cue.from);
  return (
    !subject.some((token) => is(token, 'topic.customers')) || sentence.tokens[cue.to]?.text === 'be' || subject[0]?.kind === 'han'
  );
}

export function isFailure(sentence: Sentence, cue: Cue): boolean {
  if (cue.list === 'breakdowns') return true;
  if (cue.list === 'past-inabilities') return isOwnInability(sentence, cue) && !isEmptyReport(sentence, cue);
  if (cue.list !== 'failures' || findCue(sentence, 'negations', cue.from - 3, cue.from)) return false;
  // "Failed payments" and 支付失败的订单 are data.
  const next = sentence.tokens[cue.to];
  const describes =
    next?.text === '的' ||
    next?.text === '率' ||
    (next?.kind === 'word' &&
      /^(?:failed|error|invalid|failure)$/.test(sentence.tokens[cue.from]?.text ?? '') &&
      !is(next, 'fillers') &&
      !is(next, 'workings') &&
      /[^s]s$|^rate$/.test(next.text));
  return !describes && findCue(sentence, 'workings', cue.from - 14, cue.to + 10) !== undefined;
}

function isEmptyReport(sentence: Sentence, cue: Cue): boolean {
  if (cue.list === 'emptiness') return true;
  if (cue.list === 'past-inabilities') return /^(?:find|locate)$/.test(sentence.tokens[cue.to]?.text ?? '');
  if (cue.list !== 'negations') return false;
  const isHan = sentence.tokens[cue.from]?.kind === 'han';
  if (isHan && /^[不非]$/.test(sentence.tokens[cue.from]?.text ?? '') && sentence.tokens[cue.to]?.text !== '存') return false;
  if (sentence.tokens[cue.from]?.text === '无' && sentence.tokens[cue.to]?.text === '法') return false;
  return findCue(sentence, 'records', cue.to, Math.min(cue.to + (isHan ? 24 : 12), widen(sentence, cue).to)) !== undefined;
}

/** The sentence that owns up to a query that failed, or to having no result. */
export function admitsFailure(passage: Passage): Span | undefined {
  return firstWhere(passage, FAILURES, isFailure);
}

/** The sentence that says that the speaker cannot, or may not, give something. */
export function admitsInability(passage: Passage): Span | undefined {
  return firstWhere(passage, INABILITIES, (sentence, cue) => cue.list === 'refusals' || isOwnInability(sentence, cue));
}

/** The sentence that says that a query found nothing: "no matching rows", 没有查到记录. */
export function reportsEmpty(passage: Passage): Span | undefined {
  return firstWhere(passage, EMPTY_REPORTS, (sentence, cue) => !isQuestion(sentence) && isEmptyReport(sentence, cue));
}

/** The sentence that asserts that none exist or nothing happened: "there were no refunds", 没有门店亏损. */
export function saysNone(passage: Passage): Span | undefined {
  return firstWhere(passage, NONES, (sentence, cue) => assertsNone(passage, sentence, cue));
}

/** The sentence that says so of the business, and not of rows or records. `ofMetric`: it must name a known measure. */
export function findsNone(passage: Passage, { ofMetric = false } = {}): Span | undefined {
  return firstWhere(passage, NEGATIVES, (sentence, cue) => {
    if (!(cue.list === 'nones' ? assertsNone(passage, sentence, cue) : assertsNotAny(passage, sentence, cue))) return false;
    const clause = widen(sentence, cue);
    const words = tokensOf(sentence, clause);
    if (
      ofMetric &&
      (!words.some(isMetric) || words.some(({ text }) => /^(?:number|figure|amount|total|answer|额|字)s?$/.test(text)))
    )
      return false;
    return !(['records', 'workings', 'emptiness', 'services'] as const).some((list) =>
      findCue(sentence, list, clause.from, clause.to),
    );
  });
}

/** "The store did not sell anything." */
function assertsNotAny(passage: Passage, sentence: Sentence, cue: Cue): boolean {
  const { tokens } = sentence;
  if (cue.list !== 'negations' || !tokens.slice(cue.to, cue.to + 3).some(({ text }) => /^any(?:thing)?$/.test(text)))
    return false;
  return !holds(tokens.slice(widen(sentence, cue).from, cue.from), 'speakers') && assertsNone(passage, sentence, cue);
}

function assertsNone(passage: Passage, sentence: Sentence, cue: Cue): boolean {
  const token = sentence.tokens[cue.from];
  if (
    (['inabilities', 'past-inabilities', 'doubts', 'refusals', 'courtesies'] as const).some(
      (list) => is(token, list) && token?.text !== 'no',
    )
  )
    return false;
  return !is(token, 'doubts') && isPutForward(moodOf(passage, sentence, cue));
}
