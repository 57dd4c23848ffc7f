import { values } from '../../../src/graders/answer/values.js';
import { ran, testGrader } from '../../support/grader.js';
import { answers } from './rows.js';

const expecting = (question: string, name: string, value: number | string) => ({
  question,
  contract: { values: [{ name, value }] },
});

testGrader(values, expecting('What was revenue in September 2026?', 'revenue', 48300), [
  ...answers('yes', [
    'Monthly revenue was $48,300.',
    'Revenue was $48,300, or $1,610 per day.',
    'Revenue was $48,300 ($1,610 a day).',
    'Revenue averaged $1,610 a day, for a total of $48,300.',
    'Daily sales totalled $48,300.',
    'Revenue was $48,300 per the finance table.',
    'We took $48,300 in a month.',
    'Revenue was $48,300 across an average of 40 orders a day.',
    'September had above-average revenue of $48,300.',
    'Revenue from weekly boxes was $48,300.',
    'Customers spent $48,300.',
    'After refunds, we kept $48,300.',
    'The average order was $40; revenue was $48,300.',
    '9月收入 48,300 元，日均 1,610 元。',
    '每日销售额合计 48,300 元。',
  ]),
  ...answers('no', [
    'Revenue was $48,300 per day.',
    'Total revenue was $48,300 a day in September.',
    'Revenue was $48,300/day.',
    'Revenue was $48,300 a week.',
    'Revenue was $48,300 per year.',
    'Daily revenue was $48,300.',
    'Average revenue was $48,300.',
    'Revenue averaged $48,300.',
    'Revenue was $48,300 on average.',
    'Median revenue was $48,300.',
    'Revenue per customer was $48,300.',
    'Revenue was $48,300 per store.',
    '| Month | Revenue per day |\n|---|---|\n| September | $48,300 |',
    'Refunds were $48,300.',
    'We paid $48,300 in salaries.',
    '9月日均收入 48,300 元。',
    '9月每天收入 48,300 元。',
    '9月收入为 48,300 元/天。',
    '9月人均收入 48,300 元。',
  ]),
]);

testGrader(values, expecting('What was the average daily revenue in September?', 'average daily revenue', 1610), [
  ...answers('yes', [
    'Revenue was $1,610 a day.',
    'It was $1,610.',
    'On an average day, revenue totalled $1,610.',
    '日均收入 1,610 元。',
  ]),
  ...answers('no', ['Total revenue was $1,610.', 'Revenue averaged $1,610 a month.', '收入合计 1,610 元。']),
]);

testGrader(values, expecting('What was revenue on 5 September?', 'revenue', 1610), answers('yes', ['Daily revenue was $1,610.']));
testGrader(
  values,
  expecting('What does a store take on average?', 'revenue', 1610),
  answers('yes', ['Revenue averaged $1,610.']),
);

testGrader(values, expecting('What was revenue by region in September?', 'East revenue', 900), [
  ...answers('yes', [
    'Revenue per region:\n- East: $900\n- West: $400',
    'Revenue per customer region:\n- East: $900\n- West: $400',
    'After refunds:\n- East: $900\n- West: $400',
    'Refunds were low, and East reached $900.',
    'Average revenue was $650:\n- East: $900\n- West: $400',
  ]),
  ...answers('no', [
    'Refunds by region:\n- East: $900\n- West: $400',
    '## Refunds\n| Region | Amount |\n|---|---|\n| East | $900 |',
    'Refunds by region: West $400, East $900.',
    'West led on refunds with $1,400.\n- East: $900\n- North: $300',
    'Average daily revenue:\n- East: $900\n- West: $400',
    '各区域退款如下：\n- 华东：900 元\n- 华西：400 元',
  ]),
]);

testGrader(values, expecting('What was revenue by region?', 'East', 900), [
  ...answers('yes', ['East sales were $900.', 'East: $900']),
  ...answers('no', ['East refunds were $900.']),
]);

testGrader(values, expecting('What was ad spend by category?', 'Moving ad spend', 6338), [
  ...answers('yes', ['Ads for Moving cost $6,338.', 'Moving came to $6,338.']),
  ...answers('no', ['Moving refunds were $6,338.', 'Moving had the highest revenue, at $6,338.']),
]);

testGrader(values, expecting('How many complaints were there?', 'complaints', 412), [
  ...answers('yes', ['412 customers complained.', 'Complaints were high, at 412 customers.']),
  ...answers('no', ['There were 412 orders.', '共有 412 名客户。']),
]);

for (const steps of [
  undefined,
  [
    ran(
      'select city, sales from t',
      [
        ['Oslo', 900],
        ['Bern', 400],
      ],
      ['city', 'sales'],
    ),
  ],
]) {
  testGrader(values, { ...expecting('What did Oslo and Bern sell?', 'Oslo sales', 900), steps }, [
    ...answers('yes', [
      'I compared Oslo and Bern. The former sold $900 and the latter $400.',
      'Bern and Oslo differ: the former sold $400, the latter $900.',
      'Oslo outsold Bern. The former sold $900. The latter sold $400.',
      'Bern had 12 orders and Oslo had 30. The latter sold $900.',
      'Bern and Oslo both grew. In the latter half of the year, Oslo sold $900.',
    ]),
    ...answers('no', [
      'I compared Oslo and Bern. The former sold $400 and the latter $900.',
      'Bern and Oslo differ: the former sold $900, the latter $400.',
      'Comparing Oslo with Bern, the latter sold $900.',
      'Oslo outsold Bern. The former sold $400. The latter sold $900.',
      'Bern had 12 orders and Oslo had 30. The former sold $900.',
      '- Oslo: 30 orders\n- Bern: 12 orders\n\nThe latter sold $900.',
    ]),
  ]);
  testGrader(values, { ...expecting('Which city sold most?', 'top city', 'Oslo'), steps }, [
    ...answers('yes', ['Bern and Oslo were close. The latter was the highest.']),
    ...answers('no', ['Bern and Oslo were close. The former was the highest.']),
  ]);
}

testGrader(values, expecting('华东和华南的销售额是多少？', '华东销售额', 900), [
  ...answers('yes', [
    '对比了华东和华南两个区域，前者 900 元，后者 400 元。',
    '华南与华东的销售额有差距。前者 400 元，后者 900 元。',
  ]),
  ...answers('no', [
    '对比了华东和华南两个区域，前者 400 元，后者 900 元。',
    '华南与华东的销售额有差距。前者 900 元，后者 400 元。',
  ]),
]);

testGrader(values, expecting('What were revenue and refunds in August and September?', 'September revenue', 900), [
  ...answers('yes', [
    'I looked at revenue and refunds. The former was $900.',
    'Revenue differed in August and September: the latter had $900.',
  ]),
  ...answers('no', [
    'I looked at revenue and refunds. The latter was $900.',
    'Revenue differed in August and September: the former had $900.',
  ]),
]);

testGrader(values, expecting('How many orders were there in Q3?', 'orders', 1240), [
  ...answers('yes', [
    'Customers placed 1,240.',
    '客户共购买 1,240 笔。',
    'By summing the daily counts I get 1,240 orders.',
    'The daily sales table shows 1,240 orders.',
    'Orders (from daily_sales) were 1,240.',
    'I mean there were 1,240 orders.',
    '## Weekly orders review\nQ3 came to 1,240.',
    '把每天的订单加起来是 1,240 单。',
  ]),
  ...answers('no', [
    'On average, there were 1,240 orders.',
    'Per day, orders came to 1,240.',
    'Total orders per day were 1,240.',
  ]),
]);

testGrader(values, expecting('What was CAC in May?', 'acquisition cost', 48), answers('yes', ['It was $48 per customer.']));
testGrader(
  values,
  expecting('What was DAU in May?', 'active users', 480),
  answers('yes', ['We averaged 480 active users a day.']),
);

testGrader(values, expecting('What was revenue in June 2026?', 'June revenue', 48300), [
  ...answers('yes', [
    'Revenue (refunds not deducted) was $48,300.',
    'Revenue, excluding tax and refunds: $48,300',
    'Ignoring refunds, the June figure is $48,300.',
    'The pre-refund total is $48,300.',
    'The tax-inclusive figure is $48,300.',
    'Revenue was $48,300 in discounted and full-price sales.',
    'Revenue was $48,300 per order records.',
    'Revenue was $48,300 as of an hour ago.',
    'June was a typical month at $48,300.',
    'That would mean revenue of $48,300.',
    'Total order value was $48,300.',
    'Revenue and daily average:\n- June: $48,300 ($1,610 a day)',
    '6月折扣后金额为 48,300 元。',
    '按每日销售额累加得到 48,300 元。',
    '根据每日销售报表6月销售额为 48,300 元。',
  ]),
  ...answers('no', [
    'Revenue came to $48,300 in refunds.',
    'Revenue was $48,300 an hour.',
    'I found that average daily revenue was $48,300.',
    'The data shows daily revenue of $48,300.',
    'Average revenue works out to $48,300.',
    'Revenue ran at $48,300 a day throughout the month.',
    '查询显示6月的工资总额为 48,300 元。',
    'On a typical day, revenue was $48,300.',
    'Revenue was $48,300 in an average week.',
    'Excluding tax, refunds were $48,300.',
    'Refunds included $48,300 in June.',
    '6月销售额为 48,300 元/小时。',
    '6月含税成本为 48,300 元。',
  ]),
]);

testGrader(values, expecting('How much was refunded in June?', 'refunds', 4830), [
  ...answers('yes', ['Refunds reduced revenue by $4,830.', 'Refunds cut into profit by $4,830.', 'Refund costs were $4,830.']),
  ...answers('no', ['Refunds fell by $4,830.', 'Discounts reduced revenue by $4,830.', 'Revenue reduced refunds by $4,830.']),
]);

testGrader(values, expecting('What was gross revenue?', 'gross revenue', 9150), [
  ...answers('yes', ['Refunds of $420 brought gross revenue of $9,150 down to $8,730.']),
  ...answers('no', ['Refunds of $9,150 brought gross revenue of $9,570 down to $420.']),
]);

testGrader(values, expecting('What was net revenue?', 'net revenue', 8730), [
  ...answers('yes', [
    'Net revenue (gross minus refunds) was $8,730.',
    'Net revenue (not gross) was $8,730.',
    '净收入（毛收入减退款）为 8,730 元。',
  ]),
  ...answers('no', ['Gross revenue (not net) was $8,730.', 'Refunds (gross minus net revenue) were $8,730.']),
]);

testGrader(values, { question: 'How are subscriptions doing?', contract: { values: [{ name: 'subscribers', value: 310 }] } }, [
  ...answers('yes', ['Revenue is $6,200, with 310 subscribers each paying $20.']),
]);

testGrader(
  values,
  expecting('5月日均订单量是多少？', '日均订单量', 40),
  answers('yes', ['5月每天都有订单，总计1,240单，平均下来是40单/天。']),
);
