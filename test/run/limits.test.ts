import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { tieout } from '../support/cli.js';
import { jsonLines, linesOf, project, questions, reply, trace } from './harness.js';

const MB = 2 ** 20;
const [step] = reply(1).steps;
const withSql = (repeat: number, sql: string) => trace(1, { repeat, steps: [{ ...step, sql }] });

test('input past each limit is reported and never passes, in a small heap, and the lines around it are graded', async () => {
  const lines = [
    trace(1),
    trace(1, { repeat: 2, padding: 'x'.repeat(65 * MB) }),
    trace(1, { repeat: 3, steps: Array(2001).fill(step) }),
    trace(1, { repeat: 4, answer: 'Revenue was 101.50. '.repeat(60_000) }),
    trace(1, { repeat: 5, latency_ms: 'DIGITS' }),
    withSql(6, `${step.sql} and region in (${"'West', ".repeat(150_000)}'East')`),
    withSql(7, `${'select * from ('.repeat(250)}${step.sql}${') t'.repeat(250)}`),
    trace(1, { repeat: 8, steps: [{ ...step, input: 'NESTED' }] }),
    trace(1, { repeat: 9 }),
  ];
  const log = jsonLines(lines)
    .replace('"DIGITS"', '9'.repeat(101))
    .replace('"NESTED"', '['.repeat(100_000) + ']'.repeat(100_000));
  const { dir, out } = project({ questions: questions(1) }, { 'log.jsonl.gz': gzipSync(log, { level: 1 }) });
  const env = { NODE_OPTIONS: '--max-old-space-size=400' };
  const { status, stderr } = await tieout(['grade', 'log.jsonl.gz', '--out', out], { cwd: dir, env });

  expect(status).toBe(2);
  for (const problem of [/:2: .*64 MB/, /:3: .*2001 steps/, /:4: The answer .*1 MB/, /:5: .*100 digits/])
    expect(stderr).toMatch(problem);
  const grades = linesOf(out, 'grades');
  expect(grades.filter(({ outcome }) => outcome === 'pass').map(({ repeat }) => repeat)).toEqual([1, 9]);
  for (const line of [6, 7, 8]) {
    const why = grades.find(({ repeat }) => repeat === line)?.grades['required-source'].why;
    expect(why === 'no-evidence' || stderr.includes(`.gz:${line}: `), `line ${line}`).toBe(true);
  }
});

test('grades are the same whatever the number of threads, the locale or the zone', async () => {
  const { writeWorkload } = await import('../../bench/traces.js');
  const { dir } = project({});
  writeWorkload(dir, { traces: 400, questions: 40 });
  const machines = [
    ['1', { TZ: 'UTC', LC_ALL: 'C' }],
    ['2', { TZ: 'Pacific/Kiritimati', LC_ALL: 'tr_TR.UTF-8' }],
    ['3', { TZ: 'America/St_Johns', LC_ALL: 'de_DE.UTF-8' }],
  ] as const;
  const [first, ...others] = await Promise.all(
    machines.map(async ([workers, env]) => {
      const { status } = await tieout(['grade', 'traces.jsonl', '--workers', workers, '--out', workers], { cwd: dir, env });
      expect(status).toBe(0);
      return ['grades.jsonl', 'summary.json', 'index.jsonl'].map((name) => readFileSync(join(dir, workers, name), 'utf8'));
    }),
  );
  expect(first[0].split('\n')).toHaveLength(401);
  for (const other of others) expect(other).toEqual(first);
});

test('the pool does grade in other threads, and a thread that dies costs no trial', async () => {
  const plugin = `
    import { isMainThread } from 'node:worker_threads';
    export default { name: 'thread', tier: 'diagnostic', failureClass: 'method', mend: 'review', description: 'Says where it ran.',
      grade: ({ trace }) => (process.env.DIE && !isMainThread ? process.exit(1) : { verdict: isMainThread ? 'yes' : 'no', reason: 'Here.' }) };`;
  const traces = Array.from({ length: 600 }, (_, at) => trace(1, { repeat: at + 1 }));
  const { dir } = project(
    { plugins: ['thread.mjs'], questions: questions(1) },
    { 'thread.mjs': plugin, 'log.jsonl': jsonLines(traces) },
  );
  const threadsOf = async (out: string, args: string[], env = {}) => {
    await tieout(['grade', 'log.jsonl', '--out', out, ...args], { cwd: dir, env });
    const grades = linesOf(join(dir, out), 'grades');
    expect(grades.map(({ repeat }) => repeat)).toEqual(traces.map(({ repeat }) => repeat));
    return [...new Set(grades.map(({ grades }) => (grades.thread.verdict === 'yes' ? 'main' : 'pool')))].sort();
  };
  const runs = [
    threadsOf('small', []),
    threadsOf('two', ['--workers', '2']),
    threadsOf('dying', ['--workers', '2'], { DIE: '1' }),
  ];
  expect(await Promise.all(runs)).toEqual([['main'], ['main', 'pool'], ['main']]);
});
