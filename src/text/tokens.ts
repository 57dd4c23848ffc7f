import type { Span } from '../core/verdict.js';
import { type ListMask, ListSet, overlaps } from './lists.js';
import type { NamedPeriod } from './periods.js';
import type { Word } from './vocabulary.js';
import type { ListName } from './words/index.js';

/** A phrase of a word list, found at a sentence's tokens from `from` up to, but not including, `to`. */
export interface Cue {
  readonly list: ListName;
  readonly from: number;
  readonly to: number;
}

/** A word, a run of digits, one Chinese character or one mark. */
export interface Token extends Span {
  readonly kind: 'word' | 'number' | 'han' | 'mark';
  /** Folded, with contractions spelled out. */
  readonly text: string;
  /** The same for a noun's singular and plural. */
  readonly stem: string;
  readonly word: Word;
  /** Its place in its sentence. */
  index: number;
  /** A single letter that is written as a capital, and is not the article that opens a sentence. */
  capital: boolean;
  lists: ListSet;
  /** The cues of several tokens that cover it. Its other lists hold it alone. */
  phrases: readonly Cue[];
  /** Set when it is part of a period or a figure. */
  period: NamedPeriod | undefined;
  inFigure: boolean;
}

const LOOK_ALIKES: Readonly<Record<string, string>> = {
  '‘': "'",
  '’': "'",
  '“': '"',
  '”': '"',
  '「': '"',
  '」': '"',
  '−': '-',
  '‐': '-',
  '‑': '-',
  '﹣': '-',
  '﹪': '%',
  '〜': '~',
  '￥': '¥',
  '￡': '£',
  '【': '(',
  '】': ')',
  İ: 'i',
  萬: '万',
  億: '亿',
  兩: '两',
};

// A wide comma groups only wide digits: between narrow ones it separates the items of a list.
const FOLDED = new RegExp(`[！-＋－-～${Object.keys(LOOK_ALIKES).join('')}]|，(?<=[０-９]，)(?=[０-９]{3})`, 'g');
// An asterisk with a space, a digit or a bracket on both sides multiplies, or opens a list item. Each match is one character.
const MARKUP =
  /[_`\u200b-\u200d\ufeff]|\*(?:(?<![\s\d)]\*|^\*)|(?![\s\d(])|(?<=[\d)]\*)(?=\s)|(?<=\s\*|^\*)(?=[\d(]))|~(?:(?=~)|(?<=~~))|\\(?=[$%*_#.()-])/g;
const TAG = /<\/?(?:b|i|u|em|strong|br|code|span) ?\/?>/g;

/** The text without case, width or Markdown emphasis. It keeps its length, so offsets hold for both. */
export function foldText(text: string): string {
  const folded = text.replace(FOLDED, narrowed).toLowerCase().replace(MARKUP, ' ');
  return folded.includes('<') ? folded.replace(TAG, (tag) => ' '.repeat(tag.length)) : folded;
}

function narrowed(char: string): string {
  return LOOK_ALIKES[char] ?? String.fromCharCode(char.charCodeAt(0) - 0xfee0);
}

/** As `tokens[at]`, where `at` may be negative: an array takes that for a property's name, and is slow from then on. */
export function tokenAt(tokens: readonly Token[], at: number): Token | undefined {
  return at < 0 || at >= tokens.length ? undefined : tokens[at];
}

/** The text of the token at a place, or '' where there is none. */
export function textAt(tokens: readonly Token[], at: number): string {
  return at < 0 || at >= tokens.length ? '' : (tokens[at] as Token).text;
}

export function is(token: Token | undefined, list: ListName): boolean {
  if (token === undefined) return false;
  const { names } = token.lists;
  for (let at = 0; at < names.length; at++) if (names[at] === list) return true;
  return false;
}

export function isAny(token: Token | undefined, lists: ListMask): boolean {
  return token !== undefined && token.lists !== ListSet.NONE && overlaps(token.lists.mask, lists);
}

/** The cue of this list that covers the token. */
export function cueOf(token: Token | undefined, list: ListName): Cue | undefined {
  if (token === undefined || !is(token, list)) return undefined;
  const { phrases, index } = token;
  for (let at = 0; at < phrases.length; at++) if ((phrases[at] as Cue).list === list) return phrases[at];
  return { list, from: index, to: index + 1 };
}

/** Whether any of the tokens is in the list. */
export function holds(tokens: readonly Token[], list: ListName): boolean {
  for (let at = 0; at < tokens.length; at++) if (is(tokens[at], list)) return true;
  return false;
}

export function holdsAny(tokens: readonly Token[], lists: ListMask): boolean {
  for (let at = 0; at < tokens.length; at++) if (isAny(tokens[at], lists)) return true;
  return false;
}

/** Whether a token is a word or a Chinese character. */
export function isLetters(token: Token | undefined): boolean {
  return token?.kind === 'word' || token?.kind === 'han';
}

/** Whether nothing, not even a space, lies between two tokens. */
export function touches(left: Token | undefined, right: Token | undefined): boolean {
  return left !== undefined && left.end === right?.start;
}

export function spanOf(tokens: readonly Span[]): Span {
  return { start: tokens[0]?.start ?? 0, end: tokens.at(-1)?.end ?? 0 };
}
