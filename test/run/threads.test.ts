import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { tieout } from '../support/cli.js';
import { jsonLines, linesOf, project, questions, trace } from './harness.js';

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
