import { expect, it } from 'vitest';
import { hashText, mixEach } from '../../../src/table/large/hash.js';

const COUNT = 2 ** 18;
/** How many of so many random numbers of 32 bits repeat another, on average. */
const BY_CHANCE = COUNT ** 2 / 2 / 2 ** 32;

const double = new Float64Array(1);
const cell = new Int32Array(double.buffer);

function digest(...cells: (number | string)[]): [number, number] {
  const hash = new Int32Array(2);
  for (const value of cells) {
    if (typeof value === 'number') double[0] = value;
    else hashText(cell, 0, value);
    mixEach(hash, cell, 1);
  }
  return [hash[0] ?? 0, hash[1] ?? 0];
}

/** What is left of a sum of digests when two rows trade a cell. */
function traded(n: number): [number, number] {
  const [a, b] = [n >> 9, (n & 511) + 1];
  const [p, q, r, s] = [digest(a, 0), digest(a + 1000, b), digest(a, b), digest(a + 1000, 0)];
  return [p[0] + q[0] - r[0] - s[0], p[1] + q[1] - r[1] - s[1]];
}

it.each<[string, (n: number) => [number, number]]>([
  ['whole numbers', (n) => digest(7, n)],
  ['neighbouring doubles', (n) => digest(1 + n * Number.EPSILON)],
  ['swapped cells', (n) => digest(n >> 9, n & 511)],
  ['offsetting amounts', (n) => digest(n / 100, (COUNT - n) / 100)],
  ['short codes', (n) => digest(`S${n}`)],
  ['long text', (n) => digest(`order ${n >> 9} of store ${n & 511}`)],
  ['cells traded between rows', traded],
])('both halves of a digest count, for %s', (_, hashOf) => {
  const hashes = Array.from({ length: COUNT }, (_, n) => hashOf(n));
  const views = [(low) => low, (_, high) => high, (low, high) => low - high, (low, high) => (low << 16) | (high & 0xffff)];
  for (const view of views) {
    const sorted = Int32Array.from(hashes, ([low, high]) => view(low, high)).sort();
    expect(sorted.filter((value, at) => value === sorted[at - 1]).length).toBeLessThan(3 * BY_CHANCE);
  }
});

it('tells texts apart by their length', () => {
  const texts = ['', '\0', '\0\0', 'abcdefg', 'abcd\x0fefg', 'abcdefg\0', 'abcdefgh', 'abcdefgh\0'];
  expect(new Set(texts.map((text) => digest(text).join())).size).toBe(texts.length);
});
