import { deflateRawSync, inflateRawSync } from 'node:zlib';

const BUCKETS = 64;
const BLOCK_LENGTH = 32_000;

interface Bucket {
  readonly blocks: Buffer[];
  pending: string;
}

/**
 * Values by a group's number, kept compressed. A group lies wholly in one bucket, and one bucket is unpacked at a time,
 * so reading them back takes a small part of the room that they would fill.
 */
export class PackedGroups<T> {
  readonly #buckets: Bucket[] = Array.from({ length: BUCKETS }, () => ({ blocks: [], pending: '' }));

  add(group: number, value: T): void {
    const bucket = this.#buckets[group % BUCKETS] as Bucket;
    bucket.pending += `${JSON.stringify([group, value])}\n`;
    if (bucket.pending.length < BLOCK_LENGTH) return;
    // A copy, since what zlib returns is a view of a much larger buffer.
    bucket.blocks.push(Buffer.from(deflateRawSync(bucket.pending, { level: 1 })));
    bucket.pending = '';
  }

  *[Symbol.iterator](): Generator<[group: number, values: T[]]> {
    for (const { blocks, pending } of this.#buckets) {
      const groups = new Map<number, T[]>();
      for (const text of [...blocks.map((block) => inflateRawSync(block).toString()), pending]) {
        for (const line of text.split('\n').slice(0, -1)) {
          const [group, value] = JSON.parse(line) as [number, T];
          const values = groups.get(group) ?? [];
          values.push(value);
          groups.set(group, values);
        }
      }
      yield* groups;
    }
  }
}
