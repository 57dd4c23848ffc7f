import { groundedNumbers } from '../../../src/graders/grounding/grounded-numbers.js';
import { ran, testGrader } from '../../support/grader.js';

const plans = ran(
  'select plan, sum(mrr) as mrr, count(*) as accounts from subs group by 1',
  [
    ['Basic', '18420.50', 614],
    ['Plus', '47310.00', 789],
    ['Max', '92655.25', 231],
    ['Edu', '3140.00', 157],
  ],
  ['plan', 'mrr', 'accounts'],
);
const months = ran(
  'select month, sum(amount) as sales from orders group by 1',
  [
    ['2025-01', 71230],
    ['2025-02', 68410],
    ['2025-03', 80155],
    ['2026-01', 90320],
    ['2026-02', 85770],
    ['2026-03', 101480],
  ],
  ['month', 'sales'],
);
const one = (value: unknown, name = 'total', sql = 'select sum(x) from t') => ran(sql, [[value]], [name]);
const code = (source: string, output: string) => ({ tool: 'python', input: { code: source }, output });
const thick = ran(
  'select sku, units from stock',
  Array.from({ length: 400 }, (_, at) => [`item ${String.fromCharCode(97 + (at % 26), 97 + Math.floor(at / 26))}x`, 100 + at]),
  ['sku', 'units'],
);
const yes = (name: string, answer: string, more = {}) => ({ name, answer, verdict: 'yes' as const, ...more });
const no = (name: string, answer: string, more = {}) => ({ name, answer, verdict: 'no' as const, ...more });
const unsure = (name: string, why: string, answer: string, more = {}) => ({
  name,
  answer,
  verdict: 'unknown' as const,
  why,
  ...more,
});

testGrader(groundedNumbers, { steps: [plans] }, [
  yes('a cell', 'Plus brings in $47,310.', { reason: /47,310 in mrr of step 1, row 2 \(Plus\)/ }),
  yes('a rounded cell', 'Max is at $92.7K, and Basic at 1.84万元.'),
  yes('rounded to hundreds', 'Max is at $92,700.'),
  yes('hedged', 'Plus has about 800 accounts, and Max makes over $90,000.'),
  no('a bound on the wrong side', 'Max makes over $93,000.'),
  no('one off', 'Plus brings in $47,311.', { reason: /evidence has 47,310/ }),
  no('a last zero is not rounding', 'Basic has 610 accounts.'),
  no('cut off instead of rounded', 'Max is at $92.6K.'),
  no('ten times too large', 'Basic 的收入为 18.42 万元。'),
  yes('the row count', 'There are 4 plans.'),
  yes('a total and a mean', 'MRR is $161,525.75 in all, or $40,381.44 a plan on average.'),
  yes('shares', 'Max is 57.4% of MRR and Edu 1.9%; all of them make 100%.'),
  yes('a running total and its share', 'The first two make $65,730.50, which is 40.7%.'),
  yes('the other rows', 'Beside Max, the other three plans make $68,870.50.'),
  yes('a daily average', 'Plus makes $47,310 over the 30 days, or $1,577 per day.', { question: 'MRR in June 2026?' }),
  yes('a formula with a constant', 'A year of Plus is 47,310 × 12 = 567,720.'),
  no('that formula miscalculated', 'A year of Plus is 47,310 × 12 = 576,720.'),
  yes('a calculator on found numbers', 'It is 217.5.', {
    steps: [plans, { tool: 'calculator', input: { expression: '47310 ** 0.5' }, output: '217.5086' }],
  }),
  yes('a threshold that code names', '3 plans make over $12,500.', {
    steps: [plans, code('cut = 12500\nprint((df.mrr > cut).sum())', '3')],
  }),
  no(
    'a table cell that is only a sum of others',
    '| Plan | Accounts |\n|---|---|\n| Basic | 614 |\n| Max | 231 |\n| Edu | 157 |\n| Plus | 771 |',
  ),
  yes(
    'a table row that is a sum of others',
    '| Plan | Accounts |\n|---|---|\n| Basic | 614 |\n| Max | 231 |\n| Edu | 157 |\n| Basic + Edu | 771 |',
  ),
  yes('the rest of a share', 'Max is 57.4% of MRR. The rest make up 42.6%.'),
  yes('a ratio in a named row', 'Max earns $401.10 an account.', { reason: /92,655.25 \/ 231/ }),
  yes('a difference of named rows', 'Max makes $45,345.25 more than Plus.'),
  yes('a multiple', 'Max is 1.96x Plus.'),
  yes('a sum of named rows', 'Basic, Max and Edu have 1,002 accounts together.'),
  yes('operands as displayed', 'Max is at $93K and Plus at $47K, a gap of $46K.'),
  yes('a figure that rests on a derived one', 'MRR totals $161,525.75 over 1,791 accounts. That is $90.19 each.'),
  no('cells that nothing names', 'Our referral rate is 38.9%.'),
  no('a count is not a percent', 'Edu grew 157%.'),
  yes('a number from the question', 'Plus is short of the $50,000 goal by $2,690.', { question: 'Did Plus reach $50,000?' }),
  yes('a change between named periods', 'Sales in March 2026 were up 26.6% on March 2025.', { steps: [months] }),
  yes('a change from the row before', 'March 2026 rose 18.3%.', { steps: [months] }),
  yes('the months of a named quarter', 'Q1 2026 sales were $277,570, against $219,795 in Q1 2025: up 26.3%.', {
    steps: [months],
  }),
  yes('the same in Chinese', '2026年第一季度销售额为 27.76 万元，2025年第一季度为 21.98 万元，同比增长 26.3%。', {
    steps: [months],
  }),
  no('a wrong change', 'Sales went from $85,770 to $101,480, up 19.3%.', { steps: [months] }),
  yes('two numbers of two queries', 'Each lead cost $23.', { steps: [one(9315, 'spend'), one(405, 'n')] }),
  yes('a fraction as a percent', 'Churn was 4.3%.', { steps: [one('0.0432', 'x')] }),
  yes('a percent as a percent', 'Churn was 4.3%.', { steps: [one('4.32', 'churn_pct')] }),
  yes('sign aside', 'We lost $1,240.', { steps: [one(-1240)] }),
  yes('a column in 万', '销售额为 128.45 万元。', { steps: [one('128.45', 'v', 'select sum(x) / 10000 from t')] }),
  no('a unit that nothing gives', '销售额为 128.45 万元。', { steps: [one('128.45')] }),
  yes('cents', 'It came to $1,284.50.', { steps: [one(128450, 'amount_cents')] }),
  yes('a formatted cell', 'It came to $1.2M.', { steps: [one('$1,234,567.00')] }),
  yes('every digit of a long number', 'It is 12,345,678,901,234,567,891.', { steps: [one('12345678901234567891')] }),
  no('the last digit of a long number', 'It is 12,345,678,901,234,567,892.', { steps: [one('12345678901234567891')] }),
  no('the rows of a truncated result', 'There are 4 plans.', {
    steps: [{ ...plans, result: { ...plans.result, truncated: true } }],
  }),
  no('the total of a truncated result', 'MRR totals $161,525.75.', {
    steps: [{ ...plans, result: { ...plans.result, truncated: true } }],
  }),
  yes('the last page of a result', 'There are 104 plans.', { steps: [{ ...plans, sql: `${plans.sql} limit 50 offset 100` }] }),
  yes('a code step', 'The deviation is 39.4K.', { steps: [plans, code('print(df.mrr.std())', '39388.21')] }),
  no('an error message', 'There are 5,120 rows.', {
    steps: [{ tool: 'run_sql', sql: 'select * from t', error: 'too many rows: 5120' }],
  }),
  no("another tool's output", 'Peers grew 21.7%.', {
    steps: [plans, { tool: 'web_search', input: { q: 'peers' }, output: 'Peers grew 21.7%' }],
  }),
  no('typed into a select list', 'The target is $73,400.', {
    steps: [ran('select 73400 as target, count(*) as n from t', [[73400, 12]], ['target', 'n'])],
  }),
  no('typed and then multiplied', 'It is $80,740.', { steps: [one(80740, 'v', 'select 73400 * 1.1')] }),
  no('typed into code', 'It is $73,400.', { steps: [code('total = 73400\nprint(total)', '73400')] }),
  no('typed into a calculator', 'It is 146,800.', {
    steps: [{ tool: 'calculator', input: { expression: '73400 * 2' }, output: '146800' }],
  }),
  no('stored and read back', 'It is $73,400.', {
    steps: [ran('create temp table x as select 73400 as v'), one(73400, 'v', 'select v from x')],
  }),
  no('a threshold given as a finding', 'Revenue was $50,000.', {
    steps: [one(12, 'n', 'select count(*) from t where x > 50000')],
  }),
  yes('found first, then typed', 'Max has 231 accounts.', {
    steps: [plans, ran('select plan, n from p where n = 231', [['Max', 231]], ['plan', 'n'])],
  }),
  yes('a threshold that restates the SQL', '12 orders were over $2,500 in the last 45 days.', {
    steps: [one(12, 'n', "select count(*) from t where x > 2500 and d > now() - interval '45 days'")],
  }),
  yes('the same in Chinese too', '金额在 2500 元以上的订单有 12 笔。', {
    steps: [one(12, 'n', 'select count(*) from t where x >= 2500')],
  }),
  yes('thick cells, with the row named', 'Item abx has 126.', { steps: [thick] }),
  yes('thick cells, with the column named', 'One has 317 units.', { steps: [thick] }),
  unsure('thick cells, with nothing named', 'no-evidence', 'We hired 317 people.', { steps: [thick] }),
  no('beyond thick cells', 'We hired 71,733 people.', { steps: [thick] }),
  unsure('a result that was not recorded', 'no-evidence', 'It is $88,123.', { steps: [plans, ran('select sum(x) from t')] }),
  unsure('steps that were not recorded', 'no-evidence', 'It is $88,123.', { steps: undefined }),
  no('no tool ran', 'It is $88,123.', { steps: [] }),
  unsure('no figure', 'not-applicable', 'Max led on 3 March 2026.'),
  unsure('a data-only agent', 'not-applicable', '', { answer: undefined }),
]);

const hubs = ran(
  'select hub, sum(a) as opened, sum(b) as closed from t group by 1',
  [
    ['Oslo', 1418, 61],
    ['Riga', 1275, 47],
    ['Bern', 1133, 1352],
    ['Graz', 1940, 52],
  ],
  ['hub', 'opened', 'closed'],
);
const copied = (oslo: number, riga = 47) =>
  `| hub | opened | closed |\n|---|---|---|\n| Oslo | ${oslo} | 61 |\n| Riga | 1275 | ${riga} |\n| Graz | 1940 | 52 |`;
const days = ran('select distinct day from t', [['2026-05-04'], ['2026-05-17'], ['2026-05-23']], ['day']);
const pupils = ran(
  'select name from pupils',
  Array.from({ length: 57 }, (_, at) => [['Ann', 'Bo', 'Cy'][at] ?? `pupil_${at}`]),
  ['name'],
);

testGrader(groundedNumbers, { steps: [hubs] }, [
  yes('a copied table', copied(1418)),
  no('a miscopied cell that is in another row and column', copied(1352), { reason: /1,418 in opened/ }),
  no('a short miscopied cell', copied(1418, 49), { reason: /47 in closed/ }),
  no('a short misquote of the cell that it names', 'Riga closed 49.'),
  no('a misquote beside the right figure', 'There are 263 teams in 12 leagues.\n\nI ranked the 251 teams.', {
    steps: [one(263, 'team_count'), one(12, 'leagues')],
  }),
  yes("a month's days", 'It ran on 3 dates in May 2026: 4, 17 and 23.', { steps: [days] }),
  no('a day that no row has', 'It ran on 3 dates in May 2026: 4, 17 and 29.', { steps: [days] }),
  yes('the rest of a list', 'They include Ann, Bo, Cy and 54 others.', { steps: [pupils] }),
  yes('the rest of a stated count', 'I found 57 pupils.\n\nExamples: Ann, Bo, among 55 others.', { steps: [one(57, 'pupils')] }),
  no('the rest, miscounted', 'They include Ann, Bo, Cy and 51 others.', { steps: [pupils] }),
]);
