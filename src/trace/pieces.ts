/** A line of a file, or one of the values in a file of JSON. */
export interface Piece {
  readonly line: number;
  /** Undefined when it was past the limit, and so was not kept. */
  readonly text: string | undefined;
  /** It is the last item of a list. */
  readonly endsList?: boolean;
}

/** Cuts text into pieces as it comes. */
export interface Splitter {
  write(chunk: string): Piece[];
  end(): Piece[];
}

/** Lines, unless the start of the file shows a list or JSON that is spread over lines. */
export function splitterFor(head: string, maxLength: number): Splitter {
  const [first = '', second = ''] = head.split('\n', 50).flatMap((line) => line.trimEnd() || []);
  const opener = first.trimStart()[0];
  const isList = opener === '[' && !(first.endsWith(']') && second.startsWith('['));
  const isSpread = opener === '{' && !first.endsWith('}') && second !== '' && !second.startsWith('{');
  return isList || isSpread ? new ValueSplitter(maxLength) : new LineSplitter(maxLength);
}

/** Text that is gathered up to a length, and dropped past it. */
class Gathered {
  #parts: string[] = [];
  #length = 0;

  constructor(private readonly maxLength: number) {}

  add(text: string): void {
    this.#length += text.length;
    if (this.#length <= this.maxLength) this.#parts.push(text);
    else this.#parts.length = 0;
  }

  take(last: string): string | undefined {
    this.add(last);
    const text = this.#length > this.maxLength ? undefined : this.#parts.join('');
    [this.#parts, this.#length] = [[], 0];
    return text;
  }
}

class LineSplitter implements Splitter {
  readonly #open: Gathered;
  #line = 0;

  constructor(maxLength: number) {
    this.#open = new Gathered(maxLength);
  }

  write(chunk: string): Piece[] {
    const pieces: Piece[] = [];
    let start = 0;
    for (let end = chunk.indexOf('\n'); end >= 0; end = chunk.indexOf('\n', start)) {
      // Trimming also drops the byte-order mark that joining files leaves at the start of a line.
      const text = this.#open.take(chunk.slice(start, end))?.trim();
      this.#line++;
      if (text !== '') pieces.push({ line: this.#line, text });
      start = end + 1;
    }
    this.#open.add(chunk.slice(start));
    return pieces;
  }

  end(): Piece[] {
    return this.write('\n');
  }
}

const OUTSIDE_STRING = /["{}[\]\n]/g;
const INSIDE_STRING = /["\\\n]/g;
const BETWEEN_VALUES = /[^\s,]|\n/g;

/** Finds where each value ends without parsing it. A list at the top gives its items, so that it need not fit in memory. */
class ValueSplitter implements Splitter {
  readonly #open: Gathered;
  #line = 1;
  #startLine = 1;
  #depth = 0;
  #inList = false;
  #inString = false;
  #escaped = false;
  /** The last piece waits, since only what follows it shows whether it ends a list. */
  #held: Piece | undefined;
  #strayLine = 0;

  constructor(maxLength: number) {
    this.#open = new Gathered(maxLength);
  }

  write(chunk: string): Piece[] {
    const pieces: Piece[] = [];
    const hold = (piece: Piece | undefined): void => {
      if (this.#held) pieces.push(this.#held);
      this.#held = piece;
    };
    let start = 0;
    let at = this.#escaped ? 1 : 0;
    while (at < chunk.length) {
      const pattern = this.#inString ? INSIDE_STRING : this.#depth > 0 ? OUTSIDE_STRING : BETWEEN_VALUES;
      pattern.lastIndex = at;
      if (!pattern.test(chunk)) break;
      at = pattern.lastIndex;
      const char = chunk[at - 1];
      if (char === '\n') {
        this.#line++;
        this.#inString = false;
      } else if (this.#inString) {
        if (char === '\\') at++;
        else this.#inString = false;
      } else if (this.#depth === 0 && char === '[' && !this.#inList) this.#inList = true;
      else if (this.#depth === 0 && char === ']' && this.#inList) {
        this.#inList = false;
        this.#held &&= { ...this.#held, endsList: true };
      } else if (char === '{' || char === '[') {
        if (this.#depth++ === 0) [start, this.#startLine] = [at - 1, this.#line];
      } else if (this.#depth === 0) {
        this.#inString = char === '"';
        if (this.#strayLine !== this.#line)
          hold({ line: this.#line, text: chunk.slice(at - 1, at + 40).split(/[\n,\]]/)[0] || char });
        this.#strayLine = this.#line;
      } else if (char === '"') this.#inString = true;
      else if (--this.#depth === 0) hold({ line: this.#startLine, text: this.#open.take(chunk.slice(start, at)) });
    }
    this.#escaped = at > chunk.length;
    if (this.#depth > 0) this.#open.add(chunk.slice(start));
    return pieces;
  }

  /** What is left unclosed comes out as it is, and fails to parse. */
  end(): Piece[] {
    const held = this.#held ? [this.#held] : [];
    if (this.#depth > 0) return [...held, { line: this.#startLine, text: this.#open.take('') }];
    return this.#inList ? [...held, { line: this.#line, text: '[' }] : held;
  }
}
