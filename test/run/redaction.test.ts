import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { grade } from '../../src/run/grade.js';
import { agentServer, filesWith, jsonLines, linesOf, listener, project, questions, trace } from './harness.js';

const LOG = [1, 2].map((store) => trace(store, { answer: 'Call 555-0142.' }));

function logged(redact = {}, log: object[] = LOG, more = {}) {
  const made = project(
    { redact: { patterns: ['555-\\d{4}', '\\w+@corp'], ...redact }, questions: questions(2), ...more },
    { 'log.jsonl': jsonLines(log) },
  );
  const graded = (options = {}) => grade({ suite: made.suite, traces: join(made.dir, 'log.jsonl'), ...options });
  return { ...made, graded, keyFile: join(made.dir, 'tieout.key') };
}

const tokensIn = ({ dir }: { dir: string }) => linesOf(dir, 'traces').map(({ answer }) => /anon_\w+/.exec(answer)?.[0]);

test('a first run makes the key, later runs and shards agree by it, and no run holds it', async () => {
  const { graded, keyFile, suite } = logged();
  await expect(graded({ shard: { index: 1, count: 2 } })).rejects.toThrow(/tieout.key: the key .* is missing/);
  const { onEvent, problems } = listener();
  const first = await graded({ onEvent });
  expect(problems('notice')).toMatchObject([{ file: keyFile }]);
  expect(filesWith(first.dir, new RegExp(readFileSync(keyFile, 'utf8').trim()))).toEqual([]);

  const shards = [await graded({ shard: { index: 1, count: 2 } }), await graded({ shard: { index: 2, count: 2 } })];
  const merged = await grade({ suite, traces: shards.map(({ dir }) => dir) });
  expect(linesOf(merged.dir, 'grades')).toEqual(linesOf(first.dir, 'grades'));
  expect(tokensIn(merged)).toEqual([/^anon_/, tokensIn(first)[0]]);
});

test.each([undefined, 'exports', 'exports\r\n'])("the key is its owner's alone, and git ignores it, after %j", async (rules) => {
  const { dir, graded, keyFile } = logged();
  execFileSync('git', ['init', '-q'], { cwd: dir });
  if (rules) writeFileSync(join(dir, '.gitignore'), rules);
  await graded();
  rmSync(keyFile);
  await graded();
  expect(statSync(keyFile).mode & 0o077).toBe(0);
  const ignored = execFileSync('git', ['check-ignore', 'tieout.key', 'exports', 'log.jsonl'], { cwd: dir, encoding: 'utf8' });
  expect(ignored).toBe(rules ? 'tieout.key\nexports\n' : 'tieout.key\n');
  expect(readFileSync(join(dir, '.gitignore'), 'utf8').match(/tieout\.key/g)).toHaveLength(1);
});

test('the key is masked where an agent prints it', async () => {
  const key = '7c1e90ab35d2f8460b1d';
  const { graded, keyFile } = logged({}, [trace(1, { steps: [{ tool: 'bash', input: 'cat *', output: key }] })]);
  writeFileSync(keyFile, key);
  expect(filesWith((await graded()).dir, new RegExp(key))).toEqual([]);
});

test("a folder in the key's place is an error that names it", async () => {
  const { graded, keyFile } = logged();
  mkdirSync(keyFile);
  await expect(graded()).rejects.toThrow(/tieout.key: the key .* cannot be read/);
});

test('the same value has another token in another project, so it cannot be guessed from a run', async () => {
  expect(tokensIn(await logged().graded())).not.toEqual(tokensIn(await logged().graded()));
});

test('a run is not regraded without its key, or under another', async () => {
  const { graded, keyFile } = logged();
  const { dir } = await graded();
  const key = readFileSync(keyFile, 'utf8');
  rmSync(keyFile);
  await expect(grade({ traces: dir })).rejects.toThrow(/is missing/);
  writeFileSync(keyFile, 'another key, and long enough');
  await expect(grade({ traces: dir })).rejects.toThrow(/masked under other/);
  writeFileSync(keyFile, `\ufeff${key.replace('\n', '\r\n')}`);
  expect((await grade({ traces: dir })).summary.finished).toBe(true);
});

test('the key may come from the environment, and must not be short', async () => {
  onTestFinished(() => void vi.unstubAllEnvs());
  const [one, other] = [logged({ key: '${REDACT_KEY}' }), logged({ key: '${REDACT_KEY}' })];
  await expect(one.graded()).rejects.toThrow(/REDACT_KEY is not set/);
  vi.stubEnv('REDACT_KEY', 'hunter2');
  await expect(one.graded()).rejects.toThrow(/fewer than 16/);
  vi.stubEnv('REDACT_KEY', 'd41f0b6c2a9e7385c1b4');
  expect(tokensIn(await one.graded())).toEqual(tokensIn(await other.graded()));
  expect(existsSync(one.keyFile)).toBe(false);
});

test("agents' names in a log are masked and stay apart, unless the suite has them", async () => {
  const { a } = (await agentServer()).agents;
  const names = ['ann@corp', 'bo@corp', 'bot tok-9d2f6b81c4', 'shared@corp'];
  const agents = { 'shared@corp': { ...a, api_key: 'tok-9d2f6b81c4' } };
  const { dir, summary } = await logged(
    {},
    names.flatMap((agent) => LOG.map((one) => ({ ...one, agent }))),
    { agents },
  ).graded();
  expect(Object.keys(summary.agents)).toEqual([/^anon_/, /^anon_/, 'bot redacted_secret', 'shared@corp']);
  expect(filesWith(dir, /ann@|bo@|9d2f6b81c4/)).toEqual([]);
});
