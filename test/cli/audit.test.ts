import { describe, expect, it } from 'vitest';
import { blocksOf } from '../docs/manual.js';
import { scratch, tieout } from '../support/cli.js';

const [{ text: loose }] = blocksOf('docs/suites.md').filter(({ section }) => section === 'Auditing contracts');

describe('audit', () => {
  it('exits 1 for the loose contract on its page, and 0 once that is tight', async () => {
    expect((await tieout(['audit'], { cwd: scratch({ 'tieout.yaml': loose }) })).status).toBe(1);
    const { status } = await tieout(['audit'], { cwd: scratch({ 'tieout.yaml': loose.replace(/ +columns:.*/, '') }) });
    expect(status).toBe(0);
  });

  it('exits 3 with nothing to audit', async () => {
    const cwd = scratch({ 'tieout.yaml': 'questions: [{id: a, question: Why?}]' });
    expect(await tieout(['audit'], { cwd })).toMatchObject({ status: 3, stdout: expect.stringMatching(/nothing to audit/) });
  });

  it.each(['marketplace', 'retail'])('finds nothing wrong with the %s example', { timeout: 120_000 }, async (example) => {
    const cwd = scratch();
    await tieout(['init', '.', '--example', example], { cwd });
    const { status, stdout, stderr } = await tieout(['audit', '--json'], { cwd });
    expect(status, stderr + stdout).toBe(0);
    const { injected, caught, survivors, false_alarms } = JSON.parse(stdout);
    expect([injected > 200, caught, survivors, false_alarms]).toEqual([true, injected, [], []]);
  });
});

it('audits a shared reference once, and again where a question replaces part of it', async () => {
  const suite = `references: [{ id: r, contract: { sources: { required: [orders] }, result: { rows: [{ sales: 100 }] } } }]
questions:
  - { id: a, question: A?, reference: r }
  - { id: b, question: B?, reference: r }
  - { id: c, question: C?, reference: r, contract: { filters: [paid = 1] } }`;
  const { stdout } = await tieout(['audit', '--json'], { cwd: scratch({ 'tieout.yaml': suite }) });
  expect(JSON.parse(stdout).contracts).toBe(2);
});
