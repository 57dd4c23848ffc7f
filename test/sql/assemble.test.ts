import fc from 'fast-check';
import { beforeAll, expect, it } from 'vitest';
import { dialectOf } from '../../src/sql/dialects.js';
import { assemble } from '../../src/sql/parse/assemble.js';
import { outlinesOf } from '../../src/sql/parse/outlines.js';
import { loadSqlParser, parseText } from '../../src/sql/parser.js';
import { tokenize } from '../../src/sql/tokens.js';

beforeAll(loadSqlParser);

function read(text, dialect = 'duckdb') {
  const sent = [];
  const whole = (sql) => parseText(sql, dialectOf(dialect));
  const parse = (sql) => {
    sent.push(sql);
    return whole(sql);
  };
  return {
    tree: assemble({
      text,
      tokens: tokenize(text, dialect),
      start: 0,
      outlines: outlinesOf(dialect),
      casedFunctions: dialect === 'clickhouse',
      parse,
    }),
    sent,
    whole: whole(text),
  };
}

const NOT_MEANING = new Set(['alias_keyword', 'original_name']);

/** A tree without the case of its keywords, and without the fields that say nothing. */
function meaningOf(value) {
  if (Array.isArray(value)) return value.map(meaningOf);
  if (typeof value !== 'object' || value === null) return value;
  const said = Object.entries(value).filter(([key, item]) => !NOT_MEANING.has(key) && item && item.length !== 0);
  return Object.fromEntries(said.map(([key, item]) => [key, meaningOf(item)]));
}

const list = (text) => fc.constantFrom(...text.split(/ *¦ *|\n */));
const some = (part, separator) => fc.array(part, { minLength: 1, maxLength: 3 }).map((parts) => parts.join(separator));
const optional = (part) => fc.oneof(fc.constant(''), part);

const constant =
  list(`1 ¦ 0.50 ¦ 007 ¦ 1e3 ¦ -2 ¦ 'a' ¦ '' ¦ 'it''s' ¦ 'a' 'b' ¦ '2026-09-01' ¦ '$.a' ¦ '销售' ¦ 707070000 ¦ '__string_0__'
  date '2026-09-01' ¦ timestamp '2026-09-01 00:00:00 UTC' ¦ interval 1 day ¦ interval '1' ¦ '1'::int ¦ 3 day ¦ "x"`);
const condition = fc
  .tuple(
    list(`a = ? ¦ t.a >= ? ¦ a between ? and ? ¦ a not in (?, ?) ¦ not a = ? ¦ not a like ? ¦ a = ? or b ¦ (a < ? or b > ?) ¦ a xor b
      a || b = ? ¦ a is distinct from ? ¦ case when a = ? and b then 1 end = ? ¦ a in (select b from u where c = ?) ¦ [a, b] = ?
      exists (select 1 from u limit 1) ¦ a = any (select b from u union select ?) ¦ t.from = ? ¦ T.Abc = u.b ¦ not t.a like ? ¦ s.t.a = ? ¦ a in s.t ¦ t.a -> 'k' = ? ¦ extract(year from t.d) = ? ¦ a - -1 = ?
      a>=? ¦ A IS NOT NULL ¦ s.f(t.a) = ? ¦ x -> x = ? ¦ a is not null ¦ iif(a = ?, 1, 2)`),
    constant,
    constant,
  )
  .map(([shape, first, second]) => shape.replace('?', () => first).replace('?', () => second));
const item = fc.oneof(
  condition,
  list(`* ¦ t.* ¦ a ¦ a b ¦ a as "from" ¦ sum(a) as total ¦ * exclude (a) ¦ count(distinct a) filter (where b = 1) ¦ (select 1) c
    struct<int64, int64>(1, 2) ¦ sum(a) over (order by b) ¦ mode() within group (order by a) ¦ extract(year from d) ¦ end_at
    Region ¦ t.a AS Total ¦ cast(t.a as int) ¦ t.a::text as b ¦ * exclude (t.a) ¦ dateadd(day, 1, t.d)`),
);
const plain = (from) =>
  fc
    .tuple(
      list('select ¦ select ¦ SELECT ¦ select distinct ¦ select top 3 ¦ select distinct on (a) ¦ select all'),
      some(item, ', '),
      optional(from),
      optional(some(condition, ' and ').map((text) => `where ${text}`)),
      optional(list('group by 1, 2 ¦ group by all ¦ group by a with rollup ¦ group by a having sum(b) > 2 ¦ qualify a = 1')),
      optional(
        list(
          'order by 1 desc ¦ order by a limit 3 offset 1 ¦ limit 1 by a ¦ offset 2 ¦ limit 2, 3 ¦ union select 1 ¦ for update',
        ),
      ),
    )
    .map((parts) => parts.join(' '));
const inner = plain(list("from t ¦ from s.t x, u ¦ from t left join u on u.a = t.a and u.b = 'x' ¦ from t prewhere a = 1"));
const query = fc.oneof(
  inner,
  plain(inner.map((sql) => `from (${sql}) t`)),
  fc.tuple(inner, inner).map(([first, second]) => `with t as (${first}) ${second}`),
);

it('puts together the tree that the parser gives for the whole query', () => {
  let compared = 0;
  const dialects = list('duckdb ¦ postgres ¦ mysql ¦ tsql ¦ bigquery ¦ snowflake ¦ clickhouse ¦ sqlite ¦ spark ¦ trino ¦ oracle');
  fc.assert(
    fc.property(query, dialects, (sql, dialect) => {
      const { tree, whole } = read(sql, dialect);
      if (!tree) return;
      compared++;
      expect(meaningOf([tree])).toEqual(whole.success ? meaningOf(whole.ast) : whole.error);
    }),
    { seed: 7, numRuns: 600 },
  );
  expect(compared).toBeGreaterThan(150);
});

it('sends the parser only the phrases that are new, constants aside', () => {
  read("select region, sum(net) from sales where day >= '2026-08-01' and store in (1, 2) group by 1");
  const { tree, whole, sent } = read("select sum(net), city from sales where store in (7, 9) and day >= '2026-09-01'");
  expect(sent).toEqual(['select city, null']);
  expect(meaningOf([tree])).toEqual(meaningOf(whole.ast));
});
