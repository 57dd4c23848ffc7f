// A hash has 64 bits. It is kept as two neighbours in an array of 32-bit numbers, which has one such pair for each row of a batch.

/** Sets the hash at `at` to that of these bytes. Up to seven past their end are read, and ignored. */
export function hashBytes(hashes: Int32Array, at: number, words: DataView, start: number, end: number): void {
  hashes[at] = 0x243f6a88;
  hashes[at + 1] = 0x13198a2e ^ (end - start);
  for (let from = start; from < end; from += 8)
    mix(hashes, at, firstBytes(words, from, end - from), end - from > 4 ? firstBytes(words, from + 4, end - from - 4) : 0);
}

let encoded = Buffer.alloc(256);
let encodedWords = new DataView(encoded.buffer);

/** Sets the hash at `at` to that of the text's bytes. */
export function hashText(hashes: Int32Array, at: number, text: string): void {
  const room = 3 * text.length + 8;
  if (encoded.length < room) {
    encoded = Buffer.alloc(2 * room);
    encodedWords = new DataView(encoded.buffer);
  }
  hashBytes(hashes, at, encodedWords, 0, encoded.write(text));
}

/** Mixes each row's hash in `others` into its own. */
export function mixEach(hashes: Int32Array, others: Int32Array, rows: number): void {
  for (let at = 0; at < 2 * rows; at += 2) mix(hashes, at, others[at] as number, others[at + 1] as number);
}

/** Each step can be undone, so two series that differ in one place never collide. */
function mix(hashes: Int32Array, at: number, low: number, high: number): void {
  const first = scramble((hashes[at] as number) ^ low ^ 0x3707344a);
  const second = scramble((((hashes[at + 1] as number) ^ high) + first) | 0);
  hashes[at] = first + second;
  hashes[at + 1] = second;
}

function firstBytes(words: DataView, at: number, count: number): number {
  return words.getInt32(at, true) << (32 - 8 * Math.min(count, 4));
}

function scramble(value: number): number {
  const once = Math.imul(value ^ (value >>> 16), 0x85ebca6b);
  const twice = Math.imul(once ^ (once >>> 13), 0xc2b2ae35);
  return twice ^ (twice >>> 16);
}
