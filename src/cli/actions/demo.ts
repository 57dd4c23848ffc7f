import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { writeFiles } from '../../author/scaffold.js';
import { InputError } from '../../core/errors.js';
import type { Language } from '../../core/words.js';
import { type ExampleName, exampleFiles } from '../../demo/files.js';
import { run } from '../../run/run.js';
import { newRunId, runsFolder } from '../../store/layout.js';
import { DEFAULT_SUITE } from '../../suite/suite-path.js';
import { print } from '../output.js';
import { showRun } from '../show-run.js';

interface Options {
  readonly model?: string;
  readonly url?: string;
  readonly out?: string;
  readonly lang?: Language;
  readonly json?: boolean;
}

export async function demoAction(example: ExampleName, { model, url, out, lang, json }: Options): Promise<void> {
  const dir = join('.tieout', 'demo', example);
  await writeFiles(dir, await exampleFiles(example, model === undefined ? undefined : { [model]: modelAgent(model, url) }));
  // Here, `tieout view` finds the run unaided. Beside a real suite it would pass for that suite's latest run.
  const here = out === undefined && !existsSync(DEFAULT_SUITE);
  const options = {
    suite: join(dir, DEFAULT_SUITE),
    out: here ? join(runsFolder('.'), newRunId(new Date())) : out,
    language: lang ?? (example === 'retail' ? 'zh' : 'en'),
  };
  const result = await showRun((watch) => run({ ...options, ...watch }), { json });
  if (!result || json) return;
  if (model === undefined) print('Both agents are scripted, and their faults are planted.');
  print(
    `Browse it with \`tieout view${here ? '' : ` ${result.dir}`}\`. For a copy to edit: tieout init DIR --example ${example}`,
  );
}

function modelAgent(model: string, url: string | undefined): object {
  const { OPENAI_BASE_URL, OPENAI_API_KEY } = process.env;
  if (!url && !OPENAI_BASE_URL) {
    throw new InputError({
      message: 'The demo does not know where that model is.',
      fix: 'Give its API with --url, such as http://localhost:11434/v1.',
    });
  }
  return { type: 'llm', model, url: url ?? '${OPENAI_BASE_URL}', api_key: OPENAI_API_KEY ? '${OPENAI_API_KEY}' : undefined };
}
