import { describe, expect, it } from 'vitest';
import { Decimal } from '../../../src/core/decimal.js';
import { readToolOutput } from '../../../src/table/printed/output.js';

const lines = (...parts) => parts.join('\n');
const read = (output, names = undefined, expected = 'rows') => readToolOutput(output, { expected, names: () => names });
/** A rounded cell is shown with a tilde. */
const shown = (cell) => (cell instanceof Decimal ? `${cell.rounded ? '~' : ''}${cell}` : cell);
const SALES = {
  columns: ['region', 'sales'],
  rows: [
    ['North East', '120.5'],
    ['West', null],
  ],
};
const WEST = { columns: ['region', 'sales'], rows: [['West', '7']] };
const RECORDS = '[{"region": "North East", "sales": 120.5}, {"region": "West", "sales": null}]';

function expectTable(output, wanted, names = undefined) {
  const end = read(output, names);
  expect(end.kind, JSON.stringify(end)).toBe('table');
  const { columns, rows, truncated, clipped } = end.table;
  expect({ columns, rows: rows.map((row) => row.map(shown)), truncated, clipped }).toEqual({ truncated: false, ...wanted });
}

describe('one result, in each spelling', () => {
  it.each(
    Object.entries({
      'JSON records': RECORDS,
      'JSON encoded twice': JSON.stringify(RECORDS),
      'columns and rows': {
        success: true,
        columns: ['region', 'sales'],
        rows: [
          ['North East', '120.5'],
          ['West', null],
        ],
        rowCount: 2,
      },
      'a list for each column': '{"region": ["North East", "West"], "sales": [120.5, null]}',
      "pandas' default JSON": '{"region":{"0":"North East","1":"West"},"sales":{"0":120.5,"1":null}}',
      'a record on each line': lines('{"region": "North East", "sales": 120.5}', '{"region": "West", "sales": null}'),
      'records under any key': `{"stores": ${RECORDS}, "count": 2}`,
      'an MCP result': { content: [{ type: 'text', text: RECORDS }], isError: false },
      'an MCP block for each row': JSON.parse(RECORDS).map((row) => ({ type: 'text', text: JSON.stringify(row) })),
      "Hermes' wrapper": JSON.stringify({ result: RECORDS }),
      "Dify's wrapper": `tool response: {"rows": ${RECORDS}}.`,
      'a fenced block': lines('```json', RECORDS, '```'),
      'dbt show, amid its log': lines(
        '12:00:01  Running with dbt=1.9.0',
        `{"node": "inline_query", "show": ${RECORDS}}`,
        '12:00:02  Done.',
      ),
      'Python dicts': "[{'region': 'North East', 'sales': Decimal('120.5')}, {'region': 'West', 'sales': None}]",
      "Spark's rows": "[Row(region='North East', sales=120.5), Row(region='West', sales=None)]",
      'columns, then tuples': lines("Columns: ['region', 'sales']", "Rows: [('North East', 120.5), ('West', None)]"),
      Databricks: {
        statement_response: {
          status: { state: 'SUCCEEDED' },
          manifest: { schema: { columns: [{ name: 'region' }, { name: 'sales' }] }, total_row_count: 2 },
          result: { data_array: SALES.rows },
        },
      },
      BigQuery: {
        schema: { fields: [{ name: 'region' }, { name: 'sales' }] },
        rows: SALES.rows.map((row) => ({ f: row.map((v) => ({ v })) })),
        totalRows: '2',
      },
      Markdown: lines('Returned 2 rows:', '', '| region | sales |', '|---|---|', '| **North East** | 120.5 |', '| West | NULL |'),
      'Markdown with Windows line ends': '| region | sales |\r\n| :-- | --: |\r\n| North East | 120.5 |\r\n| West | |\r\n',
      'to_markdown()': lines(
        '|    | region     |   sales |',
        '|---:|:-----------|--------:|',
        '|  0 | North East |   120.5 |',
        '|  1 | West       |   nan   |',
      ),
      psql: lines('   region   | sales ', '------------+-------', ' North East | 120.5', ' West       |      ', '(2 rows)', ''),
      'psql -x': lines(
        '-[ RECORD 1 ]------',
        'region | North East',
        'sales  | 120.5',
        '-[ RECORD 2 ]------',
        'region | West',
        'sales  | ',
      ),
      'psql -A': lines('region|sales', 'North East|120.5', 'West|', '(2 rows)'),
      MySQL: lines(
        '+------------+-------+',
        '| region     | sales |',
        '+------------+-------+',
        '| North East | 120.5 |',
        '| West       |  NULL |',
        '+------------+-------+',
        '2 rows in set (0.00 sec)',
      ),
      'a centred box with types': lines(
        '+------------+--------+',
        '|   region   | sales  |',
        '|  VARCHAR   | DOUBLE |',
        '+------------+--------+',
        '| North East | 120.5  |',
        '|    West    |        |',
        '+------------+--------+',
      ),
      DuckDB: lines(
        '┌────────────┬──────────────┐',
        '│   region   │    sales     │',
        '│  varchar   │ decimal(4,1) │',
        '├────────────┼──────────────┤',
        '│ North East │        120.5 │',
        '│ West       │         NULL │',
        '└────────────┴──────────────┘',
      ),
      Polars: lines(
        'shape: (2, 2)',
        '┌────────────┬───────┐',
        '│ region     ┆ sales │',
        '│ ---        ┆ ---   │',
        '│ str        ┆ f64   │',
        '╞════════════╪═══════╡',
        '│ North East ┆ 120.5 │',
        '│ West       ┆ null  │',
        '└────────────┴───────┘',
      ),
      'a rule for each column': lines('region      sales', '----------  -----', 'North East  120.5', 'West             '),
      'one rule, and a footer': lines(
        'region | sales',
        '--------------',
        'North East | 120.5',
        'West | None',
        '',
        '[2 rows, 31ms]',
      ),
      pandas: lines('       region  sales', '0  North East  120.5', '1        West    NaN'),
      'pandas with no index': lines('    region  sales', 'North East  120.5', '      West    NaN'),
      'pandas with a named index': lines('            sales', 'region           ', 'North East  120.5', 'West          NaN'),
      'a pandas Series': lines('region', 'North East    120.5', 'West            NaN', 'Name: sales, dtype: float64'),
      CSV: lines('region,sales', '"North East",120.5', 'West,', ''),
      "CSV with pandas' index": lines(',region,sales', '0,North East,120.5', '1,West,'),
      'tabs, in colour': lines('\u001b[1mregion\tsales\u001b[0m', 'North East\t120.5', 'West\tNULL'),
    }),
  )('%s', (_, output) => expectTable(output, SALES));

  it.each(["[('North East', Decimal('120.5')), ('West', None)]", 'North East|120.5\nWest|\n'])('with no header: %s', (output) =>
    expectTable(output, { ...SALES, columns: ['', ''] }, SALES.columns),
  );
});

describe('cells', () => {
  it("reads Python's values", () => {
    const row = String.raw`("O'Hare", 'a\nb\xe9', Decimal('0E-8'), datetime.date(2026, 1, 31), UUID('1f'), nan, True, np.float64(2.5),
      datetime.datetime(2026, 1, 31, 9, 0, tzinfo=datetime.timezone.utc), 12345678901234567890,
      datetime.datetime(2026, 1, 31, 9, 0, 5, 120, tzinfo=datetime.timezone(datetime.timedelta(days=-1, seconds=57600))))`;
    const cells = [
      "O'Hare",
      'a\nbé',
      '0E-8',
      '2026-01-31',
      '1f',
      null,
      true,
      '2.5',
      '2026-01-31 09:00:00+00:00',
      '12345678901234567890',
    ];
    expectTable(`[${row}]`, { columns: Array(11).fill(''), rows: [[...cells, '2026-01-31 09:00:05.000120-08:00']] });
  });

  it("reads Snowflake's counts of days and seconds", () => {
    const rowType = [
      { name: 'D', type: 'date' },
      { name: 'T', type: 'timestamp_ntz' },
      { name: 'N', type: 'fixed' },
    ];
    const result_set = { resultSetMetaData: { numRows: 1, rowType }, data: [['20484', '1769850000.000000000', '20484']] };
    expectTable([{ type: 'json', json: { result_set } }], {
      columns: ['D', 'T', 'N'],
      rows: [['2026-01-31', '2026-01-31 09:00:00', '20484']],
    });
  });

  it.each([
    ['grouped digits and a key', '| id | sales |\n|---|---|\n| 007 | ¥318,600.00 |', ['id', 'sales'], [['007', '318600.00']]],
    ['a bar in a cell of psql', lines(' name | n ', '------+---', ' a|b  | 1', '(1 row)'), ['name', 'n'], [['a|b', '1']]],
    ['a bar beside Chinese', lines(' 店名  | n ', '-------+---', ' 店|铺 | 1'), ['店名', 'n'], [['店|铺', '1']]],
    [
      'a line break in psql',
      lines(' a  | b  ', '----+----', ' a +| c +', ' b  | d', ' x+ | y+'),
      ['a', 'b'],
      [
        ['a\nb', 'c\nd'],
        ['x+', 'y+'],
      ],
    ],
    ['a lone NULL in psql', lines(' a ', '---', ' ', '(1 row)'), ['a'], [[null]]],
    ['the word None in psql', lines(' plan ', '------', ' None'), ['plan'], [['None']]],
    ['a name with || in it', lines('a || b | n', '----------', 'xy | 1'), ['a || b', 'n'], [['xy', '1']]],
    ['an empty cell in one column', lines('path', '----', '', '/home', '', '[2 rows, 5ms]'), ['path'], [[null], ['/home']]],
    ['JSON in a cell', lines(' tags     ', '----------', ' [{"a":1}]'), ['tags'], [['[{"a":1}]']]],
    [
      'an index of two levels',
      lines('              sales', 'region month       ', 'West   Jan        1', '       Feb        2'),
      ['region', 'month', 'sales'],
      [
        ['West', 'Jan', '1'],
        ['West', 'Feb', '2'],
      ],
    ],
    ['a frame wrapped over blocks', lines('   a  \\', '0  1   ', '', '   b  ', '0  2  '), ['a', 'b'], [['1', '2']]],
    [
      'six digits in Markdown',
      lines('|       sales |', '|------------:|', '| 1.23457e+07 |', '| 1.2e+07     |', '| 1234.57     |', '|   12.5      |'),
      ['sales'],
      [['~1.23457e+07'], ['~1.20000e+07'], ['~1234.57'], ['12.5']],
    ],
    [
      'six places in pandas',
      lines('          a         b     c', '0  0.333333  1.23e+07  1.25'),
      ['a', 'b', 'c'],
      [['~0.333333', '~1.23e+07', '1.25']],
    ],
    ['every digit in plain Markdown', '| sales |\n|---|\n| 1234.57 |', ['sales'], [['1234.57']]],
  ])('%s', (_, output, columns, rows) => expectTable(output, { columns, rows }));

  it.each([
    ['pandas', lines('         note  n', '0  a long ...  1')],
    ['DuckDB', lines('┌─────────┐', '│  note   │', '│ varchar │', '├─────────┤', '│ a long… │', '└─────────┘')],
    ['LangChain', `[('${'word '.repeat(58)}...',)]`],
  ])('marks text that %s clipped', (_, output) => {
    const { table } = read(output);
    expect([table.clipped, table.truncated, table.rows[0][0].slice(-3)]).toEqual([true, false, '...']);
  });
});

describe('a result that was cut', () => {
  const markdown = '| region | sales |\n|---|---|\n| West | 7 |';
  it.each(
    Object.entries({
      'a flag': { ...WEST, truncated: true },
      'a larger count': { ...WEST, total_rows: 90 },
      'a flag among its metadata': { ...WEST, metadata: { has_more: true } },
      'a flag outside the wrapper': { result: markdown, truncated: true },
      'a warning': `${markdown}\n\n⚠️  Showing first 1 rows.`,
      'a footer': `${markdown}\n... (2000 rows total, showing first 1)`,
      'a Chinese note': `共 500 行，仅显示部分：\n${markdown}`,
      'the middle of a row': `${markdown}\n| East | 12\n\n⚠️  Output truncated at 50,000 characters.`,
      'the middle of JSON': '[{"region": "West", "sales": 7}, {"region": "East", "sales": 12',
      'the middle of a wrapped table': '{"result":"region | sales\\n-----\\nWest | 7\\nEast | 12\n... [truncated 245 chars]',
      'the middle of Python': "[{'region': 'West', 'sales': 7}, {'region': 'Ea...[900 more chars]",
      'a preview': `<persisted-output>\nOutput too large (90KB).\n\nPreview (first 2KB):\n${markdown}\n| Ea\n...\n</persisted-output>`,
      "pandas' dots": lines('   region  sales', '0    West      7', '..    ...    ...', '', '[100 rows x 2 columns]'),
      "DuckDB's footer": lines(
        '┌─────────┬───────┐',
        '│ region  │ sales │',
        '│ varchar │ int32 │',
        '├─────────┼───────┤',
        '│ West    │     7 │',
        '├─────────┴───────┤',
        '│ 9 rows (1 shown)│',
        '└─────────────────┘',
      ),
    }),
  )('%s', (_, output) => expectTable(output, { ...WEST, truncated: true }));

  it.each([
    `${markdown}\n\ntruncated: false`,
    `Showing first 1 of 1 rows\n${markdown}`,
    `${markdown}\n(not truncated)`,
    `Sales as of 2026-09-30, scanned 9,000 rows:\n${markdown}`,
  ])('is not %j', (output) => expectTable(output, WEST));
});

describe('the states that stay apart', () => {
  it.each([
    '',
    '[]',
    '{"columns": ["a"], "rows": []}',
    '{"result": []}',
    'No results',
    'Query returned 0 rows (0 rows, 90ms)',
    'Query executed successfully. No rows returned.',
    'Empty set (0.00 sec)',
    "No rows found. Known regions: ['West', 'East']",
    '查询成功，返回 0 行',
    '未查询到数据',
    lines(' a | b ', '---+---', '(0 rows)'),
    lines('┌───────┐', '│   a   │', '│ int32 │', '└───────┘', '  0 rows '),
    lines('Empty DataFrame', 'Columns: [a, b]', 'Index: []'),
    '| a |\n|---|',
  ])('no rows: %j', (output) =>
    expect(read(output, ['a'])).toMatchObject({ kind: 'table', table: { rows: [], truncated: false } }),
  );

  it.each([
    'Error: (sqlite3.OperationalError) no such column: x\n[SQL: select x]',
    "Error invoking tool 'run_sql' with kwargs {'query': 'x'}",
    'ERROR:  column "x" does not exist\nLINE 1: select x',
    'SET\nERROR:  relation "t" does not exist',
    'psql: error: connection to server failed: Connection refused',
    "ERROR 1146 (42S02) at line 1: Table 'shop.t' doesn't exist",
    'Binder Error: Referenced column "x" not found',
    'Parse error near line 1: no such table: t',
    '002003 (42S02): SQL compilation error:\nObject does not exist or not authorized.',
    '[TABLE_OR_VIEW_NOT_FOUND] The table cannot be found.',
    'psycopg2.errors.UndefinedColumn: column "x" does not exist',
    'Traceback (most recent call last):\n  File "q.py", line 1',
    '❌ Error executing query: boom',
    'tool invoke error: boom',
    '--- stdout ---\n\n--- stderr ---\nboom',
    '404 Not found: Table shop.t was not found in location US',
    '查询失败：连接超时',
    '{"result": "Query blocked: SQL parse error"}',
    '{"success": false, "error": "boom", "rows": []}',
    '[{"error": "boom"}]',
    { content: [{ type: 'text', text: 'boom' }], isError: true },
    { status: { state: 'FAILED', error: { message: 'boom' } } },
    { stdout: '', stderr: 'boom', exit_code: 1 },
  ])('failed: %j', (output) => expect(read(output, ['a']).kind).toBe('error'));

  it.each([
    ['| message | n |\n|---|---|\n| Error: connection refused | 3 |', ['message', 'n']],
    ['Error: connection refused|3', ['message', 'n']],
    ['支付失败\n----\n12', ['支付失败']],
    ['[{"error": "timeout", "n": 3}]', ['error', 'n']],
    ['error_code,n\nE1,3', ['error_code', 'n']],
  ])('rows about errors: %j', (output, names) => expect(read(output, names).table?.rows).toHaveLength(1));

  it.each([
    'OK',
    'Query executed successfully',
    'Done, thank you',
    '{"status": "RUNNING", "rows": []}',
    '{"row_count": 3}',
    '| a |\n|---|\n| 1 |\n\n| b |\n|---|\n| 2 |',
  ])('no table can be told from %j', (output) => expect(read(output, ['a']).kind).toBe('text'));

  it('has no result when the output was put elsewhere', () =>
    expect(read('Error: result (90,000 characters) exceeds maximum allowed tokens.').kind).toBe('unrecorded'));

  it('keeps as text what a program printed beside a table', () => {
    const frame = lines('   a  b', '0  1  2');
    expect([read(frame, undefined, 'print').kind, read(`${frame}\n\nmean: 1.5`, undefined, 'print').kind]).toEqual([
      'table',
      'text',
    ]);
  });
});
