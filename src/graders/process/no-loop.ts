import { hashValue } from '../../core/hash.js';
import { no, unknown, yes } from '../../core/verdict.js';
import { distinct } from '../../text/few.js';
import type { Step } from '../../trace/trace.js';
import { defineGrader } from '../grader.js';

const REPEATS = 3;
const MOST_DEPTH = 20;
const WEIGHED = 48;
const POLLS =
  /poll|wait|sleep|status|progress|(?:get|check|fetch)\w*?(?:job|task|operation)|(?:job|query|task)_?results?|轮询|状态/i;
const PENDING =
  /\b(?:running|pending|queued|in[ _]progress|executing|processing|not (?:ready|finished))\b|运行中|执行中|排队|处理中/i;
/** Fields in which an agent explains a call. They do not change what the call does. */
const REMARKS = new Set(['description', 'reason', 'reasoning', 'thought', 'explanation', 'purpose']);

export const noLoop = defineGrader({
  name: 'no-loop',
  tier: 'diagnostic',
  failureClass: 'execution',
  mend: 'enforcement',
  layer: 'data',
  description: { en: 'No call is made three times with the same input.', zh: '没有以相同输入重复三次的调用。' },
  rules: `Calls are the same when they have one tool and one input, white space aside. They need not be consecutive.
Polling a job is no loop: that is a tool named for waiting or for a status, or one whose earlier replies say that the job is still running.`,
  causes: { loop: { en: 'repeat the same call to {subject}', zh: '反复以相同输入调用 {subject}' } },
  checksContract: () => false,

  grade({ trace: { steps } }) {
    if (!steps) return unknown('no-evidence', 'The trace records no steps.');
    const calls = repeatedCalls(steps);
    const loops = calls.filter((same) => !isPolling(same));
    const loop = loops.find(isSurelySame);
    const [first] = loop ?? loops[0] ?? [];
    if (!first) return yes('No call was made three times with the same input.');
    if (!loop)
      return unknown('no-evidence', `The inputs of the calls to ${first.tool} were not recorded.`, { step: first.index });
    const places = loop.slice(0, 8).map(({ index }) => index);
    return no(`${first.tool} was called ${loop.length} times with the same input, in steps ${places.join(', ')}.`, {
      step: places[REPEATS - 1],
      cause: 'loop',
      subject: first.tool,
    });
  },
});

/** Inputs are dear to compare, so only those of one weight are. */
function repeatedCalls(steps: readonly Step[]): Step[][] {
  const calls: Step[][] = [];
  if (steps.length - distinct(steps.map(weightOfCall)).length < REPEATS - 1) return calls;
  for (const alike of repeatedBy(steps, weightOfCall)) calls.push(...repeatedBy(alike, callKey));
  return calls.sort((a, b) => (a[0]?.index ?? 0) - (b[0]?.index ?? 0));
}

function repeatedBy(steps: readonly Step[], keyOf: (step: Step) => string | number): Step[][] {
  const groups = new Map<string | number, Step[]>();
  for (const step of steps) {
    const key = keyOf(step);
    if (!groups.get(key)?.push(step)) groups.set(key, [step]);
  }
  return [...groups.values()].filter((same) => same.length >= REPEATS);
}

/** Calls with no recorded input are the same only if their replies are. */
function isSurelySame(same: readonly Step[]): boolean {
  return same.every(
    ({ sql, input, output }) => (sql ?? input) !== undefined || (output !== undefined && output === same[0]?.output),
  );
}

function weightOfCall({ sql, input }: Step): number {
  return weightOf(input ?? sql, 0);
}

/** A hash of the last characters of each value, which neither white space, a last semicolon nor a remark changes. */
function weightOf(input: unknown, depth: number): number {
  let weight = 0;
  if (typeof input === 'object' && input !== null && depth <= MOST_DEPTH) {
    for (const [key, value] of Object.entries(input)) if (!REMARKS.has(key)) weight += weightOf(value, depth + 1);
    return weight;
  }
  const text = String(input ?? '');
  for (let at = text.length - 1, left = WEIGHED; at >= 0 && left > 0; at--) {
    const code = text.charCodeAt(at);
    if (code > 32 && code < 127 && code !== 59) weight += code * left--;
  }
  return weight;
}

function callKey({ tool, sql, input }: Step): string {
  return `${tool}\n${input === undefined ? squeeze(sql ?? '') : hashValue(normalised(input))}`;
}

function normalised(input: unknown, depth = 0): unknown {
  if (typeof input === 'string') return squeeze(input);
  if (typeof input !== 'object' || input === null || depth > MOST_DEPTH) return String(input);
  const entries = Object.entries(input);
  const kept = entries.filter(([key]) => !REMARKS.has(key));
  return Object.fromEntries((kept.length > 0 ? kept : entries).map(([key, value]) => [key, normalised(value, depth + 1)]));
}

function squeeze(text: string): string {
  return text.replace(/\s+/g, '').replace(/;$/, '');
}

function isPolling(same: readonly Step[]): boolean {
  if (same.some((step) => step.sql !== undefined)) return false;
  const waits = ({ end, output }: Step): boolean => PENDING.test((end.kind === 'text' ? end.text : (output ?? '')).slice(0, 300));
  return POLLS.test(same[0]?.tool ?? '') || same.slice(0, -1).every(waits);
}
