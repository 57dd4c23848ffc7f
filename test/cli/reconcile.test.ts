import { expect, it } from 'vitest';
import { scratch, tieout } from '../support/cli.js';

const FILES = {
  'report.csv': 'Sales\n\nstore;sales\nA;1.100,00 €\nB;200,00 €\nC;30,00 €\nTotal;1.330,00 €\n',
  'same.jsonl': '{"shop":"A","sum":1100}\n{"shop":"B","sum":200}\n{"shop":"C","sum":30}\n',
  'wrong.csv': 'store,sales\nA,1100\nB,400\nD,5\n',
  'dollars.csv': 'store,sales\nA,$1100\nB,$200\nC,$30\n',
  'wan.csv': 'store,sales\nA,0.11\nB,0.02\nC,0\n',
};
const run = (line: string) => tieout(['reconcile', ...line.split(' ')], { cwd: scratch(FILES) });

it('shows each difference, its diagnosis and the money at stake', async () => {
  const { status, stdout } = await run('report.csv wrong.csv --key store');
  expect(status).toBe(1);
  expect(stdout).toMatch(/B +sales +200.00 +400 +\+200\n\nMissing rows\n.*\n +C .*\n\nExtra rows\n.*\n +D /);
  expect(stdout).toMatch(/2 times the expected one.*\nMoney at stake in sales: 235 \(net \+175\)/);
});

it.each([
  ['report.csv same.jsonl --key store --order sales:desc', 0, { status: 'pass', f1: 1 }],
  [
    'report.csv wrong.csv --key store',
    1,
    { status: 'fail', missing: 1, extra: 1, duplicates: 0, mismatched: 1, precision: 1 / 3 },
  ],
  ['wan.csv report.csv --key store --unit sales=万 --scale sales=2', 0, { status: 'pass' }],
  ['report.csv wrong.csv --actual-range 1:3 --order sales:desc --top 2 --tolerance 100%', 0, { status: 'pass' }],
  ['report.csv same.jsonl --total-rows 9', 3, { status: 'unavailable', why: 'bad-reference' }],
  ['report.csv same.jsonl --given snapshot=s1 --context snapshot=s2', 3, { status: 'incomparable' }],
  ['report.csv dollars.csv', 3, { status: 'incomparable' }],
])('%s', async (line, status, result) => {
  const done = await run(`${line} --json`);
  expect(JSON.parse(done.stdout)).toMatchObject(result);
  expect(done.status).toBe(status);
});

it.each([
  ['report.csv absent.csv', /absent.csv: it cannot be read/],
  ['report.csv wrong.csv --key shop', /report.csv: .* no column "shop"/],
  ['report.csv wrong.csv --top 3', /need --order/],
  ['report.csv wrong.csv --tolerance sales=lots', /cannot be lots/],
])('refuses %s', async (line, message) => {
  expect(await run(line)).toMatchObject({ status: 2, stdout: '', stderr: expect.stringMatching(message) });
});
