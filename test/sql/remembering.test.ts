import { expect, it, vi } from 'vitest';
import { call, literal } from '../../src/sql/expr.js';
import { TextCache } from '../../src/sql/text-cache.js';
import { memoized, nodesOf } from '../../src/sql/walk.js';

function flood(cache, round) {
  for (let at = 0; at < 50; at++) cache.get(`other ${round} ${at}`, () => ({}));
}

it('holds a text briefly at first, and for good once it has come back', () => {
  const cache = new TextCache(1000);
  const compute = vi.fn(() => ({}));
  expect(cache.get('text', compute)).toBe(cache.get('text', compute));
  for (const round of [1, 2, 3]) {
    flood(cache, round);
    cache.get('text', compute);
  }
  expect(compute).toHaveBeenCalledTimes(2);
});

it("does not let an expression's results show in it, or pass to a copy", () => {
  const text = memoized((expr) => expr.text);
  const one = literal('number', '1');
  expect(text(one)).toBe('1');
  expect(one).toStrictEqual(literal('number', '1'));
  expect(text({ ...one, text: '2' })).toBe('2');
});

it('visits a shared part once, however large the tree that it spells', () => {
  let expr = literal('number', '1');
  for (let level = 0; level < 200; level++) expr = call('+', expr, expr);
  const size = memoized((node) => (node.args ?? []).reduce((sum, arg) => sum + size(arg), 1));
  expect(nodesOf(expr)).toHaveLength(201);
  expect(size(expr)).toBeCloseTo(2 ** 201, -50);
});
