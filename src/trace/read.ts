import { isJsonObject, type Json, type JsonObject } from '../core/json.js';
import type { Settings } from '../core/settings.js';
import type { Stop, TraceRecord } from '../core/trace.js';
import { errorText } from '../table/printed/failure.js';
import { readArtifact } from './artifacts.js';
import { readMessages } from './formats/messages.js';
import { readUsage } from './formats/usage.js';
import { Jobs } from './jobs.js';
import { checkRecord, DEFAULT_AGENT, malformed } from './record.js';
import { checkAnswerSize, checkStepCount } from './sizes.js';
import { readSteps } from './steps.js';
import { isoInstant, readInstant } from './time.js';
import type { Trace } from './trace.js';
import { asAmount, asId, asList, asObject } from './values.js';
import { WrittenFiles } from './written-files.js';

/** A record as graders see it. Throws an InputError, with no file or line, if it is malformed or past a limit. */
export function readTrace(given: TraceRecord, settings: Settings): Trace {
  const checked = checkRecord(given, settings.limits);
  const record = withMessagesRead(checked);
  const answer = readAnswer(record.answer);
  checkAnswerSize(answer ?? '', settings.limits);
  checkStepCount(asList(record.steps).length, settings.limits);
  if (record.context != null && !isJsonObject(record.context)) {
    malformed('"context" must be an object.', 'Write it as {"snapshot": "s1"}.');
  }
  const session = { settings, files: new WrittenFiles(), jobs: new Jobs(), dataOnly: answer === undefined };
  const earlierSteps = readSteps(asList(record.earlier_steps), session, true);
  const usage = readUsage(record.usage);
  return {
    question: checked.question,
    agent: checked.agent ?? DEFAULT_AGENT,
    repeat: checked.repeat ?? 1,
    startedAt: readStart(record.started_at),
    latencyMs: asAmount(record.latency_ms),
    steps: Array.isArray(record.steps) ? readSteps(record.steps, session, false) : undefined,
    earlierSteps,
    answer,
    artifacts: asList(record.artifacts).map(readArtifact),
    stop: readStop(record.stop),
    error: errorText(record.error),
    usage: usage && { inputTokens: usage.input_tokens, outputTokens: usage.output_tokens },
    cost: asAmount(record.cost),
    context: asObject(record.context),
    assisted: Boolean(record.assisted) && record.assisted !== 'false',
  };
}

/** The record's own keys win over what its `messages` say. */
export function withMessagesRead(record: JsonObject): JsonObject {
  if (record.messages == null || record.steps != null) return record;
  if (!Array.isArray(record.messages)) malformed('"messages" must be a list.', 'Put the messages in [ ].');
  return { ...readMessages(record.messages), ...Object.fromEntries(Object.entries(record).filter(([, value]) => value != null)) };
}

function readAnswer(answer: Json | undefined): string | undefined {
  if (answer === undefined || typeof answer === 'string') return answer;
  // Only a missing key marks a data-only agent: read that way, a silent agent could pass on its query alone.
  if (answer === null) return '';
  return asId(answer) ?? malformed('"answer" must be text.', 'Put tables under "artifacts".');
}

function readStart(value: Json | undefined): string | undefined {
  if (value == null || value === '') return undefined;
  return isoInstant(readInstant(value)) ?? malformed('"started_at" is not a time.', 'Write it as 2026-10-15T09:00:00Z.');
}

function readStop(value: Json | undefined): Stop {
  const stop = typeof value === 'string' ? value.toLowerCase().replace(/[_ ]/, '-') : (value ?? 'done');
  if (stop === 'done' || stop === 'round-limit' || stop === 'timeout') return stop;
  return malformed('"stop" must be done, round-limit or timeout.', 'A run that broke has an "error" instead.');
}
