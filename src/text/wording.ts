import { says, saysAny } from './clauses.js';
import { isMetric } from './families.js';
import { NOTHING, sharesAny } from './few.js';
import { maskOf } from './lists.js';
import type { Figure, Label, Sentence } from './reading.js';
import { SPREAD } from './statistics.js';
import { cueOf, holds, is, isAny, type Token, textAt, tokenAt } from './tokens.js';

const NOT_REVENUE = maskOf('topic.refunds', 'topic.tax', 'topic.discount', 'topic.cost', 'topic.profit');
const ENDS_PHRASE = /^[.,;:)。|]$/;
const ASIDE_REACH = 8;

/** The words that say what a figure measures: its own label's and, where that names no measure, those of the label that announces it. */
export function wordingOf(figure: Figure): readonly Token[] {
  const tokens = framed(figure);
  if (tokens.some(isMetric)) return renamedAs(figure) ? tokens.filter((token) => !is(token, 'topic.revenue')) : tokens;
  const nearest = figure.labels.find((label) => label.tokens.some(isMetric));
  return nearest && announces(nearest, figure) && !holds(nearest.tokens, 'qualifiers')
    ? firstAnnounced(nearest).concat(tokens)
    : tokens;
}

/** What a figure is said to consist of, where that cannot be revenue: "revenue came to $5 in refunds" is no revenue. */
export function renamedAs({ sentence: { tokens }, to }: Figure): Token | undefined {
  const link = is(tokenAt(tokens, to), 'measures') ? to + 1 : to;
  const word = tokenAt(tokens, link + 1);
  if (!word || !isAny(word, NOT_REVENUE) || !/^(?:in|of|的)$/.test(textAt(tokens, link))) return undefined;
  const next = tokens.slice(link + 1, link + 6).find((token) => !isAny(token, NOT_REVENUE));
  return !next || ENDS_PHRASE.test(next.text) || next.period || (next.kind === 'word' && is(next, 'prepositions'))
    ? word
    : undefined;
}

/** "Revenue and daily average by store:" announces two things, and only the second is an average. */
function firstAnnounced({ tokens }: Label): readonly Token[] {
  const metric = tokens.findIndex(isMetric);
  const link = tokens.findIndex((token, at) => at > metric && is(token, 'joiners'));
  return link < 0 ? tokens : tokens.filter((token, at) => at < link || !isAny(token, SPREAD));
}

/** Whether a measure in one of a figure's labels is named only to be left out or in: "ignoring tax and refunds", 税前. */
export function isSetAside(word: Token, label: readonly Token[], { sentence }: Figure): boolean {
  // A label has lost its breaks, so its sentence tells more.
  const tokens = sentence.tokens[word.index] === word ? sentence.tokens : label;
  const at = tokens === label ? label.indexOf(word) : word.index;
  let end = at;
  while (end < Math.min(at + ASIDE_REACH, tokens.length) && isMetric(tokens[end] as Token)) end++;
  if (textAt(tokens, end) === '-') end++;
  const after = cueOf(tokenAt(tokens, end), 'set-aside');
  if (after) {
    const next = tokenAt(tokens, end + after.to - after.from);
    // 退款前三 is a rank, and "refunds included $5 of fees" a verb.
    if (
      word.kind === 'han'
        ? !/^[三五十\d]/.test(next?.text ?? '') || next?.inFigure
        : !next || ENDS_PHRASE.test(next.text) || /sive$/.test(textAt(tokens, end))
    )
      return true;
  }
  return is(listOpener(tokens, at, is(tokenAt(tokens, end), 'joiners')), 'setting-aside');
}

/** Whether a token opens words that only qualify a measure. 含税 does not: the measure itself follows it. */
export function opensQualifier(token: Token, at: number, tokens: readonly Token[]): boolean {
  return is(token, 'qualifiers') && !(token.text === '含' && textAt(tokens, at + 1) === '税');
}

/** The word before the list of measures that a token is in. In 含税成本 the cost is in no list, and the tax is that word. */
function listOpener(tokens: readonly Token[], at: number, goesOn: boolean): Token | undefined {
  const { topics } = (tokens[at] as Token).lists;
  let isListed = false;
  return tokens.slice(Math.max(at - ASIDE_REACH, 0), at).findLast((token) => {
    const links = is(token, 'joiners') || token.text === '、' || (token.text === ',' && (goesOn || isListed));
    isListed ||= links;
    const isMember = isListed ? isMetric(token) : sharesAny(token.lists.topics, topics);
    return !links && !isMember && !/^(?:any|the|-)$/.test(token.text);
  });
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
