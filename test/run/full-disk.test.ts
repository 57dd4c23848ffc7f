import { spawnSync } from 'node:child_process';
import { mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { grade } from '../../src/run/grade.js';
import { run } from '../../src/run/run.js';
import { loadSuite } from '../../src/suite/load.js';
import { CLI } from '../support/cli.js';
import { filesWith, jsonLines, launch, linesOf, project, questions, scripted, served, snapshotOf, trace } from './harness.js';

const PADDING = { tool: 'note', output: 'x'.repeat(10_000) };
const bulky = <T extends { steps: object[] }>(reply: T) => ({ ...reply, steps: [PADDING, ...reply.steps] });
const canMount = spawnSync('unshare', ['-rm', 'mount', '-t', 'tmpfs', 'tmpfs', '/mnt']).status === 0;

/** Each gives a command whose shell runs Tieout's arguments with little room, and leaves the run in `out`. */
const CRAMPED = [
  {
    name: 'a file that may not grow',
    possible: process.platform !== 'win32',
    command: ['sh', '-c', 'ulimit -f 256; exec "$@" --out out'],
  },
  {
    // The mount is private to the namespace, and goes with it.
    name: 'a full file system',
    possible: canMount,
    command: [
      'unshare',
      '-rm',
      'sh',
      '-c',
      'mount -t tmpfs -o size=200k tmpfs small; "$@" --out small/out; s=$?; cp -r small/out out; exit $s',
    ],
  },
];

for (const { name, possible, command } of CRAMPED) {
  const cramped = (cwd: string, args: string[]) => {
    mkdirSync(join(cwd, 'small'));
    return launch(command[0], [...command.slice(1), 'sh', process.execPath, CLI, ...args], { cwd }).ended;
  };

  describe.runIf(possible)(name, () => {
    test('stops a run with status 3 and whole traces, and it resumes when there is room', async () => {
      const { server, dir, suite, out } = await served({ concurrency: 2, questions: questions(40) }, (asked) =>
        bulky(scripted(asked)),
      );
      const { status, stdout, stderr } = await cramped(dir, ['run', '--json']);
      expect([status, stderr]).toEqual([3, expect.stringMatching(/^The run is unfinished. Nothing more could be written/m)]);
      expect(stderr).not.toMatch(/\n\s+at /);

      const kept = linesOf(out, 'traces').length;
      expect(kept).toBeGreaterThan(5);
      expect(JSON.parse(stdout)).toMatchObject({ finished: false, agents: { a: { trials: kept } } });
      expect(readFileSync(join(out, 'traces.jsonl'), 'utf8')).toMatch(/\}\n$/);
      expect(server.requests.splice(0).length).toBeLessThanOrEqual(kept + 2);

      expect((await run({ suite, resume: out })).summary).toMatchObject({ finished: true, agents: { a: { trials: 40 } } });
      expect(server.requests).toHaveLength(40 - kept);
    });

    test('stops a grade with status 3, and leaves no part of a line or a file', async () => {
      const log = jsonLines(
        Array.from({ length: 200 }, (_, at) => (at < 100 ? trace(1, { repeat: at + 1 }) : bulky(trace(1, { repeat: at + 1 })))),
      );
      const { dir, out } = project({ questions: questions(1) }, { 'log.jsonl': log });
      const { status, stdout } = await cramped(dir, ['grade', 'log.jsonl', '--json']);
      expect([status, JSON.parse(stdout).finished]).toEqual([3, false]);
      expect(log.startsWith(readFileSync(join(out, 'traces.jsonl'), 'utf8'))).toBe(true);
      expect(readFileSync(join(out, 'traces.jsonl'), 'utf8')).toMatch(/\}\n$/);
      expect(filesWith(out, /"status": "finished"/)).toEqual([]);
    });
  });
}

describe.runIf(process.platform !== 'win32')('with no room for a new file', () => {
  const cramped = (cwd: string, ...args: string[]) =>
    launch('sh', ['-c', 'ulimit -f 2; exec "$@"', 'sh', process.execPath, CLI, ...args], { cwd }).ended;

  test.each(['grade out', 'report out', 'approve --all --by bo'])(
    '%s says so, and leaves every file as it was',
    async (command) => {
      const log = jsonLines(questions(20).map((_, at) => trace(at + 1)));
      const { dir, suite, out } = project({ questions: questions(20) }, { 'log.jsonl': log });
      await grade({ suite, out, traces: join(dir, 'log.jsonl') });
      const before = snapshotOf(out);
      const ended = await cramped(dir, ...command.split(' '));
      expect(ended).toMatchObject({ status: 3, stderr: /largest size allowed/ });
      expect(snapshotOf(out)).toEqual(before);
      expect((await loadSuite(suite)).rubric.questions.map(({ approval }) => approval)).not.toContain('approved');
    },
  );
});
