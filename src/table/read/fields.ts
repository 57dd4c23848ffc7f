const QUOTE = 34;
const SPACE = 32;
const LF = 10;
const CR = 13;

/** `split` found no end to the row. */
export const UNFINISHED = -1;

/**
 * Finds the fields of one CSV row in UTF-8 bytes, and makes no string until one is asked for. CSV libraries build every cell,
 * which for a million rows takes longer than a whole reconciliation may. Small files come this way too, so size never changes a reading.
 */
export class Fields {
  bytes: Buffer = Buffer.alloc(0);
  count = 0;
  /** Where each field's content starts and ends, within its quotes. */
  starts = new Int32Array(64);
  ends = new Int32Array(64);
  /** 1 where the content holds doubled quotes. */
  escaped = new Int32Array(64);
  /** The row's own bytes, without its line end. */
  from = 0;
  to = 0;
  /** Line ends inside quoted fields. */
  innerLines = 0;

  constructor(readonly delimiter: number) {}

  /** Splits the row at `from`, and returns where the next starts. Unless `final`, more bytes may follow `limit`. */
  split(bytes: Buffer, from: number, limit: number, final: boolean): number {
    const { delimiter } = this;
    // Most bytes are above all that can end a field, which one comparison shows.
    const highest = Math.max(delimiter, CR);
    let at = from;
    let count = 0;
    this.bytes = bytes;
    this.innerLines = 0;
    for (;;) {
      if (count === this.starts.length) this.grow();
      const start = at;
      const after = at < limit && (bytes[at] as number) <= QUOTE ? this.quoted(count, at, limit, final) : 0;
      if (after === UNFINISHED) return UNFINISHED;
      if (after > 0) at = after;
      else {
        for (; at < limit; at++) {
          const byte = bytes[at] as number;
          if (byte <= highest && (byte === delimiter || byte === LF || byte === CR)) break;
        }
        this.starts[count] = start;
        this.ends[count] = at;
        this.escaped[count] = 0;
      }
      count++;
      if (at >= limit || bytes[at] !== delimiter) break;
      at++;
    }
    if (!final && at + 1 >= limit) return UNFINISHED;
    this.count = count;
    this.from = from;
    this.to = at;
    return at + 1 < limit && bytes[at] === CR && bytes[at + 1] === LF ? at + 2 : at + 1;
  }

  /** Undefined past the row's last field. */
  text(field: number): string | undefined {
    if (field >= this.count) return undefined;
    const text = this.bytes.toString(undefined, this.starts[field], this.ends[field]);
    return this.escaped[field] ? text.replaceAll('""', '"') : text;
  }

  get texts(): string[] {
    const texts: string[] = [];
    for (let field = 0; field < this.count; field++) texts.push(this.text(field) ?? '');
    return texts;
  }

  /** Reads a field in quotes and returns where it ends, or 0 if it has none, or they are part of its text, as in `"Best" store`. */
  private quoted(field: number, from: number, limit: number, final: boolean): number {
    const { bytes } = this;
    let start = from;
    while (start < limit && bytes[start] === SPACE) start++;
    if (start >= limit || bytes[start++] !== QUOTE) return 0;
    let escaped = 0;
    let lines = 0;
    let at = start;
    for (; ; at++) {
      if (at >= limit) return UNFINISHED;
      const byte = bytes[at];
      if (byte === LF || (byte === CR && bytes[at + 1] !== LF)) lines++;
      if (byte !== QUOTE) continue;
      if (at + 1 >= limit || bytes[at + 1] !== QUOTE) break;
      escaped = 1;
      at++;
    }
    const end = at++;
    while (at < limit && bytes[at] === SPACE) at++;
    if (at >= limit && !final) return UNFINISHED;
    if (at < limit && bytes[at] !== this.delimiter && bytes[at] !== LF && bytes[at] !== CR) return 0;
    this.starts[field] = start;
    this.ends[field] = end;
    this.escaped[field] = escaped;
    this.innerLines += lines;
    return at;
  }

  private grow(): void {
    for (const name of ['starts', 'ends', 'escaped'] as const) {
      const larger = new Int32Array(this[name].length * 2);
      larger.set(this[name]);
      this[name] = larger;
    }
  }
}
