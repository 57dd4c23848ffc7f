import { beforeAll, expect, it, vi } from 'vitest';
import { canonicalExpr } from '../../src/sql/canonical.js';
import { call, literal } from '../../src/sql/expr.js';
import { loadSqlParser } from '../../src/sql/parser.js';
import { SqlSession } from '../../src/sql/session.js';
import { isShared } from '../../src/sql/shared.js';
import { TextCache } from '../../src/sql/text-cache.js';
import { memoized, nodesOf } from '../../src/sql/walk.js';

beforeAll(loadSqlParser);

const factsOf = (sql) => new SqlSession().add(sql, 'duckdb').facts().known;
const conditionOf = (sql) => factsOf(`select 1 from t x, u where ${sql}`).reads[0].conditions[0];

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

it('keeps one object for each spelling of a condition, and none for two', () => {
  expect(factsOf("SELECT b FROM s WHERE a IN ('p', 1)").reads[0].conditions[0]).toBe(conditionOf("x.a in ('p', 1)"));
  const unlike = ['x.a = 1', "x.a = '1'", 'u.a = 1', 'a = 1', '1 = x.a', 'x.a::char(1) = 1', 'x.a::char(2) = 1', 'not x.a = 1'];
  expect(new Set(unlike.map(conditionOf)).size).toBe(unlike.length);
  expect(isShared({ ...conditionOf('x.a = 1'), name: '<' })).toBe(false);
  expect(isShared(conditionOf('x.a = (select max(a) from v)'))).toBe(false);
});

it('forgets shared expressions once there are too many', () => {
  const early = conditionOf('x.a = 1');
  conditionOf(`x.a in (${Array.from({ length: 21_000 }, (_, at) => at)})`);
  const late = conditionOf('x.a = 1');
  expect([isShared(early), isShared(late), canonicalExpr(early) === canonicalExpr(late)]).toEqual([false, true, true]);
});

it('keeps equal parts of one query as one object, however long it is', () => {
  const list = Array.from({ length: 70_000 }, (_, at) => at);
  const [, low, high] = factsOf(`select 1 from t where a in (${list}) and b > 1 and b < 9`).reads[0].conditions;
  expect(low.args[0]).toBe(high.args[0]);
});

it('does not take a formula over grouped rows for the same spelling over plain ones', () => {
  const keyOf = (sql) => canonicalExpr(factsOf(sql).outputs[0].expr);
  expect(keyOf('select count(*) from t')).not.toBe(keyOf('select count(*) from (select distinct a from t)'));
  expect(keyOf('select count(*) filter (where null) from t')).not.toBe(keyOf('select count(*) from t'));
  expect(keyOf('select count(a) from t')).not.toBe(keyOf('select count(distinct a) from t'));
});
