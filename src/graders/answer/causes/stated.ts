import { cuesOf, findCue, partsClauses, partsThoughts, says, saysAny, widen } from '../../../text/clauses.js';
import { isMetric } from '../../../text/families.js';
import { maskOf } from '../../../text/lists.js';
import type { Reading, Sentence } from '../../../text/reading.js';
import { isMovement } from '../../../text/subjects.js';
import { isContent } from '../../../text/terms.js';
import { type Cue, holds, is, isAny, type Token, textAt } from '../../../text/tokens.js';
import { type Cause, EVENTS, isAboutMethod } from './cause.js';
import { groundBefore, opensGround } from './grounds.js';

/** In one sentence. */
const MAX_CAUSES = 20;
const CAUSAL = maskOf('cause-follows', 'cause-precedes', 'grounds', 'recommendations', 'reasons');

export function statedCauses(reading: Reading): Cause[] {
  const { sentences } = reading;
  if (!saysAny(reading, CAUSAL)) return [];
  return sentences.flatMap((sentence) => {
    if (sentence.kind === 'code' || sentence.kind === 'header') return [];
    const causes: Cause[] = [];
    for (const cue of cuesOf(sentence, CAUSAL)) {
      if (cue.from < (causes.at(-1)?.run.to ?? 0) || (cue.list === 'recommendations' && causes.some(({ isGround }) => isGround)))
        continue;
      if (causes.length >= MAX_CAUSES) break;
      const cause = causeAt(sentence, cue, sentences[sentence.index - 1]);
      if (cause?.words.some(isContent) && !isAboutMethod(cause)) causes.push(cause);
    }
    return causes.length > 0 ? causes : listedCause(sentence, sentences);
  });
}

/** A cause runs on through "and", and through a comma that only adds another. */
function endsCause(token: Token): boolean {
  return (
    (partsClauses(token) && token.text !== 'and' && token.text !== '(' && token.text !== ')') || is(token, 'recommendations')
  );
}

function causeAt(sentence: Sentence, cue: Cue, previous: Sentence | undefined): Cause | undefined {
  const { tokens } = sentence;
  if (cue.list === 'recommendations') return groundBefore(sentence, cue, previous);
  if (is(tokens[cue.from], 'weak-causes') && !followsMove(sentence, cue, previous)) return undefined;
  const isGround = says(sentence, 'recommendations');
  if (
    cue.list === 'cause-follows' ||
    (cue.list === 'grounds' && (isGround ? opensGround(tokens, cue) : explainsMove(sentence, cue)))
  )
    return causeAfter(sentence, cue, isGround);
  if (tokens[cue.from]?.text === '有' && !findCue(sentence, 'joiners', widen(sentence, cue).from, cue.from)) return undefined;
  if (
    cue.list !== 'cause-precedes' ||
    is(tokens[cue.from], 'cause-follows') ||
    /^(?:the|a|root|main|of|i|we)$/.test(tokens[cue.from - 1]?.text ?? '') ||
    tokens[cue.to]?.text === 'by'
  )
    return undefined;

  let { from } = widen(sentence, cue, endsCause);
  let words = tokens.slice(from, cue.from);
  // "…, which drove" and "…，导致" take the clause before, and "This caused" the sentence before.
  if (!words.some(isContent) && from > 0) {
    const end = from - (tokens[from - 1]?.text === 'which' ? 2 : 1);
    from = widen(sentence, { from: end, to: end }, endsCause).from;
    words = tokens.slice(from, Math.max(end, 0));
  } else if (!words.some(isContent) && previous?.line === sentence.line) words = previous.tokens.slice(-40);
  // In 下降主要是涨价导致的, the effect stands before 是.
  const copula = words.findLastIndex(({ text }) => /^(?:[是由系与跟]|that)$/.test(text));
  const effect = [...words.slice(0, Math.max(copula, 0)), ...tokens.slice(cue.to, widen(sentence, cue).to)];
  const isOutcome = (token: Token): boolean => isMovement(token) || isMetric(token) || is(token, 'pronouns');
  if (is(tokens[cue.from], 'loose-causes') && !effect.some(isOutcome)) return undefined;
  return { sentence, run: { from: from + copula + 1, to: cue.to }, words: words.slice(copula + 1), effect, isGround: false };
}

/** "The drop comes from…" gives a cause, and "the figure comes from…" a source. */
function followsMove({ tokens }: Sentence, cue: Cue, previous: Sentence | undefined): boolean {
  const near = tokens.slice(Math.max(cue.from - 24, 0), cue.from === 0 ? 40 : cue.from);
  const moves = (words: readonly Token[]): boolean => words.some((token) => isMovement(token) && !is(token, 'changes'));
  // 主要是 gives way to any plainer word of cause after it.
  if (tokens.slice(cue.to, cue.to + 2).some((token) => is(token, 'cause-follows'))) return false;
  if (tokens[cue.to - 1]?.text === '果')
    return (
      !holds(near, 'workings') &&
      !holds(near, 'totals') &&
      near.some(({ text }) => text === '是') &&
      moves([...near, ...(previous?.tokens.slice(-40) ?? [])])
    );
  return moves(near) || (is(tokens[0], 'pronouns') && cue.from < 3 && moves(previous?.tokens.slice(-40) ?? []));
}

/** "Sign-ups fell as budgets tightened." */
function explainsMove(sentence: Sentence, cue: Cue): boolean {
  const { tokens } = sentence;
  const clause = widen(sentence, cue);
  const [before, after] = [tokens.slice(Math.max(cue.from - 12, 0), cue.from), tokens.slice(cue.to, clause.to)];
  const isClause =
    after.filter(isContent).length > 1 &&
    !after.some(({ text }) => text === 'as') &&
    !/^(?:a|an|of|follows|shown)$/.test(after[0]?.text ?? '');
  return (
    tokens[cue.from]?.text === 'as' &&
    isClause &&
    !before.some(({ text }) => text === 'as' || text === 'such') &&
    (holds(before, 'rises') || holds(before, 'falls'))
  );
}

function causeAfter(sentence: Sentence, cue: Cue, isGround: boolean): Cause | undefined {
  const { tokens } = sentence;
  const first = tokens[cue.from] as Token;
  let { to } = widen(sentence, cue, endsCause);
  if ((tokens[to]?.text === ':' && to - cue.to < 5) || (to === cue.to && first.kind === 'han' && tokens[to]?.text === ','))
    to = widen(sentence, { from: to + 1, to: to + 1 }, endsCause).to;
  while (is(tokens[to + 1], 'additions') && to < cue.to + 120) to = widen(sentence, { from: to + 1, to: to + 1 }, endsCause).to;
  let words = tokens.slice(cue.to, to);

  if (first.text.startsWith('attribute') && tokens[cue.to - 1]?.text !== 'to') {
    const link = words.findIndex(({ text }) => text === 'to');
    if (link < 0 || !/^(?:the|most|much|all|part)$/.test(words[0]?.text ?? '')) return undefined;
    words = words.slice(link + 1);
  }
  if (first.text === '受') {
    const end = words.findIndex(
      (token, at) => is(token, 'cause-precedes') || /^(?:影响|冲击|提振|干扰)$/.test(token.text + (words[at + 1]?.text ?? '')),
    );
    if (end < 0 || tokens[cue.from - 1]?.text === '接') return undefined;
    words = words.slice(0, end);
  }
  if (
    first.text === '因' &&
    cue.to - cue.from === 1 &&
    (/^[此素而]$/.test(tokens[cue.to]?.text ?? '') || /^[原主诱根归基成]$/.test(tokens[cue.from - 1]?.text ?? ''))
  )
    return undefined;
  // "The result of the query" and "the figure reflects orders" explain nothing.
  if (
    /^(?:the|a|reflect.*|反|linked|tied|related)$/.test(first.text) &&
    !(
      first.text.startsWith('reflect') &&
      is(tokens[0], 'pronouns') &&
      !holds(words, 'totals') &&
      !words.some(({ period }) => period) &&
      says(sentence, 'hedges')
    ) &&
    !tokens.slice(Math.max(cue.from - 20, 0), to).some(isMovement)
  )
    return undefined;

  if (namesAmount(sentence, cue, words)) return undefined;

  const thought = widen(sentence, cue, partsThoughts);
  const before = tokens.slice(
    Math.max(widen(sentence, cue).from - (widen(sentence, cue).from >= cue.from - 3 ? 30 : 0), thought.from),
    cue.from,
  );
  const effect =
    before.some(isContent) || before.some(isMovement) || holds(before, 'workings')
      ? before
      : tokens.slice(to, Math.min(to + 40, thought.to));
  return { sentence, run: { from: cue.from, to }, words, effect, isGround };
}

/** "The rent due to the landlord totals $5" and "revenue attributed to email was $5" say which amount, and explain nothing. */
function namesAmount({ tokens }: Sentence, cue: Cue, words: readonly Token[]): boolean {
  if (!/^(?:due|owing|attribut(?:ed|able))$/.test(textAt(tokens, cue.from))) return false;
  const before = tokens.slice(Math.max(cue.from - 20, 0), cue.from);
  if (before.some(isMovement) || words.some((token) => isAny(token, EVENTS))) return false;
  const verb = before.findIndex(({ text }) => /^(?:is|are|was|were)$/.test(text));
  // "$5 is due to the landlord on 1 May".
  if (verb >= 0) return before[verb - 1]?.inFigure === true && words.some(({ period }) => period);
  return before.length > 0 && !before.some(({ inFigure }) => inFigure) && words.some(({ inFigure }) => inFigure);
}

/** The items under "The drop was due to:", and the items or the first sentence under "Main reasons". */
function listedCause(sentence: Sentence, sentences: readonly Sentence[]): Cause[] {
  const { lead, kind, tokens, index, line } = sentence;
  const opensSection =
    kind === 'prose' &&
    lead?.kind === 'heading' &&
    lead.index === index - 1 &&
    tokens.at(-1)?.text !== ':' &&
    !tokens.some((token) => token.inFigure || isMetric(token));
  if (!lead || (kind !== 'item' && !opensSection) || sentences[index - 1]?.line === line || says(sentence, 'recommendations'))
    return [];
  const end = lead.tokens.length;
  const announces =
    findCue(lead, 'cause-follows', end - 5, end) ??
    (lead.kind === 'heading' || lead.tokens[end - 1]?.text === ':' ? findCue(lead, 'reasons', end - 8, end) : undefined);
  // A lead that names its own cause makes the list its support.
  if (
    !announces ||
    lead.tokens
      .slice(announces.to)
      .some(
        (token) =>
          isContent(token) && (findCue(lead, 'cause-follows', end - 40, end) || findCue(lead, 'cause-precedes', end - 40, end)),
      )
  )
    return [];
  const cause = {
    sentence,
    run: { from: 0, to: Math.min(tokens.length, 80) },
    words: tokens.slice(0, 80),
    effect: lead.tokens.slice(0, 60),
    isGround: false,
  };
  return tokens.some(isContent) && !isAboutMethod(cause) ? [cause] : [];
}
