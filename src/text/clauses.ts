import { NOTHING } from './few.js';
import { hasList, type ListMask, overlaps } from './lists.js';
import type { Reading, Sentence } from './reading.js';
import { type Cue, cueOf, is, isAny, type Token, textAt } from './tokens.js';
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
export function findCue({ tokens, mask }: Sentence, list: ListName, from: number, to: number): Run | undefined {
  if (!hasList(mask, list)) return undefined;
  for (let at = Math.max(from, 0); at < Math.min(to, tokens.length); at++) {
    const token = tokens[at] as Token;
    if (!token.period && is(token, list)) return cueOf(token, list);
  }
  return undefined;
}

/** A sentence's cues of some lists, in order, and the longest first. */
export function cuesOf({ tokens, mask }: Sentence, lists: ListMask): readonly Cue[] {
  if (!overlaps(mask, lists)) return NOTHING;
  const cues: Cue[] = [];
  for (const token of tokens) {
    if (!isAny(token, lists)) continue;
    for (const cue of token.phrases) if (cue.from === token.index && hasList(lists, cue.list)) cues.push(cue);
    for (const list of token.lists.names) {
      const cue = hasList(lists, list) ? cueOf(token, list) : undefined;
      if (cue && cue.to - cue.from === 1) cues.push(cue);
    }
  }
  return cues;
}

/** Whether a sentence, or a whole answer, holds any phrase of a list. */
export function says({ mask }: Pick<Sentence, 'mask'>, list: ListName): boolean {
  return hasList(mask, list);
}

export function saysAny({ mask }: Pick<Sentence, 'mask'>, lists: ListMask): boolean {
  return overlaps(mask, lists);
}

export function sentenceBefore({ sentences }: Pick<Reading, 'sentences'>, { index }: Sentence): Sentence | undefined {
  return index > 0 ? sentences[index - 1] : undefined;
}

export function isQuestion({ tokens, kind }: Sentence): boolean {
  for (let at = tokens.length - 1; at >= tokens.length - 3; at--) {
    const text = textAt(tokens, at);
    if (text !== '"' && text !== ')' && text !== '。') return kind !== 'code' && (text === '?' || text === '吗' || text === '呢');
  }
  return false;
}
