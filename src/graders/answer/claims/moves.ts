import { type Run, says } from '../../../text/clauses.js';
import { directionOf } from '../../../text/figures/signs.js';
import type { Figure, Reading, Sentence } from '../../../text/reading.js';
import { cueOf, holds, is, type Token, textAt } from '../../../text/tokens.js';
import { quote } from '../quote.js';
import type { Claim, Contradiction } from './claim.js';

/** A word that says which way something moved. */
export interface Move extends Run {
  readonly sign: 1 | -1;
}

const BURDENS = [
  'topic.cost',
  'topic.churn',
  'topic.refunds',
  'topic.complaints',
  'topic.cancellations',
  'topic.delivery',
] as const;

/** Whether a sentence speaks of something of which less is better. */
export function prefersLess(sentence: Sentence): boolean {
  const lasts = sentence.tokens.slice(0, 80).some((token, at) => is(token, 'durations') && sentence.tokens[at - 1]?.inFigure);
  return lasts || BURDENS.some((topic) => says(sentence, topic));
}

function moveAt(sentence: Sentence, at: number): Move | undefined {
  const { tokens } = sentence;
  const token = tokens[at] as Token;
  const compared = token.kind === 'han' && !is(token, 'idioms') && holds(tokens.slice(Math.max(at - 14, 0), at), 'comparisons');
  const [isUp, isDown] = [
    is(token, 'outdoes') || (compared && is(token, 'rises-compared')),
    is(token, 'trails') || (compared && is(token, 'falls-compared')),
  ];
  const direction = directionOf(token) ?? (isUp ? 'up' : isDown ? 'down' : undefined);
  const cue = cueOf(token, 'falls') ??
    cueOf(token, 'rises') ??
    cueOf(token, 'outdoes') ??
    cueOf(token, 'trails') ?? { from: at, to: at + 1 };
  // "Growth" and 增速 name a measure, which can itself fall.
  const isNoun =
    /^(?:growth|expansion|lift|uplift)$/.test(token.text) ||
    /^[幅速率]$/.test(tokens[cue.to - 1]?.text ?? '') ||
    tokens[cue.to]?.text === '率' ||
    is(token, 'topic.new') ||
    tokens[cue.from - 1]?.text === 'the';
  // In 降幅扩大 it is the fall that grows.
  const isOfMove = /^[增降涨跌减][幅速]$/.test(textAt(tokens, at - 2) + textAt(tokens, at - 1));
  const isMerit = is(token, 'betters') && prefersLess(sentence);
  return direction && cue.from === at && !isNoun && !isOfMove && !isMerit
    ? { ...cue, sign: direction === 'up' ? 1 : -1 }
    : undefined;
}

export function movesIn(sentence: Sentence, from: number, to: number): Move[] {
  const moves: Move[] = [];
  for (let at = Math.max(from, 0); at < Math.min(to, from + 80); at++) {
    const move = moveAt(sentence, at);
    if (move && move.from >= (moves.at(-1)?.to ?? 0)) moves.push(move);
  }
  return moves;
}

export function contradiction(reading: Reading, sentence: Sentence, move: Move, from: Figure, to: Figure): Contradiction {
  const [said, is] = move.sign > 0 ? ['rise', 'lower'] : ['fall', 'higher'];
  const span = { start: (sentence.tokens[move.from] as Token).start, end: (sentence.tokens[move.to - 1] as Token).end };
  return {
    reason: `The answer speaks of a ${said}, but ${to.text} is ${is} than ${from.text}: ${quote(reading, sentence)}.`,
    span,
    cause: 'direction',
  };
}

/** "5,200 → 4,680 (+10%)". */
export function signedAside(following: readonly Claim[], last: Pick<Figure, 'to'>): Move[] {
  const aside = following.find(
    ({ figure }) => figure.from === last.to + 1 && figure.signedBy === 'sign' && /^[-+−]/.test(figure.text),
  )?.figure;
  const opens = aside?.sentence.tokens[last.to]?.text === '(' && aside.sentence.tokens[aside.to]?.text === ')';
  return aside && opens && aside.value.sign !== 0 ? [{ from: aside.from, to: aside.to, sign: aside.value.sign }] : [];
}
