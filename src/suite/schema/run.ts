import { z } from 'zod';
import { count, numeric, parsedText, positiveCount, some, text, texts } from './fields.js';

const SECONDS: Readonly<Record<string, number>> = {
  ms: 0.001,
  s: 1,
  sec: 1,
  second: 1,
  m: 60,
  min: 60,
  minute: 60,
  h: 3600,
  hour: 3600,
};
const LONGEST_TRIAL_SECONDS = 86_400;

function readSeconds(written: string): number | undefined {
  const [, amount, unit = 's'] = /^(\d+(?:\.\d+)?) ?(ms|s|m|min|h)?$/.exec(written) ?? [];
  const seconds = Number(amount) * (SECONDS[unit] ?? Number.NaN);
  return seconds > 0 && seconds <= LONGEST_TRIAL_SECONDS ? seconds : undefined;
}

function readPerMinute(written: string): number | undefined {
  const [, amount, unit = 'min'] = /^(\d+(?:\.\d+)?)(?: ?\/ ?([a-z]+))?$/.exec(written) ?? [];
  const perMinute = (Number(amount) * 60) / (SECONDS[unit] ?? Number.NaN);
  return perMinute > 0 ? perMinute : undefined;
}

const resetSchema = z
  .strictObject({
    command: some(text).optional().describe("A program and its arguments, run in the suite's folder."),
    url: text.optional().describe('It is sent a POST.'),
    headers: texts.optional(),
  })
  .refine(({ command, url }) => (command === undefined) !== (url === undefined), 'Give either `command` or `url`.');

/** How an agent is asked. Each key may stand at the top of the suite, or under one agent, where it wins. */
export const askingFields = {
  concurrency: positiveCount.optional().describe('How many trials an agent has at once. The default is 4, or 1 with `reset`.'),
  timeout: parsedText(readSeconds, 'Write seconds (300), or a time of at most a day with its unit: 90s, 5m.')
    .optional()
    .describe('Seconds that an attempt may take, its reply included. The default is 300.'),
  retries: count.optional().describe('How many more attempts follow a failed connection, a 429 or a 5xx. The default is 4.'),
  rate_limit: parsedText(readPerMinute, 'Write requests a minute (60), or a rate with its unit: 5/s, 1000/h.')
    .optional()
    .describe('The most requests a minute to an agent, retries and follow-ups included.'),
  preamble: text.optional().describe('Fixed words that go before the first question of each session.'),
  reset: resetSchema.optional().describe('Runs before each session, to clear what the agent remembers.'),
};

/** The suite's top-level keys for how agents are asked. They become `suite.run`. */
export const runFields = {
  repeats: positiveCount.default(1).describe('How many times each question is asked.'),
  seed: count.default(1).describe('Shuffles the order of the questions in each repeat.'),
  ...askingFields,
  max_invalid_in_a_row: positiveCount.default(10).describe('This many invalid trials in a row stop an agent.'),
  max_cost: numeric(z.number().positive())
    .optional()
    .describe("The run stops asking when it has cost this much, by each agent's `price`."),
};

export type Asking = z.output<z.ZodObject<typeof askingFields>>;
export type ResetHook = z.output<typeof resetSchema>;
export type RunSettings = z.output<z.ZodObject<typeof runFields>>;
