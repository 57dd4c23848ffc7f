import { InputError, messageOf } from '../core/errors.js';
import { isJsonObject, type Json, parseJson } from '../core/json.js';
import { DEFAULT_LIMITS, type Limits, MAX_DIGITS } from '../core/limits.js';
import type { TraceRecord } from '../core/trace.js';
import { JsonMeter } from './json-meter.js';
import { checkAnswerSize, checkStepCount, isOver, overLimit } from './sizes.js';
import { asId } from './values.js';

/** The agent of a trace that names none. */
export const DEFAULT_AGENT = 'recorded';

/** A shorter text is quick to parse, whatever it holds. */
const METERED_LENGTH = 2 ** 18;

/** Parses and checks one line of a traces file. The InputError that it throws has no file or line. */
export function parseRecord(text: string, limits: Limits = DEFAULT_LIMITS): TraceRecord {
  if (isOver(text, limits.traceBytes)) throw new InputError(overLimit('The trace', limits, 'traceBytes'));
  return checkRecord(parseDocument(text, limits), limits);
}

export function parseDocument(text: string, limits: Limits): Json {
  if (text.length > METERED_LENGTH) new JsonMeter('The trace', limits).add(text);
  try {
    return parseJson(text);
  } catch (error) {
    if (messageOf(error).endsWith(`${MAX_DIGITS} digits`)) malformed(`${messageOf(error)}.`, 'Round it, or put it in quotes.');
    // The parser's message may quote the line, and so a secret in it.
    const cause = error instanceof RangeError ? 'it is nested too deeply' : messageOf(error).replace(/, (?:\.\.\.)?".*/s, '');
    throw new InputError({ message: `This is not valid JSON: ${cause}.`, fix: 'Write one whole JSON object on each line.' });
  }
}

/** Checks what identifies a trial, and the trace's size. `readTrace` checks the rest. */
export function checkRecord(json: unknown, limits: Limits = DEFAULT_LIMITS): TraceRecord {
  if (!isJsonObject(json)) malformed('A trace must be a JSON object.', 'Write it as {"question": …, "steps": […], "answer": …}.');
  const question = asId(json.question);
  if (!question?.trim()) malformed('The trace has no "question".', "Give it a question's id or text.");
  const agent = asId(json.agent);
  if (agent === undefined && json.agent != null) malformed('"agent" must be a name.', 'Give it some text, or leave it out.');
  const repeat = typeof json.repeat === 'string' && /^\d+$/.test(json.repeat) ? Number(json.repeat) : (json.repeat ?? undefined);
  if (repeat !== undefined && (typeof repeat !== 'number' || !Number.isSafeInteger(repeat) || repeat < 0)) {
    malformed('"repeat" must be a whole number.', 'Count from 1, or leave it out to have repeats numbered in order.');
  }
  for (const key of ['steps', 'earlier_steps', 'artifacts']) {
    if (json[key] != null && !Array.isArray(json[key])) malformed(`"${key}" must be a list.`, 'Put its items in [ ].');
  }
  if (Array.isArray(json.steps)) checkStepCount(json.steps.length, limits);
  if (Array.isArray(json.earlier_steps)) checkStepCount(json.earlier_steps.length, limits);
  if (typeof json.answer === 'string') checkAnswerSize(json.answer, limits);
  const isPlain = question === json.question && agent === json.agent && repeat === json.repeat;
  return (isPlain ? json : { ...json, question, agent, repeat }) as TraceRecord;
}

export function malformed(message: string, fix: string): never {
  throw new InputError({ message, fix });
}
