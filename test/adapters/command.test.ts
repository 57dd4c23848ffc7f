import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { openWarehouse } from '../../src/adapters/warehouse/open.js';
import { DEFAULT_LIMITS } from '../../src/core/limits.js';
import { scratch } from '../support/cli.js';
import { agentFor, QUERY_STEP, ROWS, SQL, understood } from './service.js';

const command = (script: string, config = {}, setting = {}) => {
  const suiteDir = scratch({ 'agent.cjs': `const fs = require('fs'); ${script}`, 'work/note.txt': '' });
  return agentFor({ type: 'command', command: [process.execPath, 'agent.cjs', 'work'], ...config }, { suiteDir, ...setting });
};
const say = (value: string) => `console.log(JSON.stringify({ answer: JSON.stringify(${value}) }))`;
const REPORT = say(
  `{ stdin: JSON.parse(fs.readFileSync(0)), cwd: process.cwd(), files: fs.readdirSync('.'), args: process.argv.slice(2) }`,
);
const said = (reply: { answer?: unknown }) => JSON.parse(String(reply.answer));

test('a command reads the request on stdin, in an empty folder that is then removed', async () => {
  const report = said(await (await command(REPORT))({ question: '"; rm -rf $HOME', headers: { 'X-User': 'a' } }));
  expect(report).toMatchObject({ files: [], args: ['work'] });
  expect(report.stdin).toEqual({ question: '"; rm -rf $HOME', session_id: 's-1', identity: null });
  expect(existsSync(report.cwd)).toBe(false);
});

test('cwd and history are there when asked for', async () => {
  const report = said(await (await command(REPORT, { cwd: 'work', history: true })).twice());
  expect(report).toMatchObject({ files: ['note.txt'], stdin: { question: 'And West?', history: [{ question: 'Revenue?' }] } });
});

test('Claude Code can be the command: it reads the bare question, and its stream is understood', async () => {
  const lines = [
    {
      type: 'assistant',
      message: { id: 'm', content: [{ type: 'tool_use', id: 't', name: 'mcp__db__query', input: { sql: SQL } }] },
    },
    { type: 'user', message: { content: [{ type: 'tool_result', tool_use_id: 't', content: ROWS }] } },
  ];
  const script = `for (const line of [...${JSON.stringify(lines)}, { type: 'result', result: fs.readFileSync(0, 'utf8') }])
    console.log(JSON.stringify({ ...line, session_id: 's' }))`;
  const ask = await command(script, { stdin: 'question' });
  expect(understood(await ask({ question: 'Revenue?' }))).toMatchObject({ answer: 'Revenue?', steps: [QUERY_STEP] });
});

test('a command inherits the environment, but for what is withheld', async () => {
  for (const name of ['KEPT', 'OTHER_TOKEN', 'INIT_CWD']) vi.stubEnv(name, 'set');
  const ask = await command(say('process.env'), { env: { OWN: 'own' } }, { withheld: ['OTHER_TOKEN'] });
  vi.unstubAllEnvs();
  const { KEPT, OWN, OTHER_TOKEN, INIT_CWD, PWD } = said(await ask());
  expect({ KEPT, OWN, OTHER_TOKEN, INIT_CWD, PWD }).toEqual({ KEPT: 'set', OWN: 'own' });
});

test.each([
  [`console.log('loading…'); console.log('{"answer": "hi"}')`, { answer: 'hi' }],
  [`console.log(JSON.stringify({ answer: 'hi' }, null, 2))`, { answer: 'hi' }],
  [`console.error('KeyError: x'); process.exit(3)`, { error: 'The command exited with status 3: KeyError: x' }],
  [`console.log('{"answer": "hi"}'); process.kill(process.pid)`, { error: 'The command was ended by SIGTERM.' }],
  [`console.log('hi')`, { error: 'The reply cannot be read as JSON: hi' }],
  [
    `setInterval(() => console.log('x'.repeat(9999)))`,
    { error: 'The reply is past the limit of 50000 bytes. Shorten it, or raise limits.trace_bytes in the suite.' },
  ],
])('%s', async (script, reply) => {
  const ask = await command(script, {}, { limits: { ...DEFAULT_LIMITS, traceBytes: 50_000 } });
  expect(await ask({ question: 'unread '.repeat(50_000) })).toEqual(reply);
});

function isRunning(pid: string) {
  try {
    process.kill(Number(pid), 0);
    // A container's first process may never reap it.
    return !existsSync('/proc') || !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, 'utf8'));
  } catch {
    return false;
  }
}

test.each([
  ['at a timeout', 'setInterval(() => {}, 1000)', { answer: '', stop: 'timeout' }],
  ['when it has answered', `console.log('{"answer": "hi"}'); process.exit()`, { answer: 'hi' }],
])("a command's children are ended %s", async (_, then, reply) => {
  const pidFile = join(scratch(), 'pid');
  const start = `require('child_process').spawn('sleep', ['100'], { stdio: 'inherit' })`;
  const ask = await command(`fs.writeFileSync(${JSON.stringify(pidFile)}, String(${start}.pid)); ${then}`);
  const controller = new AbortController();
  const asked = ask({}, controller.signal);
  const pid = await vi.waitUntil(() => existsSync(pidFile) && readFileSync(pidFile, 'utf8'), 60_000);
  if ('stop' in reply) controller.abort();
  expect(await asked).toEqual(reply);
  await vi.waitUntil(() => !isRunning(pid), 60_000);
});

test.each([
  [{ command: 'python agent.py' }, 'write it as a list: [python, agent.py]'],
  [{ command: ['./agent.cjs'] }, './agent.cjs is not executable'],
  [{ cwd: 'nowhere' }, 'the folder nowhere does not exist'],
])('%o is refused before anything is asked', async (config, message) => {
  await expect(command('', config)).rejects.toThrow(message);
});

const module = (source: string, setting = {}) =>
  agentFor({ type: 'module', path: 'agent.mjs', options: { id: 7 } }, { suiteDir: scratch({ 'agent.mjs': source }), ...setting });

test('a module gets its options and the warehouse', async () => {
  const warehouse = await openWarehouse({ type: 'duckdb' }, '.');
  const source = `export default async ({ question }, { options, warehouse }) => {
    const sql = 'select 12345678901234567.89 + ' + options.id + ' as n';
    return { steps: [{ sql, result: await warehouse.query(sql) }], answer: question, context: { snapshot: 's1' } };
  }`;
  const reply = await (await module(source, { warehouse }))({ question: 'hi' });
  await warehouse.close();
  expect(Object.keys(reply)).toEqual(['steps', 'answer']);
  expect(understood(reply)).toMatchObject({ answer: 'hi', steps: [{ rows: [['12345678901234574.89']] }] });
});

test('a module may give bare text, throw, or never return', async () => {
  expect(await (await module(`export default () => 'hi'`))()).toEqual({ answer: 'hi' });
  expect(await (await module(`export default () => { throw new Error('boom') }`))()).toEqual({ error: 'boom' });
  expect(await (await module('export default () => new Promise(() => {})'))({}, AbortSignal.timeout(1))).toEqual({
    answer: '',
    stop: 'timeout',
  });
  await expect(module('export const agent = 1')).rejects.toThrow('agent.mjs exports no agent');
});
