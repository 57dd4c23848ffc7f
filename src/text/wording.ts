import { says, saysAny } from './clauses.js';
import { isMetric } from './families.js';
import { NOTHING } from './few.js';
import type { Figure, Label, Sentence } from './reading.js';
import { SPREAD } from './statistics.js';
import { holds, is, isAny, type Token, textAt } from './tokens.js';

/** The words that say what a figure measures: its own label's and, where that names no measure, those of the label that announces it. */
export function wordingOf(figure: Figure): readonly Token[] {
  const tokens = framed(figure);
  if (tokens.some(isMetric)) return tokens;
  const nearest = figure.labels.find((label) => label.tokens.some(isMetric));
  return nearest && announces(nearest, figure) && !holds(nearest.tokens, 'qualifiers') ? nearest.tokens.concat(tokens) : tokens;
}

/** A figure's own label, with the "On average," or "Per day," that opens its sentence. */
function framed({ labels, sentence }: Figure): readonly Token[] {
  const { tokens } = labels[0] as Label;
  const frame = labels.length > 1 && saysAny(sentence, SPREAD) ? (labels[1] as Label).tokens : NOTHING;
  const opens = frame.length > 0 && frame[0] === sentence.tokens[0] && textAt(sentence.tokens, frame.length) === ',';
  return opens && frame.every((token) => isAny(token, SPREAD) || is(token, 'fillers')) ? frame.concat(tokens) : tokens;
}

/** Whether a label is plainly meant for the figure: "Refunds by region:", a heading, or a clause with no figure of its own straight before it. */
function announces(label: Label, { sentence, labels, from }: Figure): boolean {
  let lead: Sentence | undefined = sentence.lead;
  while (lead && lead.asLabel !== label) lead = lead.lead;
  if (lead) {
    const hasFigure = lead.tokens.slice(0, 80).some(({ inFigure }) => inFigure);
    // "Oslo led on refunds with $5" is the first of the list under it.
    if (hasFigure) return sentence.kind !== 'prose' && (says(lead, 'winners') || says(lead, 'topic.highest'));
    return lead.kind === 'heading' || lead.tokens.at(-1)?.text === ':';
  }
  const last = label.tokens.at(-1) as Token;
  if (sentence.tokens[last.index] !== last || last.index >= from) return false;
  const isBare = (labels[0] as Label).tokens.every((token) => token.kind === 'mark' || is(token, 'fillers'));
  return textAt(sentence.tokens, last.index + 1) === ':' || (isBare && from - last.index < 5);
}
