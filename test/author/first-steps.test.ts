import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { periodNamed } from '../../src/author/reference/period.js';
import { loadSuite } from '../../src/suite/load.js';
import { scratch, tieout } from '../support/cli.js';

const EXPORT = 'Depot revenue\n\nDepot,Revenue\nD1,4300.25\nD2,4020.00\n';
const AGENT = 'https://agent.example/ask';

it.each([
  ['September 2026', '2026-09'],
  ['Depot Revenue (Sep 2026)', '2026-09'],
  ['revenue-sep-2026', '2026-09'],
  ['revenue_2026_09', '2026-09'],
  ['revenue-2026-09', '2026-09'],
  ['Rentals by bike type, Q3 2026', '2026-Q3'],
  ['rentals-2026-q3', '2026-Q3'],
  ['维修费用_2026年8月', '2026-08'],
  ['2026年第三季度门店销售', '2026-Q3'],
  ['2026-09-01 to 2026-09-15', '2026-09-01..2026-09-15'],
  ['2026年9月1日至2026年9月30日', '2026-09'],
  ['sales_2026-09-01_2026-09-15', '2026-09-01..2026-09-15'],
  ['January to March 2026', '2026-Q1'],
  ['August 2026 vs September 2026', undefined],
  ['sales-2026-10-02', undefined],
  ['Exported in October 2026', undefined],
  ['Sales last month', undefined],
  ['Store 2026', undefined],
])('the period of an export called %s is %s', (name, period) => {
  expect(periodNamed([name])).toBe(period);
});

describe('init', () => {
  it('names no agent unless it is given one, and takes a warehouse from where it is run', async () => {
    const cwd = scratch({ 'shop.duckdb': '' });
    await tieout(['init', 'evals', '--warehouse', 'shop.duckdb', '--gate', '57%'], { cwd });
    const { agents, connections, rubric } = await loadSuite(join(cwd, 'evals/tieout.yaml'));
    expect(agents).toEqual({});
    expect([connections.warehouse, rubric.gates]).toMatchObject([{ path: '../shop.duckdb' }, [{ min: 0.57 }]]);
    expect((await tieout(['check', '--suite', 'evals'], { cwd })).stdout).toMatch(/no agent[\s\S]*would contact nothing/);
  });

  it('adds settings to a suite that lacks them, and replaces none', async () => {
    const cwd = scratch({ 'tieout.yaml': '# Ours\nrepeats: 2', 'json/tieout.yaml': '{"repeats": 2}' });
    expect((await tieout(['init', '--url', AGENT], { cwd })).status).toBe(0);
    const text = readFileSync(join(cwd, 'tieout.yaml'), 'utf8');
    expect(text).toMatch(/^# Ours\nrepeats: 2\nagents:/);
    expect((await tieout(['init', '--url', AGENT, '--gate', '1'], { cwd })).stderr).toMatch(/already has agents/);
    expect(readFileSync(join(cwd, 'tieout.yaml'), 'utf8')).toBe(text);
    expect((await tieout(['init', 'json', '--gate', '1'], { cwd })).stderr).toMatch(/Add this by hand/);
  });

  it.each([
    [['notes.txt'], /a file stands where its folder should be/],
    [['--warehouse', 'missing.duckdb'], /names no DuckDB file/],
    [['--gate', '95'], /0\.95 or 95%/],
  ])('refuses %j', async (args, stderr) => {
    expect(await tieout(['init', ...args], { cwd: scratch({ 'notes.txt': '' }) })).toMatchObject({ status: 2, stderr });
  });
});

it('an export with no dates is not put into words until it has them', async () => {
  const cwd = scratch({ 'revenue.csv': EXPORT });
  const said = async (line: string) => (await tieout(line.split(' '), { cwd })).stdout;
  expect(await tieout(['reference', 'add', 'revenue.csv', '--suite', 'tieot.yaml'], { cwd })).toMatchObject({
    status: 2,
    stderr: /no such suite/,
  });
  await said('reference add revenue.csv --by ana');
  expect(await said('paraphrase')).toMatch(/revenue is skipped: it has no period[\s\S]*Wrote 0/);
  expect(await said('audit')).toMatch(/no question points to them \(1\): revenue/);

  await said('reference revise revenue --period 2026-09 --total-rows 2 --reason dates');
  await said('paraphrase');
  await said('paraphrase --accept --by ana');
  expect(await said('approve --where wording=formal --by ben')).toMatch(/ben approved 2 entries/);
  const { references, rubric } = await loadSuite(join(cwd, 'tieout.yaml'));
  expect(references[0].spec.open_questions).toMatchObject([/metric/, /snapshot/]);
  expect(rubric.questions).toMatchObject(Array(5).fill({ text: /September 2026/ }));
  expect(await said('approve --all --by ben')).toMatch(/Approved with open questions \(1\): revenue/);
});
