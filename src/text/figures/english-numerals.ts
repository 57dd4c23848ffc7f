import { Decimal } from '../../core/decimal.js';
import type { Token } from '../tokens.js';
import type { Numeral } from './numeral.js';

const ONES =
  'zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen';
const TENS = 'twenty thirty forty fifty sixty seventy eighty ninety';
const SMALL = new Map([
  ...ONES.split(' ').map((word, value) => [word, value] as const),
  ...TENS.split(' ').map((word, at) => [word, (at + 2) * 10] as const),
]);
const SCALES = new Map(Object.entries({ thousand: 3, million: 6, billion: 9, trillion: 12 }));

export function isEnglishNumeral(word: string): boolean {
  return SMALL.has(word) || word === 'a';
}

export function opensEnglishNumeral(tokens: readonly Token[], at: number): boolean {
  const word = tokens[at]?.text ?? '';
  if (word !== 'a') return SMALL.has(word);
  const next = tokens[at + 1]?.text ?? '';
  return (next === 'hundred' || SCALES.has(next)) && tokens[at - 1]?.text !== 'half';
}

/** Reads "three hundred and twenty", "a million", "one and a half" and "four point five". A scale after a decimal fraction is left unread. */
export function readEnglishNumeral(tokens: readonly Token[], from: number): Numeral {
  let total = 0n;
  let group = 0;
  let [lastPlace, ceiling] = [0, 13];
  /** The next small number must be below this, so that "two three" is two numbers. */
  let room = 100;
  let at = from;
  for (; ; at++) {
    const word = tokens[at]?.text ?? '';
    const small = word === 'a' && at === from ? 1 : SMALL.get(word);
    const scale = SCALES.get(word) ?? 99;
    if (small !== undefined && small < room) [group, room, lastPlace] = [group + small, small >= 20 ? 10 : 0, 0];
    else if (word === 'hundred' && group > 0 && group < 100) [group, room] = [group * 100, 100];
    else if (scale < ceiling && group > 0) {
      total += BigInt(group) * 10n ** BigInt(scale);
      [group, room, lastPlace, ceiling] = [0, 100, scale, scale];
    } else if (!(word === 'and' && room === 100 && SMALL.has(tokens[at + 1]?.text ?? ''))) break;
  }

  let fraction = '';
  if (tokens[at]?.text === 'point') {
    for (let digit = SMALL.get(tokens[at + 1]?.text ?? '') ?? 10; digit < 10 && fraction.length < 40; ) {
      fraction += digit;
      digit = SMALL.get(tokens[at + 1 + fraction.length]?.text ?? '') ?? 10;
    }
  }
  const value = total + BigInt(group);
  const isHalf = ['and', 'a', 'half'].every((word, offset) => tokens[at + offset]?.text === word);
  if (isHalf && lastPlace === 0) return { digits: Decimal.of(`${value}.5`), lastPlace: -1, to: at + 3, spelled: true };
  if (fraction === '') return { digits: Decimal.of(value), lastPlace, to: at, spelled: true };
  return { digits: Decimal.of(`${value}.${fraction}`), lastPlace: -fraction.length, to: at + 1 + fraction.length, spelled: true };
}
