import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test, vi } from 'vitest';
import type { AgentRequest } from '../../src/adapters/agent.js';
import { grade } from '../../src/run/grade.js';
import { run } from '../../src/run/run.js';
import { openRun } from '../../src/store/runs.js';
import { tieout } from '../support/cli.js';
import {
  agentServer,
  agents,
  filesWith,
  linesOf,
  listener,
  manifestOf,
  numberIn,
  project,
  questions,
  scripted,
  until,
  verdictsOf,
} from './harness.js';

test('`tieout run` asks, records, grades and prints one JSON document', async () => {
  const server = await agentServer();
  const { dir, out } = project({
    agents: { ...server.agents, unused: { type: 'http', url: '${UNSET_URL}' } },
    questions: questions(8),
  });
  const args = ['run', '--agent', 'a', '--repeats', '2', '--where', 'risk=low', '--out', out, '--json'];
  const { status, stdout } = await tieout(args, { cwd: dir });
  expect(status).toBe(0);
  expect(JSON.parse(stdout).agents.a).toMatchObject({ trials: 8, outcomes: { pass: 4, fail: 4 }, pass_hat_k: [0.5, 0.5] });
  expect(JSON.parse(stdout)).toEqual(JSON.parse(readFileSync(join(out, 'summary.json'), 'utf8')));
  expect(new Set(server.requests.map(({ session_id }) => session_id)).size).toBe(8);
  expect(server.requests.map(({ raw }) => raw).join()).not.toMatch(/finance|contract|risk|"q\d/);
  expect(manifestOf(out)).toMatchObject({ status: 'finished', plan: { trials: 8 } });
});

test('each repeat has its own order, which the seed fixes', async () => {
  const order = async (seed: number) => {
    const { suite, out } = project({ seed, repeats: 2, concurrency: 1, questions: questions(12) });
    await run({ suite, out, agents });
    return linesOf(out, 'traces').map(({ question }) => question);
  };
  const first = await order(1);
  expect(first.slice(0, 12).sort()).toEqual(first.slice(12).sort());
  expect(first.slice(0, 12)).not.toEqual(first.slice(12));
  expect(await order(1)).toEqual(first);
  expect(await order(2)).not.toEqual(first);
});

test('a regrade of a live run gives the same grades, byte for byte', async () => {
  const { suite, out } = project({ questions: questions(5) });
  await run({ suite, out, agents: { a: (request) => ({ ...scripted(request), usage: { input_tokens: 2n ** 70n } }) } });
  const live = readFileSync(join(out, 'grades.jsonl'), 'utf8');
  await grade({ traces: out });
  expect(readFileSync(join(out, 'grades.jsonl'), 'utf8')).toBe(live);
});

test('context is stamped, identity over agent over suite, and is neither sent nor taken from a reply', async () => {
  const server = await agentServer((asked) => ({
    ...scripted(asked),
    context: { snapshot: 'forged' },
    assisted: true,
    agent: 'b',
  }));
  const { suite, out } = project({
    context: { snapshot: 's1', unit: 'USD', scope: ['all'] },
    agents: { a: { ...server.agents.a, context: { unit: 'CNY', scope: ['some'] } } },
    identities: { north: { headers: { 'X-User': 'north-1' }, context: { scope: ['A'] } } },
    questions: [{ ...questions(1)[0], identity: 'north' }],
  });
  await run({ suite, out });
  const [stored] = linesOf(out, 'traces');
  expect([stored.context, stored.agent, stored.assisted]).toEqual([
    { snapshot: 's1', unit: 'CNY', scope: ['A'] },
    'a',
    undefined,
  ]);
  expect(server.requests).toMatchObject([{ identity: 'north', headers: { 'x-user': 'north-1' } }]);
  expect(server.requests[0].raw).not.toMatch(/s1|CNY|scope/);
});

test('no more than `concurrency` trials of an agent are under way', async () => {
  const { suite, out } = project({ concurrency: 3, questions: questions(12) });
  let [now, most] = [0, 0];
  const a = async (request: AgentRequest) => {
    most = Math.max(most, ++now);
    await sleep(5);
    now -= 1;
    return scripted(request);
  };
  await run({ suite, out, agents: { a } });
  expect(most).toBe(3);
});

test('requests keep to `rate_limit`', async () => {
  const { suite, out } = project({ rate_limit: '20/s', concurrency: 6, questions: questions(6) });
  await run({ suite, out, agents });
  const starts = linesOf(out, 'traces').map(({ started_at }) => Date.parse(started_at));
  expect(Math.max(...starts) - Math.min(...starts)).toBeGreaterThanOrEqual(5 * 50 - 10);
});

test("a live run's progress and grades can be read from its folder", async () => {
  const { suite, out } = project({ concurrency: 1, questions: questions(3) });
  let asked = 0;
  let released = false;
  const a = async (request: AgentRequest) => {
    if (++asked === 3) await until(() => released);
    return scripted(request);
  };
  const running = run({ suite, out, agents: { a } });
  await until(async () => asked === 3 && (await openRun(out)).progress?.done === 2);
  const live = await openRun(out);
  expect([live.live, live.summary, live.progress?.total, (await live.index()).length]).toEqual([true, undefined, 3, 2]);
  released = true;
  await running;
  expect([live.live, live.progress]).toEqual([false, undefined]);
});

test('reference problems are listed before any agent is called', async () => {
  const contract = { given: { snapshot: 's0' }, result: { rows: [{ revenue: 1 }] } };
  const { suite, out } = project({ context: { snapshot: 's1' }, questions: [{ ...questions(1)[0], contract }] });
  const { problems, onEvent } = listener();
  let known: unknown;
  const a = (request: AgentRequest) => {
    known = problems('notice');
    return scripted(request);
  };
  await run({ suite, out, onEvent, agents: { a } });
  expect(known).toEqual([expect.objectContaining({ message: expect.stringContaining('snapshot') })]);
});

test('an unset variable is refused before a folder is made', async () => {
  const { suite, out } = project({ agents: { a: { type: 'http', url: '${UNSET_URL}' } }, questions: questions(1) });
  await expect(run({ suite, out })).rejects.toThrow('UNSET_URL is not set');
  await expect(run({ suite, out, agents: ['b'] })).rejects.toThrow('there is no agent "b"');
  expect(existsSync(out)).toBe(false);
});

test('no credential reaches a file, though the agent echoes it in answers, steps, errors and garbage', async () => {
  vi.stubEnv('AGENT_TOKEN', 'tok-4f9a1c7e2b');
  onTestFinished(() => void vi.unstubAllEnvs());
  const server = await agentServer(({ question, headers }, response) => {
    const echo = `${headers.authorization} ${headers['x-api-key']}`;
    const store = numberIn(question);
    if (store === 1) return { answer: echo, steps: [{ tool: echo, input: { [echo]: echo }, error: echo }] };
    if (store === 2) return { answer: [echo] };
    response.writeHead(store === 3 ? 503 : 200).end(echo);
  });
  const a = { ...server.agents.a, headers: { Authorization: 'Bearer ${AGENT_TOKEN}', 'X-Api-Key': 'key-77d0e5aa31' } };
  const { suite, out } = project({ retries: 1, agents: { a }, questions: questions(4) });
  await run({ suite, out });
  expect(server.requests[0].headers.authorization).toBe('Bearer tok-4f9a1c7e2b');
  expect([linesOf(out, 'traces').length, linesOf(out, 'attempts').length]).toEqual([4, 1]);
  expect(filesWith(out, /4f9a1c7e2b|77d0e5aa31/)).toEqual([]);
});

test('shards of a run ask each trial once between them, and merge into what one process gives', async () => {
  const [opener, ...rest] = questions(7);
  const { dir, suite, out } = project({
    repeats: 2,
    questions: [{ ...opener, follow_ups: [{ question: 'And store 9?' }] }, ...rest],
  });
  const shards = [1, 2, 3].map((index) => ({ shard: { index, count: 3 }, out: join(dir, `part-${index}`) }));
  for (const options of [{ out }, ...shards]) await run({ suite, agents, ...options });
  const merged = await grade({ traces: shards.map((shard) => shard.out) });
  expect(merged.summary).toMatchObject({ finished: true, bad_lines: 0 });
  expect(verdictsOf(merged.dir)).toEqual(verdictsOf(out));
  expect(manifestOf(merged.dir).plan.trials).toBe(16);
});
