import { appendFileSync, existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { seededRandom } from '../../src/core/random.js';
import { grade } from '../../src/run/grade.js';
import { run } from '../../src/run/run.js';
import { tieout } from '../support/cli.js';
import {
  agentServer,
  launchTieout,
  linesOf,
  listener,
  manifestOf,
  numberIn,
  project,
  questions,
  scripted,
  served,
  until,
  verdictsOf,
} from './harness.js';

const wholeLines = (out: string) => {
  const path = join(out, 'traces.jsonl');
  return existsSync(path) ? readFileSync(path, 'utf8').replace(/[^\n]*$/, '') : '';
};

test('kill -9 at 50 moments, each followed by --resume: no finished trial is lost, asked again or counted twice', {
  timeout: 600_000,
}, async () => {
  const TRIALS = 400;
  const random = seededRandom('kill');
  let quota = 0;
  // The agent falls silent after a few replies, so that the run cannot end before the kills do.
  const { server, dir, suite, out } = await served({ questions: questions(TRIALS) }, (asked) =>
    quota-- > 0 ? scripted(asked) : undefined,
  );
  const finished = new Set<number>();
  const askedAgain = () => server.requests.splice(0).filter(({ question }) => finished.has(numberIn(question)));
  const locks = () => (existsSync(out) ? readdirSync(out).filter((name) => name.startsWith('.lock')) : []);
  let stored = '';

  for (let kill = 0; kill < 50; kill += 1) {
    quota = 7;
    const stale = locks();
    const child = launchTieout(['run', kill === 0 ? '--out' : '--resume', out], { cwd: dir });
    // One moment in four falls while the stored traces are graded again, and the rest while replies arrive.
    const [early, requests, delayMs] = [kill > 0 && random() < 0.25, 1 + Math.floor(random() * 8), random() * 30];
    await until(
      () => !child.running() || (early ? locks().some((name) => !stale.includes(name)) : server.requests.length >= requests),
    );
    await sleep(delayMs);
    expect(await child.kill()).toMatchObject({ status: null });

    expect(askedAgain()).toEqual([]);
    expect(wholeLines(out).startsWith(stored)).toBe(true);
    stored = wholeLines(out);
    for (const { question } of linesOf(out, 'traces')) finished.add(Number(question.slice(1)));
  }
  expect(finished.size).toBeGreaterThan(20);

  quota = Number.POSITIVE_INFINITY;
  expect(await tieout(['run', '--resume', out], { cwd: dir })).toMatchObject({ status: 0 });
  expect(askedAgain()).toEqual([]);
  expect(wholeLines(out).startsWith(stored)).toBe(true);
  expect([linesOf(out, 'traces').length, linesOf(out, 'grades').length]).toEqual([TRIALS, TRIALS]);
  expect(verdictsOf(out)).toEqual(verdictsOf((await run({ suite })).dir));
  expect(readdirSync(out).filter((name) => /lock|draft/.test(name))).toEqual([]);
});

/** A run that was interrupted after three of its six trials. */
async function interrupted(more = {}) {
  const controller = new AbortController();
  const server = await agentServer((asked) => (server.requests.length === 4 ? controller.abort() : scripted(asked)));
  const made = project({ concurrency: 1, agents: server.agents, questions: questions(6), ...more });
  const result = await run({ suite: made.suite, out: made.out, signal: controller.signal });
  return { ...made, server, result };
}

test('an interrupted trial is not blamed on the agent, and the unfinished run passes no gate, even after a regrade', async () => {
  const { out, result } = await interrupted({ gates: [{ min: 0, min_coverage: 0 }] });
  for (const { summary } of [result, await grade({ traces: out })]) {
    expect(summary).toMatchObject({ finished: false, gates: [{ status: 'undecided' }] });
    expect(summary.agents.a).toMatchObject({ trials: 3, valid_trials: 3, counts: { not_run: 3 } });
  }
  expect(manifestOf(out).status).toBe('stopped');
});

test('a torn last line is set aside, and its trial asked again', async () => {
  const { out, server } = await interrupted();
  appendFileSync(join(out, 'traces.jsonl'), '{"question":"q1","agent":"a","ans');
  const { problems, onEvent } = listener();
  const { summary } = await run({ resume: out, onEvent });
  expect([summary.finished, summary.bad_lines, summary.agents.a?.trials, server.requests.length]).toEqual([true, 0, 6, 7]);
  expect(readFileSync(join(out, 'traces.jsonl.torn'), 'utf8')).toContain('"ans');
  expect(problems('notice')[0]?.message).toContain('torn');
});

test('a conversation that was torn between its turns is led up to again, and each turn counts once', async () => {
  const { suite, out } = await served({
    questions: [{ ...questions(1)[0], follow_ups: [{ question: 'And store 2?' }] }],
  });
  await run({ suite, out });
  const [first] = wholeLines(out).split('\n');
  writeFileSync(join(out, 'traces.jsonl'), `${first}\n{"question":"q1/2"`);
  await run({ resume: out });
  expect(linesOf(out, 'traces')).toMatchObject([JSON.parse(first), { question: 'q1/2' }]);
  expect(linesOf(out, 'attempts')).toMatchObject([{ question: 'q1', session_id: linesOf(out, 'traces')[1].session_id }]);
});

test('a changed suite or plan is refused, and a changed pace is not', async () => {
  const { suite, out, rewrite, server } = await interrupted();
  const before = wholeLines(out);
  const [first, ...rest] = questions(6);
  for (const changes of [
    { questions: [{ ...first, question: 'What was revenue at store 1 in May?' }, ...rest] },
    { questions: [{ ...first, contract: { sources: { required: ['raw.payments'] } } }, ...rest] },
    { agents: { a: { type: 'http', url: `${server.url}?v=2` } } },
    { preamble: 'Use finance.revenue.' },
    { context: { snapshot: 's2' } },
  ]) {
    rewrite(changes);
    await expect(run({ suite, resume: out })).rejects.toThrow('the suite has changed');
  }
  rewrite({ concurrency: 2, retries: 0 });
  await expect(run({ resume: out, repeats: 3 })).rejects.toThrow('--repeats would change it');
  expect(wholeLines(out)).toBe(before);
  expect((await run({ resume: out, out, repeats: 1 })).summary.finished).toBe(true);
});

test('Ctrl-C ends a run in good order with status 3, and says how to go on', async () => {
  let answers = 2;
  const { server, dir } = await served({ concurrency: 1, questions: questions(4) }, (asked) =>
    answers-- > 0 ? scripted(asked) : undefined,
  );
  const child = launchTieout(['run', '--json'], { cwd: dir });
  await until(() => server.requests.length === 3);
  const { status, stdout, stderr } = await child.kill('SIGINT');
  expect([status, JSON.parse(stdout).agents.a.trials]).toEqual([3, 2]);
  expect(stderr).toMatch(/tieout run --resume \.tieout.runs/);
  answers = 2;
  expect(await tieout(['run', '--resume'], { cwd: dir })).toMatchObject({ status: 0 });
  expect(server.requests).toHaveLength(5);
});

test('while a run goes on, no other run, resume or regrade can write to its folder', async () => {
  const { server, dir, suite, out } = await served({ questions: questions(1) }, () => undefined);
  const rivals = [1, 2].map(() => launchTieout(['run', '--out', out], { cwd: dir }));
  expect(await Promise.race(rivals.map(({ ended }) => ended))).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/one writer|holds a run/),
  });
  await until(() => server.requests.length > 0);
  await expect(run({ suite, resume: out })).rejects.toThrow('one writer');
  await expect(grade({ traces: out })).rejects.toThrow('one writer');
  expect(server.requests).toHaveLength(1);
});
