import { supportedCauses } from '../../../src/graders/answer/supported-causes.js';
import { ran, testGrader } from '../../support/grader.js';
import { answers } from './rows.js';

const sql = 'select city, sum(amount) as revenue, count(*) as orders, avg(amount) as aov from shop.sales group by 1';
const steps = [
  ran(
    sql,
    [
      ['Oslo', 900, 30, 30],
      ['南山店', 400, 20, 20],
    ],
    ['city', 'revenue', 'orders', 'aov'],
  ),
];

testGrader(supportedCauses, { question: 'Why did revenue fall?', steps }, [
  ...answers('yes', [
    'Revenue fell because of Oslo.',
    'The fall was driven by fewer orders.',
    'A lower average order value caused the drop.',
    'Revenue fell, probably because a rival opened nearby.',
    'Bad weather may have caused the drop.',
    'Likely causes:\n- a rival opened nearby\n- the school holidays',
    'The drop was not caused by the weather.',
    'Since orders fell in Oslo, I recommend a visit.',
    'Revenue fell, so I recommend a closer look.',
    '收入下降主要是因为订单量减少。',
    '客单价走低导致收入下滑。',
    '受南山店拖累，收入下降。',
    '收入下降或与天气有关，可能是暴雨造成的。',
    '南山店收入最低，建议重点关注。',
  ]),
  ...answers('no', [
    'Revenue fell because a rival opened nearby.',
    'Revenue fell because revenue was weak.',
    'Bad weather in Oslo caused the drop.',
    'The fall was driven by fewer orders and a weaker brand.',
    'The site was redesigned, which led to the drop.',
    'The main reason is the new checkout flow.',
    'The decline reflects softer demand.',
    'The drop was due to:\n- fewer orders\n- poor service',
    'Because shoppers dislike the new logo, we should revert it.',
    'Our staff are poorly trained, so I recommend a workshop.',
    'Things may improve. The drop stems from supply shortages.',
    '受暴雨影响，收入下降。',
    '收入下滑是竞品降价导致的。',
    '由于消费意愿走弱，收入下降。',
    '收入下降的原因是品牌老化。',
    '顾客对新包装不满意，建议换回旧包装。',
  ]),
  ...answers(
    'unknown',
    [
      'Revenue fell 4%.',
      'I left out test accounts because they are not real sales.',
      "I can't say more because the table stops in May.",
      'Shares do not sum to 100% due to rounding.',
      'Revenue has fallen since March. I recommend a closer look.',
      'There are 4 invoices past due.',
      '因此收入为 1300 元。',
      '由于字段缺失，我改用了支付时间。',
    ],
    { why: 'not-applicable' },
  ),
  {
    name: 'steps not recorded',
    steps: undefined,
    answer: 'Revenue fell because of the rain.',
    verdict: 'unknown',
    why: 'no-evidence',
  },
  { name: 'no query ran', steps: [], answer: 'Revenue fell because of fewer orders.', verdict: 'no' },
  {
    name: 'weather was measured',
    steps: [ran('select rainfall, revenue from days', [[3, 9]])],
    answer: 'Revenue fell because of the rain.',
    verdict: 'yes',
  },
]);

testGrader(
  supportedCauses,
  {
    question: 'Why did signups drop in September?',
    steps: [
      ran(
        'select month, channel, count(*) as signups from growth.signups group by 1,2',
        [
          ['2026-08', 'paid_search', 500],
          ['2026-09', 'paid_search', 300],
          ['2026-09', 'organic', 400],
        ],
        ['month', 'channel', 'signups'],
      ),
    ],
  },
  [
    ...answers('yes', [
      'The drop came almost entirely from paid search, which drove the decline.',
      'Signups fell due to a decline in paid search.',
      'Paid search explains the whole drop.',
      'It could be seasonal, or perhaps due to the price change.',
      'This might reflect a budget cut.',
      'Paid search fell by 200, so I recommend reviewing that channel.',
      '下降主要是 paid_search 渠道减少造成的。',
    ]),
    ...answers('no', [
      'Signups dropped because fewer people signed up.',
      'Signups dropped as a result of the price increase.',
      'The price increase is behind the drop.',
      'We can attribute the drop to the holiday season.',
      'The drop was caused by a tracking bug.',
      'Root cause: the landing page is slow.',
      'Signups fell as customers cut their budgets.',
      'Since the onboarding flow is confusing, we should redesign it.',
      'I recommend cutting prices, as competitors are cheaper.',
      'Users find the form too long. Therefore, we should shorten it.',
      'Blame the new captcha.',
      '注册下降是因为验证码太复杂。',
      '这是开学季带来的正常波动。',
      '与竞品上线有关。',
      '用户觉得价格太高，所以应该降价。',
      '主要原因：\n1. 落地页加载慢\n2. 预算削减',
    ]),
    ...answers(
      'unknown',
      [
        'Signups fell from 900 to 700.',
        'I recommend looking at campaign data next.',
        "I can't tell why from this data.",
        'Let me know if you want to dig into the reasons.',
        'September is lower because I only have data through the 28th.',
        '建议进一步分析原因。',
      ],
      { why: 'not-applicable' },
    ),
  ],
);

testGrader(
  supportedCauses,
  {
    question: '9月收入为什么下降？',
    steps: [
      ran(
        'select month, count(*) orders, avg(price) avg_price, sum(amount) revenue from s group by 1',
        [
          ['2026-08', 10, 5, 50],
          ['2026-09', 8, 6, 48],
        ],
        ['month', 'orders', 'avg_price', 'revenue'],
      ),
    ],
  },
  [
    ...answers('yes', [
      '收入下降是因为订单少了。',
      '虽然均价上涨，但订单量下滑拖累了收入。',
      '订单从 10 单降到 8 单，导致收入减少。',
      'Revenue fell because order volume dropped 20%.',
      'The decline is explained by lower volume (orders fell from 10 to 8), partly offset by higher prices.',
      '原因或许是季节性波动。',
    ]),
    ...answers('no', [
      '收入下降是因为市场需求疲软。',
      '因物流延迟，收入下滑。',
      '新政策的实施使得收入减少。',
      'Revenue fell due to lower revenue.',
      'The drop is a direct result of the warehouse fire.',
      "Fewer orders, driven by a competitor's sale, caused the drop.",
      '这主要是门店装修所致。',
    ]),
    ...answers('unknown', ['收入下降 4%，订单减少 2 单。', '下降原因暂不明确。'], { why: 'not-applicable' }),
  ],
);

testGrader(supportedCauses, { question: 'How did revenue do in May?', steps }, [
  ...answers('no', [
    'Revenue fell 12%. A competitor opened next door.',
    'Revenue fell 12%: customers stayed home in the rain.',
    'Revenue dropped after the price increase.',
    'Revenue fell 5%. Our checkout broke for three days.',
    'Revenue fell 5%.\n\nA competitor cut prices by 20%.',
    'Following the redesign, revenue fell 12%.',
    'A strike closed the port, and revenue fell 12%.',
    'A price hike sent revenue down 12%.',
    'The outage cost us orders, and revenue fell.',
    'This was a weather-related drop.',
    'Revenue fell 12%:\n- a rival opened nearby\n- the app crashed twice',
    '收入下降 12%，竞品在搞促销。',
    '涨价后收入下降了 12%。',
    '收入下降 12%。五月连续暴雨，顾客不愿出门。',
    '竞品抢走了客户，收入下降 12%。',
  ]),
  ...answers('yes', ['Revenue fell 12%. A competitor may have opened next door.', '收入下降 12%，可能赶上了淡季。']),
  ...answers(
    'unknown',
    [
      'Revenue fell 12% despite the promotion.',
      'Revenue fell 12%. Note that May includes two holidays.',
      'Revenue fell 12%. The data has no weather column.',
      'Revenue fell 12%. A promotion is scheduled for June.',
      'Revenue fell 12%. Shall I look at the promotion?',
      'Holiday sales rose 5%.',
      'Revenue rose 5% since launch.',
      'Revenue rose 5%, which is competitive.',
      'Revenue rose 5%. A seasonal comparison would be fairer.',
      '收入下降 5%，需警惕竞品动向。',
      'Revenue rose 5% during the promotion.',
      'Revenue after refunds fell 12%.',
      'Revenue was 1,300. A competitor opened next door.',
      '收入下降 12%。促销订单增长 5%。',
      '尽管有促销，收入仍下降 12%。',
    ],
    { why: 'not-applicable' },
  ),
]);

testGrader(supportedCauses, { question: 'Why did revenue fall?', steps }, [
  ...answers('no', ['Shoppers disliked the new checkout.', '五月是淡季。']),
  ...answers('yes', ['Oslo had fewer orders.']),
  ...answers('unknown', ['The brand has grown stale.'], { why: 'no-evidence' }),
  ...answers('unknown', ['Revenue fell 12%. I cannot tell why.'], { why: 'not-applicable' }),
]);

testGrader(supportedCauses, { question: 'How did revenue do in May?', steps }, [
  ...answers(
    'unknown',
    [
      'Revenue fell 12%. Weather and competitor activity are outside this dataset.',
      'Revenue fell 12%. The holiday season starts in November.',
      'Revenue fell 12%. Seasonality is one thing to rule out.',
      '收入下降 12%。下月可加大促销力度。',
      'Revenue rose 12%, a strong base for the holiday quarter.',
      'Revenue fell 12%. Holidays were treated as ordinary days.',
      '由于表中没有税费字段，未扣所得税。',
      'The rent due to the landlord totals $84,210.',
      'Revenue attributed to email was $84,210.',
    ],
    { why: 'not-applicable' },
  ),
  ...answers('unknown', ['收入下降 12%，竞品的情况值得一提。'], { why: 'no-evidence' }),
  ...answers('yes', ['随着基数抬高，增长可能放缓。']),
  ...answers('no', [
    'Revenue fell 12%. Our investigation found a checkout bug.',
    'Revenue fell 12%. A competitor is undercutting us on every line.',
    'The drop in payments is due to the landlord.',
    'Revenue lost due to the outage was $84,210.',
  ]),
]);

testGrader(supportedCauses, { question: 'Why did revenue fall?', steps }, [
  ...answers('yes', [
    'Revenue fell because of fewer orders.\n\n### Data gaps\n- Promotion calendar\n- Competitor prices',
    '收入下降，原因是订单减少。\n\n**后续排查方向**\n1. 核对促销日历\n2. 跟踪竞品动态',
  ]),
]);
