import type { Sentence } from './reading.js';
import { cueOf, is, type Token } from './tokens.js';
import type { ListName } from './words/index.js';

/** A run of a sentence's tokens, from `from` up to, but not including, `to`. */
export interface Run {
  readonly from: number;
  readonly to: number;
}

/** How far a clause is followed either way, which keeps the work on one endless sentence linear. */
const REACH = 60;

const CLAUSE_MARKS = new Set(',;:—–()|');
const CLAUSE_WORDS = new Set(['and', 'so', 'which', 'therefore']);

/** A break between two thoughts, which neither a negation nor a hedge crosses. */
export function partsThoughts(token: Token): boolean {
  return token.text === ';' || (is(token, 'contrasts') && !/^(?:still|instead|yet)$/.test(token.text) && !is(token, 'doubts'));
}

export function partsClauses(token: Token): boolean {
  if (token.period || token.inFigure) return false;
  if (token.kind === 'mark') return CLAUSE_MARKS.has(token.text);
  return (
    partsThoughts(token) ||
    CLAUSE_WORDS.has(token.text) ||
    (token.kind === 'han' && is(token, 'connectives') && is(token, 'inferences'))
  );
}

/** The tokens around a run, as far as the nearest break on each side. */
export function widen({ tokens }: Sentence, { from, to }: Run, parts: (token: Token) => boolean = partsClauses): Run {
  let start = from;
  let end = to;
  while (start > Math.max(from - REACH, 0) && !parts(tokens[start - 1] as Token)) start--;
  while (end < Math.min(to + REACH, tokens.length) && !parts(tokens[end] as Token)) end++;
  return { from: start, to: end };
}

/** The runs between a sentence's breaks. */
export function split(
  { tokens }: Pick<Sentence, 'tokens'>,
  parts: (token: Token) => boolean,
  within: Run = { from: 0, to: tokens.length },
): Run[] {
  const runs: Run[] = [];
  let from = within.from;
  for (let at = from; at <= within.to; at++) {
    if (at < within.to && !parts(tokens[at] as Token)) continue;
    if (at > from) runs.push({ from, to: at });
    from = at + 1;
  }
  return runs;
}

export function tokensOf({ tokens }: Sentence, { from, to }: Run): Token[] {
  return tokens.slice(Math.max(from, 0), to);
}

/** The first cue of a list that lies in the run. */
export function findCue({ tokens }: Sentence, list: ListName, from: number, to: number): Run | undefined {
  for (let at = Math.max(from, 0); at < Math.min(to, tokens.length); at++) {
    const cue = tokens[at]?.period ? undefined : cueOf(tokens[at], list);
    if (cue) return cue;
  }
  return undefined;
}

/** Whether a sentence holds any phrase of a list. */
export function says(sentence: Sentence, list: ListName): boolean {
  if (sentence.cues.length < 64) return sentence.cues.some((cue) => cue.list === list);
  sentence.lists ??= new Set(sentence.cues.map((cue) => cue.list));
  return sentence.lists.has(list);
}

export function isQuestion({ tokens, kind }: Sentence): boolean {
  const last = tokens.slice(-3).findLast(({ text }) => text !== '"' && text !== ')' && text !== '。');
  return kind !== 'code' && (last?.text === '?' || last?.text === '吗' || last?.text === '呢');
}
