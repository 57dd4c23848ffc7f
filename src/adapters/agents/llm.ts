import { readFile } from 'node:fs/promises';
import { basename, resolve } from 'node:path';
import { InputError } from '../../core/errors.js';
import type { JsonObject } from '../../core/json.js';
import type { AgentConfigOf } from '../../suite/schema/agents.js';
import { decodeText } from '../../table/read/decode.js';
import { sumUsage, type UsageRecord } from '../../trace/formats/usage.js';
import { objectsIn } from '../../trace/values.js';
import { type Adapter, type AgentSetting, verbatimOf } from '../adapter.js';
import { createModel } from '../model.js';
import { runTool, TOOLS } from './llm-tools.js';
import { answerIn } from './template.js';

type Config = AgentConfigOf<'llm'>;

/** The built-in agent: a model in a plain loop, with schema and SQL tools over the suite's warehouse. */
export async function llmAdapter(config: Config, setting: AgentSetting): Promise<Adapter> {
  const { warehouse, timezone: timeZone = 'UTC' } = setting;
  if (!warehouse) {
    throw new InputError({
      message: 'an llm agent needs a warehouse.',
      fix: 'Add one: warehouse: { type: duckdb, path: shop.duckdb }',
    });
  }
  const { rounds = 15, max_rows: maxRows = 200 } = config;
  const model = createModel(config, { retries: 0 });
  const notes = [
    config.instructions,
    ...(await Promise.all((config.context_files ?? []).map((file) => readContext(file, setting)))),
  ];
  const days = new Intl.DateTimeFormat('sv', { timeZone });

  return async ({ question, identity, earlier = [] }, attempt) => {
    const { signal } = attempt;
    const system = [
      `You answer business questions from a ${warehouse.dialect} warehouse. Use the tools to find the tables and to query them.`,
      'Answer in the language of the question, with the figures that your queries gave. If you cannot answer, say why.',
      `Today is ${days.format()} in ${timeZone}.${identity ? ` The user is ${identity}.` : ''}`,
      ...notes,
    ];
    const history = earlier.flatMap((past) =>
      objectsIn(verbatimOf(past) ?? [user(past.question), { role: 'assistant', content: answerIn(past.reply) }]),
    );
    const opening = [{ role: 'system', content: system.filter(Boolean).join('\n\n') }, ...history];
    const turn: JsonObject[] = [user(question)];
    const steps: JsonObject[] = [];
    let usage: UsageRecord | undefined;
    attempt.soFar = () => ({ steps: [...steps], usage });
    attempt.verbatim = turn;

    for (let round = 1; ; round += 1) {
      const completion = await model.complete({ messages: [...opening, ...turn], tools: TOOLS }, signal);
      usage = sumUsage([usage, completion.usage]);
      if (completion.toolCalls.length > 0 && round > rounds) return { steps, usage, answer: '', stop: 'round-limit' };
      turn.push(completion.message);
      if (completion.toolCalls.length === 0) return { steps, usage, answer: completion.text };
      for (const call of completion.toolCalls) {
        const { step, told } = await runTool(call, warehouse, { signal, maxRows });
        steps.push({ ...step, round });
        turn.push({ role: 'tool', tool_call_id: call.id, content: told });
      }
    }
  };
}

function user(content: string): JsonObject {
  return { role: 'user', content };
}

async function readContext(file: string, { suiteDir, privateFiles = [] }: AgentSetting): Promise<string> {
  const path = resolve(suiteDir, file);
  if (privateFiles.some((own) => resolve(suiteDir, own) === path)) {
    const fix = 'Give the agent only what it would have in use, such as a dictionary of metrics.';
    throw new InputError({ message: `the context file ${file} is part of the suite, and would show what is expected.`, fix });
  }
  const bytes = await readFile(path).catch(() => {
    throw new InputError({ message: `the context file ${file} cannot be read.`, fix: 'Its path is relative to the suite.' });
  });
  return `# ${basename(file)}\n\n${decodeText(bytes)}`;
}
