import { appended, NOTHING } from './few.js';
import { hasWords, labelOf, MAX_TOKENS } from './label-pieces.js';
import type { NamedPeriod } from './periods.js';
import { labelProse } from './prose-labels.js';
import type { Figure, Label, Sentence, Unlabelled } from './reading.js';
import { resolved } from './referents.js';
import { isContent } from './terms.js';
import { is, type Token, textAt, tokenAt } from './tokens.js';

/** Says what each figure of a sentence measures. `previous` is the sentence before it. */
export function labelFigures(
  sentence: Sentence,
  figures: readonly Unlabelled[],
  previous: Sentence | undefined,
  text: string,
): void {
  const outer = outerLabels(sentence, previous);
  if (sentence.cells) labelCells(sentence.cells, figures, outer);
  else labelProse(sentence, figures, outer);
  for (let at = 0; at < figures.length; at++) {
    const figure = figures[at] as Unlabelled;
    if (sentence.referents.length > 0)
      figure.labels = figure.labels.map((label) => (outer.includes(label) ? label : labelOf(resolved(label.tokens, sentence))));
    figure.label = labelText(figure.labels.find(({ tokens }) => hasWords(tokens)) ?? (figure.labels[0] as Label), text);
    figure.period = periodOf(figure);
  }
}

function labelCells(cells: readonly (readonly Token[])[], figures: readonly Unlabelled[], outer: readonly Label[]): void {
  const names: Token[] = [];
  let next = 0;
  for (let column = 0; column < cells.length && names.length < MAX_TOKENS; column++) {
    const cell = cells[column] as Token[];
    while (next < figures.length - 1 && ((figures[next] as Figure).column ?? 0) < column) next++;
    if ((figures[next] as Figure).column !== column || (column === 0 && cell.some(isContent))) addWords(names, cell);
  }
  for (let at = 0; at < figures.length; at++) {
    const figure = figures[at] as Unlabelled;
    const column = figure.column ?? 0;
    const tokens = names.slice(0, MAX_TOKENS);
    addWords(tokens, figure.sentence.header?.cells?.[column] ?? NOTHING);
    if (column > 0) addWords(tokens, cells[column] ?? NOTHING);
    const labels = [labelOf(tokens)];
    for (let each = 0; each < outer.length; each++) labels.push(outer[each] as Label);
    figure.labels = labels;
  }
}

/** Adds to a label the first tokens of a cell or a sentence, but for its figures. */
function addWords(label: Token[], tokens: readonly Token[]): Token[] {
  for (let at = 0; at < Math.min(tokens.length, MAX_TOKENS); at++) if (!tokens[at]?.inFigure) label.push(tokens[at] as Token);
  return label;
}

function outerLabels(sentence: Sentence, previous: Sentence | undefined): readonly Label[] {
  let labels = previous?.line === sentence.line && is(sentence.tokens[0], 'pronouns') ? [wholeLabel(previous)] : undefined;
  for (let lead = sentence.lead; lead && (labels?.length ?? 0) < 4; lead = lead.lead) labels = appended(labels, wholeLabel(lead));
  return labels ?? NOTHING;
}

function wholeLabel(sentence: Sentence): Label {
  if (sentence.asLabel) return sentence.asLabel;
  const words = addWords([], sentence.tokens);
  sentence.asLabel = labelOf(sentence.referents.length > 0 ? resolved(words, sentence) : words);
  return sentence.asLabel;
}

/** The periods that a label gives its figure, leaving out those that it is only compared with. */
function periodsIn({ tokens }: Label, isChange: boolean): readonly NamedPeriod[] {
  let periods: NamedPeriod[] | undefined;
  for (let at = 0; at < tokens.length; at++) {
    const { period } = tokens[at] as Token;
    if (!period || period === tokenAt(tokens, at - 1)?.period) continue;
    const before = tokenAt(tokens, textAt(tokens, at - 1) === 'the' ? at - 2 : at - 1);
    const isOrigin = isChange && (is(before, 'origins') || /^(?:over|on|above|below|since)$/.test(before?.text ?? ''));
    if (!isOrigin && !is(before, 'comparisons')) periods = appended(periods, period);
  }
  return periods ?? NOTHING;
}

/** A part of a year and its year, named apart, as one period. */
function merged(periods: readonly NamedPeriod[]): NamedPeriod | undefined {
  const whole = periods.find(({ days }) => !days);
  const part = periods.find(({ days }) => days);
  if (periods.length !== 2 || !whole || !part || part.year !== undefined) return undefined;
  return { span: part.span, year: whole.year, days: part.days, relative: whole.relative };
}

function periodOf({ labels, baseline, direction }: Figure): NamedPeriod | undefined {
  let found: NamedPeriod | undefined;
  // A baseline lies in another period than its sentence's, so it inherits none.
  for (let depth = 0; depth < (baseline ? 1 : labels.length); depth++) {
    const periods = periodsIn(labels[depth] as Label, direction !== undefined);
    if (periods.length === 0) continue;
    const period = periods.length === 1 ? periods[0] : (merged(periods) ?? (depth === 0 ? periods[0] : undefined));
    // A lead that names two periods gives neither to its items.
    if (!period) break;
    found ??= period;
    const { span, year, days, relative } = found;
    if (days && !period.days && period.year !== undefined) return { span, year: period.year, days, relative };
    if (!days && period.days && period.year === undefined && !period.relative) return { span, year, days: period.days, relative };
    if (relative || (year !== undefined && days)) break;
  }
  return found;
}

/** A label as it is written. Tokens that lie one space apart, or none, are cut out together. */
function labelText({ tokens }: Label, text: string): string {
  if (tokens.length === 0) return '';
  let words = '';
  let { start, end } = tokens[0] as Token;
  for (let at = 1; at < tokens.length; at++) {
    const token = tokens[at] as Token;
    if (token.start !== end && (token.start !== end + 1 || text.charCodeAt(end) !== 32)) {
      words += `${text.slice(start, end)} `;
      start = token.start;
    }
    end = token.end;
  }
  return words + text.slice(start, end);
}
