import { says } from './clauses.js';
import { cut, hasWords, MAX_TOKENS, type Piece, pairLists, takeTrailing } from './label-pieces.js';
import type { NamedPeriod } from './periods.js';
import type { Figure, Label, Quantity, Sentence, Unlabelled } from './reading.js';
import { isContent } from './terms.js';
import { is, type Token } from './tokens.js';

/** The most labels that a figure inherits from its sentence. */
const MAX_INHERITED = 6;

/** Says what each quantity of a sentence measures. `previous` is the sentence before it. */
export function labelFigures(quantities: Unlabelled[], previous: Sentence | undefined, text: string): Figure[] {
  const sentence = quantities[0]?.sentence;
  if (!sentence) return quantities;
  const outer = outerLabels(sentence, previous);
  const labelled = sentence.cells ? labelCells(sentence, quantities) : labelProse(sentence, quantities);
  quantities.forEach((figure, at) => {
    const { labels, baseline } = labelled[at] as Labelled;
    for (const label of outer) labels.push(label);
    figure.label = labelText(labels.find(hasWords) ?? (labels[0] as Label), text);
    figure.labels = labels;
    figure.period = periodOf(labels, baseline, figure);
    figure.baseline = baseline;
  });
  return quantities;
}

interface Labelled {
  readonly labels: Label[];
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
  // In "42 of 1,200 customers churned", the words after the whole describe the part.

  for (const [at, { to, unit }] of quantities.entries()) {
    const next = quantities[at + 1];
    const link =
      next && next.from - to <= 3 && unit === next.unit
        ? tokens
            .slice(to, next.from)
            .map(({ text }) => text)
            .join(' ')
        : '';
    if (!/^(?:out )?of(?: the| our| all)?$/.test(link)) continue;
    trailing[at] = trailing[at + 1] as Token[];
    trailing[at + 1] = trailing[at + 1]?.slice(0, 1) ?? [];
  }
  const paired = pairLists(quantities, gaps, trailing, tail);
  const history: Label[] = [];
  let formulaName: Label | undefined;

  return quantities.map((quantity, at) => {
    const pieces = gaps[at] as Piece[];
    let own = pieces.at(-1) as Piece;
    // After a colon, a dash or an opening bracket, the label is what stands before it.
    if (!hasWords(own) && /^[:=(—–]$/.test(own.opener?.text ?? '')) {
      // In "East sold more than West: $5 versus $4", the pair follows the order of the names.
      const opensPair = own.opener?.text === ':' && gaps[at + 1]?.at(-1)?.compared === true && at + 1 < quantities.length;
      own = pieces.findLast((piece) => hasWords(piece) && !(opensPair && piece.compared)) ?? own;
    }
    const leadsOn = tokens[quantity.to]?.text === '→' && quantities[at + 1]?.from === quantity.to + 1;
    const baseline = (own.compared || leadsOn) && quantity.direction === undefined;
    for (const piece of pieces)
      if (piece !== own && !piece.compared && hasWords(piece)) history.push({ tokens: piece.tokens.slice(-MAX_TOKENS) });

    let before = own.compared && !baseline ? [] : own.tokens.slice(-MAX_TOKENS);
    // In "Rate = 5 / 20 = 25%", the name is the outcome's and not the first operand's.
    if (before.length > 0 && opensFormula(tokens, quantity)) [formulaName, before] = [{ tokens: before }, []];
    else if (formulaName && /^[=≈]$/.test(tokens[quantity.from - 1]?.text ?? '')) before = [...formulaName.tokens];
    else if (!OPERATOR.test(tokens[quantity.from - 1]?.text ?? '')) formulaName = undefined;
    const label = { tokens: [...before, ...(trailing[at] as Token[]).slice(0, MAX_TOKENS)] };
    const inherited = history.slice(-MAX_INHERITED).reverse();
    if (history.length > MAX_INHERITED) inherited.push(...history.slice(0, 2));
    if ((!baseline || leadsOn) && hasWords(label)) history.push(label);
    const pair = paired.get(at);
    return {
      labels: pair ? [...pair, ...inherited] : [label, ...inherited, ...(at === quantities.length - 1 ? tail.slice(0, 1) : [])],
      baseline,
    };
  });
}

const OPERATOR = /^[-+*/×÷()]$/;

function opensFormula(tokens: readonly Token[], { from, to }: Quantity): boolean {
  if (tokens[from - 1]?.text !== '=' && tokens[from - 1]?.text !== ':') return false;
  const rest = tokens.slice(to, to + 30);
  const end = rest.findIndex(({ text }) => /^[=≈,;]$/.test(text));
  return /^[=≈]$/.test(rest[end]?.text ?? '') && rest.slice(0, 3).some(({ text }) => /^[-+*/×÷]$/.test(text));
}

function labelCells(row: Sentence, quantities: readonly Quantity[]): Labelled[] {
  const cells = row.cells ?? [];
  const names: Token[] = [];
  let next = 0;
  cells.forEach((cell, column) => {
    while (next < quantities.length && ((quantities[next] as Quantity).column ?? 0) < column) next++;
    if (quantities[next]?.column !== column || (column === 0 && cell.some(isContent))) addWords(names, cell);
  });
  return quantities.map(({ column = 0 }) => {
    const tokens = names.slice(0, MAX_TOKENS);
    addWords(tokens, row.header?.cells?.[column] ?? []);
    if (column > 0) addWords(tokens, cells[column] ?? []);
    return { labels: [{ tokens }], baseline: false };
  });
}

/** Adds to a label the first tokens of a cell or a sentence, but for its figures. */
function addWords(label: Token[], tokens: readonly Token[]): Token[] {
  for (let at = 0; at < Math.min(tokens.length, MAX_TOKENS); at++) if (!tokens[at]?.inFigure) label.push(tokens[at] as Token);
  return label;
}

function outerLabels(sentence: Sentence, previous: Sentence | undefined): Label[] {
  const sources = previous?.line === sentence.line && is(sentence.tokens[0], 'pronouns') ? [previous] : [];
  for (let lead = sentence.lead; lead && sources.length < 4; lead = lead.lead) sources.push(lead);
  return sources.map((source) => {
    source.asLabel ??= { tokens: addWords([], source.tokens) };
    return source.asLabel;
  });
}

/** The periods that a label gives its figure, leaving out those that it is only compared with. */
function periodsIn({ tokens }: Label, isChange: boolean): NamedPeriod[] {
  const periods: NamedPeriod[] = [];
  for (let at = 0; at < tokens.length; at++) {
    const { period } = tokens[at] as Token;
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
  for (let depth = 0; depth < (baseline ? 1 : labels.length); depth++) {
    const periods = periodsIn(labels[depth] as Label, direction !== undefined);
    if (periods.length === 0) continue;
    const year = periods.find(({ days }) => !days);
    const part = periods.find(({ days }) => days);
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
  let last: Token | undefined;
  for (const token of tokens) {
    words += (last && last.end !== token.start ? ' ' : '') + text.slice(token.start, token.end);
    last = token;
  }
  return words;
}
