import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { openWarehouse } from '../../src/adapters/warehouse/open.js';
import { headSchema } from '../../src/suite/schema/suite.js';
import { scratch } from '../support/cli.js';
import { agentFor, understood } from './service.js';

const examples = (page: string, language: string) =>
  readFileSync(`docs/${page}.md`, 'utf8').match(new RegExp(`(?<=\`\`\`${language}\\n)[^\`]+`, 'g')) ?? [];

test.each(['agents', 'warehouses', 'calibration'])('the settings in %s.md are valid', (page) => {
  expect(examples(page, 'yaml').length).toBeGreaterThan(0);
  for (const example of examples(page, 'yaml')) expect(headSchema.safeParse(parse(example)).error).toBeUndefined();
});

test('the module in agents.md runs', async () => {
  const warehouse = await openWarehouse({ type: 'duckdb' }, '.');
  const suiteDir = scratch({ 'agent.mjs': examples('agents', 'js')[0] });
  const reply = await (await agentFor({ type: 'module', path: 'agent.mjs' }, { suiteDir, warehouse }))();
  await warehouse.close();
  expect(understood(reply)).toMatchObject({ steps: [{ rows: [['42']] }], answer: 'Revenue was 42.' });
});
