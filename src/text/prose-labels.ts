import { saysAny } from './clauses.js';
import { NOTHING } from './few.js';
import {
  cut,
  hasWords,
  isOwnWording,
  labelOf,
  MAX_INHERITED,
  MAX_TOKENS,
  type Piece,
  pairLists,
  takeTrailing,
} from './label-pieces.js';
import { maskOf } from './lists.js';
import type { Label, Quantity, Sentence, Unlabelled } from './reading.js';
import { type Token, textAt } from './tokens.js';

const MOVES = maskOf('rises', 'falls', 'changes', 'destinations');
const INTRODUCERS = new Set(':=(—–');
const OPERATORS = new Set('-+*/×÷');

/** Gives each figure of a sentence its own label, then those that it inherits from the sentence, then the `outer` ones. */
export function labelProse(sentence: Sentence, figures: readonly Unlabelled[], outer: readonly Label[]): void {
  const { tokens } = sentence;
  // Where nothing moves, as in "500 visits from 90 users", what follows "from" is no baseline.
  const moves = saysAny(sentence, MOVES);
  const gaps = [cut(tokens, 0, figures[0], moves)];
  const trailing: (readonly Token[])[] = [];
  for (let at = 0; at < figures.length; at++) {
    const next = at + 1 < figures.length ? figures[at + 1] : undefined;
    const gap = cut(tokens, (figures[at] as Quantity).to, next, moves);
    gaps.push(gap);
    trailing.push(takeTrailing(gap, next === undefined, textAt(tokens, (figures[at] as Quantity).from - 1) === 'of'));
  }
  for (let at = 1; at < figures.length; at++) {
    if (!isPartOf(figures[at - 1] as Quantity, figures[at] as Quantity)) continue;
    trailing[at - 1] = trailing[at] as Token[];
    trailing[at] = (trailing[at] as Token[]).slice(0, 1);
  }
  const paired = figures.length > 1 ? pairLists(figures, gaps, trailing) : undefined;
  const history: Label[] = [];
  let formulaName: readonly Token[] | undefined;

  for (let at = 0; at < figures.length; at++) {
    const figure = figures[at] as Unlabelled;
    const pieces = gaps[at] as Piece[];
    const following = gaps[at + 1] as Piece[];
    const next = at + 1 < figures.length ? figures[at + 1] : undefined;
    const own = ownPiece(pieces, next !== undefined && (following[following.length - 1] as Piece).compared);
    const leadsOn = next?.from === figure.to + 1 && textAt(tokens, figure.to) === '→';
    const baseline = (own.compared || leadsOn) && figure.direction === undefined;
    for (let each = 0; each < pieces.length; each++) {
      const piece = pieces[each] as Piece;
      if (piece !== own && isOwnWording(piece)) history.push(labelOf(lastOf(piece.tokens)));
    }

    let before = own.compared && !baseline ? NOTHING : lastOf(own.tokens);
    const opener = textAt(tokens, figure.from - 1);
    // In "Rate = 5 / 20 = 25%", the name is the outcome's and not the first operand's.
    if (before.length > 0 && (opener === '=' || opener === ':') && opensFormula(tokens, figure.to)) {
      formulaName = before;
      before = NOTHING;
    } else if (formulaName && (opener === '=' || opener === '≈')) before = formulaName;
    else if (formulaName && !OPERATORS.has(opener) && opener !== '(' && opener !== ')') formulaName = undefined;
    const label = labelOf(joined(before, trailing[at] as Token[]));

    const pair = paired?.get(at);
    const labels = pair ?? [label];
    for (let back = 1; back <= Math.min(history.length, MAX_INHERITED); back++)
      labels.push(history[history.length - back] as Label);
    if (history.length > MAX_INHERITED) labels.push(history[0] as Label, history[1] as Label);
    const tail = next || pair ? undefined : following.find(isOwnWording);
    if (tail) labels.push(labelOf(tail.tokens));
    for (let each = 0; each < outer.length; each++) labels.push(outer[each] as Label);
    if (next && (!baseline || leadsOn) && hasWords(label.tokens)) history.push(label);
    figure.labels = labels;
    figure.baseline = baseline;
  }
}

/** In "42 of 1,200 customers churned", the words after the whole describe the part. */
function isPartOf({ sentence: { tokens }, to, unit }: Quantity, whole: Quantity): boolean {
  if (whole.from - to > 3 || unit !== whole.unit || (textAt(tokens, to) !== 'of' && textAt(tokens, to) !== 'out')) return false;
  const link = tokens.slice(to, whole.from).map(({ text }) => text);
  return /^(?:out )?of(?: the| our| all)?$/.test(link.join(' '));
}

/** The piece before a figure or, after a colon, a dash or an opening bracket, what stands before that. */
function ownPiece(pieces: readonly Piece[], opensPair: boolean): Piece {
  const last = pieces[pieces.length - 1] as Piece;
  if (!last.opener || hasWords(last.tokens) || !INTRODUCERS.has(last.opener.text)) return last;
  // In "East sold more than West: $5 versus $4", the pair follows the order of the names.
  const followsNames = opensPair && last.opener.text === ':';
  return pieces.findLast(({ tokens, compared }) => hasWords(tokens) && !(followsNames && compared)) ?? last;
}

function lastOf(tokens: readonly Token[]): readonly Token[] {
  return tokens.length > MAX_TOKENS ? tokens.slice(-MAX_TOKENS) : tokens;
}

function joined(before: readonly Token[], after: readonly Token[]): readonly Token[] {
  if (after.length === 0) return before;
  const first = after.length > MAX_TOKENS ? after.slice(0, MAX_TOKENS) : after;
  return before.length === 0 ? first : before.concat(first);
}

/** Whether an operator follows soon after `from`, and then an equals sign. */
function opensFormula(tokens: readonly Token[], from: number): boolean {
  if (![0, 1, 2].some((offset) => OPERATORS.has(textAt(tokens, from + offset)))) return false;
  const end = tokens.slice(from, from + 30).find(({ text }) => /^[=≈,;]$/.test(text));
  return end?.text === '=' || end?.text === '≈';
}
