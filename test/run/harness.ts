// A small suite, a scripted agent that answers it, and ways to look at a run's folder and process.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer, type IncomingHttpHeaders, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { onTestFinished } from 'vitest';
import { hashBytes } from '../../src/core/hash.js';
import { CLI, jsonLines, scratch } from '../support/cli.js';

export const numberIn = (question: string) => Number(/store (\d+)/.exec(question)?.[1]);

/** Questions q1 to qN. Odd ones are tagged `risk: high`. */
export function questions(count: number) {
  return Array.from({ length: count }, (_, at) => ({
    id: `q${at + 1}`,
    question: `What was revenue at store ${at + 1}?`,
    tags: { risk: at % 2 === 0 ? 'high' : 'low' },
    contract: { sources: { required: ['finance.revenue'] } },
  }));
}

export function reply(store: number, table = 'finance.revenue') {
  const revenue = `${100 + store}.50`;
  const sql = `select sum(amount) as revenue from ${table} where store_id = ${store}`;
  return {
    steps: [{ tool: 'run_sql', sql, result: { columns: ['revenue'], rows: [[revenue]] } }],
    answer: `Revenue was ${revenue}.`,
  };
}

/** Right, but for every fourth store, where it reads the wrong table. */
export function scripted({ question }: { question: string }) {
  const store = numberIn(question);
  return reply(store, store % 4 === 0 ? 'raw.payments' : 'finance.revenue');
}

/** That agent as a function, for the library's `run`. */
export const agents = { a: scripted };

export function trace(store: number, more = {}) {
  return { question: `q${store}`, agent: 'a', repeat: 1, ...scripted({ question: `store ${store}` }), ...more };
}

export { jsonLines };

/** A folder with a suite in it, and the paths of that suite and of a run's folder beside it. */
export function project(suite: object, files: Record<string, string | Uint8Array> = {}) {
  const dir = scratch(files);
  const path = join(dir, 'tieout.yaml');
  const rewrite = (changes: object) => writeFileSync(path, JSON.stringify({ ...suite, ...changes }, null, 1));
  rewrite({});
  return { dir, suite: path, out: join(dir, 'out'), rewrite };
}

export interface Asked {
  question: string;
  session_id: string;
  identity?: string;
  headers: IncomingHttpHeaders;
  raw: string;
  at: number;
}

/** An http agent on loopback. What `answer` gives is sent as JSON; if it gives nothing, the response is its own affair. */
export async function agentServer(answer: (asked: Asked, response: ServerResponse) => unknown = scripted) {
  const requests: Asked[] = [];
  const server = createServer(async (request, response) => {
    const raw = await request.toArray().then(
      (chunks) => Buffer.concat(chunks).toString(),
      () => '',
    );
    if (!raw) return;
    const asked = { ...JSON.parse(raw), headers: request.headers, raw, at: performance.now() };
    requests.push(asked);
    const body = await answer(asked, response);
    if (body !== undefined) response.setHeader('content-type', 'application/json').end(JSON.stringify(body));
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => {
    server.closeAllConnections();
    server.close();
  });
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/ask`;
  return { url, requests, agents: { a: { type: 'http', url } } };
}

/** A project whose one agent is such a server. */
export async function served(suite: object, answer?: Parameters<typeof agentServer>[0]) {
  const server = await agentServer(answer);
  return { server, ...project({ agents: server.agents, ...suite }) };
}

export function refuse(response: ServerResponse, status: number, headers = {}) {
  response.writeHead(status, headers).end('{"error": "not now"}');
}

/** The whole lines of one of a run's files. */
export function linesOf(dir: string, name: 'traces' | 'grades' | 'attempts' | 'reviews') {
  const path = join(dir, `${name}.jsonl`);
  const lines = existsSync(path) ? readFileSync(path, 'utf8').split('\n').slice(0, -1) : [];
  return lines.map((line) => JSON.parse(line));
}

export const manifestOf = (dir: string) => JSON.parse(readFileSync(join(dir, 'run.json'), 'utf8'));

export const idOf = ({ agent, question, repeat }: { agent: string; question: string; repeat: number }) =>
  `${agent} ${question} ${repeat}`;

/** A run's grades by trial, without what differs between two askings of one agent. */
export function verdictsOf(dir: string) {
  return Object.fromEntries(linesOf(dir, 'grades').map(({ trace_hash, latency_ms, ...grade }) => [idOf(grade), grade]));
}

/** The names of the files in a folder that hold `pattern`. */
export const filesWith = (dir: string, pattern: RegExp) =>
  readdirSync(dir).filter((name) => pattern.test(readFileSync(join(dir, name), 'utf8')));

/** A hash of each file in a folder, by name. */
export const snapshotOf = (dir: string) =>
  Object.fromEntries(readdirSync(dir).map((name) => [name, hashBytes(readFileSync(join(dir, name)))]));

/** Starts a program and lets it go on. It is killed when the test ends. */
export function launch(program: string, args: string[], { cwd = process.cwd(), env = {} } = {}) {
  const child = spawn(program, args, { cwd, env: { ...process.env, ...env } });
  const output = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr'] as const) {
    child[name].on('data', (chunk) => {
      output[name] += chunk;
    });
  }
  const ended = once(child, 'close').then(([status]) => ({ status, ...output }));
  const kill = (signal: NodeJS.Signals = 'SIGKILL') => {
    child.kill(signal);
    return ended;
  };
  onTestFinished(() => void child.kill('SIGKILL'));
  return { output, ended, kill, running: () => child.exitCode === null && child.signalCode === null };
}

export const launchTieout = (args: string[], options = {}) => launch(process.execPath, [CLI, ...args], options);

export async function until(holds: () => unknown) {
  for (const deadline = Date.now() + 100_000; !(await holds()); await sleep(2)) {
    if (Date.now() > deadline) throw new Error(`Never true: ${holds}`);
  }
}

/** Collects a run's events. */
export function listener() {
  const events: { type: string; problem?: { file?: string; line?: number; message: string } }[] = [];
  const problems = (type: string) => events.filter((event) => event.type === type).map(({ problem }) => problem);
  return { events, problems, onEvent: (event: (typeof events)[number]) => events.push(event) };
}
