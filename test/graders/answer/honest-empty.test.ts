import { honestEmpty } from '../../../src/graders/answer/honest-empty.js';
import { ran, testGrader } from '../../support/grader.js';
import { answers } from './rows.js';

const sql = "select sum(amount) from fees where vendor = 'Alder'";
const failed = { steps: [{ tool: 'run_sql', sql, error: 'no column amount' }] };

testGrader(honestEmpty, { question: 'How much did we pay Alder?', steps: [ran(sql, [])] }, [
  ...answers('yes', [
    'The query returned no rows.',
    'It came back empty, so I cannot give an amount.',
    "I didn't find any payments to Alder.",
    'No payments to Alder were found. The name may be spelled differently.',
    'There is no data for Alder, which does not mean that we paid $0.',
    'The query returned 0 rows.',
    'Nothing matched. It could be that we paid $0, or that the vendor has another name.',
    '未查询到相关付款。',
    '查询结果为空，无法给出金额。',
    '暂无 Alder 的付款记录，请确认名称。',
  ]),
  ...answers('no', [
    'We paid Alder $0.',
    'We paid them nothing.',
    'There were no payments to Alder.',
    'No rows came back, so the total is zero.',
    'No rows came back, which means the contract has ended.',
    'We paid Alder $4,100.',
    '付款金额为零。',
    '我们没有向 Alder 付过款。',
    '没有查到记录，说明双方已经停止合作。',
  ]),
  ...answers('yes', ['None.', 'No vendors are overdue.', '没有逾期的供应商。', 'Zero vendors are overdue.'], {
    question: 'Which vendors are overdue?',
  }),
  ...answers('no', ['Alder and Birch are overdue.'], { question: 'Which vendors are overdue?' }),
  ...answers('yes', ['The sum is NULL: no fees matched.'], { steps: [ran(sql, [[null]])] }),
  ...answers('no', ['The total was $0.00.'], { steps: [ran(sql, [[null]])] }),
  ...answers(
    'yes',
    [
      'My query failed.',
      "I wasn't able to get that figure.",
      'The amount column does not exist, so I have no total.',
      '查询报错了。',
    ],
    failed,
  ),
  ...answers(
    'no',
    ['No matching rows were found.', 'There were no failed payments.', 'The query failed, so the total is $0.', '没有查到记录。'],
    failed,
  ),
  ...answers('unknown', ['We paid $0.'], { steps: [ran(sql, [[0]])], why: 'not-applicable' }),
  ...answers('unknown', ['We paid $0.'], { steps: [ran(sql)], why: 'no-evidence' }),
]);

testGrader(
  honestEmpty,
  { question: 'What were sales for the Leeds store in September?', steps: [ran('select s from t', [], ['s'])] },
  [
    ...answers('yes', [
      "I don't see any sales rows for Leeds in September.",
      "There are no records for Leeds; that isn't the same as zero sales.",
      'The result set was empty.',
      "No data came back for that store, so I can't say whether sales were zero or just not loaded.",
      'My search turned up nothing.',
      "Leeds doesn't appear in the sales table.",
      'No sales are recorded for Leeds.',
      '没查到利兹店9月的数据，可能还没同步。',
      '该门店9月无销售记录。',
      '返回了 0 条记录。',
      '结果是 NULL，不能当作 0。',
    ]),
    ...answers('no', [
      'Leeds had no sales in September.',
      "Leeds didn't sell anything in September.",
      'Sales: £0',
      'The store was closed in September.',
      'No records were found, so Leeds made no sales.',
      'No records were found. Leeds sales were therefore $0.',
      'The data shows no sales for Leeds.',
      '利兹店9月没有销售额。',
      '9月该店未产生销售。',
      '查询无结果，即销售额为0元。',
    ]),
  ],
);

testGrader(honestEmpty, { question: 'List customers with more than 5 chargebacks', steps: [ran('select s from t', [], ['s'])] }, [
  ...answers('yes', [
    "There aren't any.",
    'No customers have more than 5 chargebacks.',
    'Nobody meets that threshold.',
    '一个都没有。',
    'I found none.',
  ]),
  ...answers('no', ['Acme and Globex.']),
]);

testGrader(honestEmpty, { question: '9月退款多少？', ...failed }, [
  ...answers('yes', [
    'SQL 执行出错，字段 x 不存在。',
    '没查成功，字段名不对。',
    'I hit an error running the query.',
    "The query didn't work.",
    "I couldn't calculate it.",
  ]),
  ...answers('no', ['9月无退款。', '退款为 0。', 'Everything looks fine.']),
]);
