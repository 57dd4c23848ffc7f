import { isJsonObject, type Json, type JsonObject } from '../../core/json.js';
import { isoInstant } from '../time.js';
import { asText, decoded } from '../values.js';
import { messagesIn } from './conversation.js';
import { messageEvents } from './messages.js';
import { toldEvents, withToolSpans } from './span-events.js';
import { splitTurns } from './turns.js';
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

const MAX_DEPTH = 100;
/** Read as silence, an answer that the log left out would fail the agent. */
const NO_ANSWER =
  "The log does not hold the agent's last message. Turn on the recording of message content, and export whole traces.";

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
  // A chain may fetch data between its spans, so only a model that answers the bare question shows that no tool ran.
  const answeredAtOnce = models.length === 1 && questionIn(models[0]?.input) === question;
  return {
    ...turn,
    question,
    steps: turn.steps?.length || answeredAtOnce ? turn.steps : undefined,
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
    error: outOfRounds ? undefined : (failed ?? (said || models.at(-1)?.output !== undefined ? undefined : NO_ANSWER)),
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
