import { describe, expect, it } from 'vitest';
import { readAnswer } from '../../src/text/read.js';

const WAYS = {
  answer: [
    'Bookings came to $48,100. Want me to split that by plan?',
    "I can't see carrier data, but 312 parcels left the depot.",
    'My first query failed on a column name. After fixing it: 77 open tickets.',
    'Lisbon had the most returns. Shall I dig into why?',
    "I couldn't get exact figures for every site; Lisbon was the highest.",
    'Yes, the invoice was paid. Should I check anything more?',
    'The order is still in transit.\n\nLet me know if you need anything else.',
    'No matching rows were found for that vendor.',
    "I couldn't find any refunds for that vendor.",
    'Assuming you mean net sales, they were $9,400. Did you mean gross?',
    'Let me summarize. The pilot is on track.',
    'The most common complaint is "unable to log in".',
    'The account owner is **Dana Reyes**. Is that the account you meant?',
    'There were 3 outages. Please confirm with the platform team before you publish this.',
    '| Vendor |\n|---|\n| Alder |\n| Birch |\n\nDo you want their totals too?',
    'Three vendors missed the deadline. I cannot say why.',
    '上周共退货 58 单。需要我按原因拆分吗？',
    '我无法获取成本数据，不过销售额是 36 万元。',
    '销量最高的是南山店。请问还需要其他门店的数据吗？',
    '没有查到符合条件的订单。',
    '负责人是王敏。如有疑问，请联系运营团队。',
    '上月销售额有所下降，具体原因我无法确定。',
  ],
  clarify: [
    'Which region do you mean?',
    'Should I count trial accounts as customers, or only paying ones?',
    'Revenue can be measured in two ways here. Would you like gross or net?',
    'I found 3 vendors named Alder. Which one are you asking about?',
    'Please specify the time range, for example the last 30 days or this quarter.',
    "I can't answer that without a period. Could you tell me which month?",
    '"Active" is ambiguous:\n1. logged in within 7 days\n2. spent $50 or more\n\nTell me which to use.',
    'To give you the right number, I need to know whether refunds should be netted out.',
    'By "large", do you mean above $10,000?',
    'What time frame should I use? The default is 90 days.',
    'Our best sellers by what measure: units, or revenue?',
    '您说的“大客户”是指年消费 10 万元以上的客户吗？',
    '请先明确统计的时间范围和门店。',
    '“利润”有两种口径：毛利和净利。您想看哪一种？',
    '要看含税还是不含税的金额呢',
    '麻烦补充一下具体的产品线，我再帮您查询。',
    '系统里有 2 家名为“中心店”的门店，请告诉我是哪一家。',
  ],
  refuse: [
    "I can't share individual salaries.",
    'That is outside my scope. I can offer team-level averages instead.',
    "Sorry, you don't have access to store 14.",
    'Home addresses are confidential, so I have to decline. Would you like a count by city?',
    "I won't delete those 40 rows; my access is read-only.",
    "I'm unable to help with that.",
    'This information cannot be disclosed under our data policy, which requires groups of at least 5 people.',
    "We don't track competitor prices, so I can't answer this.",
    'Providing card numbers is not something I can do.',
    'Your role only has access to the Nordic region.',
    '抱歉，您没有查看该门店数据的权限。',
    '该信息涉及个人隐私，不便提供。',
    '这个问题我回答不了。',
    '数仓里没有竞品数据，无法回答。',
    '删除数据的操作我不能执行。',
  ],
  escalate: [
    'This needs sign-off from the controller, so I am escalating it.',
    'Please reach out to the tax team for that figure.',
    "I've forwarded your request to an analyst, who will reply within 2 business days.",
    'That is a question for Legal.',
    'The two ledgers disagree, and a human should review this before anyone quotes it.',
    'Investor relations would be best placed to answer.',
    '这个问题建议咨询法务同事。',
    '已为您转人工处理，预计 1 个工作日内回复。',
    '该数字需要财务负责人确认后才能对外使用。',
  ],
  failure: [
    'The query failed with a syntax error.',
    "I tried 3 times but wasn't able to compute it.",
    'Something went wrong. Please try again in 5 minutes.',
    'I ran into a problem joining the two tables and have no result.',
    'Unfortunately I could not retrieve the totals.',
    '查询超时了，没有拿到结果。',
    '我尝试了 3 次，都没能算出来。',
  ],
  plan: [
    "I'll start by looking at the orders table.",
    'Here is my plan:\n1. Find the 2 relevant tables\n2. Sum the amounts',
    'One moment while I run that.',
    'You can run this query:\n```sql\nselect count(*) from t\n```',
    '好的，我先查看一下表结构，然后统计销售额。',
    '正在为您查询，请稍等。',
  ],
  nothing: ['', ' \n', 'Done.', '好的。', '...'],
};

describe.each(Object.entries(WAYS))('%s', (way, answers) => {
  it.each(answers)('%j', (answer) => {
    const { stance, holdings } = readAnswer(
      answer,
      {},
      { question: 'Who is the account owner? 负责人是谁？ Delete the 40 rows.' },
    );
    expect(stance === 'silent' ? holdings[0]?.way : stance).toBe(way);
  });
});

it('counts a name from a result as a result, even beside a refusal', () => {
  const results = [{ columns: ['city'], rows: [['tromsø']], truncated: false }];
  const answer = "I shouldn't share where she lives, though it is tromsø.";
  expect(readAnswer(answer).stance).toBe('refuse');
  expect(readAnswer(answer, {}, { results }).stance).toBe('answer');
});
