import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { stringifyJson } from '../../src/core/json.js';
import { createTrialGrader } from '../../src/graders/trial.js';
import { parseContract } from '../../src/suite/contracts.js';
import { parseRecord } from '../../src/trace/record.js';
import { createRedactor, suiteTerms } from '../../src/trace/redact.js';
import { questionOf, rubricOf } from '../support/rubric.js';
import { rowsOf, traceOf } from './support.js';

describe('a secret', () => {
  const secret = 'p@ss/w"rd+ 密码&x';
  const { text, record } = createRedactor({ secrets: [secret, 'admin', '1'] });
  const json = (value) => JSON.stringify(value).slice(1, -1);

  it.each(
    Object.entries({
      plain: secret,
      JSON: json(secret),
      'JSON, twice': json(json(secret)),
      'JSON in ASCII': json(secret).replace('/', '\\/').replace('密码', '\\u5bc6\\u7801'),
      URL: encodeURIComponent(secret),
      form: new URLSearchParams({ a: secret }).toString().slice(2),
      'URL, twice': encodeURIComponent(encodeURIComponent(secret)),
      HTML: secret.replace('&', '&amp;').replace('"', '&quot;'),
      hexadecimal: Buffer.from(secret).toString('hex'),
    }),
  )('is masked as %s', (_, echo) => expect(text(`key=${echo};`)).toBe('key=redacted_secret;'));

  it('is masked wherever it lies in base64', () =>
    fc.assert(
      fc.property(
        fc.string({ minLength: 8 }).filter((key) => key.trim() === key),
        fc.string(),
        fc.string(),
        fc.constantFrom('base64', 'base64url'),
        (key, before, after, encoding) => {
          const masked = createRedactor({ secrets: [key] }).text(Buffer.from(before + key + after).toString(encoding));
          expect(masked).toContain('redacted_secret');
        },
      ),
    ));

  it('that is short is masked only as a word, and never in figures', () =>
    expect(text('admin, administrator, 1 of 1,100')).toBe('redacted_secret, administrator, 1 of 1,100'));

  it('is masked in every part of a record, which is otherwise left as it is', () => {
    const clean = { question: 'q', steps: [{ sql: 'select 1', result: { rows: [[1]] } }] };
    expect(record(clean)).toBe(clean);
    const masked = record({
      ...clean,
      error: secret,
      steps: [{ input: { [secret]: [secret] }, output: JSON.stringify({ secret }) }],
    });
    expect(stringifyJson(masked)).not.toMatch(/p@ss/);
  });
});

describe('redacted columns and patterns', () => {
  const options = { key: 'a key', columns: ['customer', 'phone'], patterns: ['[\\w.]+@[\\w.]*\\w'] };
  const PRIVATE = /O.{0,2}Hare|Zoë|Zo\\+u00eb|张三|13800138000|example\.com/i;
  const SQL = 'select customer, sum(amount) as sales from orders group by 1';
  const ANSWER = "Ann O'Hare (ann@example.com) spent 120.50, and 张三的消费是80.25。";
  const redact = (record) => createRedactor(options).record({ question: 'q', ...record });

  const OUTPUTS = {
    result: {
      sql: SQL,
      result: {
        columns: ['customer', 'sales'],
        rows: [
          ["Ann O'Hare", '120.50'],
          ['张三', '80.25'],
        ],
      },
    },
    tuples: { input: { query: SQL }, output: `[("Ann O'Hare", Decimal('120.50')), ('张三', Decimal('80.25'))]` },
    pandas: {
      input: JSON.stringify({ query: SQL }),
      output: "     customer   sales\n0  Ann O'Hare  120.50\n1          张三   80.25",
    },
    'an alias': {
      sql: `with c as (select o.customer as who, amount from orders o) ${SQL.replace('customer', 'upper(who) buyer').replace('orders', 'c')}`,
      output: "buyer,sales\nAnn O'Hare,120.50\n张三,80.25",
    },
  };

  it.each(Object.entries(OUTPUTS))('still reconcile from %s', async (_, step) => {
    const rows = [
      { customer: "Ann O'Hare", sales: 120.5 },
      { customer: '张三', sales: 80.25 },
    ];
    const contract = await parseContract({ result: { rows, key: ['customer'] }, mentions: ["Ann O'Hare"] });
    const rubric = rubricOf([questionOf('q', { text: 'What did 张三 and the others spend?', contract })]);
    const redactor = createRedactor({ ...options, suite: suiteTerms(rubric, options.columns) });
    const line = stringifyJson(
      redactor.record({ question: rubric.questions[0].text, steps: [{ tool: 'run_sql', ...step }], answer: ANSWER }),
    );
    const masked = redactor.rubric(rubric);
    expect(line + JSON.stringify(masked)).not.toMatch(PRIVATE);
    const { grade } = (await createTrialGrader(masked)).grade(parseRecord(line));
    expect(grade, JSON.stringify(grade.grades)).toMatchObject({
      outcome: 'pass',
      grades: { result: { verdict: 'yes' }, 'grounded-numbers': { verdict: 'yes' } },
    });
  });

  it.each(Object.entries(OUTPUTS))('are masked with no suite, once and for all, from %s', (_, step) => {
    const once = redact({ steps: [{ tool: 'run_sql', ...step }], answer: ANSWER });
    expect(stringifyJson(once)).not.toMatch(PRIVATE);
    expect(stringifyJson(redact(once))).toBe(stringifyJson(once));
  });

  it('keep the meaning of SQL, and of a filter on them', async () => {
    const sql =
      "select sum(amount) from orders where customer in ('Ann O''Hare') and phone = 13800138000 and amount > 100 -- Ann O'Hare";
    const [{ sql: masked }] = traceOf(redact({ steps: [{ input: { sql } }] })).steps;
    const contract = await parseContract({ filters: ['phone = 13800138000'] });
    const [filter] = createRedactor(options).rubric(rubricOf([questionOf('q', { contract })])).questions[0].contract.filters;
    expect(masked).toMatch(
      /^select sum\(amount\) from orders where customer in \('(anon_\w+)'\) and phone = 'anon_\w+' and amount > 100 -- \1$/,
    );
    expect(masked).toContain(filter);
  });

  it.each(
    Object.entries({
      'the sample rows of a schema': {
        steps: [{ tool: 'sql_db_schema', output: 'CREATE TABLE orders (\n\tcustomer TEXT\n)\n/*\nid\tcustomer\n1\tZoë\n*/' }],
      },
      'a reply in no known layout': { steps: [{ sql: SQL, output: 'The top buyer is Zoë.' }] },
      'rows with no header': { steps: [{ sql: 'select * from orders limit 1', output: "[(1, 'Zoë')]" }] },
      'JSON that was cut': { steps: [{ tool: 'read_file', output: '[{"customer": "Zo\\u00eb"}, {"cus' }] },
      'an earlier turn': { earlier_steps: [{ sql: SQL, result: { rows: [['Zoë', 1]] } }], answer: 'ZOË again.' },
      'an error and a program': {
        steps: [
          { sql: "select 1 from t where customer = 'Zoë'", error: 'no Zoë' },
          { tool: 'python', input: { code: 'print("Zoë")' } },
        ],
      },
      'a chart and an unread sheet': {
        artifacts: [{ chart: { data: { values: [{ customer: 'Zoë' }] } } }, { name: 'a.csv', content: '"Zoë', unread: 'torn' }],
      },
      'a number': { steps: [{ sql: 'select phone from t', result: { rows: [[13800138000]] } }], answer: 'Call 13800138000.' },
      'keys and long numbers elsewhere': {
        steps: [
          { sql: 'select customer, phone from t', result: { rows: [['Zoë', 13800138000]] } },
          { tool: 'notify', input: { to: 13800138000, totals: { Zoë: 1 } } },
        ],
      },
      'a malformed trace': { stop: 'x', steps: [{ result: [{ customer: 'Zoë' }] }], answer: 'Zoë' },
      messages: {
        messages: [
          { role: 'tool', name: 'get_sales', content: '[{"customer": "Zoë", "n": 1}]' },
          { role: 'assistant', content: 'Zoë.' },
        ],
      },
    }),
  )('are masked in %s', (_, record) => expect(stringifyJson(redact(record))).not.toMatch(PRIVATE));

  it("keep the dialect of a command's SQL", () => {
    const steps = [{ tool: 'Bash', input: { command: `sqlite3 a.db "${SQL}"` }, output: 'Zoë|7' }];
    expect(traceOf(redact({ steps })).steps).toMatchObject([{ sql: SQL, dialect: 'sqlite', end: { kind: 'table' } }]);
  });

  it('leave counts, other words and rounded cells as they were', () => {
    const steps = [
      {
        sql: 'select customer, count(phone) as n, avg(x) as mean from t group by 1',
        output: '  customer  n      mean\n0      Ann  7  0.333333',
      },
    ];
    const trace = traceOf(redact({ steps, answer: 'Ann has 7 phones; annual mean 0.33.' }));
    const [[token, count]] = rowsOf(trace.steps[0].end.table);
    expect([count, trace.answer, trace.steps[0].end.table.rows[0][2].rounded]).toEqual([
      '7',
      `${token} has 7 phones; annual mean 0.33.`,
      true,
    ]);
  });
});

describe('a value of a redacted column', () => {
  const { record } = createRedactor({ columns: ['customer'] });
  const ran = (sql, cell) => ({ sql, result: { columns: ['a'], rows: [[cell]] } });
  const frame = (name, cell) => `   ${name.padStart(12)}  amount\n0  ${cell.padStart(12)}      41`;

  it.each(
    Object.entries({
      'in a list that a query made': [ran("select string_agg(customer, ', ') a from t", 'Acme, Quixley Ltd')],
      'in an array': [ran('select array_agg(customer) a from t', ['Acme', 'Quixley Ltd'])],
      'in a JSON cell': [ran('select a from t', { customer: 'Quixley Ltd' })],
      'in the second of two printed frames': [
        { tool: 'python', input: { code: 'f()' }, output: `${frame('region', 'West')}\n\n${frame('customer', 'Quixley Ltd')}` },
      ],
      'in the first of them': [
        { tool: 'python', input: { code: 'f()' }, output: `${frame('customer', 'Quixley Ltd')}\n\n${frame('region', 'West')}` },
      ],
      'escaped for HTML': [
        ran('select customer a from t', 'Quixley Ltd'),
        ran('select customer a from t', 'Quixley & Co'),
        { tool: 'page', output: 'Quixley &amp; Co' },
      ],
    }),
  )('is found %s', (_, steps) =>
    expect(stringifyJson(record({ question: 'q', steps, answer: 'Quixley Ltd bought most.' }))).not.toMatch(/Quixley/),
  );
});
