import { plainValue, TOKEN, tokenOf } from './tokens.js';

const WORD = /[\p{Script=Latin}\p{Script=Cyrillic}\p{Script=Greek}\d_]/u;
/** A count, a day or a year is far more often itself than a value that happens to equal it. */
const COMMON_NUMBER = /^-?\d{1,3}(?:\.\d)?$|^(?:19|20)\d\d$/;
/** A value this short is a word of any sentence, unless its case agrees too. */
const SHORT = 2;

/** Values to be swapped for their tokens wherever a text has them, in time that does not grow with their count. */
export class KnownValues {
  readonly #exact = new Map<string, string>();
  readonly #folded = new Map<string, string>();
  /** The lengths of the spellings that start with each two characters, longest first. */
  readonly #lengths = new Map<string, number[]>();
  readonly #written: string[] = [];

  constructor(values: readonly string[] = []) {
    for (const value of values) this.add(value);
  }

  list(): readonly string[] {
    return this.#written;
  }

  get isEmpty(): boolean {
    return this.#exact.size === 0;
  }

  add(text: string): void {
    const value = plainValue(text);
    if (value === '' || this.#exact.has(value) || COMMON_NUMBER.test(value) || TOKEN.test(value)) return;
    this.#written.push(text);
    for (const spelling of spellingsOf(value, text.trim())) {
      const folded = fold(spelling);
      if (spelling === value || !this.#exact.has(spelling)) this.#exact.set(spelling, value);
      if (spelling.length > SHORT && !this.#folded.has(folded)) this.#folded.set(folded, value);
      const lengths = this.#lengths.get(folded.slice(0, 2)) ?? [];
      if (!lengths.includes(spelling.length))
        this.#lengths.set(
          folded.slice(0, 2),
          [...lengths, spelling.length].sort((a, b) => b - a),
        );
    }
  }

  /** The longest value that starts here, as a whole word. */
  at(text: string, folded: string, start: number): { end: number; value: string } | undefined {
    for (const prefix of [folded.slice(start, start + 2), folded[start] ?? '']) {
      for (const length of this.#lengths.get(prefix) ?? []) {
        const end = start + length;
        const value = this.#exact.get(text.slice(start, end)) ?? this.#folded.get(folded.slice(start, end));
        if (value !== undefined && isEdge(text, end)) return { end, value };
      }
    }
    return undefined;
  }
}

/** Swaps the values of any of these sets for their tokens. */
export function swapValues(text: string, sets: readonly KnownValues[], key: string): string {
  const filled = sets.filter(({ isEmpty }) => !isEmpty);
  if (filled.length === 0) return text;
  const folded = fold(text);
  let swapped = '';
  let done = 0;
  for (let at = 0; at < text.length; at++) {
    // After `\n` in escaped text, a word begins.
    if (!isEdge(text, at) && text[at - 2] !== '\\') continue;
    let longest: ReturnType<KnownValues['at']>;
    for (const set of filled) {
      const found = set.at(text, folded, at);
      if (found && found.end > (longest?.end ?? 0)) longest = found;
    }
    if (!longest) continue;
    swapped += text.slice(done, at) + tokenOf(longest.value, key);
    done = longest.end;
    at = done - 1;
  }
  return swapped + text.slice(done);
}

/** Whether this place is outside any word or number. */
function isEdge(text: string, at: number): boolean {
  if (WORD.test(text[at - 1] ?? '') && WORD.test(text[at] ?? '')) return false;
  return !/^\d\.\d/.test(text.slice(at - 1, at + 2)) && !/^\d\.\d/.test(text.slice(Math.max(0, at - 2), at + 1));
}

/** Lower case, of the same length. */
function fold(text: string): string {
  return text.replaceAll('İ', 'I').toLowerCase();
}

function spellingsOf(value: string, written: string): Set<string> {
  if (/^-?[\d.]+$/.test(value)) {
    const plain = [value, written, /\.\d$/.test(value) ? `${value}0` : /\./.test(value) ? value : `${value}.00`];
    return new Set([...plain, ...plain.map((number) => number.replace(/(?<=^-?\d+)(?=(?:\d{3})+(?:\.|$))/g, ','))]);
  }
  if (/^[\w ]*$/.test(value)) return new Set([value]);
  const json = JSON.stringify(value).slice(1, -1);
  const ascii = json.replace(/[^ -~]/g, (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`);
  const quoted = [value, value.replaceAll('&', '&amp;')].flatMap((text) =>
    ["''", "\\'", '’', '&#39;', '&#x27;'].map((quote) => text.replaceAll("'", quote)),
  );
  return new Set([value, json, ascii, ...quoted, value.replaceAll('"', '""'), value.replace(/[_*|]/g, '\\$&')]);
}
