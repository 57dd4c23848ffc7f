import { findCue, isQuestion, partsClauses, partsThoughts, type Run, says, saysAny, widen } from './clauses.js';
import { maskOf } from './lists.js';
import type { Sentence } from './reading.js';
import type { Passage } from './scan.js';
import { isContent } from './terms.js';
import { cueOf, holds, is, isAny, type Token } from './tokens.js';

/** How an answer stands to some of its words. `apparent` is put forward with a light hedge, as in "it seems". */
export type Mood = 'asserted' | 'apparent' | 'hedged' | 'denied' | 'asked';

const QUALIFYING = maskOf('negations', 'doubts', 'denials', 'hedges', 'appearances', 'conditions', 'retractions');
const FRAMING = maskOf('hedges', 'doubts', 'appearances', 'workings', 'reasons');

/** Whether the answer asserts, hedges, denies or only asks what a run of one sentence says. */
export function moodOf({ sentences }: Pick<Passage, 'sentences'>, sentence: Sentence, run: Run): Mood {
  const next = sentence.index + 1 < sentences.length ? sentences[sentence.index + 1] : undefined;
  const isQualified = saysAny(sentence, QUALIFYING) || isQuestion(sentence) || (next !== undefined && says(next, 'retractions'));
  return (isQualified ? ownMood(sentence, run, next) : undefined) ?? leadMood(sentence);
}

/** The mood that a sentence, or the next one, gives a run. Undefined where they leave it as it stands. */
function ownMood(sentence: Sentence, run: Run, next: Sentence | undefined): Mood | undefined {
  const clause = widen(sentence, run);
  const scope = { from: scopeStart(sentence, clause), to: clause.to };
  if (
    isQuestion(sentence) &&
    widen(sentence, run, (token) => partsThoughts(token) || token.text === ',' || token.text === '—').to >=
      sentence.tokens.length - 1
  )
    return 'asked';
  if (isDoubted(sentence, scope.from, run) || isNegated(sentence, clause, run) || isDeniedAfter(sentence, run)) return 'denied';

  const reach = Math.min(clause.to, run.to + 5);
  const hedgedAfter =
    findCue(sentence, 'hedges', run.to, reach) &&
    !sentence.tokens.slice(run.to, reach).some(({ text }) => text === 'that' || text === 'to');
  if (findCue(sentence, 'hedges', scope.from, run.to) || hedgedAfter || findCue(sentence, 'conditions', scope.from, run.from))
    return 'hedged';
  if (findCue(sentence, 'conditions', run.to, Math.min(clause.to, run.to + 3)) && sentence.tokens[run.to]?.text !== 'even')
    return 'hedged';
  if (isRetracted(sentence, run, next)) return 'hedged';
  return findCue(sentence, 'appearances', scope.from, reach) ? 'apparent' : undefined;
}

/** A clause falls under the one before when that only frames it: "Possibly, …", "There is no sign, so far, that …", 据推测，…. */
function scopeStart(sentence: Sentence, clause: Run): number {
  const { tokens } = sentence;
  // In "It is possible, though, that…", the contrast is only an aside.
  if (tokens[clause.from]?.text === 'that' && tokens[clause.from - 1]?.text === ',' && tokens[clause.from - 3]?.text === ',') {
    return widen(sentence, { from: clause.from - 3, to: clause.from - 3 }).from;
  }
  const thought = widen(sentence, clause, partsThoughts);
  let from = clause.from;
  while (from > thought.from) {
    const link = tokens[from - 1] as Token;
    const before = widen(sentence, { from: from - 1, to: from - 1 });
    const words = tokens.slice(before.from, before.to);
    const onlyFrames =
      words.filter((token) => isContent(token) && !isFraming(token)).length <=
        (link.kind === 'mark' && words[0]?.kind === 'han' ? 2 : 1) && !words.some(({ inFigure }) => inFigure);
    const subordinate = tokens[from]?.text === 'that' && link.text === ',';
    // "No evidence that A and B were…" runs on through its "and", as does "may be due to A and B".
    const runsOn =
      link.text === 'and' &&
      !is(tokens[from], 'conclusions') &&
      words.some(
        ({ text }, at) =>
          text === 'that' || text === 'whether' || (is(words[at], 'cause-follows') && !is(tokens[from], 'pronouns')),
      );
    const continues = link.text === ',' && is(tokens[from], 'additions');
    const announces =
      link.text === ':' && words.some((token) => is(token, 'hedges')) && !words.some((token) => is(token, 'doubts'));
    if (link.text === ':' && !announces && !(onlyFrames && words.length < 5)) break;
    if (subordinate) return thought.from;
    // "Churn, which may keep rising, was…" hedges only its aside, and 不是 A，是 B denies only A.
    if (tokens[before.from - 1]?.text === 'which' || (tokens[from]?.text === '是' && holds(words, 'negations'))) break;
    if (
      !(onlyFrames && link.kind === 'mark') &&
      !runsOn &&
      !continues &&
      !announces &&
      !words.some((token) => is(token, 'conditions'))
    )
      break;
    from = before.from;
  }
  return from;
}

function isFraming(token: Token): boolean {
  return isAny(token, FRAMING);
}

function isDoubted(sentence: Sentence, from: number, run: Run): boolean {
  const doubt = findCue(sentence, 'doubts', from, run.from);
  // 不是 A 就是 B and "not A but B" end at their contrast, which has already cut the scope.
  return doubt !== undefined && !is(sentence.tokens[doubt.from], 'hedges');
}

/** A plain negation reaches a few words, and stops where a new verb or a reason begins. */
function isNegated(sentence: Sentence, clause: Run, run: Run): boolean {
  const { tokens } = sentence;
  const reach = tokens[run.from]?.kind === 'han' ? 3 : 8;
  let words = 0;
  for (let at = run.from - 1; at >= Math.max(clause.from, run.from - reach); at--) {
    const token = tokens[at] as Token;
    if (is(token, 'negations')) {
      // "Customers did not reorder because of X" still blames X.
      const negatesOwnVerb =
        words > 0 &&
        /^(?:because|due|owing|thanks)$/.test(tokens[run.from]?.text ?? '') &&
        /^(?:did|do|does|could|can)$/.test(tokens[at - 1]?.text ?? '');
      const negatesNoun = /^(?:no|without|nothing)$/.test(token.text) && words > 2;
      // "Users who did not finish showed a drop" denies only the finishing.
      const describesSubject = words > 1 && tokens[at - 2]?.text === 'who';
      return (
        !negatesOwnVerb &&
        !describesSubject &&
        !negatesNoun &&
        !(token.kind === 'han' && tokens.slice(at + 1, run.from).some(({ text }) => text === '是') && !is(token, 'doubts'))
      );
    }
    if (
      /^(?:because|since|as|when|after|until|who|with)$/.test(token.text) &&
      !is(tokens[at - 1], 'negations') &&
      !is(token, 'negations') &&
      tokens[at - 1]?.text !== 'do'
    )
      return false;
    if (token.kind !== 'mark' && !is(token, 'fillers') && !/ly$/.test(token.text)) words++;
  }
  return false;
}

/** "West was not the top region", 涨价导致的说法不成立. */
function isDeniedAfter(sentence: Sentence, run: Run): boolean {
  const { tokens } = sentence;
  for (let at = run.to; at < Math.min(run.to + 8, tokens.length); at++) {
    const token = tokens[at] as Token;
    const denial = cueOf(token, 'denials');
    if (denial)
      return (
        !(token.kind === 'han' && tokens[run.to]?.text !== '的' && at - run.to > 2) &&
        !/^(?:only|just|far|close|even|beaten|surpassed|matched)$/.test(tokens[denial.to]?.text ?? '')
      );
    if (partsClauses(token) || token.inFigure || /^(?:that|who|because|as|since|when|is|was|are|were|had|has)$/.test(token.text))
      return false;
  }
  return false;
}

function isRetracted(sentence: Sentence, run: Run, next: Sentence | undefined): boolean {
  if (findCue(sentence, 'retractions', run.to, run.to + 60)) return true;
  const tag = widen(sentence, run).to + 1;
  if (
    sentence.tokens.length - tag <= 4 &&
    findCue(sentence, 'hedges', tag, tag + 4) &&
    !sentence.tokens.slice(tag).some((token) => isContent(token) && !isFraming(token))
  )
    return true;
  if (next?.line !== sentence.line || !says(next, 'retractions')) return false;
  return next.tokens.slice(0, 16).some((token) => is(token, 'pronouns') || is(token, 'contrasts'));
}

/** The items under "Possible causes:" are hedged, and those under "We ruled out:" denied. */
function leadMood({ lead }: Sentence): Mood {
  if (!lead || !saysAny(lead, QUALIFYING) || (lead.kind !== 'heading' && lead.tokens.at(-1)?.text !== ':')) return 'asserted';
  const end = lead.tokens.length;
  const { from } = widen(lead, { from: end - 1, to: end - 1 }, partsThoughts);
  if (findCue(lead, 'hedges', from, end) || findCue(lead, 'retractions', from, end)) return 'hedged';
  return findCue(lead, 'doubts', Math.max(from, end - 6), end) ? 'denied' : 'asserted';
}

/** Whether the answer puts the words forward as true, however lightly. */
export function isPutForward(mood: Mood): boolean {
  return mood === 'asserted' || mood === 'apparent';
}
