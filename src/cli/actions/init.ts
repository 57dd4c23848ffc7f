import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { writeNewFiles } from '../../author/scaffold.js';
import { addSettings, type StarterOptions, starterFiles } from '../../author/starter.js';
import type { ExampleName } from '../../demo/files.js';
import { DEFAULT_SUITE } from '../../suite/suite-path.js';
import { columns } from '../layout.js';
import { printResult } from '../output.js';

interface Options extends StarterOptions {
  readonly example?: ExampleName;
  readonly json?: boolean;
}

const AGENT_STEP = ['tieout init --url ADDRESS', 'name your agent'];

const STARTER_STEPS = [
  ['tieout draft --sql FILE', 'turn trusted queries into questions with contracts'],
  ['tieout reference add DIR', 'turn report exports into references'],
  ['tieout paraphrase', 'word questions for those references'],
  ['tieout check --live', 'see what is not ready, and try the agent on one question'],
  ['tieout run', 'ask, grade and report'],
];

const EXAMPLE_STEPS = [
  ['tieout run', 'ask the scripted agents, grade and report'],
  ['tieout view', 'browse the run'],
  ['tieout audit', 'plant faults to test the contracts'],
];

export async function initAction(dir: string, { example, json, ...options }: Options): Promise<void> {
  const suite = join(dir, DEFAULT_SUITE);
  if (!example && existsSync(suite)) {
    const added = addSettings(suite, options);
    return printResult(json, { suite, files: [], added }, () => `Added ${added.join(', ')} to ${suite}.`);
  }
  const files = example ? await (await import('../../demo/files.js')).exampleFiles(example) : starterFiles(dir, options);
  await writeNewFiles(dir, files);
  const next = columns(example ? EXAMPLE_STEPS : [...(options.url ? [] : [AGENT_STEP]), ...STARTER_STEPS]).map(
    (line) => `  ${line}`,
  );
  await printResult(json, { suite, files: Object.keys(files) }, () =>
    [`Wrote ${suite}. Next, in that folder:`, ...next].join('\n'),
  );
}
