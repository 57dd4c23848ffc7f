import { closeSync, createReadStream, existsSync, openSync, readSync } from 'node:fs';

/** Where a line lies in its file, in bytes and without its newline. */
export type ByteRange = readonly [offset: number, length: number];

export interface StoredLine {
  /** Counts from 1. */
  readonly line: number;
  readonly text: string;
  readonly range: ByteRange;
}

export const NEWLINE = 0x0a;
const CHUNK_BYTES = 128 * 1024;

/**
 * A run's own JSON Lines file, in batches. A last line with no newline is torn or still being written, and is left out
 * unless `toTheEnd`.
 */
export async function* readLines(path: string, { toTheEnd = false } = {}): AsyncGenerator<StoredLine[]> {
  if (!existsSync(path)) return;
  let head: Buffer[] = [];
  let offset = 0;
  let line = 0;
  for await (const chunk of createReadStream(path, { highWaterMark: CHUNK_BYTES }) as AsyncIterable<Buffer>) {
    const batch: StoredLine[] = [];
    let from = 0;
    for (let end = chunk.indexOf(NEWLINE); end >= 0; end = chunk.indexOf(NEWLINE, from)) {
      const tail = chunk.subarray(from, end);
      const bytes = head.length === 0 ? tail : Buffer.concat([...head, tail]);
      line += 1;
      if (bytes.length > 0) batch.push({ line, text: bytes.toString(), range: [offset, bytes.length] });
      offset += bytes.length + 1;
      from = end + 1;
      head = [];
    }
    if (from < chunk.length) head.push(chunk.subarray(from));
    if (batch.length > 0) yield batch;
  }
  const rest = Buffer.concat(toTheEnd ? head : []);
  if (rest.length > 0) yield [{ line: line + 1, text: rest.toString(), range: [offset, rest.length] }];
}

export function readRange(path: string, [offset, length]: ByteRange): Buffer {
  const bytes = Buffer.alloc(length);
  const descriptor = openSync(path, 'r');
  try {
    return bytes.subarray(0, readSync(descriptor, bytes, 0, length, offset));
  } finally {
    closeSync(descriptor);
  }
}
