import { expect, it } from 'vitest';
import { values } from '../../../src/graders/answer/values.js';
import { gradeCase, ran, testGrader } from '../../support/grader.js';
import { answers } from './rows.js';

const wants = (name: string, value: unknown, rest = {}) => ({ contract: { values: [{ name, value, ...rest }] } });
const cities = {
  steps: [
    ran(
      'select city, sum(x) as sales from t group by 1',
      [
        ['Oslo', 910],
        ['Bern', 640],
        ['Riga', 205],
      ],
      ['city', 'sales'],
    ),
  ],
};

testGrader(values, { question: 'What was revenue in May 2026?', ...wants('May 2026 revenue', 2718400.5) }, [
  ...answers('yes', [
    '$2,718,400.50',
    'We brought in $2.72M.',
    'Sales came to about 2,720,000 dollars in May.',
    'Revenue rose from $2.5M in April to $2.718M in May.',
    'May revenue was $2.72M, up $218K from $2.5M.',
    'It was not $3M; it was $2.72M.',
    'Revenue by plan:\n- Basic: $1.00M\n- Pro: $1.72M\n\nTotal: $2.72M',
    '| Month | Revenue ($M) |\n|---|---|\n| 2026-04 | 2.50 |\n| 2026-05 | 2.72 |',
    '| | Apr 2026 | May 2026 |\n|---|---|---|\n| Revenue | $2.50M | $2.72M |\n| Cost | $1.1M | $1.2M |',
    'After refunds, May closed at $2.72M.',
    'As of May 31, revenue stood at $2.72M.',
    'From May 1 to May 31, 2026, revenue was $2.72M across 5,100 orders.',
    'Last month we made $2.72M.',
    '5月收入为 271.84 万元，4月为 250 万元。',
    '2026年5月营收二百七十二万元。',
  ]),
  ...answers('partial', ['Revenue was around $2.7M.', '收入约 270 万元。']),
  ...answers('no', [
    'Revenue was $2.71M.',
    'Revenue was $2.70M.',
    'Revenue was $3M.',
    'Revenue was $2.72K.',
    'April revenue was $2.72M.',
    'May 2025 revenue was $2.72M.',
    'Costs were $2.72M.',
    'May revenue was $2.9M, up from $2.72M.',
    'May revenue was $2.9M against a target of $2.72M.',
    'May revenue grew by $2.72M.',
    'May revenue was not $2.72M.',
    'Revenue was somewhere between $2.72M and $4M.',
    'May revenue was $3.4M, of which Oslo made $2.72M.',
    'Revenue was $2.9M in May and $2.72M a year earlier.',
    '| Month | Revenue |\n|---|---|\n| April | $2.72M |\n| May | $2.50M |',
    '5月退款 272 万元。',
    '5月收入 250 万元，去年同期为 272 万元。',
    'Revenue was strong.',
  ]),
  ...answers(
    'yes',
    ['Churn was 15%.', 'The churn rate is 0.15.', '流失率为一成五。', 'Churn fell to 15% from 18%.'],
    wants('churn rate', 0.15),
  ),
  ...answers(
    'no',
    ['Churn was 0.15%.', 'Churn rose 15 points.', 'Churn rose by 15% to 21%.', 'Churn was 15.', 'Retention was 15%.'],
    wants('churn rate', 0.15),
  ),
  ...answers(
    'yes',
    [
      'Visits slid 8%.',
      'Visits: -8.0%',
      'The change was (8.0%).',
      'An 8% drop in visits.',
      '访问量环比下滑 8%。',
      'Visits dropped from 500 to 460 (8%).',
    ],
    wants('change in visits', -0.08),
  ),
  ...answers('no', ['Visits rose 8%.', 'Visits changed by 8%.', '访问量增长 8%。'], wants('change in visits', -0.08)),
  ...answers('yes', ['Visits fell 8%.'], wants('drop in visits', 0.08)),
  ...answers('yes', ['Margin rose 3 pp.', '毛利率提升 3 个百分点'], wants('change in margin', 0.03)),
  ...answers('yes', ['We lost $300.', 'Profit was ($300).', '亏损 300 元'], wants('profit', -300)),
  ...answers('no', ['Profit was $300.'], wants('profit', -300)),
  ...answers('yes', ['It was 10.4%.'], wants('rate', 0.1, { tolerance: '0.5pp' })),
  ...answers('no', ['It was 10.4%.'], wants('rate', 0.1, { tolerance: '0.5%' })),
  ...answers('yes', ['There were zero incidents.', '故障为 0 次。'], wants('incidents', 0)),
  ...answers('yes', ['Seven vendors were late.'], wants('late vendors', 7)),
  ...answers('yes', ['The best year was 2024.'], wants('best year', 2024)),
  ...answers(
    'yes',
    ['Store A made $55 and store B $70.', 'B and A made $70 and $55, respectively.', '门店B 70 元，门店A 55 元'],
    wants('store A sales', 55),
  ),
  ...answers('no', ['Store B made $55.', 'Store A made $70 and store B $55.'], wants('store A sales', 55)),
  ...answers('no', ['南山店销售额为 55 元。'], wants('和平店销售额', 55)),
  ...answers('yes', ['Oslo led with $910, ahead of Bern at $640.', '$640 came from Bern.'], {
    ...wants('Bern sales', 640),
    ...cities,
  }),
  ...answers('no', ['Sales in Oslo were $640.', 'Bern and Oslo made $910 and $640.'], { ...wants('Bern sales', 640), ...cities }),

  ...answers(
    'yes',
    [
      'Oslo.',
      'Oslo sold the most, followed by Bern.',
      'Not Bern but **Oslo**.',
      '1. Oslo: $910\n2. Bern: $640',
      'Bern trailed Oslo.',
      'It appears to be Oslo.',
      'Riga was lowest and Oslo highest.',
    ],
    { ...wants('top city', 'Oslo'), ...cities },
  ),
  ...answers(
    'no',
    [
      'Bern sold the most, followed by Oslo.',
      'Oslo was not the top city.',
      'Bern was top. Oslo made $640.',
      '1. Bern: $910\n2. Oslo: $640',
      'Oslofjord was top.',
      'It could be Oslo.',
      'Oslo was the lowest.',
      'Bern beat Oslo.',
    ],
    { ...wants('top city', 'Oslo'), ...cities },
  ),
  ...answers('no', ['South West was the top region.', 'East was highest, and West came second.'], wants('top region', 'West')),
  ...answers('no', ['销量最高的是南山店，其次是和平店。', '和平店并不是第一。'], wants('销量最高的门店', '和平店')),
  ...answers('yes', ['Sales peaked in March 2026.'], wants('peak month', '2026-03')),

  { name: 'data only', ...wants('Bern sales', 640), ...cities, verdict: 'yes' },
  { name: 'data only, on another row', ...wants('Oslo sales', 640), ...cities, verdict: 'no', cause: 'wrong-data' },
  {
    name: 'data only, in another column',
    ...wants('refunds', 5),
    steps: [ran('select 1', [[5, 9]], ['sales', 'refunds'])],
    verdict: 'no',
  },
  {
    name: 'data only, in another period',
    ...wants('Q1 2026 sales', 5),
    steps: [
      ran('select 1', [
        ['2025-01-01', 5],
        ['2026-01-01', 9],
      ]),
    ],
    verdict: 'no',
  },
  { name: 'data only, a text', ...wants('top city', 'oslo'), ...cities, verdict: 'yes' },
  { name: 'data only, a runner-up', ...wants('top city', 'Bern'), ...cities, verdict: 'no' },
  { name: 'data only, unrecorded', steps: [ran('select 1')], verdict: 'unknown', why: 'no-evidence' },
  { name: 'data only, failed', steps: [{ tool: 'run_sql', sql: 'select x', error: 'no column x' }], verdict: 'no' },
]);

const pair = {
  values: [
    { name: 'new customers', value: 120 },
    { name: 'returning customers', value: 480 },
  ],
};
testGrader(values, { contract: pair }, [
  ...answers('yes', [
    'We had 120 new customers and 480 returning.',
    'New: 120\nReturning: 480',
    '新客 120 人，老客 480 人。',
    'Of 600 customers, 480 were returning and 120 were new.',
  ]),
  ...answers('partial', ['We had 120 new customers.']),
  ...answers('no', ['We had 480 new customers and 120 returning.', 'New and returning customers were 480 and 120.']),
]);

it.each([
  [1500, 'data'],
  [1200, 'output'],
])('gives the money at stake, and the layer when the query returned %d', async (returned, layer) => {
  const { grade } = await gradeCase(
    { ...wants('revenue', 1200), steps: [ran('select sum(x) from t', [[returned]])], answer: 'Revenue was $1,500.' },
    [values],
  );
  expect(grade).toMatchObject({ layer, grades: { values: { verdict: 'no', detail: { money: '300', unit: 'USD' } } } });
});

testGrader(values, { contract: { values: [{ name: 'churn rate growth', value: 0.15 }] } }, [
  { name: 'growth is not in points', answer: 'The churn rate grew by 15 percentage points.', verdict: 'no' },
  { name: 'growth in percent', answer: 'The churn rate grew by 15%.', verdict: 'yes' },
]);
