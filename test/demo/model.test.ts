import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { openRun } from '../../src/store/runs.js';
import { type Received, service } from '../adapters/service.js';
import { scratch, tieout } from '../support/cli.js';

const KEY = 'sk-demo-0123456789';
const SQL =
  "select sum(amount) as sales from orders where status = '已支付' and paid_at >= '2026-09-01' and paid_at < '2026-10-01'";

/** A scripted model that meets every question with September's total, which is right for one report. */
function model({ body: { messages } }: Received) {
  const last = messages.at(-1);
  const call = { id: 'c1', type: 'function', function: { name: 'run_sql', arguments: JSON.stringify({ sql: SQL }) } };
  const message =
    last.role === 'tool'
      ? { content: `销售额为 ${JSON.parse(last.content).rows[0][0]} 元。` }
      : { content: null, tool_calls: [call] };
  return { choices: [{ message: { role: 'assistant', ...message } }] };
}

it('demo --model asks the model at OPENAI_BASE_URL, runs its SQL, and stores no key', async () => {
  const { url, requests } = await service(model);
  const cwd = scratch();
  const env = { OPENAI_BASE_URL: `${url}/v1`, OPENAI_API_KEY: KEY };
  const { status, stdout } = await tieout(['demo', 'retail', '--model', 'tiny:1b'], { cwd, env });
  expect([status, stdout.includes('scripted')]).toEqual([0, false]);
  expect(requests).toHaveLength(28 * 2 * 2);
  expect(requests[0]).toMatchObject({
    path: '/v1/chat/completions',
    headers: { authorization: `Bearer ${KEY}` },
    body: { model: 'tiny:1b' },
  });

  const passed = new Set<string>();
  for await (const { agent, question, outcome } of (await openRun(undefined, cwd)).grades()) {
    if (outcome === 'pass') passed.add(`${agent} ${question}`);
  }
  expect([...passed].sort()).toEqual(['tiny:1b total-sales', 'tiny:1b total-sales-2']);
  const files = readdirSync(cwd, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  expect(files.filter(({ parentPath, name }) => readFileSync(join(parentPath, name)).includes(KEY))).toEqual([]);
});

it('demo --model with no address asks nobody', async () => {
  expect(await tieout(['demo', '--model', 'tiny'], { cwd: scratch(), env: { OPENAI_BASE_URL: '' } })).toMatchObject({
    status: 2,
    stderr: /--url/,
  });
});
