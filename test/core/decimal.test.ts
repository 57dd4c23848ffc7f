import Big from 'big.js';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { Decimal } from '../../src/core/decimal.js';
import { hashValue } from '../../src/core/hash.js';
import { packJson, parseJson, stringifyJson, unpackJson } from '../../src/core/json.js';
import { parseTolerance, withinTolerance } from '../../src/core/tolerance.js';

const of = Decimal.of;
const decimals = fc.tuple(fc.bigInt(-(10n ** 30n), 10n ** 30n), fc.nat(20)).map(([digits, places]) => of(digits).shift(-places));

describe('Decimal', () => {
  it('tells apart numbers that one double stands for', () => {
    expect(of('9007199254740993').cmp(of('9007199254740992'))).toBe(1);
    expect(of('0.1').plus(of('0.2')).eq(of('0.3'))).toBe(true);
    expect(of('100').eq(of('1e2'))).toBe(true);
  });

  it('gives what big.js gives, on either side of what a double can hold', () => {
    const written = fc
      .tuple(fc.stringMatching(/^-?\d{1,11}(?:\.\d{0,7}[05]?)?$/), fc.constantFrom('', '', '', 'e3', 'E-9', 'e+12', 'e-30'))
      .map((parts) => parts.join(''));
    const exactly = (big) => (big.eq(0) ? '0' : big.toFixed());
    fc.assert(
      fc.property(written, written, fc.integer({ min: -24, max: 24 }), (a, b, power) => {
        const [x, y, big] = [of(a), of(b), new Big(a)];
        expect(
          [x.plus(y), x.minus(y), x.times(y), x.round(power % 8), x.neg().shift(power)].map(({ canonical }) => canonical),
        ).toEqual(
          [big.plus(b), big.minus(b), big.times(b), big.round(power % 8, Big.roundHalfUp), big.times(`-1e${power}`)].map(exactly),
        );
      }),
      { numRuns: 3000 },
    );
  });

  it('rounds halves away from zero', () => {
    expect(['2.345', '-2.345'].map((text) => of(text).round(2).text)).toEqual(['2.35', '-2.35']);
    expect(of(1250).round(-2).text).toBe('1300');
  });

  it('keeps the places as written', () => {
    expect(['1.50', '7', '1.23457e+07', '.5'].map((text) => of(text).places)).toEqual([2, 0, -2, 1]);
  });

  it.each(['', 'NaN', 'Infinity', '1,000', '0x10', '1e99999', '1'.repeat(101)])('does not read %s', (text) => {
    expect(Decimal.parse(text)).toBeUndefined();
  });
});

describe('JSON', () => {
  it('loses no digit of any number', () => {
    fc.assert(
      fc.property(decimals, (value) => {
        const [read] = parseJson(stringifyJson([value])) as number[];
        expect(of(String(read)).canonical).toBe(value.canonical);
        expect(unpackJson<Decimal[]>(packJson([value]))[0]).toEqual(value);
      }),
    );
  });

  it('refuses a number past the digit limit', () => {
    expect(() => parseJson(`[${'9'.repeat(101)}]`)).toThrow(/limit of 100 digits/);
  });

  it('hashes content, not the order of keys or the spelling of numbers', () => {
    expect(hashValue({ a: of('1.50'), b: [2] })).toBe(hashValue({ b: [of('2.0')], a: 1.5, c: undefined }));
    expect(hashValue({ a: 1.5 })).not.toBe(hashValue({ a: '1.5' }));
  });
});

it.each([
  ['0.5%', '1000', '1005', true],
  ['0.5%', '1000', '1005.01', false],
  ['0.5%', '0', '0.0001', false],
  ['0.5pp', '0.15', '0.155', true],
  ['0.5pp', '0.15', '0.156', false],
  ['0.01', '-3', '-3.01', true],
])('a tolerance of %s around %s, given %s, holds: %s', (text, expected, actual, holds) => {
  const tolerance = parseTolerance(text);
  expect(tolerance && withinTolerance(of(actual), of(expected), tolerance)).toBe(holds);
});
