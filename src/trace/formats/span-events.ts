import type { Json } from '../../core/json.js';
import { asList, asObject, decoded } from '../values.js';
import { messagesIn } from './conversation.js';
import { isMessage, messageEvents } from './messages.js';
import type { Span } from './spans.js';
import type { Event } from './turns.js';

type Call = Extract<Event, { kind: 'call' }>;

/**
 * What the models' messages tell. Each prompt repeats the history, so the first gives all that came before,
 * and later ones add only results. A graph's final state tells the same, where no model's span does.
 */
export function toldEvents(models: readonly Span[], state: Span | undefined): Event[] {
  if (models.length === 0) return messagesIn(state?.output).flatMap(messageEvents);
  const prompts = models.map(({ input }) => messagesIn(input).flatMap(messageEvents));
  const [first = []] = prompts;
  const opening = first.findLastIndex(({ kind }) => kind === 'question') + 1;
  const events: Event[] = [
    ...first.slice(0, opening),
    { kind: 'question', text: '' },
    ...first.slice(opening).filter(({ kind }) => kind !== 'text'),
  ];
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
export function withToolSpans(told: readonly Event[], tools: readonly Span[]): Event[] {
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
