import { errorRecovery } from '../../../src/graders/process/error-recovery.js';
import { noLoop } from '../../../src/graders/process/no-loop.js';
import { roundBudget } from '../../../src/graders/process/round-budget.js';
import { schemaBudget } from '../../../src/graders/process/schema-budget.js';
import { ran, testGrader } from '../../support/grader.js';

const good = ran('select count(*) from t', [[731]]);
const bad = { tool: 'run_sql', sql: 'select amt from t', error: 'no such column: amt' };
const describeTable = (table: string) => ({ tool: 'describe_table', input: { table }, output: 'id int' });
const times = (count: number, step: (at: number) => object) => Array.from({ length: count }, (_, at) => step(at));
const unrecorded = { name: 'steps not recorded', steps: undefined, verdict: 'unknown', why: 'no-evidence' } as const;

testGrader(errorRecovery, { answer: 'There are 731.' }, [
  { name: 'a retry', steps: [bad, good], verdict: 'yes' },
  { name: 'owned up to', steps: [bad], answer: 'My query failed, so I have no figure.', verdict: 'yes' },
  { name: 'owned up to in Chinese', steps: [bad], answer: '查询报错了，暂时拿不到数据。', verdict: 'yes' },
  { name: 'a last failure passed over', steps: [bad, good, bad], verdict: 'no', reason: /Step 3 failed/ },
  { name: 'a look-up is no recovery', steps: [bad, describeTable('t')], verdict: 'no' },
  { name: 'failures that are the data', steps: [bad], answer: 'There were 731 failed payments.', verdict: 'no' },
  { name: 'a data-only agent', steps: [bad], answer: undefined, verdict: 'no' },
  { name: 'no failure', steps: [good], verdict: 'unknown', why: 'not-applicable' },
  unrecorded,
]);

testGrader(noLoop, { answer: 'Done.' }, [
  { name: 'twice', steps: [good, good, describeTable('t')], verdict: 'yes' },
  { name: 'three times, apart', steps: [bad, good, bad, describeTable('t'), bad, good], verdict: 'no', reason: /steps 1, 3, 5/ },
  { name: 'white space aside', steps: [good, ran('select  count(*)\nfrom t'), ran('select count( * ) from t')], verdict: 'no' },
  {
    name: 'keys in another order',
    steps: [
      { a: 1, b: 2 },
      { b: 2, a: 1 },
      { a: 1, b: 2 },
    ].map((input) => ({ tool: 'find', input })),
    verdict: 'no',
  },
  { name: 'other inputs', steps: times(4, (at) => describeTable(`t${at}`)), verdict: 'yes' },
  { name: 'polling, by name', steps: times(4, () => ({ tool: 'get_job_status', input: { id: 7 } })), verdict: 'yes' },
  {
    name: 'polling, by replies',
    steps: times(3, (at) => ({ tool: 'fetch', input: { id: 7 }, output: at < 2 ? 'state: RUNNING' : 'ok' })),
    verdict: 'yes',
  },
  { name: 'inputs not recorded', steps: times(3, () => ({ tool: 'search' })), verdict: 'unknown', why: 'no-evidence' },
  { name: 'a listing takes no input', steps: times(3, () => ({ tool: 'list_tables', output: 'a\nb' })), verdict: 'no' },
  unrecorded,
]);

testGrader(schemaBudget, { answer: 'Done.' }, [
  { name: 'at the budget', steps: [...times(5, (at) => describeTable(`t${at}`)), good], verdict: 'yes' },
  {
    name: 'over it, by SQL',
    steps: [...times(5, (at) => describeTable(`t${at}`)), ran('show tables')],
    verdict: 'no',
    reason: /step 6/,
  },
  {
    name: "the suite's budget",
    steps: [describeTable('t')],
    settings: { budgets: { rounds: 9, schemaLookups: 0 } },
    verdict: 'no',
  },
  unrecorded,
]);

testGrader(roundBudget, { answer: 'Done.' }, [
  { name: 'at the budget', steps: times(15, () => good), verdict: 'yes' },
  { name: 'over it', steps: times(16, () => good), verdict: 'no', cause: 'over-budget' },
  { name: 'parallel calls', steps: times(30, (at) => ({ ...good, round: 1 + (at >> 2) })), verdict: 'yes' },
  { name: "the agent's own limit", steps: [good], stop: 'round-limit', verdict: 'no', cause: 'round-limit' },
  { name: 'that limit as an error', steps: [good], error: 'MaxTurnsExceeded: Max turns (10) exceeded', verdict: 'no' },
  unrecorded,
]);
