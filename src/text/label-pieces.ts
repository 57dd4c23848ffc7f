import { says } from './clauses.js';
import { isMetric } from './families.js';
import { NOTHING } from './few.js';
import { maskOf } from './lists.js';
import type { Label, Quantity } from './reading.js';
import { isContent } from './terms.js';
import { cueOf, is, isAny, type Token, textAt, tokenAt, touches } from './tokens.js';

/** Words between two breaks in a sentence. */
export interface Piece {
  tokens: readonly Token[];
  /** The break before it. */
  readonly opener: Token | undefined;
  /** It names what the subject is held against. */
  readonly compared: boolean;
}

/** The most tokens in a label, which keeps the work linear. */
export const MAX_TOKENS = 40;

const BREAK_MARKS = new Set(',;:()—–、|=→&');
const BREAK_WORDS = maskOf('joiners', 'contrasts', 'connectives', 'comparisons');
const BOUNDS = maskOf('over', 'under');
const VERBS = maskOf('destinations', 'rises', 'falls');

export function labelOf(tokens: readonly Token[]): Label {
  return { tokens, subject: undefined, gist: undefined };
}

export function hasWords(tokens: readonly Token[]): boolean {
  for (let at = 0; at < tokens.length; at++) {
    const token = tokens[at] as Token;
    if (token.period !== undefined || isContent(token) || is(token, 'totals')) return true;
  }
  return false;
}

function isBreak(token: Token): boolean {
  if (token.period) return false;
  return token.kind === 'mark' ? BREAK_MARKS.has(token.text) || is(token, 'comparisons') : isAny(token, BREAK_WORDS);
}

/** "from" breaks only where a figure is its object: "from $4M", 从8月的 9,800万. */
function originOf(tokens: readonly Token[], from: number, figure: number): number {
  for (let at = figure - 1; at >= from; at--) {
    const token = tokens[at] as Token;
    const { text } = token;
    const isPadding = token.period || is(token, 'about') || text === 'the' || text === "'s" || text === '的' || text === 'a';
    if (!isPadding) return is(token, 'origins') ? at : -1;
  }
  return -1;
}

/** Cuts the words between two figures at their breaks. The first piece, which may be empty, touches the figure before. */
export function cut(tokens: readonly Token[], from: number, next: Quantity | undefined, moves: boolean): Piece[] {
  const to = next ? next.from : tokens.length;
  const origin = next ? originOf(tokens, from, to) : -1;
  const pieces: Piece[] = [];
  let start = from;
  let opener: Token | undefined;
  let compared = false;
  for (let at = from; at < to; at++) {
    const token = tokens[at] as Token;
    // In 与8月相比, the thing compared with comes first.
    if (token.kind === 'han' && opener?.kind === 'han' && is(token, 'comparisons') && is(opener, 'joiners')) compared = true;
    const breaks = isBreak(token)
      ? !(next && at >= to - 2 && isAny(token, BOUNDS)) && !hasNoObject(tokens, at)
      : token.text === '/' && at > from && !touches(tokens[at - 1], token);
    if (!breaks && at !== origin) continue;
    pieces.push({ tokens: start < at ? tokens.slice(start, at) : NOTHING, opener, compared });
    start = at + 1;
    opener = token;
    compared = (at === origin && moves) || is(token, 'comparisons');
  }
  pieces.push({ tokens: start < to ? tokens.slice(start, to) : NOTHING, opener, compared });
  return pieces.length > 2 ? withoutGloss(pieces) : pieces;
}

/** In "net sales (gross minus refunds) were $5" and 留存率（非流失率）为 40%, the brackets name what the figure is not. */
function withoutGloss(pieces: Piece[]): Piece[] {
  const [name, gloss, verb] = pieces.slice(-3) as [Piece, Piece, Piece];
  if (gloss.opener?.text !== '(' || verb.opener?.text !== ')' || !name.tokens.some(isMetric)) return pieces;
  const isFormula =
    gloss.tokens.slice(1).some(({ text }) => /^(?:minus|less|divided|[减除÷])$/.test(text)) &&
    gloss.tokens[0]?.lists.topics.length;
  const isDenial = /^(?:not|非)$/.test(textAt(gloss.tokens, 0)) && tokenAt(gloss.tokens, 1)?.lists.topics.length;
  return isFormula || isDenial ? [...pieces.slice(0, -3), { ...name, tokens: name.tokens.concat(verb.tokens) }] : pieces;
}

/** In "West trailed at $5", the figure is West's own. */
function hasNoObject(tokens: readonly Token[], at: number): boolean {
  return is(tokens[at], 'trails') && (textAt(tokens, at + 1) === 'at' || textAt(tokens, at + 1) === 'with');
}

/** Takes from the front of a gap the words that belong to the figure before it: "orders in August", 单, "(Direct)". */
export function takeTrailing(pieces: readonly Piece[], isLast: boolean, isNamed: boolean): readonly Token[] {
  const first = pieces[0] as Piece;
  const { tokens } = first;
  if (pieces.length === 1 && !isLast) {
    // In "refunds of $5 cut sales of $90", each figure has its name before it.
    const count =
      tokens.length === 0 || (isNamed && tokens.at(-1)?.text === 'of' && !is(tokens[0], 'prepositions'))
        ? 0
        : trailingCount(tokens);
    if (count === 0) return NOTHING;
    first.tokens = tokens.slice(count);
    return tokens.slice(0, count);
  }
  first.tokens = NOTHING;
  const aside = pieces.length > 2 && pieces[2]?.opener?.text === ')' ? pieces[1] : undefined;
  if (aside?.opener?.text !== '(') return tokens;
  const trailing = tokens.concat(aside.tokens);
  aside.tokens = NOTHING;
  return trailing;
}

/** Where no break lies between two figures, how many of the words between them are the first one's. */
function trailingCount(tokens: readonly Token[]): number {
  const first = tokens[0] as Token;
  const last = tokens[tokens.length - 1];
  const latin =
    first.kind === 'word' &&
    (is(first, 'prepositions') || is(tokenAt(tokens, 1), 'prepositions') || is(last, 'prepositions') || is(last, 'destinations'));
  if (!latin || is(first, 'totals')) {
    const measure = cueOf(first, 'measures') ?? (first.kind === 'word' ? cueOf(first, 'totals') : undefined);
    // In "40 subscribers each paying $5", the noun is the count's.
    return measure
      ? measure.to - measure.from
      : Number(tokens.length > 2 && is(first, 'topic.customers') && first.text.endsWith('s'));
  }
  const verb = tokens.findIndex((token) => isAny(token, VERBS));
  return verb < 0 ? tokens.length : verb;
}

function isListLink(token: Token | undefined): boolean {
  return token !== undefined && (token.text === ',' || token.text === '、' || is(token, 'joiners'));
}

/** Whether nothing but the links of a list lies between a figure and the one before it. */
function continuesRun(quantity: Quantity, before: Quantity, gap: readonly Piece[], trailing: readonly Token[]): boolean {
  return (
    gap.length > 1 &&
    trailing.length <= 2 &&
    !quantity.range &&
    !quantity.direction === !before.direction &&
    gap.every((piece, index) => (index === 0 || isListLink(piece.opener)) && !hasWords(piece.tokens)) &&
    !trailing.some((token) => token.period || is(token, 'prepositions'))
  );
}

/** In "Direct and Partner brought in $5 and $3", each figure of the run takes the name in the same place. */
export function pairLists(
  quantities: readonly Quantity[],
  gaps: readonly (readonly Piece[])[],
  trailing: readonly (readonly Token[])[],
): Map<number, Label[]> | undefined {
  let paired: Map<number, Label[]> | undefined;
  for (let first = 0, end = 1; first < quantities.length; first = end++) {
    while (
      end < quantities.length &&
      continuesRun(
        quantities[end] as Quantity,
        quantities[end - 1] as Quantity,
        gaps[end] as Piece[],
        trailing[end - 1] as Token[],
      )
    )
      end++;
    if (end - first < 2) continue;
    const after = end === quantities.length ? namesAfter(trailing[end - 1] as Token[], gaps[end] as Piece[]) : [];
    const names =
      after.length >= end - first ? after : namesBefore(quantities[first] as Quantity, gaps[first] as Piece[], end - first);
    if (names.length < end - first) continue;
    const labels = names.slice(0, end - first).map((tokens) => labelOf(tokens.slice(0, MAX_TOKENS)));
    paired ??= new Map();
    for (const [at, label] of labels.entries()) paired.set(first + at, [label, labels[0] as Label, labels.at(-1) as Label]);
  }
  return paired;
}

/** The most labels that a figure inherits from its sentence. */
export const MAX_INHERITED = 6;

/** Whether a piece says something of the sentence's own subject. */
export function isOwnWording({ compared, tokens }: Piece): boolean {
  return !compared && hasWords(tokens);
}

/** "$5 and $3 in Oslo and Bern". */
function namesAfter(trailing: readonly Token[], rest: readonly Piece[]): (readonly Token[])[] {
  const link = trailing.find((token) => !is(token, 'measures'));
  const more = rest.filter(isOwnWording).slice(0, MAX_INHERITED);
  return is(link, 'prepositions') ? [trailing, ...more.map(({ tokens }) => tokens)] : [];
}

function namesBefore({ sentence }: Quantity, gap: readonly Piece[], count: number): (readonly Token[])[] {
  const before = gap.filter(({ tokens }) => hasWords(tokens));
  const saysSo = says(sentence, 'respectively');
  const lastLink = before.findLastIndex(
    ({ opener, compared }) => (opener?.text !== ',' && isListLink(opener)) || (saysSo && compared),
  );
  return before.slice(Math.max(lastLink + 1 - count, 0), lastLink + 1).map(({ tokens }) => tokens);
}
