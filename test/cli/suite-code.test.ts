import { expect, it } from 'vitest';
import { scratch, tieout } from '../support/cli.js';
import { SUITE } from '../support/small-run.js';

const runWith = (body: string) =>
  tieout(['run', '--json'], {
    cwd: scratch({
      'tieout.yaml': `${SUITE}agents: { a: { type: module, path: a.mjs } }`,
      'a.mjs': `export default () => { ${body} };`,
    }),
  });

it("a module agent's logging leaves --json whole", async () => {
  const { stdout, stderr } = await runWith('console.log("thinking"); return "Sales were 5.";');
  expect(JSON.parse(stdout).agents.a.trials).toBe(1);
  expect(stderr).toMatch(/thinking/);
});

it('a module agent that exits cleanly does not pass for a finished run', async () => {
  expect(await runWith('process.exit(0);')).toMatchObject({ status: 3, stderr: /before Tieout had finished/ });
});
