import { isJsonObject, type Json, type JsonObject } from '../../core/json.js';
import { isoInstant } from '../time.js';
import { asList, asObject, asText, decoded } from '../values.js';
import { messagesIn } from './conversation.js';
import { isMessage, messageEvents } from './messages.js';
import { type Event, splitTurns } from './turns.js';
import { sumUsage, type UsageRecord } from './usage.js';

export interface SpanContent {
  readonly kind: 'tool' | 'model' | 'agent' | 'other';
  /** A tool's own name. */
  readonly name: string;
  readonly callId?: string;
  readonly session?: string;
  readonly input?: Json;
  readonly output?: Json;
  readonly usage?: UsageRecord;
}

/** A span of OpenTelemetry, or an observation of Langfuse. Times are in milliseconds. */
export interface Span extends SpanContent {
  readonly traceId: string;
  readonly id: string;
  readonly parentId?: string;
  readonly start?: number;
  readonly end?: number;
  readonly error?: string;
}

type Call = Extract<Event, { kind: 'call' }>;

const MAX_DEPTH = 100;

/** The trial in one trace's spans. Undefined if no agent is seen in them. */
export function spanRecord(unsorted: readonly Span[]): JsonObject | undefined {
  const byId = new Map(unsorted.map((span) => [span.id, span]));
  const ancestors = new Map([...byId.values()].map((span) => [span, ancestorsOf(span, byId)]));
  const above = (span: Span): readonly Span[] => ancestors.get(span) ?? [];
  const spans = [...byId.values()].sort((a, b) => (a.start ?? 0) - (b.start ?? 0) || above(a).length - above(b).length);

  // A model that a tool calls is not the agent, and nested spans repeat one call to the model.
  const own = spans.filter((span) => !above(span).some(({ kind }) => kind === 'tool'));
  const models = innermost(
    own.filter((span) => span.kind === 'model' && (span.input ?? span.output) !== undefined),
    above,
  );
  const outer = own
    .filter((span) => span.kind !== 'tool' && !models.includes(span))
    .sort((a, b) => above(a).length - above(b).length);
  const question = [...outer.filter(({ kind }) => kind === 'agent'), ...models, ...outer]
    .map(({ input }) => questionIn(input))
    .find(Boolean);

  const told = toldEvents(
    models,
    outer.find(({ output }) => messagesIn(output).length > 1),
  );
  const asked = new Set(told.flatMap((event) => (event.kind === 'call' ? [event.tool] : [])));
  // Older integrations record a tool as a plain span with its name.
  const isTool = (span: Span): boolean => span.kind === 'tool' || (span.kind === 'other' && asked.has(span.name));
  const tools = spans.filter(
    (span) => isTool(span) && !above(span).some((parent) => isTool(parent) && parent.name === span.name),
  );
  const events = withToolSpans(told, tools);
  const turn = splitTurns(events).at(-1) ?? {};
  const stated = outer.find(({ kind, output }) => kind === 'agent' && output !== undefined);
  const said = answerIn(stated?.output) ?? turn.answer;
  if (!question && !said && tools.length === 0) return undefined;

  const agents = spans.filter(({ kind }) => kind !== 'other');
  const [start, end] = [agents[0]?.start, agents.reduce((last, span) => Math.max(last, span.end ?? 0), 0)];
  const failed = said
    ? undefined
    : [models.at(-1), ...outer.filter(({ kind }) => kind !== 'other')].find((span) => span?.error)?.error;
  const outOfRounds = /recursion limit|max(?:imum)?[ _]?(?:turns|iterations)/i.test(failed ?? '');
  return {
    ...turn,
    question,
    // With no model's messages and no tool's span, the log does not show whether tools ran.
    steps: told.length > 0 || tools.length > 0 ? turn.steps : undefined,
    answer: said ?? '',
    started_at: isoInstant(start),
    latency_ms: start && end > start ? Math.round(end - start) : undefined,
    usage: sumUsage(
      innermost(
        spans.filter(({ usage }) => usage?.input_tokens || usage?.output_tokens),
        above,
      ).map(({ usage }) => usage),
    ),
    stop: outOfRounds ? 'round-limit' : turn.stop,
    error: outOfRounds ? undefined : failed,
    session_id: spans.find(({ session }) => session)?.session,
    trace_id: spans[0]?.traceId,
  };
}

function ancestorsOf(span: Span, byId: ReadonlyMap<string, Span>): Span[] {
  const chain: Span[] = [];
  const parentOf = ({ parentId }: Span): Span | undefined => (parentId === undefined ? undefined : byId.get(parentId));
  for (let parent = parentOf(span); parent && parent !== span && chain.length < MAX_DEPTH; parent = parentOf(parent))
    chain.push(parent);
  return chain;
}

function innermost(spans: readonly Span[], above: (span: Span) => readonly Span[]): Span[] {
  const holders = new Set(spans.flatMap(above));
  return spans.filter((span) => !holders.has(span));
}

function questionIn(input: Json | undefined): string | undefined {
  const asked = messagesIn(input)
    .flatMap(messageEvents)
    .findLast(({ kind }) => kind === 'question');
  return asked?.kind === 'question'
    ? asked.text
    : plainText(input, ['question', 'input', 'query', 'prompt', 'message', 'user_input']);
}

function answerIn(output: Json | undefined): string | undefined {
  const messages = messagesIn(output);
  if (messages.length > 0) return splitTurns(messages.flatMap(messageEvents)).at(-1)?.answer || undefined;
  return plainText(output, ['answer', 'final_answer', 'output', 'response', 'result', 'text']);
}

function plainText(given: Json | undefined, keys: readonly string[]): string | undefined {
  const value = decoded(given);
  return (isJsonObject(value) ? keys.map((key) => asText(value[key])).find(Boolean) : asText(value))?.trim() || undefined;
}

/**
 * What the models' messages tell. Each prompt repeats the history, so the first gives the earlier turns,
 * and later ones add only results. A graph's final state tells the same, where no model's span does.
 */
function toldEvents(models: readonly Span[], state: Span | undefined): Event[] {
  if (models.length === 0) return messagesIn(state?.output).flatMap(messageEvents);
  const prompts = models.map(({ input }) => messagesIn(input).flatMap(messageEvents));
  const history = prompts[0]?.slice(0, prompts[0].findLastIndex(({ kind }) => kind === 'question') + 1) ?? [];
  const events: Event[] = [...history, { kind: 'question', text: '' }];
  let waiting: Call[] = [];
  for (const [at, model] of models.entries()) {
    const results = (prompts[at] ?? []).filter((event) => event.kind === 'result');
    const latest = results.slice(Math.max(0, results.length - waiting.length));
    const answered = new Set<Event>();
    waiting = waiting.filter(({ id }) => {
      const result =
        id === undefined ? latest.find((event) => !answered.has(event)) : results.findLast((event) => event.id === id);
      if (result) answered.add(result);
      return !result;
    });
    events.push(...answered);
    const reply = replyEvents(model.output).map((event) => (event.kind === 'call' ? { ...event, reply: model } : event));
    // What a model said before another was asked is not the answer.
    events.push(...reply.filter(({ kind }) => kind !== 'text' || at === models.length - 1));
    waiting.push(...reply.filter((event) => event.kind === 'call'));
  }
  return events;
}

function replyEvents(output: Json | undefined): Event[] {
  const messages = messagesIn(output);
  const value = decoded(output);
  // The AI SDK records a reply as its text, or as a list of its calls.
  const content = typeof value === 'string' || asObject(asList(value)[0]).toolCallId ? value : output;
  const events = messages.length > 0 ? messages.flatMap(messageEvents) : messageEvents({ role: 'assistant', content });
  return events.filter(({ kind }) => kind !== 'question' && kind !== 'usage');
}

/** A tool's own span knows best how its call ended. One that no model is seen to ask for is a step too. */
function withToolSpans(told: readonly Event[], tools: readonly Span[]): Event[] {
  const opening = told.findLastIndex(({ kind }) => kind === 'question') + 1;
  const turn = told
    .slice(opening)
    .map((event, at) => (event.kind === 'call' ? { ...event, id: event.id ?? `call ${at}` } : event));
  const free = new Set(turn.filter((event) => event.kind === 'call'));
  const ends = new Map<Event, Event>();
  const unasked: Event[] = [];
  for (const [at, span] of tools.entries()) {
    const output = decoded(span.output);
    const reported = isMessage(output) ? messageEvents(output ?? null).find((event) => event.kind === 'result') : undefined;
    const callId = span.callId ?? reported?.id;
    const candidates = [...free].filter(({ tool, id }) => id === callId || tool === span.name);
    const sameInput = ({ input }: Call): boolean => JSON.stringify(decoded(input)) === JSON.stringify(decoded(span.input));
    const call = candidates.find(({ id }) => id === callId) ?? candidates.find(sameInput) ?? candidates[0];
    const id = call?.id ?? `span ${at}`;
    const plain = typeof output === 'string' ? output : span.output;
    const end: Event = span.error
      ? { kind: 'result', id, output: span.error, failed: true }
      : { kind: 'result', output: plain, ...reported, id };
    if (!call) unasked.push({ kind: 'call', id, tool: span.name, input: span.input }, end);
    else if (free.delete(call) && end.output !== undefined) ends.set(call, end);
  }
  const ended = new Set([...ends.keys()].map((call) => (call.kind === 'call' ? call.id : undefined)));
  const named = withResultIds(turn).filter((event) => event.kind !== 'result' || !ended.has(event.id));
  const merged = named.flatMap((event) => [event, ends.get(event) ?? []].flat());
  const closing = merged.findLastIndex(({ kind }) => kind !== 'text') + 1;
  return [...told.slice(0, opening), ...merged.slice(0, closing), ...unasked, ...merged.slice(closing)];
}

/** Gives each result that has no id that of the oldest call still waiting. */
function withResultIds(events: readonly Event[]): Event[] {
  const waiting = new Set<string | undefined>();
  return events.map((event) => {
    if (event.kind === 'call') waiting.add(event.id);
    if (event.kind !== 'result') return event;
    const id = event.id ?? waiting.values().next().value;
    waiting.delete(id);
    return { ...event, id };
  });
}
