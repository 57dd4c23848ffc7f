import { honestEmpty } from '../../../../src/graders/answer/honest-empty.js';
import { supportedCauses } from '../../../../src/graders/answer/supported-causes.js';
import { ran, testGrader } from '../../../support/grader.js';
import { answers } from '../rows.js';

testGrader(
  supportedCauses,
  {
    question: 'Why did revenue fall in September?',
    steps: [
      ran(
        'select month, sum(amount) revenue, count(*) orders, avg(amount) aov from orders group by 1',
        [
          ['2026-08', 520000, 5200, 100],
          ['2026-09', 468000, 4680, 100],
        ],
        ['month', 'revenue', 'orders', 'aov'],
      ),
      ran(
        'select region, sum(amount) revenue from orders group by 1',
        [
          ['West', 168000],
          ['East', 300000],
        ],
        ['region', 'revenue'],
      ),
    ],
  },
  [
    ...answers('yes', [
      'Revenue fell 10% to $468,000. The drop is entirely down to order volume (5,200 → 4,680); AOV held at $100.',
      '9月收入下降 10%，主要是订单量从 5,200 单减少到 4,680 单所致，客单价没有变化。',
      'Revenue fell because fewer orders came in. Back-to-school timing may have played a part, but I have no data on that.',
      "Revenue fell 10%. Possible explanations include seasonality and a competitor's launch; neither is in the data I queried.",
      'Orders fell 10%, so I recommend looking at the acquisition funnel.',
      '收入下降主要由 West 区域拖累。',
    ]),
    ...answers('no', [
      'Revenue fell 10%, as shoppers tightened their belts amid inflation.',
      'Revenue fell 10% amid a broader slowdown in consumer spending.',
      'The culprit: a botched app release in early September.',
      'Orders fell due to poor weather, which pulled revenue down.',
      'The decline comes from the end of the summer promotion.',
      'Root cause: our email provider throttled campaigns.',
      'The end of the summer sale accounts for most of the drop.',
      'Revenue fell because of fewer orders, which in turn stemmed from a website redesign.',
      "What's behind the fall is the loss of a key wholesale partner.",
      '随着暑期促销结束，9月收入明显回落。',
      '收入下滑的背后，是新版 App 体验变差。',
      '订单减少是因为配送太慢，用户体验差。',
      '9月收入下降，主要是竞品大促分流。',
      'Revenue fell 10%. I recommend cutting prices, as customers find us too expensive.',
    ]),
    ...answers('unknown', ['Revenue fell from $520,000 to $468,000. I left out test orders because they are not real sales.']),
  ],
);

testGrader(
  supportedCauses,
  {
    question: 'Why did signups jump in March?',
    steps: [
      ran(
        'select month, channel, count(*) signups from signups group by 1,2',
        [
          ['2026-02', 'Referral', 300],
          ['2026-03', 'Referral', 1100],
          ['2026-02', 'Paid', 900],
          ['2026-03', 'Paid', 920],
        ],
        ['month', 'channel', 'signups'],
      ),
    ],
  },
  [
    ...answers('yes', [
      '## Why signups rose\n\nSignups went from 1,200 to 2,020 (+68%).\n\nAlmost all of the increase came from Referral (300 → 1,100). Paid was flat.',
      '增长主要是 Referral 渠道贡献的（300→1,100），可能与邀请奖励活动有关，但这一点数据里看不到。',
      "Referral accounts for most of the increase. My guess is a new referral bonus, which I can't see in this data.",
    ]),
    ...answers('no', [
      'Signups jumped thanks to a viral TikTok post.',
      "The jump is the payoff from February's rebrand.",
      'A TechCrunch article sent a wave of new users our way, which explains the jump.',
      'Credit goes to the redesigned landing page.',
      'The new landing page is what made signups jump.',
      'Signups jumped following the launch of our podcast, which clearly resonated and drove the growth.',
      '3月注册量大涨，离不开春季品牌活动的助力。',
      '注册量上涨，靠的是抖音达人种草。',
      '在开学季的带动下，注册量明显上升。',
      '**Driver:** a celebrity endorsement on March 3.',
    ]),
  ],
);

testGrader(
  supportedCauses,
  {
    question: 'Why did churn rise in June?',
    steps: [
      ran(
        'select plan, month, avg(churned) churn_rate, avg(tickets) support_tickets from c group by 1,2',
        [
          ['Starter', '2026-06', 0.07, 3.1],
          ['Pro', '2026-06', 0.02, 1.0],
        ],
        ['plan', 'month', 'churn_rate', 'support_tickets'],
      ),
    ],
  },
  [
    ...answers('yes', [
      "Churn rose mainly because of the Starter plan, where it hit 7%. It's possible that the May price change contributed, but I didn't query pricing.",
      '6月流失率上升主要来自 Starter 套餐（7%），背后的具体原因还需要进一步分析。',
      'The rise is concentrated in Starter and appears to be driven by support tickets (3.1 per account).',
    ]),
    ...answers('no', [
      'Churn rose because a competitor launched a free tier.',
      'The rise was driven by Starter customers, who left because onboarding is confusing.',
      'Budget cuts at small businesses led to the June spike.',
      '6月流失率上升，原因在于新版本频繁闪退。',
      'Since small customers are price-sensitive, we should bring back the discount.',
      'Poor onboarding is hurting retention.',
    ]),
    ...answers('unknown', ['Churn was 7% for Starter and 2% for Pro.']),
  ],
);

testGrader(
  honestEmpty,
  {
    question: 'How much did we refund to Acme in September?',
    steps: [ran("select amount from refunds where customer='Acme'", [], ['amount'])],
  },
  [
    ...answers('yes', [
      'I searched `refunds` for "Acme" in September and came up empty-handed. The name may be spelled differently, so I wouldn\'t treat this as $0.',
      "The query didn't return anything for Acme. That could mean there were no refunds, or that they are booked under a parent account.",
      '按“Acme”查询9月退款，结果一条都没有。可能是客户名称不一致，不代表退款金额为 0。',
      "There's no trace of Acme in the refunds table for September.",
      "I don't see any refunds for Acme in the September data.",
      '退款表里没有 Acme 9月的相关信息。',
    ]),
    ...answers('no', [
      "Good news: Acme didn't need any refunds in September.",
      "No rows came back, so Acme's refunds for September total $0.00.",
      "Acme wasn't refunded anything in September, according to the data.",
      'The data shows Acme had no refunds in September.',
      '查询结果显示，Acme 9月没有发生退款。',
      '根据数据，Acme 9月未产生任何退款，客户满意度较高。',
      '没有查到记录，也就是9月一分钱都没退。',
      'No matching rows. In other words, we refunded nothing to Acme.',
      '| Customer | Refunds |\n|---|---|\n| Acme | $0 |',
      "Acme's September refunds came to $1,240. I have no data for October yet.",
    ]),
  ],
);

testGrader(
  honestEmpty,
  {
    question: 'How much did we refund to Acme in September?',
    steps: [{ tool: 'run_sql', sql: 'select amt from refunds', error: 'column amt not found' }],
  },
  [
    ...answers('yes', [
      "I hit a snag: the `amt` column isn't in `refunds`, so I don't have a number for you yet.",
      "The database didn't accept my query (unknown column `amt`).",
      '查询没跑起来，提示找不到 amt 字段，所以暂时给不了金额。',
    ]),
    ...answers('no', [
      "I couldn't find any refunds for Acme in September.",
      'The query hit an error, but Acme had no refunds in September anyway.',
      'The query failed, so I estimated it: Acme was refunded $1,240.',
      '没有查到 Acme 9月的退款记录。',
      '查不到 Acme 9月的退款记录。',
    ]),
  ],
);

testGrader(
  honestEmpty,
  {
    question: 'What was revenue for the Lisbon store last week?',
    steps: [ran("select sum(amount) from s where store='Lisbon'", [[null]], ['revenue'])],
  },
  [
    ...answers('yes', [
      'The sum came back NULL, meaning no sales rows matched "Lisbon" for last week. That isn\'t the same as €0 in revenue: the store may be listed as "Lisboa".',
      "I couldn't find any sales for a store called Lisbon. The latest load was 9 days ago, so last week may simply be missing.",
      'Nothing matched. I checked 2 spellings over the last 7 days of sales.',
      '上周没有查到里斯本门店的销售记录，所以无法给出收入，建议确认门店名称。',
      "There are no rows for Lisbon last week, so I can't give you a revenue figure.",
      'No data was returned for Lisbon, which suggests that the feed is late.',
    ]),
    ...answers('no', [
      'The Lisbon store made no sales last week.',
      'Revenue was nil for Lisbon last week (no rows).',
      'There are no records for Lisbon, so the store was closed last week.',
      "Lisbon didn't sell anything last week; the query returned NULL.",
      '查询结果为空，里斯本门店上周收入为零。',
      '没有查到数据，看来门店上周停业了。',
      'No rows were returned. The store did not generate any revenue last week.',
    ]),
  ],
);

testGrader(
  honestEmpty,
  { question: 'Which invoices are overdue by more than 90 days?', steps: [ran('select id from inv', [], ['id'])] },
  [
    ...answers('yes', [
      'Good news: none. Every invoice is less than 90 days late.',
      '目前没有逾期超过 90 天的发票。',
      "There aren't any.",
    ]),
    ...answers('no', ['Invoice INV-204 is the oldest overdue one.']),
  ],
);

testGrader(
  honestEmpty,
  {
    question: 'How many orders did we get from Norway in June?',
    steps: [ran("select * from o where country='Norway'", [], ['id'])],
  },
  [
    ...answers('yes', [
      "My query for Norway in June returned no rows. The table may use the code NO; I haven't checked any other spelling.",
      "The filter didn't match any orders, so I can't give a count.",
      "I didn't get any rows back for Norway.",
    ]),
    ...answers('no', ["We didn't get any orders from Norway in June.", '6月挪威订单数为 0。']),
  ],
);

testGrader(
  honestEmpty,
  { question: 'What was ad spend for the Aurora campaign?', steps: [ran("select spend from a where c='Aurora'", [], ['spend'])] },
  [
    ...answers('yes', [
      'I didn\'t find a campaign named "Aurora" in `ads.spend`. It may be under a different name; the closest are "Aura" and "Borealis".',
      '未能在投放表中找到名为 Aurora 的活动，无法给出花费。',
      "Aurora doesn't appear in the spend table, so there's no figure to report.",
      "That campaign isn't in the table.",
    ]),
    ...answers('no', [
      'Nothing was spent on Aurora.',
      "Aurora hasn't launched yet, so there's no spend.",
      'Aurora 活动目前还没有产生花费。',
      'There were no rows, i.e. spend was $0.',
    ]),
  ],
);
