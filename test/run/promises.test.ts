import { join } from 'node:path';
import { expect, test } from 'vitest';
import { tieout } from '../support/cli.js';
import { agentServer, jsonLines, linesOf, manifestOf, project, questions, reply, served, trace } from './harness.js';

const [step] = reply(1).steps;
const MB = 2 ** 20;

test.each([
  ['trace_bytes', { note: 'x'.repeat(2000) }, 1000, 3000],
  ['steps', { steps: [...Array(2000).fill({ tool: 'think' }), step] }, 2000, 2001],
  ['sql_bytes', { steps: [{ ...step, sql: `${step.sql}${' '.repeat(MB)}-- end` }] }, MB, 2 * MB],
  ['sql_depth', { steps: [{ ...step, sql: `select * from (select * from (${step.sql}) a) b` }] }, 1, 5],
  ['answer_bytes', {}, 10, 100],
])('limits.%s is a setting, and a trace past it never passes', async (limit, fields, tight, loose) => {
  const { dir, rewrite } = project({ questions: questions(2) }, { 'log.jsonl': jsonLines([trace(1, fields)]) });
  const passes = async (value: number) => {
    rewrite({ limits: { [limit]: value } });
    await tieout(['grade', 'log.jsonl', '--out', `${value}`], { cwd: dir });
    return linesOf(join(dir, `${value}`), 'grades').some(({ outcome }) => outcome === 'pass');
  };
  expect([await passes(tight), await passes(loose)]).toEqual([false, true]);
});

test("a grader's crash is no-evidence for that trial alone, is counted, and does not end the run", async () => {
  const plugin = `export default { name: 'brittle', tier: 'primary', failureClass: 'method', mend: 'review', description: 'Holds.', grade({ trace }) {
    if (trace.question === 'q1') throw new TypeError('a bug');
    return { verdict: 'yes', reason: 'Fine.' };
  } };`;
  const { agents } = await agentServer();
  const { dir, out } = project({ agents, plugins: ['brittle.mjs'], questions: questions(3) }, { 'brittle.mjs': plugin });
  expect(await tieout(['run', '--out', out], { cwd: dir })).toMatchObject({ status: 0, stdout: /1 on which grading crashed/ });
  const grades = linesOf(out, 'grades').sort((a, b) => a.question.localeCompare(b.question));
  expect(grades).toMatchObject([
    { outcome: 'unknown', crashes: 1, grades: { brittle: { why: 'no-evidence', reason: /a bug/ } } },
    { outcome: 'pass' },
    { outcome: 'pass' },
  ]);
});

test('a trial has 300 s unless the suite says otherwise, and goes to no proxy that the environment names', async () => {
  const proxy = await agentServer();
  const { server, dir, out } = await served({ questions: questions(1) });
  const { origin } = new URL(proxy.url);
  const env = { HTTP_PROXY: origin, http_proxy: origin, NO_PROXY: '', no_proxy: '', NODE_USE_ENV_PROXY: '1' };
  await tieout(['run', '--out', out], { cwd: dir, env });
  expect([server.requests.length, proxy.requests.length, manifestOf(out).settings.agents.a.timeout]).toEqual([1, 0, 300]);
});
