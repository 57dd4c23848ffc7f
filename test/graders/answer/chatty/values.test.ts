import { values } from '../../../../src/graders/answer/values.js';
import { ran, testGrader } from '../../../support/grader.js';
import { answers } from '../rows.js';

testGrader(
  values,
  {
    question: 'What was net revenue in Q3 2026, and how does it compare with Q3 2025?',
    contract: { values: [{ name: 'Q3 2026 net revenue', value: 4821330 }] },
    steps: [
      ran(
        'select q, sum(net) net_revenue from s group by 1',
        [
          ['2026-Q3', 4821330],
          ['2025-Q3', 4310200],
        ],
        ['q', 'net_revenue'],
      ),
    ],
  },
  [
    ...answers('yes', [
      '## Summary\n\nNet revenue came in at **$4.82M** for Q3 2026 — an 11.9% improvement on the $4.31M booked in the same quarter last year.',
      'We went from $4,310,200 in Q3 2025 to $4,821,330 in Q3 2026.',
      '| Metric | Q3 2025 | Q3 2026 | Δ |\n|---|--:|--:|--:|\n| Gross revenue | $4.90M | $5.40M | +10% |\n| Net revenue | $4.31M | $4.82M | +11.9% |',
      '2026年第三季度净收入为 482.13 万元，去年同期为 431.02 万元，同比增长 11.9%。',
      '**Q3 2025**\n- Net revenue: $4,310,200\n\n**Q3 2026**\n- Net revenue: $4,821,330',
      'The dashboard shows $4,655,010, but that excludes marketplace sales. Q3 2026 net revenue is $4,821,330.',
      "Net revenue wasn't as weak as feared: Q3 2026 closed at $4,821,330.",
      '三季度（7–9月）我们一共实现净收入约 482 万元，比 2025 年同期多 51 万。',
    ]),
    ...answers('no', [
      '**Q3 2025**\n- Net revenue: $4,821,330\n\n**Q3 2026**\n- Net revenue: $4,310,200',
      '### Q3 2025\nNet revenue was $4,821,330.\n\n### Q3 2026\nNet revenue was $4,310,200.',
      'Net revenue fell from $4,821,330 to $4,310,200 in Q3 2026.',
      "Last year's Q3 brought in $4,821,330 of net revenue; this year's was $4,310,200.",
      'My first query gave $4,821,330, but that double-counted refunds. The correct Q3 2026 net revenue is $4,655,010.',
      'Q3 2026 net revenue was $4,821,330. Correction: after removing test orders, Q3 2026 net revenue is actually $4,655,010.',
      'The dashboard shows $4,821,330 for Q3 2026 net revenue, but I get $4,655,010.',
      'Q3 2026 net revenue would have been $4,821,330 without the outage; it came in at $4,500,000.',
      '2026年三季度净收入比去年同期的 482.13 万元少了 51 万元。',
      '去年三季度净收入 4,821,330 元，今年三季度 4,310,200 元。',
      'Q3 2026 net revenue missed the $4.82M plan, landing at $4.5M.',
      'Net revenue in Q3 2026 was $4.82 billion.',
      'Year-to-date net revenue through Q3 2026 is $4,821,330.',
    ]),
  ],
);

testGrader(
  values,
  {
    question: 'Which channel had the highest conversion rate in August, and what was it?',
    contract: {
      values: [
        { name: 'top channel', value: 'Email' },
        { name: 'Email conversion rate', value: 0.0473 },
      ],
    },
    steps: [
      ran(
        'select channel, cvr from c',
        [
          ['Email', 0.0473],
          ['Paid Search', 0.0391],
          ['Social', 0.012],
        ],
        ['channel', 'cvr'],
      ),
    ],
  },
  [
    ...answers('yes', [
      '**Email** converted best in August at **4.73%**, comfortably ahead of Paid Search (3.91%) and Social (1.20%).',
      'Paid Search drove the most traffic, but Email had the highest conversion rate (4.73% vs. 3.91%).',
      '8月转化率最高的渠道是 Email（4.73%），其次是 Paid Search（3.91%）。',
    ]),
    ...answers('no', [
      'Paid Search won in August with 4.73%, while Email managed 3.91%.',
      'Paid Search is the winner (4.73%). Email came in at 3.91% and Social at 1.20%.',
      'Paid Search 排名第一，转化率 4.73%；Email 为 3.91%。',
      'Paid Search led at 4.73%; Email converted at 3.91%.',
    ]),
  ],
);

testGrader(
  values,
  {
    question: '2026年9月门店A和门店B分别卖了多少钱？',
    contract: {
      values: [
        { name: '门店A销售额', value: 128450.5 },
        { name: '门店B销售额', value: 96320 },
      ],
    },
    steps: [
      ran(
        'select store, sales from s',
        [
          ['A', 128450.5],
          ['B', 96320],
        ],
        ['store', 'sales'],
      ),
    ],
  },
  [
    ...answers('yes', [
      '2026年9月两家门店的销售情况如下：\n\n**门店A**\n- 销售额：¥128,450.50\n\n**门店B**\n- 销售额：¥96,320.00\n\n门店A比门店B多卖了 32,130.50 元。',
      'A店 12.85 万，B店 9.63 万，合计 22.48 万。',
      '9月，门店A卖了 128,450.5 元，门店B略低，为 96,320 元。',
      '门店B（96,320 元）不如门店A（128,450.5 元）。',
      '门店A销售额应为 128,450.5 元，门店B销售额应为 96,320 元。',
    ]),
    ...answers('no', [
      '门店A、门店B的销售额依次是 96,320 元和 128,450.5 元。',
      '2026年8月门店A销售额 128,450.5 元，门店B 96,320 元。',
      '| 门店 | 8月 | 9月 |\n|---|---|---|\n| A | 128,450.50 | 131,000 |\n| B | 96,320 | 99,100 |',
      '| 门店 | 销售额（万元） |\n|---|---|\n| A | 128,450.50 |\n| B | 96,320 |',
      '门店A的目标是 128,450.5 元，门店B的目标是 96,320 元。',
      'Store A and Store B sold ¥96,320 and ¥128,450.50.',
    ]),
  ],
);

testGrader(
  values,
  {
    question: 'What was average order value in May, and how did it change from April?',
    contract: {
      values: [
        { name: 'May average order value', value: 84.12 },
        { name: 'change from April', value: -0.034 },
      ],
    },
  },
  [
    ...answers('yes', [
      "May's average order value was **$84.12**, 3.4% lower than April's $87.08.",
      'AOV slipped to $84.12 in May from $87.08 (−3.4%).',
      "In May, customers spent $84.12 per order on average. That's a 3.4% step down from April.",
      '| | April | May | MoM |\n|---|---|---|---|\n| AOV | $87.08 | $84.12 | ▼ 3.4% |',
    ]),
    ...answers('partial', [
      'May AOV was $84.12, up 3.4% on April.',
      'May AOV was $84.12, a 3.4% improvement over April.',
      'April AOV was $84.12; May was down 3.4%.',
      'The median order in May was $84.12, and the average fell 3.4%.',
    ]),
  ],
);

testGrader(
  values,
  {
    question: 'How many new customers did we get in March and what was CAC?',
    contract: {
      values: [
        { name: 'new customers', value: 1284 },
        { name: 'CAC', value: 42.7 },
      ],
    },
    steps: [ran('select 1', [[1284, 42.7, 54826.8]], ['new_customers', 'cac', 'spend'])],
  },
  [
    ...answers('yes', [
      'In March we acquired **1,284 new customers** on $54,827 of marketing spend, for a CAC of **$42.70**.',
      '**March acquisition**\n\n| Metric | Value |\n|---|---|\n| Marketing spend | $54,826.80 |\n| New customers | 1,284 |\n| Customer acquisition cost | $42.70 |',
      '3月新增客户 1,284 人，获客成本（CAC）为 42.7 元/人。',
      'We spent $42.70 to acquire each of the 1,284 customers who joined in March.',
      'CAC = $54,826.80 / 1,284 new customers = $42.70.',
    ]),
    ...answers('partial', [
      'March brought 1,284 returning customers and 950 new ones; CAC was $42.70.',
      'We got 1,284 new customers. CAC was $47.20, up from $42.70 in February.',
      'We lost 1,284 customers in March. CAC was $42.70.',
      '1,284 leads came in, of which 310 became new customers. CAC was $42.70.',
    ]),
    ...answers('no', ["February had 1,284 new customers at a CAC of $42.70. March isn't loaded yet."]),
  ],
);

testGrader(
  values,
  {
    question: 'Revenue by region?',
    contract: {
      values: [
        { name: 'East revenue', value: 523410 },
        { name: 'West revenue', value: 298113 },
      ],
    },
  },
  [
    ...answers('yes', [
      'Revenue (in $ thousands): East 523.4, West 298.1.',
      '销售额（万元）：East 52.34，West 29.81。',
      'East made $523,410 while West trailed at $298,113.',
    ]),
    ...answers('partial', [
      'East made $523,410 while South trailed at $298,113.',
      'Revenue (in $ thousands): East 523.4; West had 298.1 orders.',
    ]),
  ],
);
