import { isAscii } from 'node:buffer';
import { createReadStream } from 'node:fs';
import { pipeline, Readable } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { createDecoder, detectEncoding } from '../table/read/decode.js';

const CHUNK_BYTES = 256 * 1024;

/** A file's text, piece by piece, unpacked if it is gzipped. */
export async function* readText(path: string): AsyncGenerator<string> {
  let decoder: ReturnType<typeof createDecoder> | undefined;
  for await (const bytes of readBytes(path)) {
    // Plain ASCII says nothing about the encoding of what follows.
    if (!decoder && !(isAscii(bytes) && !bytes.includes(0))) {
      decoder = createDecoder(detectEncoding(bytes.subarray(0, bytes.lastIndexOf('"') + 1 || undefined)));
    }
    yield decoder ? decoder.write(bytes) : bytes.toString('latin1');
  }
}

async function* readBytes(path: string): AsyncGenerator<Buffer> {
  const file: AsyncIterableIterator<Buffer> = createReadStream(path, { highWaterMark: CHUNK_BYTES })[Symbol.asyncIterator]();
  const first = await file.next();
  if (first.done) return;
  const all = prepend(first.value, file);
  if (first.value[0] !== 0x1f || first.value[1] !== 0x8b) return yield* all;
  // A failure reaches the reader as an error of the last stream.
  yield* pipeline(Readable.from(all), createGunzip({ chunkSize: CHUNK_BYTES }), () => {});
}

export async function* prepend<T>(first: T, rest: AsyncIterableIterator<T>): AsyncGenerator<T> {
  try {
    yield first;
    yield* rest;
  } finally {
    await rest.return?.();
  }
}
