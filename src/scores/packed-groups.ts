import { deflateRawSync, inflateRawSync } from 'node:zlib';

const BUCKETS = 64;
const BLOCK_BYTES = 32_768;
/** Past this many bytes, room is worth more than the time that compressing takes. */
const MOST_PLAIN = 16_000_000;
/** No UTF-16 unit takes more bytes in UTF-8. */
const MOST_PER_UNIT = 3;

interface Bucket {
  readonly blocks: { readonly bytes: Buffer; readonly deflated: boolean }[];
  open: Buffer;
  used: number;
}

/**
 * Lines of text by a group's number, kept off the heap. A group lies wholly in one bucket, and one bucket is unpacked at
 * a time, so reading them back takes a small part of the room that they would fill.
 */
export class PackedGroups {
  readonly #buckets: Bucket[] = Array.from({ length: BUCKETS }, () => ({ blocks: [], open: Buffer.alloc(0), used: 0 }));
  #closed = 0;

  /** `line` holds no line feed. */
  add(group: number, line: string): void {
    const bucket = this.#buckets[group % BUCKETS] as Bucket;
    const text = `${group} ${line}\n`;
    const room = text.length * MOST_PER_UNIT;
    if (bucket.used + room > bucket.open.length) {
      if (bucket.used > 0) this.#close(bucket);
      if (room > bucket.open.length) bucket.open = Buffer.allocUnsafe(Math.max(room, BLOCK_BYTES));
    }
    bucket.used += bucket.open.write(text, bucket.used);
  }

  #close(bucket: Bucket): void {
    const plain = bucket.open.subarray(0, bucket.used);
    this.#closed += plain.length;
    const deflated = this.#closed > MOST_PLAIN;
    // A copy, since what zlib returns is a view of a much larger buffer.
    bucket.blocks.push({ bytes: Buffer.from(deflated ? deflateRawSync(plain, { level: 1 }) : plain), deflated });
    bucket.used = 0;
  }

  *[Symbol.iterator](): Generator<[group: number, lines: string[]]> {
    for (const { blocks, open, used } of this.#buckets) {
      const groups = new Map<number, string[]>();
      for (const { bytes, deflated } of [...blocks, { bytes: open.subarray(0, used), deflated: false }]) {
        for (const text of (deflated ? inflateRawSync(bytes) : bytes).toString().split('\n').slice(0, -1)) {
          const group = Number.parseInt(text, 10);
          const line = text.slice(text.indexOf(' ') + 1);
          if (!groups.get(group)?.push(line)) groups.set(group, [line]);
        }
      }
      yield* groups;
    }
  }
}
