import { join } from 'node:path';
import { Redis } from 'ioredis';
import { expect, onTestFinished, test } from 'vitest';
import { startWorker } from '../../src/run/queue-worker.js';
import { run } from '../../src/run/run.js';
import { scratch } from '../support/cli.js';
import { describeWithServer, freePort } from '../support/servers.js';
import {
  agentServer,
  filesWith,
  launch,
  launchTieout,
  linesOf,
  numberIn,
  project,
  questions,
  refuse,
  reply,
  scripted,
  served,
  until,
  verdictsOf,
} from './harness.js';

let queues = 0;

/** A worker's own file: agents, and a path of questions that is not there to be read. */
function workerSuite(agents: object, more = {}) {
  return join(scratch({ 'tieout.yaml': JSON.stringify({ agents, questions: ['absent.yaml'], ...more }) }), 'tieout.yaml');
}

async function worker(queue: { url: string; name: string }, agents: object, options = {}) {
  const started = await startWorker({ queue, suite: workerSuite(agents), ...options });
  let stopped: Promise<number> | undefined;
  const stop = () => (stopped ??= started.stop());
  onTestFinished(async () => void (await stop()));
  return stop;
}

describeWithServer('redis', 'a queued run', (redis) => {
  const newQueue = () => ({ url: redis.url, name: `test-${queues++}` });
  const flags = ({ url, name }: { url: string; name: string }) => ['--queue', url, '--queue-name', name];

  test('gives the grades of one process, with the work shared between workers, retries and follow-ups included', async () => {
    const queue = newQueue();
    const server = await agentServer((asked, response) =>
      server.requests.length === 3 ? refuse(response, 503) : scripted(asked),
    );
    const [first, ...rest] = questions(10);
    const { suite, out } = project({
      repeats: 2,
      agents: server.agents,
      questions: [{ ...first, follow_ups: [{ question: 'And store 2?' }] }, ...rest],
    });
    const stops = [
      await worker(queue, server.agents, { concurrency: 1 }),
      await worker(queue, server.agents, { concurrency: 1 }),
    ];
    expect((await run({ suite, out, queue })).summary.finished).toBe(true);
    const attempts = await Promise.all(stops.map((stop) => stop()));
    expect([attempts[0] + attempts[1], Math.min(...attempts) > 0]).toEqual([21, true]);
    expect(verdictsOf(out)).toEqual(verdictsOf((await run({ suite })).dir));
  });

  test('sends Redis no contract, credential or redacted value, and needs no credential itself', async () => {
    const queue = newQueue();
    const server = await agentServer(({ headers }) => ({
      ...reply(1, 'some.table'),
      answer: `I was sent ${headers.authorization} by ann@example.com`,
    }));
    const agents = { a: { ...server.agents.a, headers: { Authorization: 'Bearer ${WORKER_TOKEN}' } } };
    const redact = { key: 'the-key-of-run-and-worker', patterns: ['\\w+@example\\.com'] };
    const contract = { sources: { required: ['finance.revenue'] }, values: [{ name: 'revenue', value: 987654.32 }] };
    const { dir, out } = project({ agents, redact, questions: [{ ...questions(1)[0], contract }] });
    const client = new Redis(redis.url);
    const monitor = await client.monitor();
    onTestFinished(() => [client, monitor].forEach((connection) => void connection.disconnect()));
    let traffic = '';
    monitor.on('monitor', (_, args) => {
      traffic += `${args.join(' ')}\n`;
    });

    const held = launchTieout(['worker', ...flags(queue), '--suite', workerSuite(agents, { redact })], {
      env: { WORKER_TOKEN: 'tok-9d2f6b81c4' },
    });
    expect(await launchTieout(['run', ...flags(queue), '--out', out], { cwd: dir }).ended).toMatchObject({ status: 0 });
    expect(await held.kill('SIGTERM')).toMatchObject({ status: 0, stdout: expect.stringContaining('Stopped after 1 attempt.') });
    expect(server.requests[0].headers.authorization).toBe('Bearer tok-9d2f6b81c4');
    expect(traffic).toMatch(/What was revenue at store 1.*I was sent/s);
    expect(traffic).not.toMatch(/9d2f6b81c4|987654|finance\.revenue|ann@/);
    expect(filesWith(out, /9d2f6b81c4|ann@/)).toEqual([]);
  });

  test('does not have an agent asked by a worker whose tokens would be other than its own', async () => {
    const [queue, server] = [newQueue(), await agentServer()];
    const redact = { columns: ['customer'], key: 'the-key-of-the-run' };
    const { suite, out } = project({ agents: server.agents, redact, questions: questions(1) });
    await worker(queue, {}, { suite: workerSuite(server.agents, { redact: { ...redact, key: 'the-key-of-the-worker' } }) });
    await run({ suite, out, queue });
    expect([linesOf(out, 'grades'), server.requests]).toMatchObject([[{ valid: false, invalid_reason: /or key/ }], []]);
  });

  test('keeps to the rate limit across workers', async () => {
    const queue = newQueue();
    const { server, suite, out } = await served({ rate_limit: '10/s', concurrency: 8, questions: questions(8) });
    await worker(queue, server.agents);
    await worker(queue, server.agents);
    await run({ suite, out, queue });
    const starts = linesOf(out, 'traces').map(({ started_at }) => Date.parse(started_at));
    // Two workers that each kept to it alone would take less than half of this.
    expect(Math.max(...starts) - Math.min(...starts)).toBeGreaterThan(600);
  });

  test("loses nothing when a worker dies: only that worker's trials are asked again", async () => {
    const queue = newQueue();
    let answers = 3;
    const { server, suite, out } = await served({ questions: questions(8) }, (asked) =>
      answers-- > 0 ? scripted(asked) : undefined,
    );
    const doomed = launchTieout([
      'worker',
      ...flags(queue),
      '--suite',
      workerSuite(server.agents),
      '--lease',
      '1',
      '--concurrency',
      '2',
    ]);
    const running = run({ suite, out, queue });
    await until(() => server.requests.length === 5 && linesOf(out, 'traces').length === 3);
    await doomed.kill();
    answers = Number.POSITIVE_INFINITY;
    await worker(queue, server.agents, { leaseSeconds: 1 });
    expect((await running).summary).toMatchObject({ finished: true, agents: { a: { trials: 8, valid_trials: 8 } } });
    expect(server.requests).toHaveLength(10);
  });

  test('takes the first result when a worker that seemed dead gives a second', async () => {
    const queue = newQueue();
    let release = () => {};
    const released = new Promise<void>((resolve) => {
      release = resolve;
    });
    // Store 2 is held back to keep the run open until the late result has come.
    const server = await agentServer(async ({ question, headers }) => {
      if (numberIn(question) === 2) await released;
      if (headers['x-worker'] === 'slow') await frozen;
      return reply(numberIn(question), headers['x-worker'] === 'slow' ? 'raw.payments' : 'finance.revenue');
    });
    const { suite, out } = project({ agents: server.agents, questions: questions(2) });
    const slowAgents = { a: { ...server.agents.a, headers: { 'X-Worker': 'slow' } } };
    const slow = launchTieout(['worker', ...flags(queue), '--suite', workerSuite(slowAgents), '--lease', '1']);
    const frozen = until(() => server.requests.length === 2).then(() => void slow.kill('SIGSTOP'));
    const running = run({ suite, out, queue });
    await frozen;
    await worker(queue, server.agents, { leaseSeconds: 1 });
    await until(() => linesOf(out, 'traces').length === 1);
    slow.kill('SIGCONT');
    release();
    await Promise.all([running, slow.kill('SIGTERM')]);
    expect(linesOf(out, 'grades')).toMatchObject([{ question: 'q1', outcome: 'pass' }, { question: 'q2' }]);
  });

  test('that is killed finds, on --resume, the results that workers finished meanwhile', async () => {
    const queue = newQueue();
    let killed: Promise<unknown> | undefined;
    const server = await agentServer(async (asked) => {
      if (server.requests.length === 3) killed = child.kill();
      await killed;
      return scripted(asked);
    });
    const { dir, out } = project({ concurrency: 1, agents: server.agents, questions: questions(6) });
    await worker(queue, server.agents);
    const child = launchTieout(['run', ...flags(queue), '--out', out], { cwd: dir });
    await child.ended;
    expect(linesOf(out, 'traces')).toHaveLength(2);
    expect((await run({ resume: out, queue })).summary).toMatchObject({ finished: true, agents: { a: { trials: 6 } } });
    expect(server.requests).toHaveLength(6);
  });

  test('outlasts a restart of Redis that loses all its data', async () => {
    const port = await freePort();
    const queue = { url: `redis://127.0.0.1:${port}`, name: 'restart' };
    const startRedis = async () => {
      const started = launch('redis-server', ['--bind', '127.0.0.1', '--port', `${port}`, '--save', ''], { cwd: scratch() });
      await until(() => started.output.stdout.includes('Ready to accept'));
      return started;
    };
    const first = await startRedis();
    let restarted: Promise<unknown> | undefined;
    const server = await agentServer(async (asked) => {
      if (server.requests.length === 4)
        restarted = until(() => linesOf(out, 'traces').length === 3)
          .then(() => first.kill())
          .then(startRedis);
      await restarted;
      return scripted(asked);
    });
    const { suite, out } = project({ concurrency: 3, agents: server.agents, questions: questions(9) });
    const stop = await worker(queue, server.agents, { concurrency: 1 });
    expect((await run({ suite, out, queue })).summary).toMatchObject({
      finished: true,
      agents: { a: { trials: 9, valid_trials: 9 } },
    });
    expect(server.requests).toHaveLength(9);
    await stop();
  });

  test('that is interrupted takes its waiting jobs back', async () => {
    const queue = newQueue();
    const client = new Redis(redis.url);
    onTestFinished(() => client.disconnect());
    const waiting = async () => (await client.keys(`${queue.name}:*:wait`)).length;
    const { suite, out } = project({ agents: (await agentServer()).agents, questions: questions(2) });
    const controller = new AbortController();
    const running = run({ suite, out, queue, signal: controller.signal });
    await until(waiting);
    controller.abort();
    expect(await running).toMatchObject({ resumable: true, summary: { finished: false } });
    expect(await waiting()).toBe(0);
  });
});

test('a queue that does not answer is refused at once, with no password in the message', async () => {
  const { suite, out } = project({ agents: (await agentServer()).agents, questions: questions(1) });
  const port = await freePort();
  const failure = run({ suite, out, queue: { url: `redis://me:hunter2-pass@127.0.0.1:${port}` } });
  await expect(failure).rejects.toThrow(`The queue at redis://127.0.0.1:${port} cannot be used`);
  await expect(failure).rejects.not.toThrow('hunter2');
});
