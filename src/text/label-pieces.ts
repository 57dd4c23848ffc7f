import { says } from './clauses.js';
import type { Label, Quantity } from './reading.js';
import { isContent } from './terms.js';
import { cueOf, is, type Token, touches } from './tokens.js';

/** Words between two breaks in a sentence. */
export interface Piece {
  readonly tokens: Token[];
  /** The break before it. */
  readonly opener: Token | undefined;
  /** It names what the subject is held against. */
  readonly compared: boolean;
}

/** The most tokens in a label, which keeps the work linear. */
export const MAX_TOKENS = 40;

const BREAKS = /^[,;:()—–、|=→]$/;

function isBreak(token: Token): boolean {
  if (token.period) return false;
  if (token.kind === 'mark') return BREAKS.test(token.text) || is(token, 'comparisons') || token.text === '&';
  return is(token, 'joiners') || is(token, 'contrasts') || is(token, 'connectives') || is(token, 'comparisons');
}

export function hasWords({ tokens }: Label): boolean {
  return tokens.some((token) => token.period !== undefined || isContent(token) || is(token, 'totals'));
}

/** Cuts the words between two figures at their breaks. The first piece, which may be empty, touches the figure before. */
export function cut(gap: readonly Token[], beforeFigure: boolean, moves: boolean): Piece[] {
  // "from" breaks only where a figure is its object: "from $4M", 从8月的 9,800万.
  const origin = beforeFigure
    ? gap.findLastIndex((token) => !token.period && !is(token, 'about') && !/^(?:the|'s|的|a)$/.test(token.text))
    : -1;
  const pieces: Piece[] = [{ tokens: [], opener: undefined, compared: false }];
  for (const [at, token] of gap.entries()) {
    const opensOrigin = at === origin && is(token, 'origins');
    const isBound = beforeFigure && at >= gap.length - 2 && (is(token, 'over') || is(token, 'under'));
    // In "West trailed at $5", the figure is West's own.
    const hasNoObject = is(token, 'trails') && /^(?:at|with)$/.test(gap[at + 1]?.text ?? '');
    const current = pieces.at(-1) as Piece;
    // In 与8月相比, the thing compared with comes first.
    const closesComparison =
      token.kind === 'han' && is(token, 'comparisons') && current.opener?.kind === 'han' && is(current.opener, 'joiners');
    if (closesComparison) pieces[pieces.length - 1] = { ...current, compared: true };
    if (
      opensOrigin ||
      (isBreak(token) && !isBound && !hasNoObject) ||
      (token.text === '/' && !touches(gap[at - 1], token) && at > 0)
    ) {
      pieces.push({ tokens: [], opener: token, compared: (opensOrigin && moves) || is(token, 'comparisons') });
    } else pieces.at(-1)?.tokens.push(token);
  }
  return pieces;
}

/** Takes from the front of a gap the words that belong to the figure before it: "orders in August", 单, "(Direct)". */
export function takeTrailing(pieces: Piece[], isLast: boolean): Token[] {
  const first = pieces[0] as Piece;
  if (pieces.length === 1 && !isLast) {
    const { tokens } = first;
    const latin =
      tokens[0]?.kind === 'word' &&
      (is(tokens[0], 'prepositions') ||
        is(tokens[1], 'prepositions') ||
        is(tokens.at(-1), 'prepositions') ||
        is(tokens.at(-1), 'destinations'));
    const verb = tokens.findIndex((token) => is(token, 'destinations') || is(token, 'rises') || is(token, 'falls'));
    const measure = cueOf(tokens[0], 'measures') ?? (tokens[0]?.kind === 'word' ? cueOf(tokens[0], 'totals') : undefined);
    if (!latin || is(tokens[0], 'totals')) return tokens.splice(0, measure ? measure.to - measure.from : 0);
    return tokens.splice(0, verb < 0 ? tokens.length : verb);
  }
  const trailing = first.tokens.splice(0);
  const [, aside, closer] = pieces;
  return aside?.opener?.text === '(' && closer?.opener?.text === ')' ? trailing.concat(aside.tokens.splice(0)) : trailing;
}

function isListLink(token: Token | undefined): boolean {
  return token !== undefined && (token.text === ',' || token.text === '、' || is(token, 'joiners'));
}

/** In "Direct and Partner brought in $5 and $3", each figure of the run takes the name in the same place. */
export function pairLists(
  quantities: readonly Quantity[],
  gaps: readonly Piece[][],
  trailing: readonly Token[][],
  tail: readonly Piece[],
): Map<number, Label[]> {
  const paired = new Map<number, Label[]>();
  const continues = (at: number): boolean => {
    const gap = gaps[at] as Piece[];
    const bare =
      (trailing[at - 1] as Token[]).length <= 2 && !trailing[at - 1]?.some((token) => token.period || is(token, 'prepositions'));
    return (
      bare &&
      gap.length > 1 &&
      gap.every((piece, index) => !hasWords(piece) && (index === 0 || isListLink(piece.opener))) &&
      !quantities[at]?.range &&
      !quantities[at]?.direction === !quantities[at - 1]?.direction
    );
  };
  for (let first = 0, end = 1; first < quantities.length; first = end++) {
    while (end < quantities.length && continues(end)) end++;
    const count = end - first;
    if (count < 2) continue;
    const after =
      end === quantities.length &&
      is(
        trailing[end - 1]?.find((token) => !is(token, 'measures')),
        'prepositions',
      )
        ? [{ tokens: trailing[end - 1] as Token[] }, ...tail]
        : [];
    const before = (gaps[first] as Piece[]).filter(hasWords);
    const saysSo = says((quantities[first] as Quantity).sentence, 'respectively');
    const lastLink = before.findLastIndex(
      ({ opener, compared }) => (opener?.text !== ',' && isListLink(opener)) || (saysSo && compared),
    );
    const names: readonly Label[] =
      after.length >= count ? after.slice(0, count) : before.slice(Math.max(lastLink + 1 - count, 0), lastLink + 1);
    if (names.length !== count) continue;
    const labels = names.map(({ tokens }) => ({ tokens: tokens.slice(0, MAX_TOKENS) }));
    for (const [at, label] of labels.entries()) paired.set(first + at, [label, labels[0] as Label, labels.at(-1) as Label]);
  }
  return paired;
}
