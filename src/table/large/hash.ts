// A hash has 64 bits. It is kept as two neighbours in an array of 32-bit numbers, which has one such pair for each row of a batch.

/**
 * Sets the hash at `at` to that of these bytes. Up to seven past their end are read, and ignored.
 * The last eight are not mixed, so a short text is its own hash, as a short number is. `mixEach` and `fold` spread it.
 */
export function hashBytes(hashes: Int32Array, at: number, words: DataView, start: number, end: number): void {
  const length = end - start + 1;
  hashes[at] = Math.imul(length, 0x9e3779b1);
  hashes[at + 1] = Math.imul(length, 0xb7e15163);
  let from = start;
  for (; end - from > 8; from += 8) mix(hashes, at, words.getInt32(from, true), words.getInt32(from + 4, true));
  hashes[at] = (hashes[at] as number) ^ firstBytes(words, from, end - from);
  hashes[at + 1] = (hashes[at + 1] as number) ^ firstBytes(words, from + 4, end - from - 4);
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

/**
 * Each step can be undone, so two series that differ in one place never collide. It takes all three for either half to change
 * both halves independently. With two, whole numbers, whose doubles differ in the high half alone, would get only 32 bits.
 */
function mix(hashes: Int32Array, at: number, low: number, high: number): void {
  const first = scramble((hashes[at] as number) ^ low ^ 0x3707344a);
  const second = scramble((((hashes[at + 1] as number) ^ high) + first) | 0);
  hashes[at] = scramble((first + second) | 0);
  hashes[at + 1] = second;
}

/** A hash in 32 bits, for a place in a table. */
export function fold(low: number, high: number): number {
  return scramble(Math.imul(low, 0x9e3779b1) ^ (low >>> 15) ^ high);
}

function firstBytes(words: DataView, at: number, count: number): number {
  return count > 0 ? words.getInt32(at, true) << (32 - 8 * Math.min(count, 4)) : 0;
}

function scramble(value: number): number {
  const once = Math.imul(value ^ (value >>> 16), 0x85ebca6b);
  const twice = Math.imul(once ^ (once >>> 13), 0xc2b2ae35);
  return twice ^ (twice >>> 16);
}
