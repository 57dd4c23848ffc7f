import { InputError } from '../core/errors.js';
import { tryParseJson } from '../core/json.js';
import { DEFAULT_LIMITS, type Limits } from '../core/limits.js';
import { counted } from '../core/words.js';
import { isOver, overLimit, raise } from './sizes.js';

const [QUOTE, BACKSLASH, COMMA, NEWLINE] = [0x22, 0x5c, 0x2c, 0x0a];
const [OPEN_LIST, CLOSE_LIST, OPEN_OBJECT, CLOSE_OBJECT] = [0x5b, 0x5d, 0x7b, 0x7d];
/** The bytes of `traceBytes` that pay for one value, and for one list or object. */
const BYTES_FOR = { value: 8, container: 32 };

interface BoundedList {
  readonly items: string;
  /** The depths at which its items lie. */
  readonly depths: readonly number[];
  readonly forEachStep: number;
}

const LISTS: Readonly<Record<string, BoundedList>> = {
  steps: { items: 'steps', depths: [2], forEachStep: 1 },
  // A step takes two messages of a few parts, and a conversation has several turns.
  messages: { items: 'messages and parts of them', depths: [2, 4], forEachStep: 50 },
};

/**
 * Refuses JSON that is past a limit before it is parsed, since `{}` takes 30 times as much room in memory as in a file.
 * The pieces of one reply go through one meter. It counts punctuation, and leaves it to the parser to say what is not JSON.
 */
export class JsonMeter {
  #values = 0;
  #containers = 0;

  constructor(
    private readonly what: string,
    private readonly limits: Limits,
  ) {}

  add(text: string): void {
    const { traceBytes, steps, answerBytes, sqlBytes } = this.limits;
    const room = Math.max(traceBytes, DEFAULT_LIMITS.traceBytes);
    const [mostValues, mostContainers] = [Math.floor(room / BYTES_FOR.value), Math.floor(room / BYTES_FOR.container)];
    let depth = 0;
    // The list, directly inside the trace, that is being read.
    let list: BoundedList | undefined;
    let items = 0;
    for (let at = 0; at < text.length; at++) {
      const code = text.charCodeAt(at);
      if (code === QUOTE) {
        const start = at;
        at = endOfString(text, start);
        if (depth === 1 && 3 * (at - start) > answerBytes && keyBefore(text, start) === 'answer') {
          this.#checkText('The answer', text.slice(start, at + 1), 'answerBytes');
        } else if (depth === 3 && list === LISTS.steps && 3 * (at - start) > sqlBytes && keyBefore(text, start) === 'sql') {
          this.#checkText(`The SQL of step ${items}`, text.slice(start, at + 1), 'sqlBytes');
        }
      } else if (code === COMMA) {
        if (++this.#values > mostValues) this.#refuse(mostValues, 'values', 'trace_bytes');
        if (list?.depths.includes(depth) && ++items > steps * list.forEachStep) this.#refuse(items - 1, list.items, 'steps');
      } else if (code === OPEN_LIST || code === OPEN_OBJECT) {
        if (++this.#containers > mostContainers) this.#refuse(mostContainers, 'lists and objects', 'trace_bytes');
        if (++depth !== 2) continue;
        list = code === OPEN_LIST ? LISTS[keyBefore(text, at)] : undefined;
        items = 1;
      } else if (code === CLOSE_LIST || code === CLOSE_OBJECT) depth--;
    }
  }

  #checkText(what: string, quoted: string, limit: 'answerBytes' | 'sqlBytes'): void {
    const most = this.limits[limit];
    // An escape spends at most six characters on a byte.
    if (quoted.length - 2 > 6 * most || isOver(String(tryParseJson(quoted)), most)) {
      throw new InputError(overLimit(what, this.limits, limit));
    }
  }

  #refuse(most: number, things: string, setting: string): never {
    throw new InputError({ message: `${this.what} is past the limit of ${counted(most, things, things)}.`, fix: raise(setting) });
  }
}

function keyBefore(text: string, at: number): string {
  return /"(steps|messages|answer|sql)"\s*:\s*$/.exec(text.slice(Math.max(0, at - 40), at))?.[1] ?? '';
}

/** No string of JSON goes past the end of a line, so a stray quote among a program's logs hides only that line. */
function endOfString(text: string, start: number): number {
  let at = start + 1;
  for (; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code === QUOTE || code === NEWLINE) break;
    if (code === BACKSLASH) at++;
  }
  return at;
}
