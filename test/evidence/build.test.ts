import { describe, expect, it } from 'vitest';
import { type Case, gradeCase, ran } from '../support/grader.js';

const evidenceOf = async (trial: Case) => (await gradeCase(trial, [])).trial.evidence;
const sum = (table: string, value: unknown, name = 'v') => ran(`select sum(x) as ${name} from ${table}`, [[value]], [name]);
const byCity = (table: string, a: number, b: number) =>
  ran(
    `select city, sum(x) as sales from ${table} group by 1`,
    [
      ['Lyon', a],
      ['Porto', b],
    ],
    ['city', 'sales'],
  );
const peek = (table: string) =>
  ran(
    `select * from ${table} limit 3`,
    [
      ['Lyon', 2],
      ['Ghent', 17],
      ['Porto', 40],
    ],
    ['city', 'qty'],
  );
const code = (source: string, output: string) => ({ tool: 'python', input: { code: source }, output });
const sources = { contract: { sources: { required: ['gold'], forbidden: ['raw'] } } };

describe('evidence queries', () => {
  it.each<[string, Case, number[]]>([
    ['the one that holds the figure', { steps: [sum('a', 5120), sum('b', 7340)], answer: 'It is 5,120.' }, [1]],
    ['the later of equals', { steps: [sum('a', 5120), sum('b', 5120)], answer: 'It is 5,120.' }, [2]],
    [
      'the earlier, where only it keeps to the sources',
      { ...sources, steps: [sum('gold', 5120), sum('raw', 5120)], answer: 'It is 5,120.' },
      [1],
    ],
    [
      'the same under other names',
      { ...sources, steps: [sum('gold', 12, 'n'), sum('raw', 12, 'refunds')], answer: 'There were 12 refunds.' },
      [1],
    ],
    [
      'the fewest',
      { steps: [byCity('a', 3100, 2020), sum('b', 5120)], answer: 'Lyon 3,100, Porto 2,020, and 5,120 in all.' },
      [1],
    ],
    [
      'a short figure counts too',
      { steps: [sum('raw', 7), sum('gold', 5120)], answer: 'We had 7 refunds and 5,120 orders.' },
      [1, 2],
    ],
    ['both operands', { steps: [sum('a', 9315), sum('b', 405), peek('c')], answer: 'Each cost $23.' }, [1, 2]],
    ['a row count', { steps: [byCity('a', 3100, 2020), sum('b', 5120)], answer: 'We sell in 2 cities.' }, [1]],
    [
      'not a peek that shares a small number',
      { steps: [byCity('a', 3100, 2020), peek('raw')], answer: 'Over 17 days, sales were 3,100 and 2,020.' },
      [1],
    ],
    [
      'not a peek as long as a top list',
      { steps: [peek('raw'), byCity('a', 3100, 2020)], answer: 'Of the top 3, Lyon sold 3,100.' },
      [2],
    ],
    [
      'not an attempt that shares a zero',
      { steps: [byCity('raw', 9999, 0), byCity('a', 3100, 0)], answer: 'Lyon 3,100, Porto 0.' },
      [2],
    ],
    [
      'through code that copies numbers',
      { steps: [sum('a', 9315), sum('b', 7340), code('print(9315 ** 0.5)', '96.514')], answer: 'It is 96.5.' },
      [1],
    ],
    [
      'through code on a frame',
      {
        steps: [byCity('a', 3100, 2020), sum('b', 7340, 'cost'), code('print(df.sales.std())', '763.68')],
        answer: 'It is 763.7.',
      },
      [1],
    ],
    [
      'through two code steps',
      {
        steps: [sum('a', 9315), code('print(9315 ** 0.5)', '96.514'), sum('b', 1), code('print(96.514 ** 3)', '899023.2')],
        answer: 'It is 899,023.',
      },
      [1],
    ],
    [
      'through a query with no table',
      { steps: [sum('a', 9315), sum('b', 7340), ran('select sqrt(9315)', [['96.514']])], answer: 'It is 96.5.' },
      [1],
    ],
    [
      'through a query with a table',
      { steps: [sum('a', 9315), ran('select sum(x) / 9315 from b', [['0.7881']])], answer: 'It is 78.8%.' },
      [1, 2],
    ],
    [
      'not one that only gave an id',
      { steps: [sum('a', 9315, 'id'), ran('select sum(x) from b where id = 9315', [[642]])], answer: 'It is 642.' },
      [2],
    ],
    [
      'an artifact',
      {
        steps: [byCity('a', 3100, 2020), sum('b', 7340)],
        answer: 'It is 7,340.',
        artifacts: [{ name: 'c', table: { columns: ['x', 'y'], rows: [['Lyon', 3100]] } }],
      },
      [1, 2],
    ],
    [
      'named items, where no figure ties',
      { steps: [byCity('a', 3100, 2020), sum('b', 7340)], answer: 'Lyon sold the most.' },
      [1],
    ],
    [
      'named items, a peek last',
      { steps: [byCity('a', 3100, 2020), peek('raw')], answer: 'Lyon sold the most, more than Ghent.' },
      [1],
    ],
    ['no named item beside a figure', { steps: [byCity('a', 3100, 2020), sum('b', 7340)], answer: 'Lyon sold 7,340.' }, [2]],
    [
      'the last, previews last',
      { steps: [sum('a', 1), sum('b', 2), peek('c'), ran('show tables', [['a']])], answer: 'Done.' },
      [2],
    ],
    ["a data-only agent's last", { steps: [sum('a', 1), peek('c')] }, [2]],
    [
      'none where that one failed',
      { steps: [sum('a', 1), { tool: 'run_sql', sql: 'select x from b', error: 'no such column: x' }] },
      [],
    ],
  ])('%s', async (_name, trial, steps) => {
    expect((await evidenceOf(trial)).queries.map(({ step }) => step.index)).toEqual(steps);
  });

  it('reads a created table as its own query', async () => {
    const steps = [ran('create temp table gold as select x from raw'), sum('gold', 5120)];
    const { queries } = await evidenceOf({ steps, answer: 'It is 5,120.' });
    expect(queries.map((query) => query.tables())).toEqual([{ known: [['raw']] }]);
  });

  it("rests on an earlier turn's result", async () => {
    const messages = [
      { role: 'user', content: 'Sales by city?' },
      {
        role: 'assistant',
        tool_calls: [
          { id: '1', type: 'function', function: { name: 'run_sql', arguments: '{"sql": "select city, sales from a"}' } },
        ],
      },
      { role: 'tool', tool_call_id: '1', content: '[{"city": "Lyon", "sales": 3100}]' },
      { role: 'assistant', content: 'Lyon sold 3,100.' },
      { role: 'user', content: 'In thousands?' },
      { role: 'assistant', content: 'Lyon sold 3.1K.' },
    ];
    const { queries, successes } = await evidenceOf({ messages });
    expect([queries.map(({ step }) => step.earlier), successes]).toEqual([[true], []]);
  });
});

describe('used cells', () => {
  const steps = [
    ran(
      'select m, a, b from t',
      [
        ['2026-01', 410, 410],
        ['2026-02', 410, 977],
      ],
      ['month', 'orders', 'visits'],
    ),
  ];
  const used = async (answer: string) => {
    const [query] = (await evidenceOf({ steps, answer })).queries;
    return [query?.usedColumns, query?.usedCells.map(({ row, column }) => [row, column])];
  };

  it('are those that the sentence names, among equal ones', async () => {
    expect(await used('February had 410 orders.')).toEqual([[1], [[1, 1]]]);
    expect(await used('January had 410 visits.')).toEqual([[2], [[0, 2]]]);
  });

  it("include a total's", async () => {
    expect(await used('There were 1,387 visits.')).toEqual([
      [2],
      [
        [0, 2],
        [1, 2],
      ],
    ]);
  });

  it('are not narrowed where nothing ties', async () => {
    expect(await used('Done.')).toEqual([undefined, []]);
  });
});

describe("a table's columns", () => {
  it.each([
    ['a tool', { tool: 'describe_table', input: { table: 'fin.sales' }, output: 'id BIGINT, Paid_At TIMESTAMP' }],
    [
      'DESCRIBE',
      ran(
        'describe fin.sales',
        [
          ['id', 'int'],
          ['paid_at', 'date'],
        ],
        ['column_name', 'column_type'],
      ),
    ],
    [
      'PRAGMA',
      ran(
        "pragma table_info('sales')",
        [
          [0, 'id'],
          [1, 'paid_at'],
        ],
        ['cid', 'name'],
      ),
    ],
    [
      'the catalog',
      ran(
        'select table_name, column_name from information_schema.columns',
        [
          ['sales', 'id'],
          ['sales', 'paid_at'],
          ['b', 'x'],
        ],
        ['table_name', 'column_name'],
      ),
    ],
    [
      'DDL',
      {
        tool: 'sql_db_schema',
        input: { table_names: 'b, sales' },
        output: 'CREATE TABLE b (x int)\nCREATE TABLE sales (\n"id" INTEGER,\npaid_at DATE)',
      },
    ],
    ['a preview', ran('select * from fin.sales limit 1', [[1, 'x']], ['id', 'paid_at'])],
  ])('are shown by %s', async (_name, step) => {
    const { columnsOf } = await evidenceOf({ steps: [step] });
    expect([columnsOf(['fin', 'sales']), columnsOf(['other'])]).toEqual([new Set(['id', 'paid_at']), undefined]);
  });

  it('are not shown by a join', async () => {
    const { columnsOf } = await evidenceOf({ steps: [ran('select * from a join b using (id)', [[1, 2]], ['id', 'x'])] });
    expect(columnsOf(['a'])).toBeUndefined();
  });
});

describe('a trace with no answer', () => {
  const trial = { contract: { values: [{ name: 'v', value: 5120 }] }, steps: [sum('a', 5120)] };

  it.each([
    ['pass', {}],
    ['fail', { stop: 'timeout' }],
    ['fail', { stop: 'round-limit' }],
    ['fail', { error: 'Reached max turns (20)' }],
  ])('has the outcome %s when it ends with %j', async (outcome, end) => {
    expect((await gradeCase({ ...trial, ...end })).grade.outcome).toBe(outcome);
  });
});

describe('an answer of thousands of figures that no result shows', () => {
  it('leaves those past the limit undecided', async () => {
    const answer = Array.from({ length: 5002 }, (_, at) => `It is $${70_001 + at * 3}.25.`).join('\n');
    const { figures } = await evidenceOf({ steps: [sum('a', 12)], answer });
    expect(figures.slice(4999).map(({ status, doubt }) => doubt ?? status)).toEqual(['untied', 'untried', 'untried']);
  });
});
