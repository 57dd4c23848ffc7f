import { partsClauses, says } from './clauses.js';
import { isMetric } from './families.js';
import { MAX_TOKENS } from './label-pieces.js';
import { maskOf } from './lists.js';
import type { NameIndex } from './names.js';
import type { Figure, Sentence } from './reading.js';
import { RATES, SPREAD } from './statistics.js';
import { isSpecific } from './subjects.js';
import { holdsAny, is, isAny, type Token, textAt, tokenAt } from './tokens.js';

/** The names that an answer may use besides those of the word lists. */
export interface Known {
  readonly keys: NameIndex<unknown>;
  /** The words of the question, and of what else names the thing. */
  readonly asked: readonly Token[];
}

/** Words that are all understood, and so can only say what a figure is. The keys among them are left out. */
export interface Phrase {
  readonly tokens: readonly Token[];
  /** `above` is a column's heading or a list's lead. */
  readonly place: 'before' | 'after' | 'above';
  readonly hasKey: boolean;
}

const PLAIN = maskOf('plain-words', 'about', 'totals');
const QUALIFYING = maskOf('qualifiers', 'setting-aside', 'set-aside', 'negations');

/**
 * The phrases that plainly name a figure: "Refunds in May were $5", "$5 in refunds a day", a column's heading, or the lead of its list.
 * One word that is not understood, as in "refunds cut May to $5", may turn the sense, so that phrase counts for nothing.
 */
export function plainPhrasesOf(figure: Figure, known: Known): Phrase[] {
  const { sentence, column = 0 } = figure;
  const { header, tokens } = sentence;
  const heading = header?.cells?.[column];
  const own = header
    ? heading && phraseOf(heading, header, 'above', known)
    : phraseOf(
        tokens.slice(clauseStart(figure), figure.from).filter(({ text }) => text !== ','),
        sentence,
        'before',
        known,
      );
  const row = header && column > 0 ? phraseOf(sentence.cells?.[0] ?? [], sentence, 'above', known) : undefined;
  const phrases = [own, row, phraseAfter(figure, known)].filter((phrase) => phrase !== undefined);
  if (!own || (header && column > 0 && !row)) return header ? phrases.filter(({ tokens }) => !tokens.some(isMetric)) : phrases;
  const isNamed = phrases.some((phrase) => phrase.tokens.some(isMetric));
  const lead = opener(figure, known) ?? (isNamed ? undefined : announcement(figure, known));
  return lead ? [lead, ...phrases] : phrases;
}

function phraseOf(run: readonly Token[], sentence: Sentence, place: Phrase['place'], known: Known): Phrase | undefined {
  if (run.length > MAX_TOKENS) return undefined;
  const tokens = run.filter((token) => !isKey(token, sentence, known));
  return tokens.every((token) => isPlain(token, known)) ? { tokens, place, hasKey: tokens.length < run.length } : undefined;
}

function isKey({ index }: Token, sentence: Sentence, { keys }: Known): boolean {
  const mentions = keys.mentionsIn(sentence);
  return mentions.length <= MAX_TOKENS && mentions.some(({ from, to }) => from <= index && index < to);
}

function isPlain(token: Token, { asked }: Known): boolean {
  if (token.inFigure) return false;
  if (token.period || isAny(token, PLAIN) || isAny(token, RATES) || token.lists.topics.length > 0 || token.text === "'s")
    return true;
  return isSpecific(token) && !isAny(token, QUALIFYING) && asked.some(({ stem }) => stem === token.stem);
}

/** Where the words for a figure begin. A joiner parts two clauses only after a figure: elsewhere it may be in a list of what is left out. */
function clauseStart({ sentence: { tokens }, from }: Figure): number {
  const isNoun = textAt(tokens, from - 1) === 'of';
  const reach = Math.max(from - MAX_TOKENS - 1, 0);
  let hasWords = false;
  for (let at = from - 1; at >= reach; at--) {
    const token = tokens[at] as Token;
    if (is(token, 'reporting') || (isNoun && /^(?:an?|with)$/.test(token.text))) return at + 1;
    const parts = is(token, 'joiners')
      ? tokens.slice(Math.max(at - 3, 0), at).some(({ inFigure }) => inFigure)
      : partsClauses(token) && token.text !== ')' && (hasWords || !(token.text === ':' || textAt(tokens, at + 1) === 'at'));
    if (parts) return at + 1;
    hasWords ||= token.text !== 'at' && token.text !== ':';
  }
  return reach;
}

/** The plain words after a figure, as far as a place where a phrase can end: "40 customers complained" counts complaints. */
function phraseAfter({ sentence, to }: Figure, known: Known): Phrase | undefined {
  const { tokens } = sentence;
  const from = is(tokenAt(tokens, to), 'measures') && !isAny(tokenAt(tokens, to), RATES) ? to + 1 : to;
  let end = from;
  for (let at = from; at <= from + MAX_TOKENS; at++) {
    const token = tokenAt(tokens, at);
    const isEdge =
      !token ||
      token.period ||
      (token.kind === 'mark' && token.text !== '-') ||
      is(token, 'prepositions') ||
      token.text === 'throughout';
    if (isEdge && !is(tokenAt(tokens, at - 1), 'prepositions')) end = at;
    // Chinese names a thing before its figure, so what follows is the next one's, unless it is a rate or is tied on.
    const isNext = token?.kind === 'han' && at === from && from === to && !isAny(token, RATES) && token.text !== '的';
    if (!token || isNext || partsClauses(token) || !isPlain(token, known)) break;
  }
  return phraseOf(tokens.slice(from, end), sentence, 'after', known);
}

/** The "On average," or "Per day," that opens the sentence, straight before a figure's clause. */
function opener(figure: Figure, known: Known): Phrase | undefined {
  const { sentence } = figure;
  const comma = clauseStart(figure) - 1;
  const phrase = textAt(sentence.tokens, comma) === ',' && phraseOf(sentence.tokens.slice(0, comma), sentence, 'before', known);
  return phrase && holdsAny(phrase.tokens, SPREAD) && !phrase.tokens.some(isMetric) ? phrase : undefined;
}

/** "Refunds by region:", earlier in the sentence or over its list or table. */
function announcement({ sentence, from }: Figure, known: Known): Phrase | undefined {
  const { kind, lead, tokens } = sentence;
  if (kind === 'prose') {
    const colon = tokens.slice(0, Math.min(from, MAX_TOKENS)).findIndex(({ text }) => text === ':');
    const between = tokens.slice(Math.max(colon + 1, from - MAX_TOKENS), from);
    const isList = between.every((token) => token.inFigure || partsClauses(token) || !isMetric(token));
    return colon > 0 && colon < from - 1 && isList ? phraseOf(tokens.slice(0, colon), sentence, 'above', known) : undefined;
  }
  if (!lead) return undefined;
  // "Oslo led on refunds with $5" is the first of the list under it.
  const link = says(lead, 'winners') ? lead.tokens.findIndex(({ text }) => text === 'with') : -1;
  if (link > 0) return phraseOf(lead.tokens.slice(0, link), lead, 'above', known);
  return lead.kind === 'heading' || lead.tokens.at(-1)?.text === ':' ? phraseOf(lead.tokens, lead, 'above', known) : undefined;
}
