import { partsClauses, partsThoughts, type Run, tokensOf, widen } from '../../../text/clauses.js';
import { isMetric } from '../../../text/families.js';
import { namesSomething, scopeIn } from '../../../text/gists.js';
import { moodOf } from '../../../text/mood.js';
import type { Figure, Reading, Sentence } from '../../../text/reading.js';
import { holds, is, type Token, textAt } from '../../../text/tokens.js';
import { type Claim, type Contradiction, compareFigures, ownLabel, sameUnit, withoutChanges } from './claim.js';
import { namesComparison, spansPair } from './comparisons.js';
import { contradiction, type Move, movesIn, signedAside } from './moves.js';
import { changeBetween, fitsSize, wrongSize } from './sizes.js';

/** How many claims before a baseline, or clauses after its pair, can bear on it. */
const REACH = 3;

/** "Up from $918,400" and 由 86 元下降至 92 元, held against the figure that the baseline is compared with. */
export function againstBaseline(group: readonly Claim[], at: number, reading: Reading): Contradiction | undefined {
  const { figure: baseline, metric } = group[at] as Claim;
  const { sentence } = baseline;
  const earlier = group.slice(Math.max(at - REACH, 0), at);
  const later = group.slice(at + 1, at + 2 + REACH);
  const isLevel = ({ figure }: Claim): boolean => !figure.direction && !figure.baseline && sameUnit(figure, baseline);
  const next = later.at(0);
  const leadsOn = next !== undefined && isLevel(next) && leadsTo(baseline, next.figure);
  const level = leadsOn ? next : earlier.findLast(isLevel);
  if (!level || isRank(baseline) || (!leadsOn && !isSameThing(sentence, level.figure, baseline))) return undefined;
  const subject = level.figure;
  const areLosses =
    subject.signedBy === 'loss' || baseline.signedBy === 'loss' || (subject.value.sign < 0 && baseline.value.sign < 0);
  if (areLosses) return undefined;

  /** A clause that says "year over year" or 环比 is about the pair only if their dates, or the size that it gives, show so. */
  const isOfPair = (clause: Run): boolean => {
    const words = tokensOf(sentence, clause);
    if (!namesComparison(words) || spansPair(words, baseline, subject, reading)) return true;
    const change = later.find(({ figure }) => figure.direction && figure.from >= clause.from && figure.to <= clause.to);
    return change !== undefined && leadsOn && !baseline.period && fitsSize(change.figure, baseline, subject) === true;
  };
  const first = leadsOn ? baseline : subject;
  const last = leadsOn ? subject : baseline;
  // In 较去年的 4 万增长，较上月的 5 万下降, each baseline has the move in its own clause.
  const isSecond = !leadsOn && earlier.some(({ figure }) => figure.baseline && figure.from > subject.from);
  const own = isSecond
    ? movesIn(sentence, widen(sentence, last).from, last.from).at(-1)
    : (movesIn(sentence, first.to, last.from).at(-1) ?? moveBefore(first, baseline, earlier));
  // Undated figures are the ends of whatever move leads into them.
  const moves = own && (!baseline.period || isOfPair(widen(sentence, own))) ? [own] : [];
  // After "revenue of $5 against costs of $4", a move is of one of them over time.
  const twoMeasures = level.metric && metric && level.metric !== metric && ownLabel(baseline).tokens.some(isMetric);
  if (!twoMeasures) moves.push(...trailingMoves(sentence, last, isOfPair), ...signedAside(later, last));

  const gap =
    compareFigures(subject, baseline) || (subject.precision.eq(baseline.precision) ? subject.value.cmp(baseline.value) : 0);
  const wrong = moves.find((move) => move.sign === -gap && moodOf(reading, sentence, move) === 'asserted');
  if (wrong) return contradiction(reading, sentence, wrong, baseline, subject);
  const change = changeBetween(group, first, last, reading);
  return change && wrongSize(change, baseline, subject, reading);
}

/** "From $4 to $5". */
function leadsTo({ sentence, to }: Figure, next: Figure): boolean {
  const between = sentence.tokens.slice(to, Math.min(next.from, to + 30));
  const parts = ({ text }: Token): boolean => text === ';' || text === 'and' || (text === ',' && between.length > 12);
  return between.some((token) => is(token, 'destinations')) && !between.some(parts);
}

/** A rank goes up as its number falls. */
function isRank({ labels }: Figure): boolean {
  return labels.slice(0, 2).some(({ tokens }) => tokens.some(({ text }) => /^(?:rank.*|position|place|排)$/.test(text)));
}

/** The move that leads into a pair: "Sales rose 5%, from…". A rise is not measured from a target, though "beat" is. */
function moveBefore(first: Figure, baseline: Figure, earlier: readonly Claim[]): Move | undefined {
  const { sentence } = first;
  const inChange = (token: Token): boolean =>
    earlier.some(({ figure }) => figure.direction && figure.span.start <= token.start && token.end <= figure.span.end);
  const parts = (token: Token): boolean =>
    partsThoughts(token) || token.text === 'and' || token.text === '|' || (token.inFigure && !inChange(token));
  const move = movesIn(sentence, widen(sentence, first, parts).from, first.from).at(-1);
  const isTarget = holds(baseline.labels[0]?.tokens ?? [], 'topic.target');
  if (move && isTarget && !is(sentence.tokens[move.from], 'comparisons')) return undefined;
  const { from } = widen(sentence, first);
  return move && (move.from >= from || !namesSomething(sentence.tokens.slice(from, first.from))) ? move : undefined;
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

/** "…, a drop of 5%" and 比8月的 5,200 单下降: the moves straight after the pair that have no subject of their own. */
function trailingMoves(sentence: Sentence, last: Figure, isOfPair: (clause: Run) => boolean): Move[] {
  const { tokens } = sentence;
  const moves: Move[] = [];
  let clause: Run = { from: last.to, to: widen(sentence, last).to };
  for (let count = 0; count < REACH; count++) {
    const words = tokensOf(sentence, clause);
    const move = movesIn(sentence, clause.from, clause.to).at(0);
    // In the pair's own clause, what stands before the move may still date the figure.
    const rest = count === 0 && move ? tokens.slice(move.to, clause.to) : words;
    const isBare = !namesSomething(withoutChanges(words)) && !rest.some((token) => token.period || is(token, 'comparisons'));
    if (move && isBare && isOfPair(clause)) moves.push(move);
    // Only 同比…，环比… goes on to a second move of the same thing.
    const goesOn = move ? isBare && namesComparison(words) : count === 0;
    if (!goesOn || !/^[,(—]$/.test(textAt(tokens, clause.to))) break;
    clause = { from: clause.to + 1, to: widen(sentence, { from: clause.to + 1, to: clause.to + 1 }).to };
  }
  return moves;
}
