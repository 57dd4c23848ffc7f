import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { packageFile } from '../../src/core/package.js';
import { scratch, tieout } from '../support/cli.js';

const page = readFileSync(packageFile('docs/audit.md'), 'utf8');
const [, loose = '', printed] = /```yaml\n([\s\S]*?)```[\s\S]*?\$ tieout audit\n([\s\S]*?)```/.exec(page) ?? [];

describe('audit', () => {
  it('prints what its page shows for a loose contract, and exits 1', async () => {
    expect(await tieout(['audit'], { cwd: scratch({ 'tieout.yaml': loose }) })).toMatchObject({ status: 1, stdout: printed });
  });

  it('exits 0 once that contract is tight', async () => {
    const { status } = await tieout(['audit'], { cwd: scratch({ 'tieout.yaml': loose.replace(/ +columns:.*\n/, '') }) });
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
