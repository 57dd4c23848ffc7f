import { says, saysAny } from '../clauses.js';
import { maskOf } from '../lists.js';
import type { Quantity, Sentence } from '../reading.js';
import { cueOf, holds, is, isAny, type Token, textAt, tokenAt, touches } from '../tokens.js';
import { isSurplus } from './units.js';

type Direction = Quantity['direction'];

/** How many tokens may lie between a figure and a word that bears on it. */
const REACH = 8;
export const MOVES = maskOf('rises', 'falls');
const HEDGES = maskOf('about', 'over', 'under');
const DIRECTIONS = maskOf('rises', 'falls', 'rises-compared', 'falls-compared');

export function directionOf(token: Token | undefined): Direction {
  // 负增长 holds 增长, so a fall is looked for first.
  return is(token, 'falls') ? 'down' : is(token, 'rises') ? 'up' : undefined;
}

/** A plus or minus sign that ends just before `at`. */
export function signBefore(tokens: readonly Token[], at: number): '+' | '-' | undefined {
  const sign = tokenAt(tokens, at - 1);
  const before = tokenAt(tokens, at - 2);
  if (is(sign, 'minus')) return before?.inFigure && sign?.text === 'minus' ? undefined : '-';
  if (!sign || !touches(sign, tokens[at]) || (sign.text !== '-' && sign.text !== '+' && sign.text !== '–')) return undefined;
  const joinsTwo =
    touches(before, sign) && (before?.inFigure || before?.kind === 'number' || before?.kind === 'word' || before?.text === '-');
  return joinsTwo ? undefined : sign.text === '+' ? '+' : '-';
}

export function hedgeOf({ tokens }: Sentence, from: number, to: number): Quantity['hedge'] {
  const before = tokenAt(tokens, from - 1);
  const next = textAt(tokens, to);
  const after = tokenAt(tokens, cueOf(tokenAt(tokens, to), 'measures')?.to ?? to);
  const trailing = isAny(after, HEDGES) && /^(?:or|ish|左|上|以)$/.test(after?.text ?? '') ? after : undefined;
  const isPlus = next === '+' && touches(tokens[to - 1], tokens[to]) && tokens[to + 1]?.kind !== 'number';
  if (!isAny(before, HEDGES) && !trailing && !isPlus && !isSurplus(next)) return undefined;

  if (is(before, 'about') && !(before?.text === '~' && tokenAt(tokens, from - 2)?.inFigure)) return 'about';
  // "up to 4,200 from 3,900" is a rise, and no bound.
  if (before?.text === 'to' && tokens.slice(to, to + REACH).some(({ text }) => text === 'from')) return undefined;
  if (is(before, 'over') && textAt(tokens, from - 2) !== '-') return 'over';
  if (is(before, 'under')) return 'under';
  if (is(trailing, 'about')) return 'about';
  if (is(trailing, 'over') || isSurplus(next) || isPlus) return 'over';
  return is(trailing, 'under') ? 'under' : undefined;
}

function isPadding(token: Token | undefined): boolean {
  return is(token, 'degrees') || is(token, 'about') || is(token, 'over') || (is(token, 'under') && token?.text !== 'to');
}

/** The direction of the change whose size the figure is: "fell by 300", "a 5% rise", 下降了 10%. A level ("fell to 300") has none. */
export function changeOf(sentence: Sentence, from: number, to: number): Direction {
  return saysAny(sentence, DIRECTIONS) ? changeAround(sentence.tokens, from, to) : undefined;
}

function changeAround(tokens: readonly Token[], from: number, to: number): Direction {
  const edge = Math.max(from - REACH, 0);
  let at = from - 1;
  while (at > edge && isPadding(tokens[at]) && !(directionOf(tokens[at]) && tokens[at + 1]?.text !== 'than')) at--;
  const word = tokenAt(tokens, at);
  const between = tokens.slice(at + 1, from);
  if (directionOf(word) && givesSize(tokens, at, between)) return directionOf(word);

  if (word?.kind === 'han' && isAny(word, DIRECTIONS) && holds(clauseBefore(tokens, from), 'comparisons')) {
    if (is(word, 'rises-compared')) return 'up';
    if (is(word, 'falls-compared')) return 'down';
  }
  const byVerb = between.some(({ text }) => text === 'by');
  const clause = byVerb || between.some(({ text }) => text === 'was' || text === 'is') ? clauseBefore(tokens, from) : undefined;
  if (clause && (byVerb || !clause.some(({ inFigure }) => inFigure))) {
    const verb = clause.findLast(
      (token, index) =>
        directionOf(token) &&
        (byVerb || (/^(?:in|of|from)$/.test(textAt(clause, index + 1)) && /^(?:the|a)$/.test(textAt(clause, index - 1)))),
    );
    if (verb) return directionOf(verb);
  }
  return is(tokenAt(tokens, from - 1), 'origins') || textAt(tokens, from - 1) === 'to' ? undefined : changeAfter(tokens, to);
}

/** Whether the word of direction at `at` goes on, through the words `between`, to the size of its change. */
function givesSize(tokens: readonly Token[], at: number, between: readonly Token[]): boolean {
  const word = textAt(tokens, at);
  // 降为 3.9% gives the level reached, and 降幅为 3.9% the change.
  const reachesLevel = textAt(between, 0) === '为' && !/^[幅速]$/.test(word) && !is(tokenAt(tokens, at - 2), 'changes');
  const isAside =
    between.some(({ text }) => text === '(' || text === ':') &&
    /^(?:higher|lower|more|less|larger|smaller|greater|fewer)$/.test(word);
  // "Sales declined: $200 in May" goes on to the levels, where "Decline: 5%" gives the change.
  const explains = between.some(({ text }) => text === ':') && /ed$|^(?:fell|rose|grew|up|down)$/.test(word);
  const isNew = word === '增' && /^[新净]$/.test(textAt(tokens, at - 1));
  return !reachesLevel && !isAside && !explains && !isNew;
}

function changeAfter(tokens: readonly Token[], to: number): Direction {
  let at = to;
  if (tokens[at]?.kind === 'han')
    return tokens[at]?.text === '的' ? directionOf(tokens[is(tokens[at + 1], 'changes') ? at + 3 : at + 1]) : undefined;
  if (
    /^(?:more|fewer|less|higher|lower)$/.test(tokens[at + 1]?.text ?? '') &&
    tokens[at]?.kind === 'word' &&
    !is(tokens[at], 'fillers')
  )
    at++;
  while (at < to + REACH && tokens[at]?.kind === 'word' && is(tokens[at], 'degrees') && !is(tokens[at], 'fillers')) at++;
  const word = tokenAt(tokens, at);
  const next = tokenAt(tokens, at + 1);
  if (!isAny(word, DIRECTIONS)) return undefined;
  if (is(word, 'rises-compared') || is(word, 'falls-compared'))
    return next?.kind === 'word' ? (is(word, 'rises-compared') ? 'up' : 'down') : undefined;
  // In "$871,300 up from $918,400" and "$5M fell", the figure is a level.
  const isVerb = /(?:ed|ing)$|^(?:fell|rose|grew|shrank|slid)$/.test(word?.text ?? '');
  const opensOwn =
    /^(?:up|down|[↑↓▲▼⬆⬇])$/.test(word?.text ?? '') &&
    (next?.kind === 'number' ||
      is(next, 'origins') ||
      is(next, 'about') ||
      next?.text === 'by' ||
      next?.text === 'to' ||
      next?.text === '$');
  return isVerb || opensOwn ? undefined : directionOf(word);
}

/** Whether the figure is the size of a loss: "a loss of $300", "a $300 loss", 亏损 300 元. */
export function isLoss(sentence: Sentence, from: number, to: number): boolean {
  if (!says(sentence, 'losses')) return false;
  const { tokens } = sentence;
  let at = from - 1;
  while (at > from - REACH && isPadding(tokens[at])) at--;
  const after = /^(?:net|operating|的)$/.test(tokens[to]?.text ?? '') ? tokens[to + 1] : tokens[to];
  return (
    is(tokens[at], 'losses') ||
    (is(after, 'losses') && after?.text !== 'lost' && (after?.kind === 'word' || after !== tokens[to]))
  );
}

function clauseBefore(tokens: readonly Token[], from: number): Token[] {
  const near = tokens.slice(Math.max(from - 2 * REACH, 0), from);
  return near.slice(near.findLastIndex((token) => /^[,;|]$/.test(token.text) || is(token, 'contrasts')) + 1);
}
