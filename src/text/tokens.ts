import type { Span } from '../core/verdict.js';
import type { NamedPeriod } from './periods.js';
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
  /** A single letter that is written as a capital, and is not the article that opens a sentence. */
  capital: boolean;
  /** The cues that cover it. */
  cues: readonly Cue[];
  /** Set when it is part of a period or a figure. */
  period: NamedPeriod | undefined;
  inFigure: boolean;
  /** Kept here by `isContent`: whether its word says anything, wherever it stands. */
  telling: boolean | undefined;
}

const NO_CUES: readonly Cue[] = [];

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
// An asterisk with a space, a digit or a bracket on both sides multiplies, or opens a list item.
const MARKUP =
  /[_`\u200b-\u200d\ufeff]|\*(?:\*+|(?<![\s\d)]\*|^\*)|(?![\s\d(])|(?<=[\d)]\*)(?=\s)|(?<=\s\*|^\*)(?=[\d(]))|~~|\\(?=[$%*_#.()-])|<\/?(?:b|i|u|em|strong|br|code|span) ?\/?>/g;

/** The text without case, width or Markdown emphasis. It keeps its length, so offsets hold for both. */
export function foldText(text: string): string {
  return text
    .replace(FOLDED, (char) => LOOK_ALIKES[char] ?? String.fromCharCode(char.charCodeAt(0) - 0xfee0))
    .toLowerCase()
    .replace(MARKUP, (markup) => ' '.repeat(markup.length));
}

const GROUPED = String.raw`\d{1,3}(?:[,\u00a0\u2009\u202f]\d{3}){1,40}(?!\d)|\d{1,2}(?:,\d\d){1,4},\d{3}(?!\d)`;
const NUMBER = new RegExp(String.raw`(?:(?:${GROUPED}|\d+)(?:\.\d+)?|\.\d+)(?:e[+-]?\d{1,2}(?![a-z\d]))?`, 'y');
const LETTER = /[\p{L}\p{M}]/u;
const CONTRACTION = /'(?:t|s|m|re|ve|ll|d)(?![a-z])/y;
const SPELLED_OUT: Readonly<Record<string, string>> = { "'m": 'am', "'re": 'are', "'ve": 'have', "'ll": 'will', "'d": 'would' };
const BEFORE_NOT: Readonly<Record<string, string>> = { can: 'can', won: 'will', shan: 'shall' };

function isHan(code: number): boolean {
  return (code >= 0x3400 && code <= 0x9fff) || code === 0x3007;
}

function isDigit(code: number): boolean {
  return code >= 48 && code <= 57;
}

function isLetter(code: number): boolean {
  return (code >= 97 && code <= 122) || (code >= 0xc0 && !isHan(code) && LETTER.test(String.fromCharCode(code)));
}

function isSpace(code: number): boolean {
  return code <= 32 || code === 0xa0 || code === 0x3000 || (code >= 0x2000 && code <= 0x200a) || code === 0x202f;
}

/** The tokens of folded text. A hyphen between letters is dropped, so "year-over-year" is "year over year". */
export function tokenize(folded: string, start = 0, end = folded.length): Token[] {
  const tokens: Token[] = [];
  let at = start;
  const take = (kind: Token['kind'], until: number, text = folded.slice(at, until)): void => {
    tokens.push({
      kind,
      text,
      start: at,
      end: until,
      capital: false,
      cues: NO_CUES,
      period: undefined,
      inFigure: false,
      telling: undefined,
    });
    at = until;
  };
  const takeWord = (): void => {
    let until = at + 1;
    while (until < end && isLetter(folded.charCodeAt(until))) until++;
    const word = folded.slice(at, until);
    CONTRACTION.lastIndex = until;
    const ending = until < end && folded[until] === "'" ? CONTRACTION.exec(folded)?.[0] : undefined;
    if (word === 'cannot' || ending === "'t") {
      take('word', ending ? until - 1 : at + 3, ending ? (BEFORE_NOT[word] ?? word.slice(0, -1)) : 'can');
      take('word', at + 3, 'not');
    } else {
      take('word', until, word);
      if (ending) take('word', at + ending.length, SPELLED_OUT[ending] ?? ending);
    }
  };

  while (at < end) {
    const code = folded.charCodeAt(at);
    if (isSpace(code)) at++;
    else if (isHan(code)) take('han', at + 1);
    else if (isLetter(code)) takeWord();
    else if (isDigit(code) || (code === 46 && isDigit(folded.charCodeAt(at + 1)) && tokens.at(-1)?.end !== at)) {
      NUMBER.lastIndex = at;
      NUMBER.test(folded);
      take('number', NUMBER.lastIndex);
    } else if (code === 45 && isLetter(folded.charCodeAt(at - 1)) && isLetter(folded.charCodeAt(at + 1))) at++;
    else take('mark', at + (code >= 0xd800 && code < 0xdc00 ? 2 : 1), code === 0xff0c ? ',' : undefined);
  }
  return tokens;
}

/** The cue of this list that covers the token. */
export function cueOf(token: Token | undefined, list: ListName): Cue | undefined {
  if (token) for (const cue of token.cues) if (cue.list === list) return cue;
  return undefined;
}

export function is(token: Token | undefined, list: ListName): boolean {
  return cueOf(token, list) !== undefined;
}

/** Whether any of the tokens is in the list. */
export function holds(tokens: readonly Token[], list: ListName): boolean {
  for (const token of tokens) if (is(token, list)) return true;
  return false;
}

/** Whether nothing, not even a space, lies between two tokens. */
export function touches(left: Token | undefined, right: Token | undefined): boolean {
  return left !== undefined && left.end === right?.start;
}

export function spanOf(tokens: readonly Span[]): Span {
  return { start: tokens[0]?.start ?? 0, end: tokens.at(-1)?.end ?? 0 };
}
