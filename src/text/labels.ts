import { says } from './clauses.js';
import type { NamedPeriod } from './periods.js';
import type { Figure, Label, Quantity, Sentence } from './reading.js';
import { isContent } from './terms.js';
import { cueOf, is, type Token } from './tokens.js';

/** Words between two breaks in a sentence. */
interface Piece {
  readonly tokens: Token[];
  /** The break before it. */
  readonly opener: Token | undefined;
  /** It names what the subject is held against. */
  readonly compared: boolean;
}

/** Bounds that keep the work linear: the tokens of a label, and the labels that a figure inherits from its sentence. */
const MAX_TOKENS = 40;
const MAX_INHERITED = 6;

const BREAKS = /^[,;:()—–、|=→]$/;

function isBreak(token: Token): boolean {
  if (token.period) return false;
  if (token.kind === 'mark') return BREAKS.test(token.text) || is(token, 'comparisons') || token.text === '&';
  return is(token, 'joiners') || is(token, 'contrasts') || is(token, 'connectives') || is(token, 'comparisons');
}

function hasWords({ tokens }: Label): boolean {
  return tokens.some((token) => token.period !== undefined || isContent(token) || is(token, 'totals'));
}

/** Cuts the words between two figures at their breaks. The first piece, which may be empty, touches the figure before. */
function cut(gap: readonly Token[], beforeFigure: boolean, moves: boolean): Piece[] {
  // "from" breaks only where a figure is its object: "from $4M", 从8月的 9,800万.
  const origin = beforeFigure
    ? gap.findLastIndex((token) => !token.period && !is(token, 'about') && !/^(?:the|'s|的|a)$/.test(token.text))
    : -1;
  const pieces: Piece[] = [{ tokens: [], opener: undefined, compared: false }];
  for (const [at, token] of gap.entries()) {
    const opensOrigin = at === origin && is(token, 'origins');
    const isBound = beforeFigure && at >= gap.length - 2 && (is(token, 'over') || is(token, 'under'));
    if (opensOrigin || (isBreak(token) && !isBound)) {
      pieces.push({ tokens: [], opener: token, compared: (opensOrigin && moves) || is(token, 'comparisons') });
    } else pieces.at(-1)?.tokens.push(token);
  }
  return pieces;
}

/** Takes from the front of a gap the words that belong to the figure before it: "orders in August", 单, "(Direct)". */
function takeTrailing(pieces: Piece[], isLast: boolean): Token[] {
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
  if (aside?.opener?.text === '(' && closer?.opener?.text === ')') trailing.push(...aside.tokens.splice(0));
  return trailing;
}

/** Says what each quantity of a sentence measures. `previous` is the sentence before it. */
export function labelFigures(quantities: readonly Quantity[], previous: Sentence | undefined, text: string): Figure[] {
  const sentence = quantities[0]?.sentence;
  if (!sentence) return [];
  const outer = outerLabels(sentence, previous);
  const labelled = sentence.cells ? labelCells(sentence, quantities) : labelProse(sentence, quantities);
  return quantities.map((quantity, at) => {
    const { labels: inner, baseline } = labelled[at] as Labelled;
    const labels = [...inner, ...outer];
    const nearest = labels.find(hasWords) ?? (labels[0] as Label);
    return { ...quantity, label: labelText(nearest, text), labels, period: periodOf(labels, baseline, quantity), baseline };
  });
}

interface Labelled {
  readonly labels: readonly Label[];
  readonly baseline: boolean;
}

function labelProse(sentence: Sentence, quantities: readonly Quantity[]): Labelled[] {
  const { tokens } = sentence;
  // Where nothing moves, as in "500 visits from 90 users", what follows "from" is no baseline.
  const moves = (['rises', 'falls', 'changes', 'destinations'] as const).some((list) => says(sentence, list));
  const gaps = [...quantities, undefined].map((next, at) =>
    cut(tokens.slice(quantities[at - 1]?.to ?? 0, next?.from), next !== undefined, moves),
  );
  const trailing = quantities.map((_, at) => takeTrailing(gaps[at + 1] as Piece[], at === quantities.length - 1));
  const tail = (gaps.at(-1) as Piece[]).filter((piece) => !piece.compared && hasWords(piece)).slice(0, MAX_INHERITED);
  const paired = pairLists(quantities, gaps, trailing, tail);
  const history: Label[] = [];

  return quantities.map((quantity, at) => {
    const pieces = gaps[at] as Piece[];
    let own = pieces.at(-1) as Piece;
    // After a colon, a dash or an opening bracket, the label is what stands before it.
    if (!hasWords(own) && /^[:=(—–]$/.test(own.opener?.text ?? '')) own = pieces.findLast(hasWords) ?? own;
    const baseline = own.compared && quantity.direction === undefined;
    for (const piece of pieces)
      if (piece !== own && !piece.compared && hasWords(piece)) history.push({ tokens: piece.tokens.slice(-MAX_TOKENS) });

    const before = own.compared && !baseline ? [] : own.tokens.slice(-MAX_TOKENS);
    const label = { tokens: [...before, ...(trailing[at] as Token[]).slice(0, MAX_TOKENS)] };
    const inherited = history.slice(-MAX_INHERITED).reverse();
    if (history.length > MAX_INHERITED) inherited.push(...history.slice(0, 2));
    if (!baseline && hasWords(label)) history.push(label);
    const pair = paired.get(at);
    return {
      labels: pair ? [...pair, ...inherited] : [label, ...inherited, ...(at === quantities.length - 1 ? tail.slice(0, 1) : [])],
      baseline,
    };
  });
}

function isListLink(token: Token | undefined): boolean {
  return token !== undefined && (token.text === ',' || token.text === '、' || is(token, 'joiners'));
}

/** In "Direct and Partner brought in $5 and $3", each figure of the run takes the name in the same place. */
function pairLists(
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

function labelCells(row: Sentence, quantities: readonly Quantity[]): Labelled[] {
  const withFigures = new Set(quantities.map(({ column }) => column));
  const cells = row.cells ?? [];
  const names = cells
    .filter((cell, column) => !withFigures.has(column) || (column === 0 && cell.some(isContent)))
    .flatMap((cell) => cell.slice(0, MAX_TOKENS));
  const rowTokens = names.filter(({ inFigure }) => !inFigure).slice(0, MAX_TOKENS);
  return quantities.map(({ column = 0 }) => {
    const inCell = column === 0 ? [] : (cells[column] ?? []).slice(0, MAX_TOKENS).filter(({ inFigure }) => !inFigure);
    return {
      labels: [{ tokens: [...rowTokens, ...(row.header?.cells?.[column] ?? []).slice(0, MAX_TOKENS), ...inCell] }],
      baseline: false,
    };
  });
}

function outerLabels(sentence: Sentence, previous: Sentence | undefined): Label[] {
  const sources = previous?.line === sentence.line && is(sentence.tokens[0], 'pronouns') ? [previous] : [];
  for (let lead = sentence.lead; lead && sources.length < 4; lead = lead.lead) sources.push(lead);
  return sources.map(({ tokens }) => ({ tokens: tokens.slice(0, MAX_TOKENS).filter(({ inFigure }) => !inFigure) }));
}

/** The periods that a label gives its figure, leaving out those that it is only compared with. */
function periodsIn({ tokens }: Label, isChange: boolean): NamedPeriod[] {
  const periods: NamedPeriod[] = [];
  for (const [at, { period }] of tokens.entries()) {
    if (!period || period === tokens[at - 1]?.period) continue;
    const before = tokens[tokens[at - 1]?.text === 'the' ? at - 2 : at - 1];
    if (
      !is(before, 'comparisons') &&
      !(isChange && (is(before, 'origins') || /^(?:over|on|above|below|since)$/.test(before?.text ?? '')))
    )
      periods.push(period);
  }
  return periods;
}

function periodOf(labels: readonly Label[], baseline: boolean, { direction }: Quantity): NamedPeriod | undefined {
  let found: NamedPeriod | undefined;
  // A baseline lies in another period than its sentence's, so it inherits none.
  for (const [depth, label] of (baseline ? labels.slice(0, 1) : labels).entries()) {
    const periods = periodsIn(label, direction !== undefined);
    const [year, part] = [periods.find(({ days }) => !days), periods.find(({ days }) => days)];
    const merged =
      periods.length === 2 && year && part && part.year === undefined
        ? { ...part, year: year.year, relative: year.relative }
        : undefined;
    // A lead that names two periods gives neither to its items.
    if (periods.length > 1 && !merged && depth > 0) break;
    const period = merged ?? periods[0];
    if (!period) continue;
    if (!found) found = period;
    else if (found.days && !period.days && period.year !== undefined) return { ...found, year: period.year };
    else if (!found.days && period.days && period.year === undefined && !period.relative) return { ...found, days: period.days };
    if (found.relative || (found.year !== undefined && found.days)) break;
  }
  return found;
}

function labelText({ tokens }: Label, text: string): string {
  let words = '';
  for (const [at, token] of tokens.entries()) {
    words += (at > 0 && tokens[at - 1]?.end !== token.start ? ' ' : '') + text.slice(token.start, token.end);
  }
  return words;
}
