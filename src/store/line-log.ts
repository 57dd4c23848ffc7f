import { appendFileSync, closeSync, fdatasyncSync, fstatSync, ftruncateSync, openSync, writeFileSync } from 'node:fs';
import { tryParseJson } from '../core/json.js';
import { type ByteRange, NEWLINE, readRange } from './lines.js';

const SCAN_BYTES = 64 * 1024;

/** A JSON Lines file that only grows, and only by whole lines. It has one writer. */
export class LineLog {
  /** Where the torn last line of an earlier writer was put, if there was one. */
  readonly setAside: string | undefined;
  readonly #descriptor: number;
  #size: number;

  constructor(readonly path: string) {
    this.#descriptor = openSync(path, 'a');
    this.#size = fstatSync(this.#descriptor).size;
    this.setAside = this.#mendEnd();
  }

  /** Writes all of the lines or, if the disk refuses, none. */
  append(lines: readonly string[]): ByteRange[] {
    if (lines.length === 0) return [];
    const bytes = Buffer.allocUnsafe(lines.reduce((room, line) => room + Buffer.byteLength(line) + 1, 0));
    let end = 0;
    const ranges = lines.map((line): ByteRange => {
      const [start, length] = [end, bytes.write(line, end)];
      end = bytes.writeUInt8(NEWLINE, start + length);
      return [this.#size + start, length];
    });
    try {
      writeFileSync(this.#descriptor, bytes);
    } catch (error) {
      if (fstatSync(this.#descriptor).size > this.#size) ftruncateSync(this.#descriptor, this.#size);
      throw error;
    }
    this.#size += bytes.length;
    return ranges;
  }

  /** What is written survives a killed process already; after this it survives a power cut too. */
  flush(): void {
    fdatasyncSync(this.#descriptor);
  }

  close(): void {
    closeSync(this.#descriptor);
  }

  #mendEnd(): string | undefined {
    const whole = this.#endOfWholeLines();
    if (whole === this.#size) return undefined;
    const tail = readRange(this.path, [whole, this.#size - whole]);
    if (tryParseJson(tail.toString()) !== undefined) {
      this.append(['']);
      return undefined;
    }
    const aside = `${this.path}.torn`;
    appendFileSync(aside, Buffer.concat([tail, Buffer.of(NEWLINE)]));
    ftruncateSync(this.#descriptor, whole);
    this.#size = whole;
    return aside;
  }

  #endOfWholeLines(): number {
    for (let end = this.#size; end > 0; end -= SCAN_BYTES) {
      const start = Math.max(0, end - SCAN_BYTES);
      const at = readRange(this.path, [start, end - start]).lastIndexOf(NEWLINE);
      if (at >= 0) return start + at + 1;
    }
    return 0;
  }
}
