import { Decimal } from '../../core/decimal.js';
import { isJsonObject, type Json } from '../../core/json.js';
import { cellText, toCell } from '../../core/table.js';

export interface Literal {
  readonly value: Json;
  readonly end: number;
  /** The text ran out first. A list then holds only its whole items. */
  readonly cut: boolean;
}

const MAX_DEPTH = 50;
const SPACE = /\s*/y;
const NUMBER = /[+-]?(?:\d+\.?\d*|\.\d+)(?:[eE][+-]?\d+)?/y;
const NAME = /-?[A-Za-z_][\w.]*/y;
const KEYWORD_ARGUMENT = /[A-Za-z_]\w*=/y;
const OBJECT = /<[^<>\n]*(?:<[^<>\n]*>[^<>\n]*)?>/y;
const CLOSERS: Readonly<Record<string, string>> = { '[': ']', '(': ')' };
const ESCAPES: Readonly<Record<string, string>> = { n: '\n', t: '\t', r: '\r', b: '\b', f: '\f', '\n': '' };
const CONSTANTS = new Map<string, Json>([
  ...['None', 'null', 'nan', 'NaN', 'NaT', 'np.nan'].map((name): [string, Json] => [name, null]),
  ...['True', 'true', 'np.True_'].map((name): [string, Json] => [name, true]),
  ...['False', 'false', 'np.False_'].map((name): [string, Json] => [name, false]),
  ['inf', 'Infinity'],
  ['-inf', '-Infinity'],
]);

/**
 * Reads the value at `start`, as Python prints it or as JSON, even if the text stops short.
 * A string that is cut off gets `cutMark` on its end.
 */
export function readLiteral(text: string, start = 0, cutMark = ''): Literal | undefined {
  const reader = new Reader(text, start, cutMark);
  const value = reader.value(0);
  return value === undefined ? undefined : { value, end: reader.at, cut: reader.cut };
}

/** The inside of a Python or JavaScript string, with its escapes read. */
export function unescaped(text: string): string {
  return text.replace(
    /\\(?:x([\da-fA-F]{2})|u([\da-fA-F]{4})|U(000[\da-fA-F]{5})|([\s\S]))/g,
    (written, x, u, long, char?: string) => {
      if (char === undefined) return String.fromCodePoint(Number.parseInt(x ?? u ?? long, 16));
      return ESCAPES[char] ?? (/['"`\\/]/.test(char) ? char : written);
    },
  );
}

class Reader {
  cut = false;

  constructor(
    private readonly text: string,
    public at: number,
    private readonly cutMark: string,
  ) {}

  value(depth: number): Json | undefined {
    const char = this.peek();
    if (char === undefined || depth > MAX_DEPTH) return undefined;
    if (char === '[' || char === '(') return this.items(depth)?.values;
    if (char === '{') return this.mapping(depth);
    if (char === "'" || char === '"') return this.string(char);
    if (char === '<') {
      const printed = this.match(OBJECT);
      return printed === '<NA>' ? null : printed;
    }
    const number = this.match(NUMBER);
    if (number !== undefined) return this.peek() === undefined && depth > 0 ? undefined : (Decimal.parse(number) ?? number);
    const name = this.match(NAME);
    const next = this.peek();
    if (name === undefined || next === undefined) return undefined;
    if ((next === "'" || next === '"') && /^[bur]$/.test(name)) return this.string(next);
    if (next !== '(') return CONSTANTS.has(name) || !name.includes('.') ? CONSTANTS.get(name) : name;
    const start = this.at;
    const call = this.items(depth);
    return call && !this.cut ? built(name, call.values, call.keys, this.text.slice(start, this.at)) : undefined;
  }

  /** The next character that is not a space. */
  private peek(): string | undefined {
    if (this.text.charCodeAt(this.at) <= 32) this.match(SPACE);
    this.cut ||= this.at >= this.text.length;
    return this.text[this.at];
  }

  private match(pattern: RegExp): string | undefined {
    pattern.lastIndex = this.at;
    const found = pattern.exec(this.text)?.[0];
    this.at += found?.length ?? 0;
    return found;
  }

  private string(quote: string): string {
    const start = ++this.at;
    while (this.at < this.text.length && this.text[this.at] !== quote) this.at += this.text[this.at] === '\\' ? 2 : 1;
    this.cut = this.at >= this.text.length;
    const inside = this.text.slice(start, this.at++);
    return (inside.includes('\\') ? unescaped(inside) : inside) + (this.cut ? this.cutMark : '');
  }

  private items(depth: number): { values: Json[]; keys: (string | undefined)[] } | undefined {
    const closer = CLOSERS[this.text[this.at++] ?? ''];
    const items = { values: [] as Json[], keys: [] as (string | undefined)[] };
    while (this.peek() !== closer) {
      const key = closer === ')' ? this.match(KEYWORD_ARGUMENT)?.slice(0, -1) : undefined;
      const value = this.value(depth + 1);
      // Half a row is no row, but half a block of text still holds some.
      if (value !== undefined && (!this.cut || (isJsonObject(value) && value.type === 'text'))) {
        items.values.push(value);
        items.keys.push(key);
      }
      if (this.cut) return items;
      if (value === undefined || !this.separator(closer)) return undefined;
    }
    this.at++;
    return items;
  }

  private mapping(depth: number): Json | undefined {
    const entries: [string, Json][] = [];
    this.at++;
    while (this.peek() !== '}') {
      const key = this.value(depth + 1);
      const hasValue = key !== undefined && this.peek() === ':' && ++this.at;
      const value = hasValue ? this.value(depth + 1) : undefined;
      if (value !== undefined) entries.push([cellText(toCell(key)), value]);
      if (this.cut) return Object.fromEntries(entries);
      if (value === undefined || !this.separator('}')) return undefined;
    }
    this.at++;
    return Object.fromEntries(entries);
  }

  private separator(closer: string | undefined): boolean {
    const char = this.peek();
    if (char === ',') this.at++;
    return char === ',' || char === closer || this.cut;
  }
}

/** The value of a call such as `Decimal('1.50')` or `datetime.date(2026, 1, 31)`. */
function built(path: string, values: readonly Json[], keys: readonly (string | undefined)[], written: string): Json {
  const name = path.slice(path.lastIndexOf('.') + 1);
  const [first = null] = values;
  const part = (at: number, width = 2): string =>
    cellText(toCell(keys[at] === undefined ? (values[at] ?? 0) : 0)).padStart(width, '0');
  const date = (): string => `${part(0, 4)}-${part(1)}-${part(2)}`;
  const time = (at: number): string => `${part(at)}:${part(at + 1)}:${part(at + 2)}.${part(at + 3, 6)}`.replace(/\.0+$/, '');
  if (name === 'Decimal') return Decimal.parse(cellText(toCell(first))) ?? first;
  if (name === 'date') return date();
  if (name === 'time') return time(0);
  if (name === 'datetime') return `${date()} ${time(3)}${offsetIn(written)}`;
  if (name === 'Row' && keys.every((key) => key !== undefined))
    return Object.fromEntries(values.map((value, at) => [keys[at], value]));
  const wrapsOne = name === 'Timestamp' || (values.length === 1 && keys[0] === undefined && name !== 'timedelta');
  if (wrapsOne) return first;
  return keys.includes('type') ? Object.fromEntries(values.map((value, at) => [keys[at], value])) : path + written;
}

function offsetIn(written: string): string {
  const delta = /timedelta\((?:days=(-?\d+))?(?:, )?(?:seconds=(\d+))?/.exec(written);
  if (!delta) return /\butc\b/i.test(written) ? '+00:00' : '';
  const minutes = Number(delta[1] ?? 0) * 1440 + Math.round(Number(delta[2] ?? 0) / 60);
  const two = (count: number): string => String(count).padStart(2, '0');
  return `${minutes < 0 ? '-' : '+'}${two(Math.floor(Math.abs(minutes) / 60))}:${two(Math.abs(minutes) % 60)}`;
}
