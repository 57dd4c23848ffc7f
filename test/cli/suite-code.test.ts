import { expect, it } from 'vitest';
import { scratch, tieout } from '../support/cli.js';
import { SUITE } from '../support/small-run.js';

const runWith = (body: string, args = ['run', '--json']) =>
  tieout(args, {
    env: { MODEL_KEY: 'sk-51c07e9a' },
    cwd: scratch({
      'tieout.yaml': `${SUITE}redact: { patterns: '\\w+@corp' }
agents: { a: { type: module, path: a.mjs, options: { key: "\${MODEL_KEY}" } } }`,
      'a.mjs': `export default (_, { options }) => { ${body} };`,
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

it.each([
  ['logs', 'console.error(said); return "Sales were 5.";', ['run']],
  ['leaves an unhandled rejection', 'Promise.reject(new Error(said)); return new Promise(() => {});', ['run']],
  ['throws from a timer', 'setTimeout(() => { throw said; }); return new Promise(() => {});', ['check', '--live']],
])('secrets are masked when a module agent %s', async (_, body, args) => {
  const { stderr } = await runWith(`const said = "401 for ann@corp with " + options.key; ${body}`, args);
  expect(stderr).toMatch(/401 for anon_[a-p]+ with redacted_secret/);
  expect(stderr).not.toMatch(/51c07e9a|ann@/);
});
