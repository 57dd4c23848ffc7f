import type { Fields } from '../read/fields.js';
import { hashBytes } from './bytes.js';

const SLOTS = 8192;
const LONGEST = 39;

/** Remembers what was worked out from short fields, by their bytes, so that a repeated one costs no string. */
export class FieldCache<T> {
  /** Each slot holds a length, plus one, and then the bytes. */
  readonly #keys = new Uint8Array(SLOTS * (LONGEST + 1));
  readonly #values = new Array<T>(SLOTS);

  constructor(private readonly compute: (field: number) => T) {}

  get(fields: Fields, field: number): T {
    const { bytes } = fields;
    const start = fields.starts[field] as number;
    const length = (fields.ends[field] as number) - start;
    if (field >= fields.count || length > LONGEST || fields.escaped[field]) return this.compute(field);
    const keys = this.#keys;
    const hash = hashBytes(bytes, start, start + length);
    const slot = (hash ^ (hash >>> 15)) & (SLOTS - 1);
    const base = slot * (LONGEST + 1);
    let same = keys[base] === length + 1;
    for (let at = 0; same && at < length; at++) same = keys[base + 1 + at] === bytes[start + at];
    if (!same) {
      this.#values[slot] = this.compute(field);
      keys[base] = length + 1;
      for (let at = 0; at < length; at++) keys[base + 1 + at] = bytes[start + at] as number;
    }
    return this.#values[slot] as T;
  }
}
