import { isDigit } from '../core/words.js';
import { NOTHING } from './few.js';
import { ListSet } from './lists.js';
import type { Token } from './tokens.js';
import { hashed, newWord, type Word, wordAt, wordOf } from './vocabulary.js';

const GROUPED = String.raw`\d{1,3}(?:[,\u00a0\u2009\u202f]\d{3}){1,40}(?!\d)|\d{1,2}(?:,\d\d){1,4},\d{3}(?!\d)`;
const NUMBER = new RegExp(String.raw`(?:(?:${GROUPED}|\d+)(?:\.\d+)?|\.\d+)(?:e[+-]?\d{1,2}(?![a-z\d]))?`, 'y');
const LETTER = /[\p{L}\p{M}]/u;
const CONTRACTION = /'(?:t|s|m|re|ve|ll|d)(?![a-z])/y;
const SPELLED_OUT: Readonly<Record<string, string>> = { "'m": 'am', "'re": 'are', "'ve": 'have', "'ll": 'will', "'d": 'would' };
const BEFORE_NOT = new Map(Object.entries({ can: 'can', won: 'will', shan: 'shall' }));

function isHan(code: number): boolean {
  return (code >= 0x3400 && code <= 0x9fff) || code === 0x3007;
}

function isLetter(code: number): boolean {
  return (code >= 97 && code <= 122) || (code >= 0xc0 && !isHan(code) && LETTER.test(String.fromCharCode(code)));
}

function isSpace(code: number): boolean {
  return code <= 32 || code === 0xa0 || code === 0x3000 || (code >= 0x2000 && code <= 0x200a) || code === 0x202f;
}

/** Numbers seldom recur, so one word stands for them all. */
const ANY_NUMBER = newWord('0');
const ASCII = Array.from({ length: 128 }, (_, code) => wordOf(String.fromCharCode(code)));

/** The tokens of folded text. A hyphen between letters is dropped, so "year-over-year" is "year over year". */
export function tokenize(folded: string, start = 0, end = folded.length): Token[] {
  const tokens: Token[] = [];
  let at = start;
  let lastEnd = -1;
  while (at < end) {
    const code = folded.charCodeAt(at);
    let until = at + 1;
    if (isSpace(code) || (code === 45 && joinsLetters(folded, at))) {
      at = until;
      continue;
    }
    if (isLetter(code)) {
      let hash = hashed(0, code);
      let next = 0;
      for (; until < end; until++) {
        next = folded.charCodeAt(until);
        if (!isLetter(next)) break;
        hash = hashed(hash, next);
      }
      const word = wordAt(folded, at, until, hash);
      const mayContract = next === 39 || word.text === 'cannot';
      if (mayContract) until = takeContraction(tokens, folded, word, at, until);
      else tokens.push(newToken('word', word, at, until));
    } else if (isDigit(code) || (code === 46 && until < end && isDigit(folded.charCodeAt(until)) && lastEnd !== at)) {
      NUMBER.lastIndex = at;
      NUMBER.test(folded);
      until = NUMBER.lastIndex;
      tokens.push(newToken('number', ANY_NUMBER, at, until, folded.slice(at, until)));
    } else {
      if (code >= 0xd800 && code < 0xdc00) until++;
      const word = code < ASCII.length ? (ASCII[code] as Word) : symbolAt(folded, at, until);
      tokens.push(newToken(isHan(code) ? 'han' : 'mark', word, at, until));
    }
    at = until;
    lastEnd = until;
  }
  return tokens;
}

/** A Chinese character, or a mark outside ASCII. */
function symbolAt(folded: string, start: number, end: number): Word {
  const code = folded.charCodeAt(start);
  if (code === 0xff0c) return wordOf(',');
  return end - start === 1 ? wordAt(folded, start, end, hashed(0, code)) : wordOf(folded.slice(start, end));
}

function joinsLetters(folded: string, at: number): boolean {
  return at > 0 && at + 1 < folded.length && isLetter(folded.charCodeAt(at - 1)) && isLetter(folded.charCodeAt(at + 1));
}

/** Spells out "can't" and "we've" as two words, and returns where they end. */
function takeContraction(tokens: Token[], folded: string, word: Word, start: number, end: number): number {
  CONTRACTION.lastIndex = end;
  const ending = CONTRACTION.exec(folded)?.[0];
  if (word.text === 'cannot' || ending === "'t") {
    const middle = ending ? end - 1 : start + 3;
    const verb = ending ? (BEFORE_NOT.get(word.text) ?? word.text.slice(0, -1)) : 'can';
    tokens.push(newToken('word', wordOf(verb), start, middle), newToken('word', wordOf('not'), middle, middle + 3));
    return middle + 3;
  }
  tokens.push(newToken('word', word, start, end));
  if (!ending) return end;
  tokens.push(newToken('word', wordOf(SPELLED_OUT[ending] ?? ending), end, end + ending.length));
  return end + ending.length;
}

function newToken(kind: Token['kind'], word: Word, start: number, end: number, digits?: string): Token {
  return {
    kind,
    text: digits ?? word.text,
    stem: digits ?? word.stem,
    word,
    start,
    end,
    index: 0,
    capital: false,
    lists: ListSet.NONE,
    phrases: NOTHING,
    period: undefined,
    inFigure: false,
  };
}
