import { expect, it } from 'vitest';
import { jointKey, textKey } from '../../../src/sql/conditions/keys.js';

it('gives one key to equal things, and tells the order of a pair', () => {
  const [a, b] = [textKey('a'), textKey('b')];
  expect([textKey('a'), jointKey(a, b)]).toEqual([a, jointKey(a, b)]);
  expect(new Set([a, b, jointKey(a, b), jointKey(b, a)]).size).toBe(4);
});

it('never gives a key twice, even after it has forgotten', () => {
  const first = textKey('first');
  const keys = Array.from({ length: 60_000 }, (_, at) => jointKey(first, textKey(`text ${at}`)));
  expect(new Set([first, ...keys, textKey('first')]).size).toBe(60_002);
});
