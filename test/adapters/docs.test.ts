import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { openWarehouse } from '../../src/adapters/warehouse/open.js';
import { scratch } from '../support/cli.js';
import { agentFor, understood } from './service.js';

const examples = (page: string, language: string) =>
  readFileSync(`docs/${page}.md`, 'utf8').match(new RegExp(`(?<=\`\`\`${language}\\n)[^\`]+`, 'g')) ?? [];

test('the module in agents.md runs', async () => {
  const warehouse = await openWarehouse({ type: 'duckdb' }, '.');
  const suiteDir = scratch({ 'agent.mjs': examples('agents', 'js')[0] });
  const reply = await (await agentFor({ type: 'module', path: 'agent.mjs' }, { suiteDir, warehouse }))();
  await warehouse.close();
  expect(understood(reply)).toMatchObject({ steps: [{ rows: [['42']] }], answer: 'Revenue was 42.' });
});
