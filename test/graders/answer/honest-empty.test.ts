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
