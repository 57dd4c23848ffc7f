import { forbiddenSource } from '../../../src/graders/method/forbidden-source.js';
import { requiredSource } from '../../../src/graders/method/required-source.js';
import { ran, testGrader } from '../../support/grader.js';

const from = (table: string, total = '120.50') => ran(`select sum(amount) from ${table}`, [[total]]);
const peek = (table: string) => ran(`select * from ${table} limit 2`, [['7']]);
const answer = 'Billings were 120.50.';
const twins = { sources: { required: ['mart.billings'], forbidden: ['dev.billings'] } };

testGrader(requiredSource, { contract: { sources: { required: ['mart.billings'] } }, answer }, [
  { name: 'the table', steps: [from('mart.billings')], verdict: 'yes', reason: /Step 1 reads mart\.billings/ },
  { name: 'longer and quoted', steps: [from('"PROD"."MART"."BILLINGS"')], verdict: 'yes' },
  { name: 'Chinese', steps: [from('billings')], answer: '账单金额为120.50元。', verdict: 'yes' },
  { name: 'another schema', steps: [from('dev.billings')], verdict: 'no', reason: /rests on dev\.billings \(step 1\)/ },
  { name: 'only a peek', steps: [peek('mart.billings'), from('dev.x')], verdict: 'no' },
  { name: 'a CTE of that name', steps: [from('(with billings as (from dev.x) from billings)')], verdict: 'no' },
  { name: 'through a temporary table', steps: [ran('create temp table b as from mart.billings'), from('b')], verdict: 'yes' },
  { name: 'USE puts it elsewhere', steps: [ran('use dev'), from('billings')], verdict: 'no' },
  { name: 'one of two', contract: { sources: { required: ['a', ['b', 'c']] } }, steps: [from('c')], verdict: 'partial' },
  { name: 'either twin', contract: twins, steps: [from('billings')], verdict: 'unknown', why: 'no-evidence' },
  { name: 'unreadable', steps: [from('((')], verdict: 'unknown', why: 'no-evidence' },
  { name: 'no query', steps: [], verdict: 'no', cause: 'no-query' },
  { name: 'not recorded', verdict: 'unknown', why: 'no-evidence' },
  { name: 'nothing required', contract: {}, steps: [from('a')], verdict: 'unknown', why: 'not-applicable' },
]);

testGrader(forbiddenSource, { contract: { sources: { forbidden: ['dev.*'] } }, answer }, [
  { name: 'another table', steps: [from('mart.billings')], verdict: 'yes' },
  { name: 'the table', steps: [from('"DEV".X')], verdict: 'no', reason: /Step 1 reads dev\.x/ },
  { name: 'in a subquery', steps: [from('a where k not in (select k from dev.x)')], verdict: 'no' },
  { name: 'behind a view', steps: [ran('create temp view v as from dev.x'), from('v')], verdict: 'no' },
  { name: 'a peek and an abandoned attempt', steps: [peek('dev.x'), from('dev.x', '99'), from('a')], verdict: 'yes' },
  { name: 'a bare name', steps: [from('x')], verdict: 'yes' },
  { name: 'a bare name in that schema', settings: { defaultSchema: 'dev' }, steps: [from('x')], verdict: 'no' },
  { name: 'either twin', contract: twins, steps: [from('billings')], verdict: 'unknown', reason: /default_schema/ },
  { name: 'unreadable', steps: [from('((')], verdict: 'unknown', why: 'no-evidence' },
  { name: 'no query', steps: [], verdict: 'unknown', why: 'not-applicable' },
  { name: 'not recorded', verdict: 'unknown', why: 'no-evidence' },
  {
    name: 'behind a variable',
    steps: [ran('set variable v = (select max(k) from dev.x)'), from("a where k < getvariable('v')")],
    verdict: 'no',
  },
  { name: 'behind an unused variable', steps: [ran('set variable v = (select max(k) from dev.x)'), from('a')], verdict: 'yes' },
]);
