import type { Span } from '../../core/verdict.js';
import type { Token } from '../tokens.js';

const CODE_SPAN = /`[^`\n]{1,2000}`/g;
const CODE_INSIDE =
  /[a-z_'"]\s{0,3}[=<>!*/+]|[a-z]\(|[=<>*/+]\s{0,3}[a-z_']|[a-z][_.][a-z]|\b(?:select|where|limit|between|interval|having|top|in \()/i;
/** Links, footnotes, addresses, time zones and SQL. */
const STRETCH = new RegExp(
  [
    String.raw`(?:https?://|www\.)[^\s)>|，。]{1,2000}`,
    String.raw`\]\([^\s)]{1,2000}\)|\[\^?\d{1,2}\]`,
    String.raw`@[a-z\d.-]{1,100}|(?:utc|gmt)(?<=\b...) ?[+-]\d\d?`,
    String.raw`select(?<=\bselect)\b[^\n。]{1,300}?\bfrom [a-z."]{1,80}[^\n。]{0,100}? where [^\n。;]{1,300}?(?=\. |[\n。;]|$)`,
  ].join('|'),
  'g',
);
/** What is tried where a number starts. */
const NUMERIC_NAME = new RegExp(
  [
    String.raw`\d{1,30}@[a-z\d.-]{0,100}`,
    // Times of day.
    String.raw`(?<![\d.,:])\d\d?:\d\d(?::\d\d(?:\.\d{1,9})?)?(?!\d|[.,]\d)(?:[+-]\d\d:?\d\d)?|(?<![\d.,])\d\d? ?[ap]\.?m\b`,
    String.raw`(?<![\d.,])\d\d? ?[点时](?:\d\d?分?|整|半)|(?<![\d.,个])\d\d? ?(?:点(?![\d一二三四五六七八九])|[日号])|24/7|\b(?:19|20)\d0s\b|(?<=[a-z]{2}=)\d(?![\d%]|[.,]\d)`,
    // Versions, addresses and phone numbers.
    String.raw`(?<![\d.])\d{1,4}(?:\.\d{1,4}){2,5}|(?<![\d.,])\d{1,6}(?:-\d{2,8}){2,5}`,
    // Hashes and UUIDs, which may have started with a letter.
    String.raw`(?<=(?<![\da-f])(?=\d{0,60}[a-df])(?=[\da-f]{8,64}(?![\da-z]))[\da-f]{0,63})[\da-f]{1,64}(?:-[\da-f]{4,12}){0,4}(?![\da-z])`,
  ].join('|'),
  'y',
);

/** The parts of a text that hold no figure whatever their sentence says: code, links, times, versions and hashes. */
export class Figureless {
  readonly #folded: string;
  readonly #stretches: Span[] = [];
  #next = 0;
  #until = 0;

  constructor(text: string, folded: string) {
    this.#folded = folded;
    STRETCH.lastIndex = 0;
    for (let match = STRETCH.exec(folded); match; match = STRETCH.exec(folded))
      this.#stretches.push({ start: match.index, end: STRETCH.lastIndex });
    if (!text.includes('`')) return;
    for (const { 0: code, index } of text.matchAll(CODE_SPAN))
      if (CODE_INSIDE.test(code)) this.#stretches.push({ start: index, end: index + code.length });
    this.#stretches.sort((a, b) => a.start - b.start);
  }

  /** Whether a token lies in one. It must be asked in the text's order, and about every number that may open one. */
  covers({ kind, start }: Token): boolean {
    for (; this.#next < this.#stretches.length && (this.#stretches[this.#next] as Span).start <= start; this.#next++)
      this.#until = Math.max(this.#until, (this.#stretches[this.#next] as Span).end);
    if (start >= this.#until && kind === 'number') {
      NUMERIC_NAME.lastIndex = start;
      if (NUMERIC_NAME.test(this.#folded)) this.#until = NUMERIC_NAME.lastIndex;
    }
    return start < this.#until;
  }
}
