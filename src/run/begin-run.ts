import { destinationsOf } from '../adapters/destinations.js';
import type { JsonObject } from '../core/json.js';
import type { Rubric } from '../core/rubric.js';
import type { RunWriter } from '../store/run-writer.js';
import type { Suite } from '../suite/suite.js';
import type { Redactor } from '../trace/redact.js';
import { askingOf } from './asking/rules.js';
import type { Assignment } from './assignment.js';
import { redactionHash } from './masks.js';
import { rubricHash, shownSettings, startRun } from './new-run.js';
import { suiteHash } from './plan.js';
import type { RunOptions } from './run-options.js';

/** Makes a live run's folder, with what it will ask and how. */
export function beginRun(
  { suite, plan, link, functions }: Assignment,
  rubric: Rubric,
  redactor: Redactor,
  options: RunOptions,
): Promise<RunWriter> {
  const agents = Object.keys(plan.questions);
  const described = agents.map((name) => [name, describeAgent(suite, name, functions !== undefined, redactor, options)]);
  return startRun(options.out, suite, {
    command: 'run',
    plan,
    where: options.where,
    shard: options.shard,
    links: link ? [link] : [],
    language: options.language,
    settings: {
      ...shownSettings(rubric),
      max_cost: options.maxCost ?? suite.run.max_cost,
      agents: Object.fromEntries(described),
    },
    hashes: { rubric: rubricHash(rubric), suite: suiteHash(suite, agents), redaction: redactionHash(suite) },
    bad_lines: 0,
  });
}

/** Only settings that cannot be secret are named: no header, key, body or argument list. */
function describeAgent(suite: Suite, name: string, isFunction: boolean, redactor: Redactor, options: RunOptions): JsonObject {
  const config = suite.agents[name];
  const { concurrency, timeoutMs, retries, intervalMs, preamble, reset } = askingOf(suite, name);
  const own = isFunction ? undefined : config;
  return {
    type: own?.type ?? 'function',
    url: own && 'url' in own ? redactor.text(destinationsOf(own).join(', ')) : undefined,
    model: own && 'model' in own ? String(own.model) : undefined,
    price: config?.price,
    concurrency: options.concurrency ?? concurrency,
    timeout: timeoutMs / 1000,
    retries,
    rate_limit: intervalMs > 0 ? 60_000 / intervalMs : undefined,
    preamble: preamble && redactor.text(preamble),
    reset: reset !== undefined,
  };
}
