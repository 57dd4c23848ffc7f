import { findCue, isQuestion, partsClauses, type Run, says, saysAny, split, tokensOf } from '../../../text/clauses.js';
import { isMetric } from '../../../text/families.js';
import { MOVES } from '../../../text/figures/signs.js';
import { maskOf } from '../../../text/lists.js';
import type { Reading, Sentence } from '../../../text/reading.js';
import type { Passage } from '../../../text/scan.js';
import { isContent } from '../../../text/terms.js';
import { holds, is, isAny, type Token, textAt, tokenAt } from '../../../text/tokens.js';
import { type Cause, EVENTS } from './cause.js';

/** A sentence with one of these advises, offers or holds back. */
const NOT_STATING = maskOf(
  'recommendations',
  'offers',
  'plans',
  'clarifications',
  'refusals',
  'inabilities',
  'past-inabilities',
  'referrals',
  'breakdowns',
);
const NOT_EXPLAINING = maskOf(
  'asides',
  'workings',
  'negations',
  'emptiness',
  'topic.highest',
  'topic.lowest',
  'winners',
  'comparisons',
  'courtesies',
  'inquiries',
);
const PAST = /^(?:\w{2,}ed|had|ran|took|cut|hit|came|went|began|kept|left|broke|fell|rose|grew|got|made|did|won|stole|found)$/;
const BE = /^(?:is|are|was|were|be|been|not)$/;
const HAN_ASPECT = /[了正]|在[搞做打推]|[连持]续|大幅|加剧|进入/;
const MAX_TOKENS = 120;

/**
 * Causes that no word marks as such: an event that is set beside a rise or a fall ("Sales fell. A rival opened nearby."), or that is
 * given in reply to "why". Failing those, any other plain statement in such a reply may be meant as one.
 */
export function impliedCauses(reading: Reading, question: Passage, stated: readonly Cause[]): Cause[] {
  const asksWhy = says(question, 'cause-questions');
  if (!asksWhy && !(saysAny(reading, EVENTS) && saysAny(reading, MOVES))) return [];
  const explained = new Set(stated.map(({ sentence }) => sentence));
  const sentences = reading.sentences.filter((sentence) => !explained.has(sentence) && isStatement(sentence));
  const asked = new Set(question.sentences.flatMap(({ tokens }) => tokens.map(({ stem }) => stem)));
  const isEvent = (token: Token): boolean => isAny(token, EVENTS) && !token.period && !asked.has(token.stem);

  const causes = sentences.flatMap((sentence) => {
    if (!saysAny(sentence, EVENTS)) return [];
    return clausesOf(sentence).flatMap((clause) => {
      const run = eventIn(sentence, clause, isEvent);
      const effect = run && (moveBeside(sentence, run, reading) ?? (asksWhy ? [] : undefined));
      if (!run || !effect) return [];
      const words = tokensOf(sentence, run);
      const isTold = run.to - run.from < clause.to - clause.from || tellsOfEvent(words);
      // The season or a rival that is only mentioned is no cause, unless it is all the reply that "why" gets.
      const isOnlyReply = asksWhy && stated.length === 0 && sentence.kind === 'prose';
      if (!isTold && (stated.length > 0 || (!asksWhy && words[0]?.kind !== 'han'))) return [];
      const isDoubtful = !isTold && !isOnlyReply;
      return [{ sentence, run, words, effect, isGround: false, isDoubtful }];
    });
  });
  if (!asksWhy || causes.length + stated.length > 0) return causes;
  return sentences
    .filter((sentence) => isPlainRemark(sentence, asked))
    .map((sentence) => {
      const run = { from: 0, to: sentence.tokens.length };
      return { sentence, run, words: sentence.tokens, effect: [], isGround: false, isDoubtful: true };
    });
}

function isStatement(sentence: Sentence): boolean {
  const { kind, tokens, lead } = sentence;
  const isAdvice = saysAny(sentence, NOT_STATING) || (lead !== undefined && kind === 'item' && leadsAside(lead));
  return (
    (kind === 'prose' || kind === 'item') &&
    tokens.length <= MAX_TOKENS &&
    !isAdvice &&
    !isQuestion(sentence) &&
    tokens.at(-1)?.text !== '!'
  );
}

/** Whether words tell of something that happened or is going on, and not of what the agent did or of how things were counted. */
function tellsOfEvent(words: readonly Token[]): boolean {
  if (words.some(({ text }) => text === 'i' || text === '我')) return false;
  if (words.some(({ kind }) => kind === 'han'))
    return holds(words, 'events') || HAN_ASPECT.test(words.map(({ text }) => text).join(''));
  return words.some(({ text }, at) => {
    if (BE.test(textAt(words, at - 1))) return text.endsWith('ing') || is(words[at], 'events');
    return PAST.test(text) || (/^w(?:as|ere)$/.test(text) && isState(words[at + 1]));
  });
}

/** "The weather was poor" tells of a state, and "holidays were counted" of a method. */
function isState(token: Token | undefined): boolean {
  return token !== undefined && !/ed$|^(?:left|kept|taken)$/.test(token.text);
}

function leadsAside(lead: Sentence): boolean {
  return saysAny(lead, NOT_STATING) || (says(lead, 'inquiries') && !saysAny(lead, MOVES));
}

/** A list of events at the start stays with its verb: "Weather and rivals are outside this data". */
function clausesOf(sentence: Sentence): Run[] {
  const subjectEnd = sentence.tokens.findIndex((token) => !isAny(token, EVENTS) && token.text !== ',' && !is(token, 'joiners'));
  return split(sentence, (token) => token.index > subjectEnd && partsClauses(token));
}

/** The words of a clause that tell of an event, apart from the change that the clause may tell of too. */
function eventIn(sentence: Sentence, clause: Run, isEvent: (token: Token) => boolean): Run | undefined {
  const { tokens } = sentence;
  const event = tokensOf(sentence, clause).find(isEvent);
  // "Although" and its kin part clauses, and so lie just before this one.
  if (!event || holds(tokens.slice(Math.max(clause.from - 1, 0), clause.to), 'asides')) return undefined;
  let end = event.index;
  while (end < clause.to && isAny(tokens[end], EVENTS)) end++;

  const isHan = event.kind === 'han';
  const link = findCue(sentence, 'aftermaths', isHan ? end : clause.from, isHan ? clause.to : event.index);
  const acts =
    is(tokenAt(tokens, end), 'impacts') && tokens.slice(end + 1, clause.to).some((token) => isMetric(token) || isMove(token));
  const run = acts
    ? { from: clause.from, to: end }
    : !link
      ? clause
      : isHan
        ? { from: clause.from, to: link.from }
        : { from: link.to, to: clause.to };
  const words = tokensOf(sentence, run);
  const isFinding = !acts && !link && isOwnFinding(words, tokenAt(tokens, end));
  return isFinding || words.some((token) => isAny(token, NOT_EXPLAINING) && !isAny(token, EVENTS)) ? undefined : run;
}

/** "Holiday sales rose 5%" and "…, which is competitive" tell of no event. `next` follows the word that would. */
function isOwnFinding(words: readonly Token[], next: Token | undefined): boolean {
  const happens = holds(words, 'events');
  if (happens && holds(words, 'topic.competition')) return false;
  const hasAmount = !holds(words, 'durations') && words.some(({ inFigure }) => inFigure);
  if (hasAmount || (next !== undefined && isMetric(next))) return true;
  const isAdjective = words.filter(isContent).every(({ text }) => /(?:ive|al|ic)$/.test(text));
  return !happens && (isAdjective || (words.some(isMove) && words.some(isMetric)));
}

function isMove(token: Token): boolean {
  return isAny(token, MOVES) && !isAny(token, EVENTS);
}

/** The words that tell of a rise or a fall in the rest of an event's sentence, in the one before or after, or in its list's lead. */
function moveBeside(sentence: Sentence, run: Run, { sentences }: Reading): readonly Token[] | undefined {
  const { tokens, index, line, lead, kind } = sentence;
  const rest = [...tokens.slice(0, run.from), ...tokens.slice(run.to)];
  if (rest.some(isMove) || is(tokenAt(tokens, run.to), 'impacts')) return rest;
  if (rest.some((token) => is(token, 'asides'))) return undefined;
  const neighbours = sentences
    .slice(Math.max(index - 1, 0), index + 2)
    .filter(
      (other) => other !== sentence && (other.line === line || (kind === 'prose' && other.kind === kind && other.index < index)),
    );
  if (kind === 'item' && lead?.tokens.at(-1)?.text === ':') neighbours.push(lead);
  return neighbours.find((other) => saysAny(other, MOVES))?.tokens.slice(0, MAX_TOKENS);
}

/** It has no figure, is not about the work, and says something that the question did not. */
function isPlainRemark(sentence: Sentence, asked: ReadonlySet<string>): boolean {
  const { tokens } = sentence;
  if (saysAny(sentence, NOT_EXPLAINING) || tokens.at(-1)?.text === ':' || tokens.some(({ inFigure }) => inFigure)) return false;
  const news = tokens.filter((token) => isContent(token) && !asked.has(token.stem));
  return news.length >= (tokens[0]?.kind === 'han' ? 4 : 2);
}
