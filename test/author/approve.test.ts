import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { jsonLines, scratch, tieout } from '../support/cli.js';
import { SUITE, salesTrace, smallRun } from '../support/small-run.js';

const GATED = `${SUITE}gates: [{ metric: outcome, where: { risk: high }, min: 0.95 }]\n`;

describe('approve', () => {
  it('lets a gate hold or fail, until the contract is edited or the approval is revoked', async () => {
    const { cli, cwd } = await smallRun(GATED, [salesTrace(1)]);
    writeFileSync(join(cwd, 'wrong.jsonl'), jsonLines([salesTrace(1, { west: '7350.75' })]));
    const status = async (file: string) => (await cli('grade', file)).status;
    expect(await status('traces.jsonl')).toBe(3);

    const approved = await cli('approve', 'sales', '--by', 'checker', '--basis', 'the September close', '--dissent', 'none');
    expect(approved.stdout).toMatch(/# question sales, tieout.yaml:3[\s\S]*finance.sales[\s\S]*Commit tieout.approvals.jsonl/);
    expect(JSON.parse(readFileSync(join(cwd, 'tieout.approvals.jsonl'), 'utf8'))).toMatchObject({
      by: 'checker',
      basis: 'the September close',
      dissent: 'none',
    });
    expect([await status('traces.jsonl'), await status('wrong.jsonl')]).toEqual([0, 1]);

    writeFileSync(join(cwd, 'tieout.yaml'), GATED.replace('7300.75', '7350.75'));
    expect(await status('wrong.jsonl')).toBe(3);
    writeFileSync(join(cwd, 'tieout.yaml'), `# Only a comment.\n${GATED}`);
    expect(await status('traces.jsonl')).toBe(0);
    await cli('approve', 'sales', '--by', 'checker', '--revoke');
    expect(await status('traces.jsonl')).toBe(3);
  });

  it("refuses one's own work, unless the suite allows it, and then says so", async () => {
    const { cli, cwd } = await smallRun(GATED, [salesTrace(1)]);
    expect(await cli('approve', 'sales', '--by', ' Drafter ')).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/own work/),
    });
    expect(existsSync(join(cwd, 'tieout.approvals.jsonl'))).toBe(false);

    writeFileSync(join(cwd, 'tieout.yaml'), `${GATED}approval: single`);
    await cli('approve', '--all', '--by', 'drafter');
    expect(await cli('grade', 'traces.jsonl')).toMatchObject({
      status: 0,
      stdout: expect.stringMatching(/Authors may approve their own/),
    });
    writeFileSync(join(cwd, 'tieout.yaml'), GATED);
    expect((await cli('grade', 'traces.jsonl')).status).toBe(3);
  });

  it("binds a reference's approval to its export, refuses its collector, and records a dispute", async () => {
    const suite = `references: [{ id: r, provenance: { collected_by: collector }, contract: { result: { file: r.csv, key: region } } }]
questions: [{ id: a, question: A?, reference: r }, { id: b, question: B?, reference: r }]`;
    const cwd = scratch({ 'tieout.yaml': suite, 'r.csv': 'region,sales\nEast,1\n' });
    const cli = (...args: string[]) => tieout(args, { cwd });
    const state = async () => JSON.parse((await cli('check', '--json')).stdout);
    expect((await cli('approve', 'a', '--by', 'collector')).status).toBe(2);
    await cli('approve', 'r', '--by', 'checker');
    expect(await state()).toMatchObject({ drafts: [], readiness: { approved: 1 } });
    await cli('approve', 'r', '--by', 'collector', '--dispute', '--basis', 'restated');
    expect(await state()).toMatchObject({ disputed: ['a', 'b'] });
    writeFileSync(join(cwd, 'r.csv'), 'region,sales\nEast,2\n');
    expect(await state()).toMatchObject({ drafts: ['a', 'b'], disputed: [] });
  });
});
