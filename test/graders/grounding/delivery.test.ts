import { delivery } from '../../../src/graders/grounding/delivery.js';
import { ran, testGrader } from '../../support/grader.js';

const MAY = "d >= '2026-05-01' and d < '2026-06-01'";

/** A right query for a contract that expects its first `expected` columns. */
function about(
  columns: string[],
  rows: unknown[][],
  key: string[],
  sql = `select a, sum(b) from t where ${MAY} group by 1`,
  expected = columns.length,
) {
  const records = rows.map((row) => Object.fromEntries(columns.slice(0, expected).map((name, at) => [name, row[at]])));
  return { contract: { result: { rows: records, ...(key.length > 0 && { key }) } }, steps: [ran(sql, rows, columns)] };
}

const cities = about(
  ['city', 'revenue', 'orders'],
  [
    ['Lyon', '84210.40', 1312],
    ['Porto', '56930.00', 977],
    ['Ghent', '23475.10', 405],
  ],
  ['city'],
  undefined,
  2,
);
const stores = about(
  ['门店', '销售额'],
  [
    ['南山店', 1263400],
    ['福田店', 874250],
  ],
  ['门店'],
);
const rates = about(
  ['month', 'churn'],
  [
    ['2026-04', '0.052'],
    ['2026-05', '0.041'],
  ],
  ['month'],
  'select m, avg(c) from t group by 1',
);
const growth = about(
  ['city', 'growth'],
  [
    ['Lyon', '0.124'],
    ['Porto', '-0.037'],
  ],
  ['city'],
);
const total = about(['revenue'], [['164615.50']], []);
const west = about(['revenue'], [['164615.50']], [], `select sum(b) from t where ${MAY} and region = 'West'`);
const grid = about(
  ['city', 'plan', 'seats'],
  [
    ['Lyon', 'Basic', 310],
    ['Lyon', 'Plus', 145],
    ['Porto', 'Basic', 228],
    ['Porto', 'Plus', 96],
  ],
  ['city', 'plan'],
);
const profits = (...amounts: number[]) => ({
  question: 'What was profit by city?',
  ...about(
    ['city', 'profit'],
    amounts.map((amount, at) => [['Lyon', 'Porto', 'Ghent'][at], amount]),
    ['city'],
  ),
});
const targets = about(
  ['city', 'revenue', 'target'],
  [
    ['Lyon', 84210, 80000],
    ['Porto', 56930, 61500],
  ],
  ['city'],
);
const compass = about(
  ['region', 'revenue'],
  [
    ['East', 52340],
    ['West', 41287],
  ],
  ['region'],
);
const codes = about(
  ['country', 'revenue'],
  [
    ['DE', 52340],
    ['FR', 41287],
  ],
  ['country'],
);
const where = (condition: string) => about(['revenue'], [['164615.50']], [], `select sum(b) from t where ${condition}`);
const truncated = where("date_trunc('month', t.d) = date '2026-05-01'");
const shifted = where("d >= date '2026-05-01' and d < date '2026-05-01' + interval '1 month'");
const months = {
  question: 'What was revenue by month in Q1 2026?',
  ...about(
    ['month', 'revenue'],
    [
      ['2026-01-01', 41020],
      ['2026-02-01', 45580],
      ['2026-03-01', 43190],
    ],
    ['month'],
    'select m, sum(b) from t group by 1',
  ),
};
const names = about(['supplier'], [['Acme Steel'], ['Borealis']], ['supplier']);
const empty = { contract: { result: { rows: [] } }, steps: [ran('select a from t', [], ['a'])] };
const chart = (rows: unknown[][], columns = ['city', 'revenue']) => ({
  artifacts: [{ name: 'chart', table: { columns, rows } }],
});
const yes = (name: string, answer: string, more = {}) => ({ name, answer, verdict: 'yes' as const, ...more });
const no = (name: string, cause: string, answer: string, more = {}) => ({ name, answer, cause, verdict: 'no' as const, ...more });

testGrader(delivery, { question: 'What was revenue by city in May 2026?', ...cities }, [
  yes('prose', 'Lyon made $84,210, Porto $56.9K and Ghent $23,475.10.'),
  yes('a summary', 'Lyon led with $84.2K.'),
  yes('figures before their keys', 'We took $23,475 in Ghent, $56,930 in Porto and $84,210 in Lyon.'),
  yes('a chain of clauses', 'Lyon came first at $84,210, followed by Porto ($56,930), while Ghent trailed with $23,475.'),
  yes('a row that is not named', 'Lyon led at $84,210, and the runner-up made $56,930.'),
  yes('totals, shares and gaps', 'Revenue totalled $164,615.50. Lyon had 51.2% of it, $27,280 more than Porto.'),
  yes('a column that is not expected', 'Lyon made $84,210 from 1,312 orders, or $64.18 an order.'),
  yes('a target from the question', 'Lyon made $84,210 against its target of $80,000.', {
    question: 'Did Lyon meet its $80,000 target?',
  }),
  yes(
    'nested bullets',
    '- **Lyon**\n  - Revenue: $84,210\n  - Orders: 1,312\n- **Porto**\n  - Revenue: $56,930\n  - Orders: 977',
  ),
  yes('a table on its side', '| | Lyon | Porto |\n|---|---|---|\n| Revenue | 84,210 | 56,930 |\n| Orders | 1,312 | 977 |'),
  yes("another query's figure", 'Lyon made $84,210 in May, up from $79,400 in April.', {
    steps: [ran('select 1 from t', [[79400]], ['april']), ...cities.steps],
  }),
  no('swapped', 'wrong-key', 'Lyon made $56,930 and Porto $84,210.', {
    reason: /revenue of 84,210.4 for Lyon; that figure is for Porto/,
  }),
  no('swapped in a table', 'wrong-key', '| City | Takings |\n|---|---|\n| Lyon | 84,210 |\n| Porto | 23,475 |'),
  no('swapped under headings', 'wrong-key', '### Lyon\nRevenue was $56,930.\n\n### Porto\nRevenue was $84,210.'),
  no('a wrong digit', 'wrong-figure', 'Lyon made $84,210 and Porto $56,390.'),
  no('rounded wrongly', 'wrong-figure', 'Lyon made $84.3K.'),
  no('the total given to one row', 'wrong-figure', 'Lyon revenue was $164,615.50.'),
  no('a wrong total', 'wrong-figure', 'Lyon made $84,210. Total revenue was $171,900.'),
  no('a row that is not there', 'wrong-figure', '| City | Revenue |\n|---|---|\n| Lyon | 84,210 |\n| Turin | 41,377 |'),
  no('another column', 'wrong-column', "Lyon's revenue was $1,312."),
  no('a wrong unit', 'wrong-unit', 'Lyon made $84.2M.'),
  no('a wrong currency', 'wrong-unit', 'Lyon made $84,210.', { contract: { ...cities.contract, given: { unit: 'EUR' } } }),
  no('a wrong leader', 'wrong-rank', 'Lyon made $84,210. Porto had the highest revenue.'),
  yes('a runner-up', 'Lyon made $84,210. Porto was the second highest.'),
  yes('highest in something else', 'Lyon made $84,210. Porto had the highest margin.'),
  yes('a sum of two rows', 'Lyon and Porto together made $141.1K, or 85.7% of the total.'),
  no("another row's share", 'wrong-key', 'Lyon made $84,210, which is 34.6% of revenue.'),
  no("nobody's share", 'wrong-figure', 'Lyon made $84,210 (61.7% of the total).'),
  yes('the leader alone', 'Lyon had the highest revenue.'),
  no('nothing stated', 'nothing-stated', 'I ran the query for Lyon, Porto and Ghent, and it returned 3 rows.'),
  yes('万', '南山店 126.34 万元，福田店 87.43 万元，合计 213.77 万元。', stores),
  yes('分别', '南山店和福田店的销售额分别为 126.3 万元和 87.4 万元。', stores),
  no('分别, swapped', 'wrong-key', '福田店和南山店的销售额分别为 126.3 万元和 87.4 万元。', stores),
  no('亿 for 万', 'wrong-unit', '南山店销售额为 1.26 亿元。', stores),
  yes('rates by month', 'Churn fell from 5.2% in April to 4.1% in May, down 1.1 points.', rates),
  no('months swapped', 'wrong-key', 'Churn was 4.1% in April and 5.2% in May.', rates),
  no('a trend reversed', 'wrong-sign', 'Churn rose from 5.2% in April to 4.1% in May.', rates),
  no('a change reversed', 'wrong-sign', 'Churn was 5.2% in April and 4.1% in May. It rose 1.1 points.', rates),
  no('a fraction as a percent', 'wrong-unit', 'Churn was 0.052% in April.', rates),
  no('the wrong year for a row', 'wrong-period', 'Churn was 4.1% in May 2025.', rates),
  yes('a fall in words', 'Lyon grew 12.4%, and Porto saw a 3.7% decline.', growth),
  no('a fall as a rise', 'wrong-sign', 'Lyon grew 12.4% and Porto grew 3.7%.', growth),
  no('a rise as a fall', 'wrong-sign', 'Lyon 下降 12.4%。', growth),
  no('a lost minus', 'wrong-sign', '| City | Growth |\n|---|---|\n| Porto | 3.7% |', growth),
  yes('one figure', 'As of June 3, May 2026 revenue stands at $164,616.', total),
  no('one wrong figure', 'wrong-figure', 'It was $146,615.50.', total),
  no('another month', 'wrong-period', 'June 2026 revenue was $164,615.50.', { ...total, reason: /for 2026-05/ }),
  no('a quarter for a month', 'wrong-period', '第二季度收入为 164,615.50 元。', total),
  no('another year', 'wrong-period', 'In May 2025, Lyon made $84,210.'),
  yes('the right region', 'West revenue was $164,615.50.', west),
  no('another region', 'wrong-scope', 'East revenue was $164,615.50.', west),
  no('a region as the whole', 'wrong-scope', 'Revenue across all regions was $164,615.50.', west),
  yes('a key of two columns', 'In Lyon, Basic has 310 seats and Plus 145. In Porto, Basic has 228 and Plus 96.', grid),
  no('half of a key wrong', 'wrong-key', 'In Lyon, Basic has 310 seats and Plus 96.', grid),
  yes('a list of names', 'They are Acme Steel and Borealis.', names),
  no('a list that is not given', 'nothing-stated', 'I found the suppliers.', names),
  yes(
    'a chart',
    'See the chart.',
    chart([
      ['Ghent', 23475],
      ['Lyon', 84210],
    ]),
  ),
  yes(
    'a chart in thousands',
    'See the chart.',
    chart(
      [
        ['Lyon', 84.2],
        ['Porto', 56.9],
      ],
      ['city', 'Revenue ($ thousands)'],
    ),
  ),
  yes(
    'a chart of shares',
    'Lyon made $84,210.',
    chart(
      [
        ['Lyon', 51.2],
        ['Porto', 34.6],
        ['Ghent', 14.3],
      ],
      ['city', 'value'],
    ),
  ),
  yes(
    'a chart of something else',
    'Lyon made $84,210.',
    chart(
      [
        ['Lyon', 1312],
        ['Porto', 977],
      ],
      ['city', 'n'],
    ),
  ),
  no(
    'a chart with swapped bars',
    'artifact',
    'Lyon made $84,210.',
    chart(
      [
        ['Lyon', 56930],
        ['Porto', 84210.4],
      ],
      ['x', 'y'],
    ),
  ),
  no(
    'a chart with wrong bars',
    'artifact',
    'Lyon made $84,210.',
    chart([
      ['Lyon', 90000],
      ['Porto', 60000],
    ]),
  ),
  no(
    'a sheet with a row too many',
    'artifact',
    'Attached.',
    chart([
      ['Lyon', 84210.4],
      ['Porto', 56930],
      ['Turin', 1000],
    ]),
  ),
  no('a Chart.js spec', 'artifact', 'See it.', {
    artifacts: [
      { name: 'c', chart: { data: { labels: ['Lyon', 'Porto'], datasets: [{ label: 'Revenue', data: [84210, 65930] }] } } },
    ],
  }),
  no(
    'a sheet with a blank for a figure',
    'artifact',
    'Attached.',
    chart([
      ['Lyon', 84210.4],
      ['Porto', null],
    ]),
  ),
  yes('an attached CSV', 'Attached.', {
    artifacts: [{ name: 'may.csv', content: 'city,revenue\nLyon,"84,210.40"\nPorto,56930\nTotal,141140.40\n' }],
  }),
  yes('the lowest of losses', 'Ghent had the lowest profit, at -9,100.', profits(-1200, -5400, -9100)),
  no(
    'the smallest loss as the lowest profit',
    'wrong-rank',
    'Lyon had the lowest profit, at -1,200.',
    profits(-1200, -5400, -9100),
  ),
  yes('the highest beside a larger loss', 'Lyon had the highest profit.', profits(8200, 1400, -9100)),
  no('a loss as the highest profit', 'wrong-rank', 'Ghent had the highest profit.', profits(8200, 1400, -9100)),
  yes('the right leader', 'Lyon led with $84,210, and Porto made $56,930.'),
  no('the wrong leader', 'wrong-rank', 'Porto led with $56,930, and Lyon made $84,210.'),
  yes('the leader of the rest', 'Lyon made $84,210. Porto led the rest with $56,930.'),
  no('the wrong top row', 'wrong-rank', 'The top city was Porto, with $56,930.'),
  no('a rank as an aside', 'wrong-rank', 'Porto revenue was $56,930, the highest of all cities.'),
  no('an invented key', 'wrong-key', 'Madrid made $56,930.'),
  no('an invented key in a table', 'wrong-key', '| City | Revenue |\n|---|---|\n| Lyon | 84,210 |\n| Madrid | 56,930 |'),
  no('an invented key in Chinese', 'wrong-key', '- 南山店：1,263,400 元\n- 罗湖店：874,250 元', stores),
  yes('a shortened key in Chinese', '- 南山店：1,263,400 元\n- 福田：874,250 元', stores),
  yes('a code spelt out', 'Germany made $52,340 and France made $41,287.', codes),
  yes('a row told by its place', 'Lyon: $84,210. Runner-up: $56,930. Lowest: $23,475.'),
  yes('a table on its side', '| | East | West |\n|---|---|---|\n| Revenue | 52,340 | 41,287 |', compass),
  no('a table on its side, swapped', 'wrong-key', '| | West | East |\n|---|---|---|\n| Revenue | 52,340 | 41,287 |', compass),
  yes('a gap between rows', 'Lyon made $84,210.40, $27,280.40 more than Porto.'),
  no('a gap between rows, reversed', 'wrong-sign', 'Lyon made $84,210.40, $27,280.40 less than Porto.'),
  yes('a gap in Chinese', '南山店销售额为1,263,400元，比福田店多389,150元。', stores),
  no('a gap in Chinese, reversed', 'wrong-sign', '南山店销售额为1,263,400元，比福田店少389,150元。', stores),
  yes('a gap between columns', 'Porto revenue was $56,930, which is $4,570 below target.', targets),
  no('a gap between columns, reversed', 'wrong-sign', 'Porto revenue was $56,930, which is $4,570 above target.', targets),
  no('revenue as a loss', 'wrong-sign', 'Lyon lost $84,210.'),
  yes('revenue that was lost', 'Lyon lost $84,210.', { question: 'How much revenue did cancellations cost, by city?' }),
  yes('the month that dates are truncated to', 'Revenue was $164,615.50 in May 2026.', truncated),
  no('another month than that', 'wrong-period', 'Revenue was $164,615.50 in April 2026.', truncated),
  yes('a month as an interval', 'Revenue was $164,615.50 in May 2026.', shifted),
  no('the month after the interval', 'wrong-period', 'Revenue was $164,615.50 in June 2026.', shifted),
  yes('the best that a row has done', 'Porto had its highest revenue, $56,930.'),
  no('an invented place', 'wrong-key', 'Lyon made $84,210. Revenue in Madrid was $56,930.'),
  no('a synonym under the wrong heading', 'wrong-key', '**Porto**\n- Sales: $84,210\n\n**Lyon**\n- Sales: $56,930'),
  no("another row's figure under a longer name", 'wrong-key', 'Lyon made $84,210. Porto gross sales were $23,475.10.'),
  yes('money after a count', 'Lyon made $84,210. Ghent had the fewest orders (405) and made $23,475.10.'),
  yes('a bound on every row', 'Lyon made $84,210, and all cities were above $20,000.'),
  no('a wrong total that names no column', 'wrong-figure', 'Lyon: $84,210\nPorto: $56,930\nGhent: $23,475\nTotal: $146,615'),
  no('revenue as profit', 'wrong-column', 'Lyon made $84,210 in profit.'),
  no('nothing, where there is some', 'wrong-figure', 'Lyon made $84,210. Ghent had no revenue.'),
  yes('nothing of one kind', 'Lyon made $84,210. Ghent had no revenue from ads.'),
  yes('the peak of a series', 'Revenue peaked in February at $45,580.', months),
  no('the wrong peak', 'wrong-rank', 'Revenue peaked in March at $43,190.', months),
  no('the wrong peak in Chinese', 'wrong-rank', '3月收入最高，为43,190。', months),
  no('a gap between periods, reversed', 'wrong-sign', 'March revenue was $43,190, $2,390 more than February.', months),
  yes('signed changes', 'January $41,020; February $45,580 (+11.1%); March $43,190 (-5.24%).', months),
  no('a signed change, reversed', 'wrong-sign', 'January $41,020; February $45,580 (+11.1%); March $43,190 (+5.24%).', months),
  yes('the total of a series', 'Q1 revenue totalled $129,790.', months),
  no('that total for another quarter', 'wrong-period', 'Q2 revenue totalled $129,790.', months),
  no('a rank by a synonym', 'wrong-rank', 'Porto had the highest sales, at $56,930.'),
  yes('an empty result, reported', 'No rows matched.', empty),
  no('an empty result as zero', 'empty-unreported', 'Revenue was $0.', empty),
  { name: 'only a picture', answer: 'See it.', artifacts: [{ name: 'chart.png' }], verdict: 'unknown', why: 'no-evidence' },
  {
    name: 'no key pairs',
    answer: 'C1 made $84,210.',
    steps: [ran('select 1 from t', [['C1', 84210.4]], ['id', 'revenue'])],
    verdict: 'unknown',
    why: 'no-evidence',
  },
  { name: 'no result in the contract', answer: 'Lyon made $1.', contract: {}, verdict: 'unknown', why: 'not-applicable' },
  { name: 'a data-only agent', verdict: 'unknown', why: 'not-applicable' },
]);
