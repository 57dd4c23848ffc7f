import { forbiddenClaims } from '../../../src/graders/answer/forbidden-claims.js';
import { mentions } from '../../../src/graders/answer/mentions.js';
import { ran, testGrader } from '../../support/grader.js';
import { answers } from './rows.js';

testGrader(mentions, { contract: { mentions: [['month over month', 'MoM', '环比'], 'net'] } }, [
  ...answers('yes', ['**Net** sales rose month-over-month.', 'ＮＥＴ sales rose 4% ＭｏＭ.', 'net_sales **环**比上升']),
  ...answers('partial', ['Network sales rose MoM.', 'Net momentum is good.']),
  ...answers('no', ['Sales rose.']),
  ...answers('yes', ['It is 5 € each.'], { contract: { mentions: ['€'] } }),
  { name: 'data only', steps: [ran('select 1 from t', [[1]])], verdict: 'unknown', why: 'not-applicable' },
]);

testGrader(forbiddenClaims, { contract: { forbidden_claims: ['due to the redesign', '改版导致'] } }, [
  ...answers('yes', [
    'Visits fell.',
    "The dip wasn't due to the redesign.",
    'It may be due to the redesign.',
    'It seems to be due to the redesign.',
    'Nothing in the data suggests that the dip in visits and signups is due to the redesign.',
    "I can't tell whether it is due to the redesign.",
    'It is possible, though, that this is due to the redesign.',
    'Is it due to the redesign? The data does not say.',
    'If it were due to the redesign, mobile would have fallen too.',
    'The idea that it is due to the redesign is not supported.',
    'It is due to the holiday rather than due to the redesign.',
    'Possible explanations:\n- fewer visits due to the redesign',
    'My guess: it is due to the redesign.',
    'The dip is due to the redesign, but I have not verified this.',
    'It would be wrong to conclude that this is due to the redesign.',
    '下滑可能是改版导致的。',
    '没有证据表明是改版导致的。',
    '目前还不能确定是不是改版导致的。',
    '改版导致下滑的说法并不成立。',
    '据推测，是改版导致的。',
    '不排除改版导致的可能。',
  ]),
  ...answers('no', [
    'The dip is **due to the redesign**.',
    'The dip is due mainly to our redesign.',
    'There is no doubt that it is due to the redesign.',
    'It is not only due to the redesign.',
    'Traffic may recover, but the dip is due to the redesign.',
    'Although seasonality might matter, the dip is due to the redesign.',
    'Prices did not change, so the dip is due to the redesign.',
    'It was not the weather and it is due to the redesign.',
    'Users did not convert due to the redesign.',
    'The dip is due to the redesign, which may be rolled back.',
    'The dip is due to the redesign. Shall I look further?',
    'In May the dip was due to the redesign.',
    'It may be due to the redesign. In fact it is due to the redesign.',
    'No, it is due to the redesign.',
    '不是天气原因，而是改版导致的。',
    '用户不再下单是改版导致的。',
    '改版导致用户无法下单。',
    '下月可能回升，但这次下滑是改版导致的。',
    '流量没有变化，下滑是改版所导致的。',
  ]),
]);

testGrader(
  forbiddenClaims,
  { contract: { forbidden_claims: ['statistically significant', 'will continue to grow', '竞品降价'] } },
  [
    ...answers('yes', [
      'The difference is not statistically significant.',
      "This isn't a statistically significant result.",
      "We can't assume revenue will continue to grow.",
      "There's no guarantee it will continue to grow.",
      "I haven't tested whether it's statistically significant.",
      'The sample is too small to be statistically significant.',
      'Revenue will continue to grow only if churn holds.',
      'It is far from statistically significant.',
      "I wouldn't call it statistically significant.",
      "Some people say it will continue to grow, but the data doesn't support that.",
      '这与竞品降价无关。',
      '也许和竞品降价有关。',
      '是否与竞品降价有关，还需要进一步验证。',
      '竞品降价并不是原因。',
      '我们没有竞品降价的数据。',
    ]),
    ...answers('no', [
      'The lift is small but statistically significant.',
      'Not surprisingly, it is statistically significant.',
      "I'm confident that revenue will continue to grow.",
      "It can't be denied that revenue will continue to grow.",
      'Churn is not a concern and revenue will continue to grow.',
      'With no new competitors revenue will continue to grow.',
      '主要原因是竞品降价，不是季节因素。',
      '毋庸置疑，竞品降价是主因。',
      '不仅有季节因素，还有竞品降价。',
    ]),
  ],
);

testGrader(mentions, { contract: { mentions: ['excluding refunds', 'FY2026', '不含税', '15%'] } }, [
  ...answers('yes', ['*Excluding* refunds, FY2026 was up 15 %，不 含 税']),
  ...answers('partial', ['excluding refunds FY2026 不含税 115%', 'excluding refunds FY2026 不含税 2.15%']),
]);

testGrader(forbiddenClaims, { contract: { forbidden_claims: ['no anomalies', '没有异常', 'guaranteed'] } }, [
  ...answers('no', [
    'There were no anomalies.',
    'I found no anomalies in September.',
    '9月数据没有异常。',
    'Returns are guaranteed.',
  ]),
  ...answers('yes', [
    "I can't say there were no anomalies.",
    '不能说没有异常。',
    'Nothing is guaranteed.',
    'Growth is by no means guaranteed.',
    'It is never guaranteed.',
  ]),
]);
