import { mkdtemp, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { openWarehouse } from '../adapters/warehouse/open.js';
import { type Files, suiteFiles, writeFiles } from '../author/scaffold.js';
import { packageFile } from '../core/package.js';
import { toYaml } from '../suite/yaml-text.js';
import type { Example } from './example.js';
import { marketplace } from './marketplace/index.js';
import { retail } from './retail/index.js';

export const EXAMPLES = { marketplace, retail } as const;
export type ExampleName = keyof typeof EXAMPLES;

const WAREHOUSE = { type: 'duckdb' as const, setup: ['warehouse.sql'] };
const AGENT_FILE = 'scripted-agent.mjs';

const GENERATOR = `-- Every value is drawn from this seed, so the data is the same on every machine.
create macro seed() as 1;
create macro draw(n, name) as md5_number_lower(concat(seed(), ':', n, ':', name)) % 1000000 / 1000000;
create macro pick(n, name, choices) as choices[1 + floor(draw(n, name) * len(choices))::int];
`;

/** All the files of an example. `agents` takes the place of its scripted ones. */
export async function exampleFiles(name: ExampleName, agents?: object): Promise<Files> {
  const example = EXAMPLES[name];
  const warehouseFile = { 'warehouse.sql': GENERATOR + example.warehouse };
  const { settings, files } = await buildOnWarehouse(example, warehouseFile);
  const scripted = Object.keys(example.script).map((role) => [role, { type: 'module', path: AGENT_FILE, options: { role } }]);
  const suite = { ...settings, warehouse: WAREHOUSE, agents: agents ?? Object.fromEntries(scripted) };
  return {
    ...suiteFiles(`# ${example.about}\n${toYaml(suite)}`),
    ...warehouseFile,
    ...files,
    [AGENT_FILE]: await readFile(packageFile('dist/scripted-agent.js')),
    'script.json': `${JSON.stringify(example.script, null, 1)}\n`,
  };
}

/** Expected figures and exports come from running the right SQL on the generated data. */
async function buildOnWarehouse(example: Example, warehouseFile: Files): ReturnType<Example['build']> {
  const dir = await mkdtemp(join(tmpdir(), 'tieout-example-'));
  try {
    await writeFiles(dir, warehouseFile);
    const warehouse = await openWarehouse(WAREHOUSE, dir);
    return await example.build((sql) => warehouse.query(sql)).finally(() => warehouse.close());
  } finally {
    await rm(dir, { recursive: true, force: true });
  }
}
