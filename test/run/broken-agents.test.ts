import { existsSync, readFileSync } from 'node:fs';
import type { ServerResponse } from 'node:http';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { grade } from '../../src/run/grade.js';
import { run } from '../../src/run/run.js';
import { tieout } from '../support/cli.js';
import { freePort } from '../support/servers.js';
import { agentServer, linesOf, numberIn, project, questions, refuse, reply, scripted, served, until } from './harness.js';

function every(ms: number, response: ServerResponse, text: string) {
  const timer = setInterval(() => response.write(text), ms);
  response.writeHead(200, { 'content-type': 'application/json' }).on('close', () => clearInterval(timer));
}

const send = (text: string | Buffer) => (response: ServerResponse) => void response.end(text);
const sendJson = (body: object) => send(JSON.stringify(body));

describe('a trial is invalid, once, and the run goes on, when an http agent', () => {
  test.each<[string, (response: ServerResponse) => void, RegExp, object?]>([
    ['hangs', () => {}, /time/i, { timeout: '300ms' }],
    ['trickles', (response) => every(20, response, ' '), /time/i, { timeout: '300ms' }],
    ['floods', (response) => every(1, response, 'x'.repeat(50_000)), /limit/],
    ['answers HTML', send('<html>Sign in</html>'), /JSON/],
    ['answers bytes', send(Buffer.from([0xff, 0xfe, 0, 1, 2])), /JSON/],
    ['answers nothing', send(''), /JSON|empty/],
    ['answers a list', send('[1, 2]'), /object/],
    ['answers other JSON', send('{"result": 5}'), /"answer"/],
    ['answers steps that are no list', sendJson({ steps: 'many', answer: 'x' }), /"steps" must be a list/],
    ['answers too many steps', sendJson({ steps: Array(2001).fill({ tool: 'x' }), answer: 'x' }), /limit of 2,000 steps/],
    [
      'answers JSON nested without end',
      send(`{"answer":"x","steps":[{"input":${'['.repeat(40_000)}${']'.repeat(40_000)}}]}`),
      /cannot be used|deep/,
    ],
    ['refuses the request', (response) => refuse(response, 400), /400/],
    ['redirects', (response) => refuse(response, 307, { location: '/elsewhere' }), /redirect|307/],
  ])('%s', async (_, misbehave, reason, settings) => {
    const server = await agentServer((_, response) => void misbehave(response));
    const limits = { trace_bytes: 200_000 };
    const { suite, out } = project({
      limits,
      agents: { a: { ...server.agents.a, ...settings }, b: (await agentServer()).agents.a },
      questions: questions(1),
    });
    const { summary } = await run({ suite, out });
    expect(linesOf(out, 'grades').filter(({ agent }) => agent === 'a')).toMatchObject([
      { valid: false, outcome: 'unknown', invalid_reason: expect.stringMatching(reason) },
    ]);
    expect([summary.finished, summary.agents.b?.outcomes.pass, server.requests.length]).toEqual([true, 1, 1]);
    expect((await grade({ traces: out })).summary).toEqual(summary);
  });
});

const isAlive = (pid: number) => existsSync(`/proc/${pid}`) && !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, 'utf8'));

describe.runIf(process.platform === 'linux')('a command', () => {
  const command = (script: string, more = {}) =>
    project({ agents: { a: { type: 'command', command: ['sh', '-c', script], cwd: '.' } }, questions: questions(1), ...more });

  test('that hangs is ended with its whole process group', async () => {
    const { dir, suite, out } = command('sleep 600 & echo $! > child; wait', { timeout: 1 });
    await run({ suite, out });
    expect(linesOf(out, 'grades')).toMatchObject([{ valid: false, stop: 'timeout' }]);
    await until(() => !isAlive(Number(readFileSync(join(dir, 'child'), 'utf8'))));
  });

  test.each([
    ['dies', 'echo out of memory >&2; kill -9 $$', /SIGKILL: out of memory/],
    ['floods', 'yes', /limit/],
  ])('that %s gives an invalid trial, and is not retried', async (_, script, reason) => {
    const { suite, out } = command(script, { limits: { trace_bytes: 200_000 } });
    await run({ suite, out });
    expect(linesOf(out, 'grades')).toMatchObject([{ valid: false, invalid_reason: expect.stringMatching(reason) }]);
    expect(linesOf(out, 'attempts')).toEqual([]);
  });
});

test('a module agent that hangs and leaves a timer does not keep the command from ending', async () => {
  const files = { 'agent.mjs': 'export default () => new Promise(() => setInterval(() => {}, 1000));' };
  const { dir } = project(
    { timeout: '50ms', agents: { a: { type: 'module', path: 'agent.mjs' } }, questions: questions(1) },
    files,
  );
  expect(await tieout(['run'], { cwd: dir })).toMatchObject({ status: 3, stdout: expect.stringContaining('Do not trust') });
});

describe('retries', () => {
  test('outlast a storm of 429s: each waits for Retry-After, has a new session and is kept, and each trial counts once', async () => {
    const refusedAt = new Map<string, number[]>();
    const server = await agentServer((asked, response) => {
      const times = refusedAt.get(asked.question) ?? [];
      if (times.length > 0) expect(asked.at - (times.at(-1) as number)).toBeGreaterThanOrEqual(95);
      if (times.length === 3) return scripted(asked);
      refusedAt.set(asked.question, [...times, asked.at]);
      refuse(response, 429, { 'retry-after-ms': 100, 'retry-after': 1 });
    });
    const { suite, out } = project({ concurrency: 8, agents: server.agents, questions: questions(16) });
    const { summary } = await run({ suite, out });
    expect(summary.agents.a).toMatchObject({ trials: 16, valid_trials: 16 });
    expect(new Set(server.requests.map(({ session_id }) => session_id)).size).toBe(64);
    expect(linesOf(out, 'attempts')).toHaveLength(48);
    expect(new Set(linesOf(out, 'traces').map(({ attempt }) => attempt))).toEqual(new Set([4]));
  });

  test("one trial's Retry-After holds back the next trial too", async () => {
    const { server, suite, out } = await served({ concurrency: 1, retries: 0, questions: questions(2) }, (asked, response) =>
      server.requests.length === 1 ? refuse(response, 429, { 'retry-after': 1 }) : scripted(asked),
    );
    await run({ suite, out });
    expect(server.requests[1].at - server.requests[0].at).toBeGreaterThanOrEqual(990);
  });

  test('follow a dropped connection and a 5xx, but not a wait of hours', async () => {
    const seen = new Set<number>();
    const server = await agentServer(({ question }, response) => {
      const store = numberIn(question);
      if (seen.size === seen.add(store).size) return reply(store);
      if (store === 1) response.destroy();
      else refuse(response, 503, store === 2 ? {} : { 'retry-after': 86_400 });
    });
    const { suite, out } = project({ agents: server.agents, questions: questions(3) });
    await run({ suite, out });
    expect(
      linesOf(out, 'grades')
        .map(({ question, valid }) => `${question} ${valid}`)
        .sort(),
    ).toEqual(['q1 true', 'q2 true', 'q3 false']);
  });
});

test('ten invalid trials in a row stop that agent alone, and the run is unfinished', async () => {
  const down = { type: 'http', url: `http://127.0.0.1:${await freePort()}/` };
  const { suite, out } = project({
    concurrency: 1,
    retries: 0,
    agents: { down, ...(await agentServer()).agents },
    questions: questions(15),
  });
  const { summary, stopReason } = await run({ suite, out });
  expect(summary).toMatchObject({
    finished: false,
    agents: { a: { trials: 15 }, down: { trials: 10, batch_valid: false, counts: { not_run: 5 } } },
  });
  expect(stopReason).toMatch(/^down was stopped after 10 invalid trials in a row.*ECONNREFUSED/);
});

test('a valid trial starts that count afresh', async () => {
  const { server, suite, out } = await served({ concurrency: 1, questions: questions(19) }, (asked, response) =>
    server.requests.length === 10 ? scripted(asked) : refuse(response, 400),
  );
  expect((await run({ suite, out })).summary).toMatchObject({ finished: true, agents: { a: { trials: 19, valid_trials: 1 } } });
});
