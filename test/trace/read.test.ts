import { describe, expect, it } from 'vitest';
import { DEFAULT_LIMITS } from '../../src/core/limits.js';
import { parseRecord } from '../../src/trace/record.js';
import { rowsOf, traceOf } from './support.js';

const SQL = 'select region, sum(amount) as sales from orders group by 1';
const stepOf = (step, settings = {}) => traceOf({ steps: [step] }, settings).steps[0];
const lastOf = (...steps) => traceOf({ steps }).steps.at(-1);
const bash = (command, output = 'West|7') => ({ tool: 'Bash', input: { command }, output });
const python = (code, output = '7') => ({ tool: 'python', input: { code }, output });

describe('a trace', () => {
  it('needs only a question', () =>
    expect(traceOf({})).toMatchObject({
      agent: 'recorded',
      repeat: 1,
      steps: undefined,
      answer: undefined,
      stop: 'done',
      assisted: false,
    }));

  it('keeps no steps apart from none recorded, and silence apart from a data-only agent', () => {
    expect(traceOf({ steps: [], answer: '' })).toMatchObject({ steps: [], answer: '' });
    expect(traceOf({ steps: null, answer: null, error: null })).toMatchObject({ steps: undefined, answer: '', error: undefined });
  });

  it('loses no digit', () => {
    const record = parseRecord(
      '{"question": 17, "steps": [{"sql": "select 1", "result": {"rows": [[12345678901234567890.12]]}}]}',
    );
    expect([record.question, rowsOf(traceOf(record).steps[0].end.table)]).toEqual(['17', [['12345678901234567890.12']]]);
  });

  it.each([
    ['2026-10-15T09:00:00Z', '2026-10-15T09:00:00Z'],
    ['2026-10-15 09:00:00.250000', '2026-10-15T09:00:00.250Z'],
    ['2026-10-15T17:00:00+0800', '2026-10-15T09:00:00Z'],
    [1792054800, '2026-10-15T09:00:00Z'],
    [1792054800000, '2026-10-15T09:00:00Z'],
  ])('starts at %s in any zone', (started_at, instant) => expect(traceOf({ started_at }).startedAt).toBe(instant));

  it('numbers rounds from 1, with one for each step that has none', () => {
    const { steps } = traceOf({ steps: [{ round: 0 }, { round: 0 }, {}, {}, { round: 2 }] });
    expect(steps.map(({ round }) => round)).toEqual([1, 1, 2, 3, 4]);
  });

  it('has the steps of earlier turns apart', () => {
    const trace = traceOf({ earlier_steps: [{ sql: SQL }], steps: [] });
    expect([trace.steps, trace.earlierSteps]).toMatchObject([[], [{ index: 1, earlier: true, sql: SQL }]]);
  });

  it.each([
    [{ question: ' ' }, /no "question"/],
    [{ repeat: 1.5 }, /"repeat" must be/],
    [{ steps: {} }, /"steps" must be a list/],
    [{ steps: ['x'] }, /Step 1 must be an object/],
    [{ steps: [{ sql: SQL, result: { columns: ['a', 'b'], rows: [[1]] } }] }, /"rows" of step 1 do not fit/],
    [{ answer: { text: 'x' } }, /"answer" must be text/],
    [{ stop: 'crashed' }, /"stop" must be/],
    [{ started_at: '15/10/2026' }, /"started_at" is not a time/],
    [{ steps: Array(2001).fill({}) }, /2001 steps, past the limit of 2000/],
    [{ answer: '店'.repeat(400_000) }, /answer is past the limit of 1 MB/],
    [{ steps: [{ input: { sql: `select ${'1'.repeat(2 ** 20)}` } }] }, /SQL of step 1 is past the limit/],
  ])('is refused when malformed, %#', (record, message) => expect(() => traceOf(record)).toThrow(message));

  it('is refused past its size, and a bad line is not quoted', () => {
    expect(() => parseRecord('{"question": "long"}', { ...DEFAULT_LIMITS, traceBytes: 10 })).toThrow(/limit of 10 bytes/);
    expect(() => parseRecord('{"key": hunter2secret}')).toThrow(/^(?!.*hunter2).*not valid JSON/s);
  });
});

describe("a step's end", () => {
  it.each([
    [{ result: { columns: ['a'], rows: [] } }, { kind: 'table', table: { rows: [], truncated: false } }],
    [{ result: { rows: [['West', 7]], truncated: true } }, { table: { columns: ['region', 'sales'], truncated: true } }],
    [{ result: [{ a: 1 }] }, { table: { columns: ['a'] } }],
    [{ output: "[('West', 7)]" }, { table: { columns: ['region', 'sales'] } }],
    [{ output: '' }, { table: { columns: ['region', 'sales'], rows: [] } }],
    [
      { error: 'boom', result: { rows: [] } },
      { kind: 'error', error: 'boom' },
    ],
    [{ error: { message: 'boom' } }, { kind: 'error', error: 'boom' }],
    [
      { is_error: true, output: 'boom' },
      { kind: 'error', error: 'boom' },
    ],
    [{ result: { columns: ['a'] } }, { kind: 'unrecorded' }],
    [{ result: { rows: [], error: 'boom' } }, { kind: 'error', error: 'boom' }],
    [{ error: null, result: null }, { kind: 'unrecorded' }],
    [{ input: { max_rows: 1 }, output: "[('West', 7)]" }, { table: { truncated: true } }],
  ])('%j', (step, end) => expect(stepOf({ tool: 'run_sql', sql: SQL, ...step }).end).toMatchObject(end));

  it("is cut where dbt's show stops at five rows by itself", () => {
    const output = JSON.stringify({ show: Array(5).fill({ a: 1 }) });
    const cut = (sql_query) => stepOf({ tool: 'mcp__dbt__show', input: { sql_query }, output }).end.table.truncated;
    expect([cut('select a from t'), cut('select a from t limit 5')]).toEqual([true, false]);
  });
});

describe("a step's kind", () => {
  const rows = '[{"sales": 7}]';
  it.each([
    ['query', { tool: 'execute', input: { statement: SQL } }],
    ['query', { tool: 'db', input: JSON.stringify({ args: { query: SQL } }) }],
    ['query', { tool: 'sql_db_query', input: `{'query': '${SQL}'}` }],
    ['query', { tool: 'warehouse', input: `\`\`\`sql\n${SQL}\`\`\`` }],
    ['query', { tool: 'fetch_rows', input: { query: SQL } }],
    ['query', { tool: 'make_chart', input: { sql: SQL }, output: { rows: [['West', 7]] } }],
    ['query', { tool: 'generate_sql', sql: SQL }],
    ['query', { tool: 'write_query', input: { query: SQL } }],
    ['query', { tool: 'validate_and_run_sql', input: { sql: SQL } }],
    ['query', { tool: 'text_to_sql', input: { question: 'Sales?' }, output: { sql: SQL, rows: [[7]] } }],
    ['query', { tool: 'submit_sql', sql: SQL, result: { rows: [[1, 2]] } }],
  ])('%s with SQL: %j', (kind, step) => expect(stepOf(step)).toMatchObject({ kind, sql: SQL }));

  it.each([
    ['query', { tool: 'query_metrics', input: { metrics: ['sales'] }, output: rows }],
    ['query', { tool: 'query_metrics', input: { metrics: ['sales'] }, error: 'boom' }],
    ['query', { tool: 'get_sales', input: { month: '2026-09' }, output: '{"sales": 7}' }],
    ['lookup', { tool: 'describe_table', input: { table: 'orders' }, output: 'id BIGINT' }],
    ['query', { tool: 'fetch_visits_by_date', output: rows }],
    ['other', { tool: 'put', input: { path: 'q.sql', content: SQL } }],
    ['other', { tool: 'save_report', input: { sql: SQL }, output: 'Saved.' }],
    ['lookup', { tool: 'sql_db_list_tables' }],
    ['lookup', { tool: 'mcp__dbt__getDimensions' }],
    ['lookup', { tool: 'list_metrics', output: rows }],
    ['code', { tool: 'calculator', input: { expression: '1+1' }, output: '2' }],
    ['other', { tool: 'sql_db_query_checker', input: { query: SQL }, output: SQL }],
    ['other', { tool: 'validate_sql', sql: SQL }],
    ['other', { tool: 'dryRunQuery', input: { sql: SQL }, output: rows }],
    ['other', { tool: 'run_sql', input: { sql: SQL, dry_run: true } }],
    ['other', { tool: 'run_sql', sql: `explain ${SQL}`, output: rows }],
    ['other', { tool: 'generate_sql', input: { sql: SQL }, output: 'ok' }],
    ['other', { tool: 'get_metrics_compiled_sql', output: SQL }],
    ['other', { tool: 'Write', input: { file_path: 'q.sql', content: SQL } }],
    ['other', { tool: 'web_search', input: { query: 'select plans from vendors' }, output: rows }],
    ['other', { tool: 'get_weather', output: 'Sunny, 21 degrees' }],
  ])('%s with none: %j', (kind, step) => expect(stepOf(step)).toMatchObject({ kind, sql: undefined }));

  it('has any statement that a tool for SQL was given', () =>
    expect(stepOf({ tool: 'run_sql', input: { query: 'truncate orders' } }).sql).toBe('truncate orders'));

  it("gives a job's rows to the SQL that started it", () => {
    const poll = (output) => ({ tool: 'get_query_result', input: { job_id: 'j-7' }, output });
    const start = { tool: 'submit_query', input: { sql: SQL }, output: '{"job_id": "j-7", "status": "queued"}' };
    const { steps } = traceOf({ steps: [start, poll('{"status": "running"}'), poll("[('West', 7)]")], answer: '' });
    expect(steps.map(({ kind, sql, end }) => [kind, sql, end.kind])).toEqual([
      ['query', SQL, 'text'],
      ['other', undefined, 'text'],
      ['query', SQL, 'table'],
    ]);
  });

  it('is a look-up by its SQL', () =>
    expect(stepOf({ tool: 'run_sql', sql: 'select * from information_schema.tables' }).kind).toBe('lookup'));

  it('keeps the mark on SQL that the log cut short', () => {
    const { sql } = stepOf({ tool: 'run_sql', input: '{"sql": "select a from t\\nwhere b\n... [truncated 12 chars]' });
    expect(sql).toBe('select a from t\nwhere b\n... [truncated 12 chars]');
  });

  it('takes its dialect from its tool, then its client, then the suite', () => {
    const settings = { dialect: 'redshift', toolDialects: { lake: 'trino' } };
    const steps = [
      { tool: 'mcp__x__lake', sql: SQL },
      bash(`sqlite3 a.db "${SQL}"`),
      bash(`psql -c "${SQL}"`),
      { tool: 'constructor', sql: SQL },
    ];
    expect(steps.map((step) => stepOf(step, settings).dialect)).toEqual(['trino', 'sqlite', 'redshift', 'redshift']);
  });
});

describe('SQL in a command or a program', () => {
  it.each([
    bash(`cd data && PGPASSWORD=x psql -At -h db -c "${SQL}" 2>&1`),
    bash(`sqlite3 shop.db <<'EOF'\n.mode list\n${SQL}\nEOF`),
    bash(`echo "${SQL}" | duckdb -list -noheader`),
    bash(`Q='${SQL}'\ndocker exec db mysql --execute="$Q"`),
    bash(`bq query --use_legacy_sql=false \\\n  '${SQL}'`),
    bash(`cat > q.sql <<EOF\n${SQL}\nEOF\npsql -f q.sql`),
    { tool: 'shell', input: { command: ['bash', '-lc', `sqlite3 a.db '${SQL}'`] }, output: 'West|7' },
  ])('gives its result: $input.command', (step) => {
    const { kind, sql, end } = stepOf(step);
    expect([kind, sql.trim(), end.table?.columns, rowsOf(end.table)]).toEqual([
      'query',
      SQL,
      ['region', 'sales'],
      [['West', '7']],
    ]);
  });

  it.each([
    bash(`sqlite3 a.db "${SQL}" | head -1`),
    bash(`sqlite3 a.db "${SQL}" > out.csv && wc -l out.csv`, '2 out.csv'),
    bash(`python3 - <<'EOF'\nprint(con.execute("${SQL}").fetchone()[1])\nEOF`, '7'),
    python(`df = pd.read_sql("${SQL}", con)\nprint(df.sales.sum())`),
    python(`# it's the total\nq = """${SQL}"""\nprint(duckdb.sql(q).df().sales.sum())`),
    python(`cur.execute(text("${SQL.slice(0, 15)}"\n  "${SQL.slice(15)}"))`),
    python(`table = "orders"\nspark.sql(f"${SQL.replace('orders', '{table}')}")`),
    { tool: 'run_js', input: { code: `const { rows } = await db.query(\`${SQL}\`);` }, output: '7' },
  ])('gives only text: %#', (step) => expect(stepOf(step)).toMatchObject({ kind: 'query', sql: SQL, end: { kind: 'text' } }));

  it.each([
    bash(`echo "${SQL}" > q.sql`),
    bash(`cat > q.sql <<EOF\npsql -c "${SQL}"\nEOF`),
    bash(`grep -r "${SQL}" .`),
    bash(`# psql -c "${SQL}"\nls`),
    bash(`bq query --dry_run '${SQL}'`),
    python(`q = "${SQL}"\nopen("q.sql", "w").write(q)`),
    python(`# con.execute("${SQL}")\nprint(df.query("sales > 1"))`),
  ])('did not run: %#', (step) => expect(stepOf(step)).toMatchObject({ kind: 'code', sql: undefined }));

  it.each([
    [`con.execute(f"select a from t where day >= '{start}-01' and b = 'x'")`, "select a from t where day >= ? and b = 'x'"],
    ['con.execute("delete from t where id = {}".format(n))', 'delete from t where id = ?'],
    ['q = "select a from t"\nq += where\ncon.execute(q)', 'select a from t\n... [put together as the program ran]'],
  ])('shows what is not known of %s', (code, sql) => expect(stepOf(python(code)).sql).toBe(sql));

  it.each([bash('psql -f report.sql'), python('q = "select a from t"\nq = build()\ncon.execute(q)')])(
    'ran, but is not shown: %#',
    (step) => expect(stepOf(step)).toMatchObject({ kind: 'query', sql: undefined }),
  );

  it('follows a file that was written, edited and then run', () => {
    const write = { tool: 'Write', input: { file_path: '/data/q.sql', content: SQL } };
    const edit = { tool: 'Edit', input: { file_path: '/data/q.sql', old_string: 'orders', new_string: 'refunds' } };
    expect(lastOf(write, edit, bash('sqlite3 a.db < q.sql')).sql).toBe(SQL.replace('orders', 'refunds'));
  });

  it('failed when its client says so', () =>
    expect(stepOf(bash(`sqlite3 a.db "${SQL}"`, 'Error: in prepare, no such table: orders')).end.kind).toBe('error'));
});

describe('an artifact', () => {
  const values = [
    { month: 'Jan', sales: 1 },
    { month: 'Feb', sales: 2 },
  ];
  it.each(
    Object.entries({
      table: {
        table: {
          columns: ['month', 'sales'],
          rows: [
            ['Jan', 1],
            ['Feb', 2],
          ],
        },
      },
      'Vega-Lite': { chart: JSON.stringify({ mark: 'bar', data: { values } }) },
      'Chart.js': { chart: { type: 'bar', data: { labels: ['Jan', 'Feb'], datasets: [{ label: 'sales', data: [1, 2] }] } } },
      ECharts: { chart: { xAxis: { data: ['Jan', 'Feb'] }, series: [{ name: 'sales', data: [1, 2] }] } },
      Plotly: { chart: { data: [{ name: 'sales', x: ['Jan', 'Feb'], y: [1, 2] }] } },
      records: { data: values },
      CSV: { content: 'month,sales\nJan,1\nFeb,2\n' },
    }),
  )('has the data of %s', (_, artifact) => {
    const [{ table }] = traceOf({ artifacts: [{ name: 'chart', ...artifact }] }).artifacts;
    expect([table.columns[1], rowsOf(table)]).toEqual([
      'sales',
      [
        ['Jan', '1'],
        ['Feb', '2'],
      ],
    ]);
  });

  it('has only its name when it holds no table', () =>
    expect(traceOf({ artifacts: [{ name: 'chart.png', path: 'chart.png', bytes: 90 }] }).artifacts).toEqual([
      { name: 'chart.png' },
    ]));
});
