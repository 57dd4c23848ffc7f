import type { Quantity } from '../reading.js';
import { cueOf, holds, is, type Token, touches } from '../tokens.js';

type Direction = Quantity['direction'];

/** How many tokens may lie between a figure and a word that bears on it. */
const REACH = 8;

export function directionOf(token: Token | undefined): Direction {
  // 负增长 holds 增长, so a fall is looked for first.
  return is(token, 'falls') ? 'down' : is(token, 'rises') ? 'up' : undefined;
}

/** A plus or minus sign that ends just before `at`. */
export function signBefore(tokens: readonly Token[], at: number): '+' | '-' | undefined {
  const [before, sign, first] = [tokens[at - 2], tokens[at - 1], tokens[at]];
  if (is(sign, 'minus')) return before?.inFigure && sign?.text === 'minus' ? undefined : '-';
  if (!sign || !/^[-+–]$/.test(sign.text) || !touches(sign, first)) return undefined;
  const joinsTwo =
    touches(before, sign) && (before?.inFigure || before?.kind === 'number' || before?.kind === 'word' || before?.text === '-');
  return joinsTwo ? undefined : sign.text === '+' ? '+' : '-';
}

export function hedgeOf(tokens: readonly Token[], from: number, to: number): Quantity['hedge'] {
  const before = tokens[from - 1];
  const after = is(tokens[to], 'measures') ? tokens[cueOf(tokens[to], 'measures')?.to ?? to] : tokens[to];
  const trails = (list: 'about' | 'over' | 'under'): boolean =>
    is(after, list) && /^(?:or|ish|左|上|以)$/.test(after?.text ?? '');
  if (is(before, 'about') && !(before?.text === '~' && tokens[from - 2]?.inFigure)) return 'about';
  // "up to 4,200 from 3,900" is a rise, and no bound.
  if (before?.text === 'to' && tokens.slice(to, to + REACH).some(({ text }) => text === 'from')) return undefined;
  if (is(before, 'over') && tokens[from - 2]?.text !== '-') return 'over';
  if (is(before, 'under')) return 'under';
  if (trails('about')) return 'about';
  if (trails('over') || /^[多余]$/.test(tokens[to]?.text ?? '')) return 'over';
  if (tokens[to]?.text === '+' && touches(tokens[to - 1], tokens[to]) && tokens[to + 1]?.kind !== 'number') return 'over';
  return trails('under') ? 'under' : undefined;
}

function isPadding(token: Token | undefined): boolean {
  return is(token, 'degrees') || is(token, 'about') || is(token, 'over') || (is(token, 'under') && token?.text !== 'to');
}

/** The direction of the change whose size the figure is: "fell by 300", "a 5% rise", 下降了 10%. A level ("fell to 300") has none. */
export function changeOf(tokens: readonly Token[], from: number, to: number): Direction {
  const edge = Math.max(from - REACH, 0);
  let at = from - 1;
  while (at > edge && isPadding(tokens[at]) && !(directionOf(tokens[at]) && tokens[at + 1]?.text !== 'than')) at--;
  const word = tokens[at];
  const between = tokens.slice(at + 1, from);
  // 降为 3.9% gives the level reached, and 降幅为 3.9% the change.
  const reachesLevel = between[0]?.text === '为' && !/^[幅速]$/.test(word?.text ?? '') && !is(tokens[at - 2], 'changes');
  const isAside =
    between.some(({ text }) => text === '(' || text === ':') &&
    /^(?:higher|lower|more|less|larger|smaller|greater|fewer)$/.test(word?.text ?? '');
  // "Sales declined: $200 in May" goes on to the levels, where "Decline: 5%" gives the change.
  const explains = between.some(({ text }) => text === ':') && /ed$|^(?:fell|rose|grew|up|down)$/.test(word?.text ?? '');
  const isNew = word?.text === '增' && /^[新净]$/.test(tokens[at - 1]?.text ?? '');
  if (directionOf(word) && !reachesLevel && !isAside && !explains && !isNew) return directionOf(word);

  const clause = clauseBefore(tokens, from);
  if (word?.kind === 'han' && holds(clause, 'comparisons')) {
    if (is(word, 'rises-compared')) return 'up';
    if (is(word, 'falls-compared')) return 'down';
  }
  if (
    between.some(({ text }) => text === 'by') ||
    (between.some(({ text }) => text === 'was' || text === 'is') && !clause.some(({ inFigure }) => inFigure))
  ) {
    const byVerb = between.some(({ text }) => text === 'by');
    const verb = clause.findLast(
      (token, index) =>
        directionOf(token) &&
        (byVerb || (/^(?:in|of|from)$/.test(clause[index + 1]?.text ?? '') && /^(?:the|a)$/.test(clause[index - 1]?.text ?? ''))),
    );
    if (verb) return directionOf(verb);
  }
  return is(tokens[from - 1], 'origins') || tokens[from - 1]?.text === 'to' ? undefined : changeAfter(tokens, to);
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
  const [word, next] = [tokens[at], tokens[at + 1]];
  if (is(word, 'rises-compared') || is(word, 'falls-compared'))
    return next?.kind === 'word' ? (is(word, 'rises-compared') ? 'up' : 'down') : undefined;
  // In "$871,300 up from $918,400" and "$5M fell", the figure is a level.
  const isVerb = /(?:ed|ing)$|^(?:fell|rose|grew|shrank|slid)$/.test(word?.text ?? '');
  const opensOwn =
    /^(?:up|down|[↑↓▲▼⬆⬇])$/.test(word?.text ?? '') &&
    (next?.kind === 'number' || is(next, 'origins') || is(next, 'about') || next?.text === 'by' || next?.text === '$');
  return isVerb || opensOwn ? undefined : directionOf(word);
}

/** Whether the figure is the size of a loss: "a loss of $300", "a $300 loss", 亏损 300 元. */
export function isLoss(tokens: readonly Token[], from: number, to: number): boolean {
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
