import { describe, expect, it } from 'vitest';
import { NameIndex } from '../../src/text/names.js';
import { periodKey } from '../../src/text/periods.js';
import { readAnswer, scanFigures, scanPeriods } from '../../src/text/read.js';

const valuesOf = (text: string, words = {}) =>
  scanFigures(text, words)
    .map(({ value }) => value.canonical)
    .join(' ');

describe('a figure', () => {
  it.each([
    ['$1.2M', '1200000', '100000', 'money'],
    ['1,234.50', '1234.5', '0.01', 'plain'],
    ['12,34,567', '1234567', '1', 'plain'],
    ['1\u202f234\u202f567', '1234567', '1', 'plain'],
    ['12.5%', '0.125', '0.001', 'percent'],
    ['12.5 per cent', '0.125', '0.001', 'percent'],
    ['3 pp', '0.03', '0.01', 'points'],
    ['0.7个百分点', '0.007', '0.001', 'points'],
    ['45 bps', '0.0045', '0.0001', 'points'],
    ['2.5x', '2.5', '0.1', 'times'],
    ['USD 3.10 billion', '3100000000', '10000000', 'money'],
    ['RMB300', '300', '1', 'money'],
    ['€7bn', '7000000000', '1000000000', 'money'],
    ['-$42', '-42', '1', 'money'],
    ['$-42', '-42', '1', 'money'],
    ['−0.5%', '-0.005', '0.001', 'percent'],
    ['$(1,250)', '-1250', '1', 'money'],
    ['($1.2K)', '-1200', '100', 'money'],
    ['.75', '0.75', '0.01', 'plain'],
    ['1.5e6', '1500000', '100000', 'plain'],
    ['**8.6**万元', '86000', '1000', 'money'],
    ['1.2万亿', '1200000000000', '100000000000', 'plain'],
    ['2千万', '20000000', '10000000', 'plain'],
    ['1亿2000万元', '120000000', '10000', 'money'],
    ['3万5千', '35000', '1000', 'plain'],
    ['四百零七元', '407', '1', 'money'],
    ['一万五千块', '15000', '1', 'money'],
    ['共两万三', '23000', '1000', 'plain'],
    ['三点五亿元', '350000000', '10000000', 'money'],
    ['百分之三点二', '0.032', '0.001', 'percent'],
    ['千分之五', '0.005', '0.001', 'percent'],
    ['两成', '0.2', '0.1', 'percent'],
    ['三成五', '0.35', '0.01', 'percent'],
    ['负八十元', '-80', '1', 'money'],
    ['５６，７００．２５', '56700.25', '0.01', 'plain'],
    ['four hundred and six', '406', '1', 'plain'],
    ['twenty-one percent', '0.21', '0.01', 'percent'],
    ['two point five million dollars', '2500000', '100000', 'money'],
    ['a million', '1000000', '1000000', 'plain'],
  ])('reads %s', (text, value, precision, unit) => {
    expect(scanFigures(text).map((figure) => [figure.value.canonical, figure.precision.canonical, figure.unit])).toEqual([
      [value, precision, unit],
    ]);
  });

  it.each([
    ['Costs fell by about $300.', '-300'],
    ['Costs fell to $300.', '300'],
    ['Costs were down 4% to $300.', '-0.04 300'],
    ['We cut returns by 8%.', '-0.08'],
    ['a 6% year-over-year decline', '-0.06'],
    ['It had 40 fewer orders.', '-40'],
    ['The drop in visits was 9%.', '-0.09'],
    ['Returns make up 9% of orders.', '0.09'],
    ['It made a loss of $75.', '-75'],
    ['毛利率降至 18%，下降了 2 个百分点。', '0.18 -0.02'],
    ['毛利率降为 18%', '0.18'],
    ['比上周少 35 单', '-35'],
    ['出现 4% 的下滑', '-0.04'],
    ['同比负增长 3%', '-0.03'],
    ['亏损 6.5 万元', '-65000'],
    ['Margins run 10–15%.', '0.1 0.15'],
    ['between $1.2 and 1.5 million', '1200000 1500000'],
    ['在10到15万之间', '100000 150000'],
    ['from 900 to 1.2K', '900 1200'],
    ['Churn rose 2 points to 7%.', '0.02 0.07'],
    ['NPS rose 4 points.', '4'],
    ['Most buyers (29) left.', '29'],
    ['- 17 late parcels\n- 4 lost', '17 4'],
    ['分别为100，200，300', '100 200 300'],
    ['The total is `812.40`.', '812.4'],
    ['We sold 2019 units.', '2019'],
    ['Tickets: 2003', '2003'],
    ['(640 − 500) / 500 × 100 = 28%', '640 500 500 0.28'],
    ['| Site | Cost ($000s) | Share % |\n|---|---|---|\n| Oslo | 1,200 | 40.5 |\n| Bern | (30) | - |', '1200000 0.405 -30000'],
    ['单位：万元\n\n| 门店 | 销售额 | 订单数 |\n|---|---|---|\n| 甲 | 12.5 | 300 |', '125000 300'],
    ['Metric | Value\n--- | ---\nRevenue ($M) | 4.2', '4200000'],
    ['| # | Store ID | Year | Visits |\n|---|---|---|---|\n| 1 | 4402 | 2025 | 2011 |', '2011'],
    ['营业额（万元）：8.4', '84000'],
    ['```\nregion  total\nNorth   512\n```', '512'],
  ])('reads the signs and units in %j', (text, values) => expect(valuesOf(text)).toBe(values));

  it.each([
    'on 2026-03-04 at 09:15:30, or 3/4/2026 at 5 pm',
    'March 4th, 2026, 4 March, Mar 4–7 and Dec 6: none',
    'Q3 FY26, H1 2025, 2026-Q2, the 1990s and 2024–25',
    'In 2025 and 2026, and for 2024 sales',
    '2026年3月4日 14点30分，二〇二六年三月，第三季度，近30天，周三',
    'ticket AB-1234, order #5521, store 12, SKU 007, p95, user_7 and 9f86d081884c7d65',
    'version 2.4, v3.1.0 and 10.0.0.1',
    'the top 5, ranked 2nd, No. 1, the top 20%, stores in weeks 3, 4 and 5',
    '前10名，第3位，3号店，订单号 88213',
    '1. First\n2) Second\n(3) Third\n4、第四',
    'a 7-day average of 5-star reviews over the last 90 days',
    'Use `limit 50` or `amount > 100`.',
    '```sql\nselect 42 from t where x > 7\n```',
    'SELECT sum(x) FROM t WHERE y > 300',
    'share = part / whole × 100',
    'See https://example.com/r/991?page=4 [2]',
    'One of them is the one to watch.',
    '我们一起看一下，这是一个十分重要的问题，千万不要忽略零售，三四个即可，十几家也行',
  ])('finds none in %j', (text) => expect(valuesOf(text)).toBe(''));

  it('keeps hedges, ranges and currencies', () => {
    expect(scanFigures('roughly £5, over 30, 不到 4 万元, 300多万, 2–3%')).toMatchObject([
      { hedge: 'about', currency: 'GBP' },
      { hedge: 'over' },
      { hedge: 'under', currency: 'CNY' },
      { hedge: 'over' },
      { range: 'low' },
      { range: 'high' },
    ]);
  });

  it("takes a suite's own words", () => {
    expect(valuesOf('Sales cratered 12%, to 3 bar.')).toBe('0.12 3');
    expect(valuesOf('Sales cratered 12%, to 3 bar.', { falls: ['Cratered'], millions: ['bar'] })).toBe('-0.12 3000000');
  });
});

describe('a label', () => {
  const index = new NameIndex(['Oslo', 'Bern', 'Home & Garden', 'A', '和平店', '南山店'].map((name) => [name, name] as const));
  it.each([
    ['Oslo made $5 and Bern $7.', 'Oslo Bern'],
    ['We took $5 in Oslo, $7 in Bern.', 'Oslo Bern'],
    ['$5 (Bern), $7 (Oslo)', 'Bern Oslo'],
    ['Bern and Oslo made $5 and $7, respectively.', 'Bern Oslo'],
    ['Sales were $5 and $7 in Bern and Oslo respectively.', 'Bern Oslo'],
    ["Oslo beat Bern with $9, against Bern's $7.", 'Oslo Bern'],
    ['Oslo made $9, 4% more than Bern.', 'Oslo Oslo'],
    ['Home & Garden — $12', 'Home & Garden'],
    ['### Bern\n- Sales: $4\n\n### Oslo\n- Sales: $6', 'Bern Oslo'],
    ['Store A saw a rise of $3.', 'A'],
    ['南山店、和平店的销售额分别为 3 万元和 4 万元。', '南山店 和平店'],
    ['和平店 30 单南山店 40 单', '和平店 南山店'],
  ])('is found in %j', (text, owners) => {
    expect(
      readAnswer(text)
        .figures.map((figure) => index.ownersOf(figure)?.values[0])
        .join(' '),
    ).toBe(owners);
  });

  it('gives each figure its own period, and not the one that it is compared with', () => {
    const text = 'Compared with May 2025, May 2026 sales were $8, up 3% on April, from $7 a year earlier.';
    expect(scanFigures(text).map(({ period }) => periodKey(period))).toEqual(['2026/501-531/', '2026/501-531/', '//previous']);
  });
});

it.each([
  ['February 2026', '2026/201-231/'],
  ['the second quarter of 2025', '2025/401-631/'],
  ['2025年下半年', '2025/701-1231/'],
  ['2026年Q1', '2026/101-331/'],
  ['去年十一月', '/1101-1131/previous'],
  ['2026年1-3月', '2026/101-331/'],
  ['July 1 to September 30, 2026', '2026/701-930/'],
  ['1 May 2026', '2026/501-501/'],
])('reads the period %s', (text, key) => expect(scanPeriods(text).map(periodKey)).toEqual([key]));
