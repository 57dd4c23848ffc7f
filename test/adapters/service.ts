import { once } from 'node:events';
import { createServer, type IncomingHttpHeaders, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { setImmediate } from 'node:timers/promises';
import { onTestFinished } from 'vitest';
import type { AgentSetting } from '../../src/adapters/adapter.js';
import type { AgentReply, AgentRequest } from '../../src/adapters/agent.js';
import { createAgent } from '../../src/adapters/create.js';
import { DEFAULT_SETTINGS } from '../../src/core/settings.js';
import { agentSchema } from '../../src/suite/schema/agents.js';
import { readTrace } from '../../src/trace/read.js';

export interface Received {
  method: string;
  path: string;
  headers: IncomingHttpHeaders;
  text: string;
  body: ReturnType<typeof JSON.parse>;
}

/** A loopback server that records its requests. What `handle` returns is sent as JSON, unless it has written a reply itself. */
export async function service(handle: (request: Received, response: ServerResponse) => unknown) {
  const requests: Received[] = [];
  let connections = 0;
  const server = createServer(async (incoming, response) => {
    const text = Buffer.concat(await incoming.toArray()).toString();
    const { method = '', url: path = '', headers } = incoming;
    const request = { method, path, headers, text, body: text ? JSON.parse(text) : undefined };
    requests.push(request);
    const reply = await handle(request, response);
    if (reply !== undefined && !response.headersSent) json(response, 200, reply);
  });
  server.on('connection', () => connections++);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => {
    server.closeAllConnections();
    server.close();
  });
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, requests, connections: () => connections };
}

export function json(response: ServerResponse, status: number, body: unknown, headers = {}) {
  response.writeHead(status, { 'content-type': 'application/json', ...headers }).end(JSON.stringify(body));
}

/** Sends events, each data or `[name, data]`, two bytes at a time, which splits every Chinese character. */
export async function stream(response: ServerResponse, events: unknown[], { end = true } = {}) {
  const text = (data: unknown) => (typeof data === 'string' ? data : JSON.stringify(data));
  const frames = events.map((event) =>
    Array.isArray(event) ? `event: ${event[0]}\ndata: ${text(event[1])}\n\n` : `data: ${text(event)}\n\n`,
  );
  const bytes = Buffer.from(`: keepalive\n\n${frames.join('event: ping\n\n')}`);
  response.writeHead(200, { 'content-type': 'text/event-stream; charset=utf-8' });
  for (let at = 0; at < bytes.length; at += 2) {
    response.write(bytes.subarray(at, at + 2));
    if (at % 200 === 0) await setImmediate();
  }
  if (end) response.end();
}

/** An agent from its settings as a suite would give them. */
export async function agentFor(config: object, setting: Partial<AgentSetting> = {}) {
  const agent = await createAgent(agentSchema.parse(config), { suiteDir: '.', ...setting });
  const ask = (request: Partial<AgentRequest> = {}, signal = new AbortController().signal) =>
    agent.ask({ question: '九月收入是多少？', session_id: 's-1', ...request }, signal);
  /** Asks a question and a follow-up, and gives the second reply. */
  ask.twice = async (request: Partial<AgentRequest> = {}) =>
    ask({
      ...request,
      question: 'And West?',
      earlier: [{ question: 'Revenue?', reply: await ask({ ...request, question: 'Revenue?' }) }],
    });
  return ask;
}

/** A reply as graders see it, in plain values. */
export function understood(reply: AgentReply) {
  const { steps, answer, error, stop, usage, artifacts } = readTrace({ ...reply, question: 'q' }, DEFAULT_SETTINGS);
  const plain = steps?.map(({ kind, sql, round, end }) => ({
    kind,
    sql,
    round,
    ...(end.kind === 'table' ? end.table : end.kind === 'error' ? { error: end.error } : { end: end.kind }),
  }));
  return JSON.parse(JSON.stringify({ steps: plain, answer, error, stop, usage, artifacts }));
}

/** Aborts once the client has had the time to read what `sent` wrote. */
export function abortAfter() {
  const controller = new AbortController();
  return { signal: controller.signal, sent: () => void setTimeout(() => controller.abort(), 300) };
}

export const SQL = 'select region, sum(amount) as revenue from finance.revenue group by 1';
export const QUERY_STEP = {
  kind: 'query',
  sql: SQL,
  columns: ['region', 'revenue'],
  rows: [['西区', '120.50']],
  truncated: false,
};
export const ROWS = JSON.stringify([{ region: '西区', revenue: '120.50' }]);
export const ANSWER = '西区收入为120.50元。';
