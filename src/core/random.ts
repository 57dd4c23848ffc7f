import { uniformFloat64 } from 'pure-rand/distribution/uniformFloat64';
import { xoroshiro128plus } from 'pure-rand/generator/xoroshiro128plus';
import { hashBytes } from './hash.js';

/** Gives the next number in [0, 1). */
export type Random = () => number;

/** The same seed gives the same sequence on every machine. */
export function seededRandom(seed: number | string): Random {
  const generator = xoroshiro128plus(Number.parseInt(hashBytes(String(seed)).slice(0, 8), 16) | 0);
  return () => uniformFloat64(generator);
}

export function shuffled<T>(items: readonly T[], random: Random): T[] {
  return items
    .map((item) => ({ item, rank: random() }))
    .sort((a, b) => a.rank - b.rank)
    .map(({ item }) => item);
}
