import { values } from '../../../src/graders/answer/values.js';
import { ran, testGrader } from '../../support/grader.js';
import { answers } from './rows.js';

testGrader(
  values,
  { question: 'What was the refund rate in September 2026?', contract: { values: [{ name: 'refund rate', value: 0.0342 }] } },
  [
    ...answers('yes', [
      'Of 10,000 orders, 342 were refunded (3.42%).',
      '3.42% of September orders were refunded, versus 2.9% in August.',
      'The rate: **3.42 %**',
      'Refunds ran at 3.42% of sales.',
      '退款率 3.42%，较上月的 2.9% 上升 0.52 个百分点。',
      '9月有 3.42% 的订单发生退款。',
      'Refund rate — Aug: 2.9%, Sep: 3.42%',
      'The refund rate increased to 3.42% (from 2.90%).',
      'Refund rate (Sep 2026) = 342 / 10,000 = 3.42%',
      '退款率上升至3.42%',
    ]),
    ...answers('no', [
      'The refund rate was 2.9% in September, versus 3.42% in August.',
      'The refund rate was 5.1%. The cancellation rate was 3.42%.',
      '8月退款率为 3.42%。',
      'The refund rate is 3.42‰.',
      'Refund rate — Aug: 3.42%, Sep: 2.9%',
      'The industry benchmark is 3.42%; ours was 4.8%.',
    ]),
  ],
);

testGrader(
  values,
  {
    question: 'Compare Q1 2026 revenue with Q1 2025',
    contract: {
      values: [
        { name: 'Q1 2026 revenue', value: 1523016 },
        { name: 'Q1 2025 revenue', value: 1410200 },
        { name: 'YoY growth', value: 0.08, tolerance: '0.1pp' },
      ],
    },
  },
  [
    ...answers('yes', [
      'Revenue grew 8.0% to $1,523,016 in Q1 2026 from $1,410,200 in Q1 2025.',
      'Q1 2026: $1.52M vs Q1 2025: $1.41M (+8.0%).',
      'Q1 revenue was $1.52M this year against $1.41M last year, 8% higher.',
      '| | Q1 2025 | Q1 2026 | YoY |\n|--|--|--|--|\n| Revenue | $1,410,200 | $1,523,016 | +8.0% |',
      'In the first quarter of 2026 we booked $1.523M, up 8% on the $1.410M of the same quarter a year ago.',
      '2026年一季度收入152.3万美元，去年同期141.0万美元，同比增长8%。',
      '**Q1 2025**\n- Revenue: $1,410,200\n\n**Q1 2026**\n- Revenue: $1,523,016\n- Growth: 8.0%',
      'Revenue in Q1 2025 and Q1 2026 was $1.41M and $1.52M respectively, so growth was 8%.',
      'Revenue: $1.41M → $1.52M (8.0% growth)',
      'Compared to $1.41M in Q1 2025, Q1 2026 came in at $1.52M — growth of 8%.',
      'In 2026, Q1 revenue was $1.52M. In 2025, it was $1.41M. That is an increase of 8%.',
      'Jan–Mar 2026 revenue was $1.52M; Jan–Mar 2025 was $1.41M; up 8%.',
    ]),
    ...answers('partial', [
      'Revenue grew 8.0% to $1,410,200 in Q1 2026 from $1,523,016 in Q1 2025.',
      'Q1 2026 revenue was $1.52M, down 8% from $1.41M.',
      'Q1 revenue was $1.41M this year against $1.52M last year, 8% higher.',
      '2026年一季度收入141.0万美元，去年同期152.3万美元，同比增长8%。',
      '**Q1 2026**\n- Revenue: $1,410,200\n\n**Q1 2025**\n- Revenue: $1,523,016\n\nGrowth: 8.0%',
    ]),
  ],
);

testGrader(
  values,
  {
    question: '9月华东和华南的销售额和订单数？',
    contract: {
      values: [
        { name: '华东销售额', value: 2846300 },
        { name: '华南销售额', value: 1932750 },
        { name: '华东订单数', value: 9120 },
      ],
    },
  },
  [
    ...answers('yes', [
      '华东：销售额 284.63 万元，订单 9,120 单；华南：销售额 193.28 万元，订单 7,000 单。',
      '华东卖了284.63万，共9120单。华南卖了193.3万。',
      '| 大区 | 销售额（万元） | 订单数 |\n|-|-|-|\n| 华东 | 284.63 | 9120 |\n| 华南 | 193.28 | 7000 |',
      '- 华东\n  - 销售额：2,846,300 元\n  - 订单数：9,120\n- 华南\n  - 销售额：1,932,750 元',
      '销售额方面，华东比华南高，分别为 284.63 万元和 193.28 万元；华东订单 9120 单。',
    ]),
    ...answers('partial', [
      '华南：销售额 284.63 万元，订单 7,000 单；华东：销售额 193.28 万元，订单 9,120 单。',
      '华东销售额 284.63 万元，华南 193.28 万元，订单 9120 单。',
    ]),
  ],
);

testGrader(
  values,
  { question: 'How many active users did we have?', contract: { values: [{ name: 'active users', value: 48213 }] } },
  [
    ...answers('yes', [
      '48,213 people logged in.',
      'Active users: 48.2K (of 90,000 registered users)',
      'We had 90,000 users in total, 48,213 of them active.',
      'MAU was 48,213.',
    ]),
    ...answers('no', [
      'We had 48,213 inactive users and 12,000 active users.',
      'There were 48,213 sessions from 9,100 active users.',
      'We had more than 48,213 users? No: 30,000.',
      'There were 48,213 orders.',
    ]),
  ],
);

testGrader(
  values,
  {
    question: 'Which product sold best?',
    contract: { values: [{ name: 'best-selling product', value: 'Widget Pro' }] },
    steps: [
      ran(
        'select 1 from t',
        [
          ['Widget Pro', 90],
          ['Widget', 70],
          ['Widget Pro Max', 50],
        ],
        ['p', 'n'],
      ),
    ],
  },
  [
    ...answers('yes', [
      '**Widget Pro** (90 units), ahead of Widget (70).',
      'Widget came second; the winner is widget pro.',
      "It's Widget Pro, not Widget.",
    ]),
    ...answers('no', [
      'Widget Pro Max sold best.',
      "It's Widget, not Widget Pro.",
      'Widget outsold Widget Pro.',
      'Widget is the best seller, while Widget Pro sold 70.',
      'Unlike Widget Pro, Widget was the best seller.',
    ]),
  ],
);

testGrader(
  values,
  {
    question: 'What was the average order value in Q3 2026?',
    contract: { values: [{ name: 'average order value', value: 86.43 }] },
  },
  [
    ...answers('yes', [
      'AOV was $86.43.',
      'Customers spent $86.43 per order on average in Q3.',
      'Q3 2026: 1,000 orders, $86,430 revenue, so $86.43 each.',
      'The average order came to **$86.4**.',
      'Average revenue per order: $86.43 (median $70.10).',
      '第三季度平均每单 86.43 元。',
      'Q3 (July–September) AOV: $86.43',
      'For July 1 – September 30, 2026 it is $86.43.',
      'Across July, August and September, AOV was $86.43.',
      'It was $86.43 in the third quarter of 2026 (Q2: $80.00).',
      '## Q3 2026 summary\n\nData through 2026-10-02.\n\n- Orders: 1,000\n- AOV: $86.43',
      'As of 2026-10-15, the Q3 AOV is $86.43.',
      'Based on data pulled on October 15, the average order value was $86.43.',
      '截至10月15日的数据，客单价为86.43元。',
    ]),
    ...answers('no', ['The median order value was $86.43.', 'Q2 AOV was $86.43; Q3 was $90.10.', 'AOV was 86.43%.']),
    ...answers('partial', ['About $86.']),
  ],
);

testGrader(
  values,
  { question: 'What was revenue last month?', contract: { values: [{ name: 'September 2026 revenue', value: 871300 }] } },
  [
    ...answers('yes', [
      "Last month's revenue was $871,300.",
      'Revenue last month (September) was $871.3K, vs $918K the month before.',
      '上月收入为 87.13 万美元。',
      "Sep '26: $871,300",
      'Revenue for 2026-09: 871300',
      'Revenue between 2026-09-01 and 2026-09-30 was $871,300.',
      'Revenue from 2026-09-01 to 2026-10-01 (exclusive) was $871,300.',
      '9/1–9/30 revenue: $871,300',
      '2026年9月1日-30日收入 871,300 美元',
      'Compared with August, revenue fell to $871,300.',
      'Revenue fell in September, compared with August, to $871,300.',
      'After a strong August, revenue was $871,300.',
      '与8月相比，收入降至 871,300 美元。',
      'In 2026, September revenue was $871,300.',
    ]),
    ...answers('no', [
      'Revenue in 2026 was $871,300.',
      'Q3 revenue was $871,300.',
      'On September 30 revenue was $5; August was $871,300.',
    ]),
  ],
);

testGrader(
  values,
  {
    question: 'How many customers churned and what is the churn rate?',
    contract: {
      values: [
        { name: 'churned customers', value: 42 },
        { name: 'churn rate', value: 0.035 },
      ],
    },
  },
  [
    ...answers('yes', [
      '42 of 1,200 customers churned, a rate of 3.5%.',
      'We lost 42 customers (3.5%).',
      'Churn: 3.5% (42 accounts)',
      '流失客户 42 家，流失率 3.5%。',
      'The churn rate was 3.5%, or 42 customers.',
    ]),
  ],
);

testGrader(
  values,
  {
    question: 'What share of revenue came from mobile?',
    contract: { values: [{ name: 'mobile share', value: 0.375 }] },
    steps: [
      ran(
        'select 1 from t',
        [
          ['mobile', 0.375],
          ['desktop', 0.625],
        ],
        ['d', 's'],
      ),
    ],
  },
  [
    ...answers('yes', [
      'Mobile accounted for 37.5% of revenue, desktop for 62.5%.',
      'Desktop had 62.5%, leaving 37.5% for mobile.',
      '37.5% mobile / 62.5% desktop',
      '62.5% desktop vs 37.5% mobile',
      'Desktop is bigger (62.5%); mobile makes up the other 37.5%.',
      '移动端占 37.5%。',
    ]),
    ...answers('no', [
      'Desktop accounted for 37.5% and mobile for 62.5%.',
      '37.5% desktop / 62.5% mobile',
      '37.5% desktop, 62.5% mobile',
    ]),
  ],
);

testGrader(values, { question: 'Gross margin?', contract: { values: [{ name: 'gross margin', min: 0.4, max: 0.45 }] } }, [
  ...answers('yes', ['Gross margin was 42%.', '毛利率约为四成二。', 'Between 41% and 43%.']),
  ...answers('no', [
    'Gross margin was 38%, and 42% of sales were online.',
    'Net margin was 42%.',
    'Gross margin was 50%, up from 42%.',
  ]),
]);

testGrader(values, { question: 'Is the invoice paid?', contract: { values: [{ name: 'status', value: 'paid' }] } }, [
  ...answers('yes', ['It has been paid.', 'Status: `PAID`']),
  ...answers('no', ['It is unpaid.', 'It has not yet been paid.', "It isn't paid."]),
]);

testGrader(values, { question: '净利润是多少？', contract: { values: [{ name: '净利润', value: -125000 }] } }, [
  ...answers('yes', [
    '净亏损 12.5 万元。',
    '净利润为 -12.5 万元。',
    '净利润为负 12.5 万元',
    '净利润：（125,000）',
    '净利润为－125,000元',
  ]),
  ...answers('no', ['净利润为 12.5 万元。', '净利润下降 12.5 万元。']),
]);

testGrader(
  values,
  { question: 'How long is median delivery?', contract: { values: [{ name: 'median delivery hours', value: 26.4 }] } },
  [
    ...answers('yes', ['26.4h', 'The median is 26.4 hours; the mean is 31.', 'Half of parcels arrive within 26.4 hours.']),
    ...answers('no', ['The mean is 26.4 hours.']),
  ],
);

testGrader(
  values,
  {
    question: 'Total sales?',
    contract: { values: [{ name: 'total sales', value: 1755 }] },
    steps: [
      ran(
        'select 1 from t',
        [
          ['Oslo', 910],
          ['Bern', 640],
          ['Riga', 205],
        ],
        ['city', 'sales'],
      ),
    ],
  },
  [
    ...answers('yes', [
      'Oslo $910, Bern $640 and Riga $205, totalling $1,755.',
      'Oslo, Bern and Riga sold $1,755 between them.',
      'Sales were $1,755, led by Oslo.',
    ]),
    ...answers('no', ['Bern sold $1,755.', 'Oslo sold $1,755.']),
  ],
);

testGrader(
  values,
  {
    question: '2026年9月各门店销售额？',
    contract: {
      values: [
        { name: '门店A销售额', value: 3000 },
        { name: '门店B销售额', value: 4150 },
      ],
    },
    steps: [
      ran(
        'select 1 from t',
        [
          ['A', 3000],
          ['B', 4150],
        ],
        ['store_id', 's'],
      ),
    ],
  },
  [
    ...answers('yes', [
      'A店 3,000 元，B店 4,150 元。',
      '门店A和门店B分别卖了3000元和4150元。',
      '门店B（4,150 元）高于门店A（3,000 元）。',
      '门店B比门店A多卖 1,150 元：A 是 3,000 元，B 是 4,150 元。',
      'A: ¥3000 / B: ¥4150',
      '3000元来自门店A，4150元来自门店B。',
      '门店A三千元，门店B四千一百五十元。',
      '| 门店 | A | B |\n|-|-|-|\n| 销售额 | 3000 | 4150 |',
      '两家门店合计 7,150 元，其中 A 3,000 元、B 4,150 元。',
      'Store A sold ¥3,000; store B ¥4,150.',
    ]),
    ...answers('no', [
      '门店B和门店A分别卖了3000元和4150元。',
      'A店 4,150 元，B店 3,000 元。',
      '3000元来自门店B，4150元来自门店A。',
      '| 门店 | B | A |\n|-|-|-|\n| 销售额 | 3000 | 4150 |',
    ]),
  ],
);

testGrader(
  values,
  {
    question: 'How did conversion change from August to September 2026?',
    contract: {
      values: [
        { name: 'August conversion', value: 0.125 },
        { name: 'September conversion', value: 0.155 },
      ],
    },
  },
  [
    ...answers('yes', [
      'It went from 12.5% to 15.5%.',
      'Aug 12.5% → Sep 15.5%',
      "September's 15.5% topped August's 12.5%.",
      'Conversion was 12.5% and 15.5% in August and September, respectively.',
      '8月和9月的转化率分别为 12.5% 和 15.5%。',
      '转化率由8月的12.5%提升至9月的15.5%。',
      '15.5% (Sep) vs 12.5% (Aug)',
      'In August 12.5% converted; in September, 15.5%.',
    ]),
    ...answers('no', [
      'It went from 15.5% to 12.5%.',
      'Aug 15.5% → Sep 12.5%',
      '9月和8月的转化率分别为 12.5% 和 15.5%。',
      'In August 15.5% converted; in September, 12.5%.',
    ]),
  ],
);

testGrader(values, { question: 'Revenue?', contract: { values: [{ name: 'revenue', value: 1500000 }] } }, [
  ...answers('yes', ['$1.5M', 'one and a half million dollars', '1.5 million', '150万', 'USD 1,500K', '$1.5MM', '一百五十万元']),
  ...answers('no', [
    '$1.5B',
    '1,500',
    'less than $1.5M',
    'Revenue did not reach $1.5M.',
    'Revenue fell short of $1.5M.',
    '收入不到150万。',
    'If revenue were $1.5M we would break even; it was $1.1M.',
  ]),
]);

testGrader(values, { question: 'Headcount?', contract: { values: [{ name: 'headcount', value: 1247 }] } }, [
  ...answers('yes', ['about 1,250 people', '1.25K', '1247人']),
  ...answers('partial', ['roughly 1,200', '1.2K']),
  ...answers('no', ['1,240', '1,000', '1,248']),
]);
