import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { parse } from 'yaml';
import { draftFromSql } from '../../src/author/draft/from-sql.js';
import { saveDrafts } from '../../src/author/draft/save.js';
import { DEFAULT_SETTINGS } from '../../src/core/settings.js';
import { loadSuite } from '../../src/suite/load.js';
import { scratch, tieout } from '../support/cli.js';
import { gradeCase, ran } from '../support/grader.js';

const draft = (text: string, dialect = 'duckdb') =>
  draftFromSql({ file: 'q.sql', text, settings: { ...DEFAULT_SETTINGS, dialect }, author: 'ana', withResult: true });
const entryOf = async (sql: string, dialect?: string) => JSON.parse(JSON.stringify((await draft(sql, dialect)).entries[0]));

const TOP_CITIES = `select c.city, round(sum(t.fee) / nullif(count(distinct t.rider_id), 0), 2) as fee_per_rider
from mart.trips t join mart.cities c on c.id = t.city_id
where t.started_at >= '2026-03-01' and t.started_at < '2026-04-01' and t.status in ('done', 'paid') and not c.is_test
group by 1 order by fee_per_rider desc limit 3`;

describe('a trusted query', () => {
  it('gives every field of a contract, and the questions that it leaves open', async () => {
    const entry = await entryOf(`-- Which cities earn most per rider?\n${TOP_CITIES}`);
    expect(entry).toMatchObject({
      id: 'which-cities-earn-most-per-rider',
      author: 'ana',
      origin: expect.stringMatching(/^q\.sql:2 /),
    });
    expect(entry.contract).toEqual({
      sources: { required: ['mart.trips', 'mart.cities'] },
      window: { column: 'trips.started_at', type: 'timestamp', periods: ['2026-03'] },
      filters: ["trips.status in ('done', 'paid')", 'not cities.is_test'],
      grain: ['cities.city'],
      decomposition: [{ name: 'fee per rider', sql: 'sum(fee) / count(distinct rider_id)' }],
      result: { sql: `${TOP_CITIES}\n`, key: ['city'], order: { by: 'fee_per_rider', direction: 'desc', top: 3 } },
    });
    const topics = entry.open_questions.map((question) => question.split(':')[0]);
    expect(topics).toEqual(['Zero base', 'Numerator and denominator', 'Time zone', 'Missing dimensions', 'Ties']);
  });

  it.each([
    ['', '', 'pass'],
    ['mart.trips', 'dev.trips', 'fail'],
    ["'2026-04-01'", "'2026-03-31'", 'fail'],
    ["'done', ", '', 'fail'],
    [' and not c.is_test', '', 'fail'],
    ['distinct ', '', 'fail'],
  ])('with %j changed to %j, its outcome is %s', async (from, to, outcome) => {
    const { result: _result, ...contract } = (await entryOf(TOP_CITIES)).contract;
    const { grade } = await gradeCase({ contract, steps: [ran(TOP_CITIES.replace(from, to))] });
    expect(grade.outcome).toBe(outcome);
  });

  it.each([
    [
      'conditional aggregates',
      'select city, sum(fee) filter (where year(d) = 2024) a, sum(fee) filter (where year(d) = 2025) b from trips where quarter(d) = 1 group by 1',
    ],
    ['a key', 'select city, year(d), sum(fee) a from trips where quarter(d) = 1 and year(d) in (2024, 2025) group by 1, 2'],
    [
      'two reads',
      `with q as (select city, sum(fee) f from trips where d between '2024-01-01' and '2024-03-31' group by 1),
      r as (select city, sum(fee) f from trips where d between '2025-01-01' and '2025-03-31' group by 1)
      select q.city, q.f as a, r.f / q.f - 1 as growth from q join r using (city)`,
    ],
  ])('has two periods when %s set them apart', async (_how, sql) => {
    const { contract, open_questions: asks } = await entryOf(sql);
    expect(contract).toMatchObject({
      window: { periods: ['2024-Q1', '2025-Q1'] },
      grain: ['city'],
      decomposition: [{ sql: 'sum(fee)' }],
    });
    expect(asks).toContainEqual(expect.stringMatching(/^Leap day: 2024-Q1/));
  });

  it('keeps a date that moves with the clock out of the window, and asks about it', async () => {
    const entry = await entryOf("select date_trunc('week', d), count(*) from trips where d >= current_date - 28 group by 1");
    expect([entry.contract.window, entry.contract.grain]).toEqual([undefined, ['week']]);
    expect(entry.open_questions).toContainEqual(expect.stringMatching(/^Part periods: .*clock/));
  });

  it('notes what no field can check', async () => {
    const entry = await entryOf('select city from trips group by 1 having count(*) > 5');
    expect(entry.notes).toContain('count(*) > 5');
  });

  it('states no filter that fits only one of two reads that it compares', async () => {
    const { contract, open_questions: asks } = await entryOf(`with
      a as (select city, count(*) n from trips where kind = 'bike' and paid group by 1),
      b as (select city, count(*) n from trips where kind = 'car' and paid group by 1)
      select a.city from a left join b on a.city = b.city where b.n > a.n`);
    expect(contract.filters).toContain('paid');
    expect(contract.filters).not.toContain("kind = 'bike'");
    expect(contract.filters).not.toContain("kind = 'car'");
    expect(asks.join()).not.toContain('`paid`');
  });

  it('asks about a condition that holds for only some figures', async () => {
    const entry = await entryOf("select (select sum(fee) from trips where city = 'Oslo') a, (select max(km) from trips) b");
    expect(entry.contract.filters).toBeUndefined();
    expect(entry.open_questions).toContainEqual(expect.stringMatching(/^Scope: no filter checks `city = 'Oslo'`/));
  });

  it('states a filter on every row though the grader cannot confirm it, and says so', async () => {
    const entry = await entryOf("select sum(fee) from trips natural join cities where country = 'NO'");
    expect(entry.contract.filters).toEqual(["country = 'NO'"]);
    expect(entry.open_questions).toContainEqual(expect.stringMatching(/^Undecided: /));
  });

  it('finds the window of a column that is also compared with another', async () => {
    const { contract } = await entryOf(
      "select count(*) from trips where started_at >= '2026-03-01' and started_at < '2026-04-01' and ended_at > started_at",
    );
    expect(contract.window).toEqual({ column: 'started_at', type: 'timestamp', periods: ['2026-03'] });
  });

  it('has a step for each measure that a union stacks', async () => {
    const { contract } = await entryOf("select 'fees' k, sum(fee) v from trips union all select 'km', sum(km) from trips");
    expect(contract.decomposition.map(({ sql }) => sql)).toEqual(['sum(fee)', 'sum(km)']);
  });

  it('does not take a count under EXISTS for a count of every row', async () => {
    const entry = await entryOf(
      'select sum(case when exists (select 1 from refunds r where r.trip_id = t.id) then 1 else 0 end) refunded from trips t',
    );
    expect([entry.contract.decomposition, entry.notes]).toEqual([undefined, expect.stringContaining('the measure refunded')]);
  });

  it('tells apart two columns of one name in a measure', async () => {
    const { contract } = await entryOf('select sum(t.amount - r.amount) net from trips t join refunds r on r.trip_id = t.id');
    expect(contract.decomposition).toEqual([{ name: 'net', sql: 'sum(trips.amount - refunds.amount)' }]);
  });

  it.each([
    ["select sum(fee) from trips where kind = 'bike' or kind is not null", /Filter: .* keeps every row that has any `kind`/],
    ['select avg(fee / km) as rate from trips', /rate is a mean of ratios/],
    ['select city, sum(fee) as fees from trips group by 1 order by 2 desc limit 3', /tie on fees at place 3/],
  ])('%s raises %s', async (sql, ask) => {
    expect((await entryOf(sql)).open_questions.join()).toMatch(ask);
  });

  it.each([
    ['select fee / km as rate from trips', 'Numerator'],
    ['select distinct city from trips', 'Missing dimensions'],
    ["select r.id, sum(t.fee) from trips t join riders r on r.id = t.rider_id where r.tier = 'gold' group by 1", 'the join to'],
  ])('%s raises no question of %s', async (sql, topic) => {
    expect((await entryOf(sql)).open_questions.join()).not.toContain(topic);
  });

  it.each([
    ['select city from trips group by 1', 'Show city.'],
    ['select count(*) n from trips where paid and (km > 9 or km < 1)', 'Show n where paid and (km > 9 or km < 1).'],
  ])('%s, with no comment, is worded "%s"', async (sql, question) => {
    expect((await entryOf(sql)).question).toBe(question);
  });

  it('has no result when it cannot run as it stands', async () => {
    const { contract, open_questions: asks } = await entryOf(
      "select sum(`金额`) from {{ ref('订单') }} where `状态` = '已支付'",
      'mysql',
    );
    expect(contract).toMatchObject({ sources: { required: ['订单'] }, filters: ["状态 = '已支付'"] });
    expect([contract.result, asks]).toEqual([undefined, expect.arrayContaining([expect.stringMatching(/^Result:/)])]);
  });
});

it('reads a file of many queries, with comments as questions', async () => {
  const { entries, problems } = await draft(`-- Finance queries, kept by Ana

-- ===== 1. How many trips were there? (use the mart!)
select count(*) from trips; -- slow
create temp table big as select * from trips where km > 50;
/* id: long-trips
 * tags: domain=ops, risk=high
 * 长途订单有多少？ */
select count(*) from big;
selec 1;
select city, sum(fee) as fees from trips group by 1`);
  expect(entries.map(({ id, question, tags }) => [id, question, tags])).toEqual([
    ['how-many-trips-were-there', 'How many trips were there?', undefined],
    ['long-trips', '长途订单有多少？', { domain: 'ops', risk: 'high' }],
    ['show-fees-by-city', 'Show fees by city.', undefined],
  ]);
  expect(entries[1].contract).toMatchObject({ sources: { required: ['trips'] }, filters: ['km > 50'] });
  expect(problems).toMatchObject([{ file: 'q.sql', line: 10 }]);
});

it.each([
  'dialect: duckdb # kept',
  'questions: [questions/*.yaml]\n',
  'questions:\r\n  # kept\r\n  - { id: a, question: A }\r\nrepeats: 2\r\n',
  'questions:\n- id: a\n  question: A\n',
  'questions:\nrepeats: 2\n',
  'questions: []\n',
  '{"questions": [{"id": "a", "question": "A"}]}',
  '{"repeats": 2}',
])('joins the suite %j and keeps all that it had', async (yaml) => {
  const dir = scratch({ 'tieout.yaml': yaml, 'questions/.gitkeep': '' });
  const path = join(dir, 'tieout.yaml');
  const before = await loadSuite(path);
  await saveDrafts([{ id: 'new', question: 'New?', author: 'ana', origin: 'q.sql:1' }], join(dir, 'questions/q.yaml'), before);
  const ids = ({ rubric }) => rubric.questions.map(({ id }) => id);
  expect(ids(await loadSuite(path)).sort()).toEqual([...ids(before), 'new']);
  expect(readFileSync(path, 'utf8').includes('# kept')).toBe(yaml.includes('# kept'));
});

describe('tieout draft', () => {
  it('adds only what is new, and overwrites nothing', async () => {
    const first = '-- How many trips?\nselect count(*) from trips;\n';
    const cwd = scratch({ 'tieout.yaml': 'questions: [questions/*.yaml]\n', 'questions/.gitkeep': '', 'q.sql': first });
    const run = (...args: string[]) => tieout(['draft', '--sql', 'q.sql', '--by', 'ana', ...args], { cwd });
    expect((await run()).stdout).toMatch(/Drafted 1 question in questions.q\.yaml/);
    const edited = `${readFileSync(join(cwd, 'questions/q.yaml'), 'utf8')}  notes: checked\n`;
    writeFileSync(join(cwd, 'questions/q.yaml'), edited);
    writeFileSync(join(cwd, 'q.sql'), `-- How many riders?\nselect count(*) from riders;\n${first}`);
    expect(await run('--output', 'questions/q.yaml')).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/already there/),
    });
    expect(JSON.parse((await run('--json')).stdout)).toMatchObject({
      entries: [{ id: 'how-many-riders' }],
      kept: ['how-many-trips'],
    });
    expect(readFileSync(join(cwd, 'questions/q.yaml'), 'utf8')).toBe(edited);
  });

  it('takes a .sql file with no flag, and says when there is none', async () => {
    const cwd = scratch({ 'q.sql': '-- How many trips?\nselect count(*) from trips;\n' });
    expect((await tieout(['draft', 'q.sql', '--output', 'q.yaml'], { cwd })).stdout).toMatch(/Drafted 1 .*tieout init/s);
    expect(await tieout(['draft', 'nope.sql'], { cwd })).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('there is no such file'),
    });
  });

  it('drafts from a run what its repeats agree on, and no expected value', async () => {
    const trace = (repeat: number, where: string) =>
      JSON.stringify({
        question: 'What were fees in 2026?',
        agent: 'a',
        repeat,
        steps: [ran(`select sum(fee) as fees from trips where ${where}`, [[48211]])],
        answer: 'Fees were 48,211.',
      });
    const cwd = scratch({
      'traces.jsonl': [trace(1, 'year(d) = 2026 and not is_test'), trace(2, "d between '2026-01-01' and '2026-12-31'")].join(
        '\n',
      ),
    });
    await tieout(['grade', 'traces.jsonl'], { cwd });
    const { stdout } = await tieout(['draft'], { cwd });
    const [entry] = parse(stdout);
    expect(entry.contract).toEqual({
      sources: { required: ['trips'] },
      window: { column: 'd', periods: ['2026'] },
      decomposition: [{ name: 'fees', sql: 'sum(fee)' }],
    });
    expect(entry.open_questions).toContain('Repeats disagree on the filters: not is_test (a #1); none (a #2). Which is right?');
    expect(stdout).not.toMatch(/48,?211/);
  });
});
