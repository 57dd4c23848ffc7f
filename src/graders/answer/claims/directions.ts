import { partsClauses, partsThoughts, says, widen } from '../../../text/clauses.js';
import { namesSomething, scopeIn } from '../../../text/gists.js';
import { moodOf } from '../../../text/mood.js';
import type { Figure, Reading, Sentence } from '../../../text/reading.js';
import { isMetric } from '../../../text/subjects.js';
import { is } from '../../../text/tokens.js';
import { quote } from '../quote.js';
import { bySentence, type Claim, type Contradiction, compareFigures, sameUnit } from './claim.js';
import { contradiction, type Move, movesIn } from './moves.js';
import { outOfOrder } from './ranks.js';
import { acrossPeriods } from './series.js';
import { changeBetween, wrongSize } from './sizes.js';

export function wrongDirection(claims: readonly Claim[], reading: Reading): Contradiction | undefined {
  const compares = claims.some(({ figure }) => figure.baseline);
  for (const group of compares ? bySentence(claims) : []) {
    for (const [at, { figure }] of group.entries()) {
      const found = figure.baseline ? againstBaseline(group, at, reading) : undefined;
      if (found) return found;
    }
  }
  return againstOwnSign(claims, reading) ?? outOfOrder(claims, reading) ?? acrossPeriods(claims, reading);
}

/** "Revenue increased in May (-4%)." */
function againstOwnSign(claims: readonly Claim[], reading: Reading): Contradiction | undefined {
  for (let at = 0; at < claims.length; at++) {
    const { figure } = claims[at] as Claim;
    const { sentence, from } = figure;
    if (figure.signedBy !== 'sign' || sentence.cells || (at > 0 && claims[at - 1]?.figure.sentence === sentence)) continue;
    const [aside] = signedAside([claims[at] as Claim], { to: from - 1 });
    if (!aside) continue;
    const clause = widen(sentence, { from: from - 1, to: from - 1 });
    const [move, second] = movesIn(sentence, clause.from, from);
    const verb = move && sentence.tokens[move.from];
    // "Growth was higher (-2%)" may compare two falls, and 增长 (-2%) is how Chinese writes a fall.
    if (!move || second || move.sign === aside.sign || !/ed$|^(?:rose|grew|fell)$/.test(verb?.text ?? '')) continue;
    if (namesSomething(sentence.tokens.slice(move.to, from)) || says(sentence, 'changes') || says(sentence, 'losses')) continue;
    if (moodOf(reading, sentence, move) !== 'asserted') continue;
    const reason = `The answer speaks of a ${move.sign > 0 ? 'rise' : 'fall'} of ${figure.text}: ${quote(reading, sentence)}.`;
    return { reason, span: figure.span, cause: 'direction' };
  }
  return undefined;
}

/** "Up from $918,400" and 由 86 元下降至 92 元, held against the figure that the baseline is compared with. */
function againstBaseline(group: readonly Claim[], at: number, reading: Reading): Contradiction | undefined {
  const baseline = (group[at] as Claim).figure;
  const { sentence } = baseline;
  const isLevel = ({ figure }: Claim): boolean => !figure.direction && !figure.baseline && sameUnit(figure, baseline);
  const next = group[at + 1];
  const between = next ? sentence.tokens.slice(baseline.to, Math.min(next.figure.from, baseline.to + 30)) : [];
  const leadsOn =
    next &&
    isLevel(next) &&
    between.some((token) => is(token, 'destinations')) &&
    !between.some(
      (token) =>
        token.text === ';' || (token.text === ',' && token.kind === 'mark' && between.length > 12) || token.text === 'and',
    );
  const subject = (leadsOn ? next : group.slice(Math.max(at - 3, 0), at).findLast(isLevel))?.figure;
  // A rank goes up as its number falls.
  if (
    !subject ||
    baseline.labels.slice(0, 2).some(({ tokens }) => tokens.some(({ text }) => /^(?:rank.*|position|place|排)$/.test(text)))
  )
    return undefined;

  const [first, last] = leadsOn ? [baseline, subject] : [subject, baseline];
  const inner = movesIn(sentence, first.to, last.from);
  const [mine, theirs] = [subject, baseline].map(
    (figure) => group.slice(Math.max(at - 3, 0), at + 2).find((claim) => claim.figure === figure)?.metric,
  );
  const twoMeasures = mine && theirs && mine !== theirs && baseline.labels[0]?.tokens.some(isMetric);
  if (!leadsOn && !isSameThing(sentence, subject, baseline)) return undefined;
  const opening = widen(
    sentence,
    first,
    (token) =>
      partsThoughts(token) ||
      token.text === 'and' ||
      token.text === '|' ||
      (token.inFigure &&
        !group
          .slice(Math.max(at - 3, 0), at)
          .some(({ figure }) => figure.direction && figure.span.start <= token.start && token.end <= figure.span.end)),
  );
  const own = widen(sentence, first);
  const before = movesIn(sentence, opening.from, first.from)
    .filter((move) => move.from >= own.from || !namesSomething(sentence.tokens.slice(own.from, first.from)))
    .slice(-1);
  const moves = [
    ...(inner.length > 0 ? inner.slice(-1) : before),
    // After "revenue of $5 against costs of $4", a move is of one of them over time.
    ...(twoMeasures ? [] : [...trailingMoves(sentence, last), ...signedAside(group.slice(at + 1, at + 3), last)]),
  ];

  const sizes =
    subject.signedBy === 'loss' || baseline.signedBy === 'loss' || (subject.value.sign < 0 && baseline.value.sign < 0);
  const gap =
    compareFigures(subject, baseline) || (subject.precision.eq(baseline.precision) ? subject.value.cmp(baseline.value) : 0);
  if (sizes) return undefined;
  const wrong = moves.find((move) => move.sign === -gap && moodOf(reading, sentence, move) === 'asserted');
  if (wrong) return contradiction(reading, sentence, wrong, baseline, subject);
  const change = changeBetween(group, first, last);
  return change && wrongSize(change, baseline, subject, reading);
}

/** In "Revenue was $5M, and costs rose from $2M", the baseline is another measure's. */
function isSameThing(sentence: Sentence, subject: Figure, baseline: Figure): boolean {
  const gap = sentence.tokens.slice(subject.to, Math.min(baseline.from, subject.to + 60));
  const opener = gap.findLastIndex((token) => is(token, 'comparisons') || is(token, 'origins'));
  const start = gap.findIndex(partsClauses);
  const clause = start < 0 ? [] : gap.slice(start, opener < 0 ? undefined : opener);
  const words = clause.filter((token) => !is(token, 'changes') && !is(token, 'degrees'));
  return !words.some(isMetric) && scopeIn(words).length <= 1;
}

/** "5,200 → 4,680 (+10%)". */
function signedAside(following: readonly Claim[], last: Pick<Figure, 'to'>): Move[] {
  const aside = following.find(
    ({ figure }) => figure.from === last.to + 1 && figure.signedBy === 'sign' && /^[-+−]/.test(figure.text),
  )?.figure;
  const opens = aside?.sentence.tokens[last.to]?.text === '(' && aside.sentence.tokens[aside.to]?.text === ')';
  return aside && opens && aside.value.sign !== 0 ? [{ from: aside.from, to: aside.to, sign: aside.value.sign }] : [];
}

/** "…, a drop of 5%" and 比8月的 5,200 单下降: a move straight after the pair, with no subject of its own. */
function trailingMoves(sentence: Sentence, last: Figure): Move[] {
  const own = widen(sentence, last);
  const end =
    sentence.tokens[own.to]?.text === ',' || sentence.tokens[own.to]?.text === '(' || sentence.tokens[own.to]?.text === '—'
      ? widen(sentence, { from: own.to + 1, to: own.to + 1 }).to
      : own.to;
  const [move] = movesIn(sentence, last.to, end);
  if (!move) return [];
  const words = sentence.tokens.slice(move.from > own.to ? own.to : last.to, end);
  const isBare =
    !namesSomething(words) &&
    !words.some((token, at) => (token.period || is(token, 'comparisons')) && (move.from > own.to || at > move.from - last.to));
  return isBare ? [move] : [];
}
