import type { Json } from '../../core/json.js';
import type { Stop } from '../../core/trace.js';
import { asObject, asText, decoded, objectsIn, printed } from '../values.js';
import { sumUsage, type UsageRecord } from './usage.js';

/** One thing that happened in a conversation. Every format is read into these, and they alone become steps. */
export type Event =
  | { readonly kind: 'question'; readonly text: string; readonly at?: string }
  | { readonly kind: 'text'; readonly text: string }
  /** Calls that share a `reply` are one round. Without one, a round lasts until a result comes. */
  | { readonly kind: 'call'; readonly id?: string; readonly tool: string; readonly input?: Json; readonly reply?: unknown }
  | { readonly kind: 'result'; readonly id?: string; readonly tool?: string; readonly output?: Json; readonly failed?: boolean }
  | { readonly kind: 'usage'; readonly usage: UsageRecord };

export type StepRecord = { tool: string; input?: Json; output?: Json; error?: string; round: number };

/** What an agent did in one turn, spelled as in a line of a traces file. */
export type Reply = {
  readonly steps?: readonly StepRecord[];
  readonly earlier_steps?: readonly StepRecord[];
  readonly answer?: string;
  readonly usage?: UsageRecord;
  readonly stop?: Stop;
  readonly error?: string;
};

/** A reply, with what a log knows of its circumstances. */
export type Turn = Reply & {
  readonly question?: string;
  readonly session_id?: string;
  readonly started_at?: string;
  readonly latency_ms?: number;
  readonly cost?: number;
};

/** Each turn carries its earlier steps, so without a bound a long conversation would grow with the square of its length. */
const MAX_EARLIER_STEPS = 200;
const ROUND_LIMIT = /^(?:Sorry, need more steps to process this request|Agent stopped due to (?:iteration limit|max iterations))/;
const ANSWER_TOOL = /final_?(?:answer|response|result)|submit_?answer|attempt_completion/i;
const QUESTION_TOOL = /ask_?(?:user|human|follow)|clarif/i;

/** Splits a conversation at each question that got a reply. */
export function splitTurns(events: readonly Event[]): Turn[] {
  const groups: Event[][] = [[]];
  for (const event of events) {
    if (event.kind === 'question') groups.push([]);
    groups.at(-1)?.push(event);
  }
  const replied = groups.filter((group) => group.some(({ kind }) => kind !== 'question' && kind !== 'usage'));
  // A greeting that comes before any question is no turn.
  if (groups.length > 1 && replied[0] === groups[0] && groups[0]?.every(({ kind }) => kind !== 'call')) replied.shift();
  let earlier: readonly StepRecord[] = [];
  return (replied.length > 0 ? replied : groups.slice(-1)).map((group) => {
    const turn = { ...readTurn(group), earlier_steps: earlier.length > 0 ? earlier : undefined };
    earlier = [...earlier, ...(turn.steps ?? [])].slice(-MAX_EARLIER_STEPS);
    return turn;
  });
}

/** The conversation's last turn, without its question. */
export function lastReply(events: readonly Event[]): Reply {
  const { steps, earlier_steps, answer, usage, stop } = splitTurns(events).at(-1) ?? {};
  return { steps, earlier_steps, answer, usage, stop };
}

function readTurn(events: readonly Event[]): Turn {
  const steps: StepRecord[] = [];
  const waiting = new Waiting();
  const rounds = new Map<unknown, number>();
  let texts: string[] = [];
  let submitted: string | undefined;
  let results = 0;
  for (const event of events) {
    if (event.kind === 'text') texts.push(event.text);
    else if (event.kind === 'call') {
      submitted = submittedAnswer(event.tool, event.input);
      const reply = event.reply ?? results;
      if (submitted === undefined && !rounds.has(reply)) rounds.set(reply, rounds.size + 1);
      const step = { tool: event.tool, input: event.input, round: rounds.get(reply) ?? 0 };
      waiting.add(event.id, step);
      if (submitted === undefined) steps.push(step);
      texts = [];
    } else if (event.kind === 'result') {
      results++;
      let step = waiting.take(event.id, event.tool);
      if (!step) {
        step = { tool: event.tool ?? 'tool', round: rounds.set(event, rounds.size + 1).size };
        steps.push(step);
      }
      if (event.failed) step.error = textOfError(event.output);
      else step.output = event.output;
      texts = [];
    }
  }
  const answer = submitted ?? (withoutThinking(texts.join('\n\n')) || questionAsked(steps.at(-1)));
  const opening = events[0]?.kind === 'question' ? events[0] : undefined;
  const usage = sumUsage(events.map((event) => (event.kind === 'usage' ? event.usage : undefined)));
  const stop = ROUND_LIMIT.test(answer) ? 'round-limit' : undefined;
  return { question: opening?.text, started_at: opening?.at, steps, answer, usage, stop };
}

/** Calls that have no result yet. A result with no id goes to the oldest call to its tool. */
class Waiting {
  readonly #byKey = new Map<string, { steps: StepRecord[]; next: number }>();
  readonly #taken = new Set<StepRecord>();

  add(id: string | undefined, step: StepRecord): void {
    for (const key of [id === undefined ? 'no id' : `id ${id}`, `tool ${step.tool}`, 'any']) {
      const queue = this.#byKey.get(key) ?? { steps: [], next: 0 };
      this.#byKey.set(key, queue);
      queue.steps.push(step);
    }
  }

  take(id: string | undefined, tool: string | undefined): StepRecord | undefined {
    if (id !== undefined) return this.#oldest(`id ${id}`) ?? this.#oldest('no id');
    return this.#oldest(tool === undefined ? 'any' : `tool ${tool}`);
  }

  #oldest(key: string): StepRecord | undefined {
    const queue = this.#byKey.get(key);
    while (queue && queue.next < queue.steps.length) {
      const step = queue.steps[queue.next++];
      if (!step || this.#taken.has(step)) continue;
      this.#taken.add(step);
      return step;
    }
    return undefined;
  }
}

function submittedAnswer(tool: string, input: Json | undefined): string | undefined {
  if (!ANSWER_TOOL.test(tool) && (typeof input === 'string' ? !input.includes('final_answer') : !asObject(input).final_answer)) {
    return undefined;
  }
  const given = decoded(input);
  const fields = asObject(given);
  const named = ANSWER_TOOL.test(tool)
    ? (fields.answer ?? fields.response ?? fields.result ?? fields.text ?? asText(given))
    : null;
  const answer = fields.final_answer ?? named;
  return answer == null ? undefined : printed(answer);
}

/** A turn that ends by putting a question to the user through a tool has said that question. */
function questionAsked(step: StepRecord | undefined): string {
  if (!step || !QUESTION_TOOL.test(step.tool)) return '';
  const input = asObject(decoded(step.input));
  return [input, ...objectsIn(input.questions)].flatMap(({ question }) => asText(question) ?? []).join('\n');
}

function textOfError(output: Json | undefined): string {
  const parts = objectsIn(output).flatMap(({ text }) => asText(text) ?? []);
  return parts.join('\n') || asText(asObject(output).message) || printed(output ?? '') || 'The tool failed, and gave no reason.';
}

/** Takes out a reasoning model's `<think>` blocks, of which either tag may be missing. */
export function withoutThinking(text: string): string {
  const rest = text.replace(/<(think|thinking)>[\s\S]*?(?:<\/\1>|$)/g, '');
  const closing = rest.lastIndexOf('</think>');
  return (closing < 0 ? rest : rest.slice(closing + '</think>'.length)).trim();
}
