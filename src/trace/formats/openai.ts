import type { Json, JsonObject } from '../../core/json.js';
import { errorText } from '../../table/printed/failure.js';
import { asId, asList, asNumber, asObject, asText, objectsIn } from '../values.js';
import { readMessages } from './messages.js';
import type { Reply } from './turns.js';
import { readUsage } from './usage.js';

const CUT_STREAM = 'The stream ended before the reply was complete.';

/** A chat completion. It hides the tools that a server ran, so with no call in it the steps are not recorded. */
export function readCompletion(completion: Json): Reply {
  const { choices, usage, error } = asObject(completion);
  const reply = readMessages([{ role: 'assistant', ...asObject(objectsIn(choices)[0]?.message) }]);
  return { ...reply, steps: reply.steps?.length ? reply.steps : undefined, usage: readUsage(usage), error: apiError(error) };
}

/** The completion that a stream's chunks add up to. It has an `error` if no chunk gave a reason for finishing. */
export function joinChatChunks(chunks: readonly Json[]): JsonObject {
  const calls = new Map<number | string, { id?: string; function: { name?: string; arguments: string } }>();
  const message = { role: 'assistant', content: '', refusal: '' };
  let [finish, usage, error]: (Json | undefined)[] = [];
  let key: number | string = 0;
  for (const chunk of objectsIn(chunks)) {
    const choice = objectsIn(chunk.choices).find(({ index }) => !index);
    const delta = asObject(choice?.delta);
    message.content += asText(delta.content) ?? '';
    message.refusal += asText(delta.refusal) ?? '';
    for (const piece of objectsIn(delta.tool_calls)) {
      key = asNumber(piece.index) ?? asId(piece.id) ?? key;
      const call = calls.get(key) ?? { function: { arguments: '' } };
      calls.set(key, call);
      call.id ??= asId(piece.id);
      call.function.name ??= asText(asObject(piece.function).name);
      call.function.arguments += asText(asObject(piece.function).arguments) ?? '';
    }
    finish = choice?.finish_reason || finish;
    usage = chunk.usage ?? usage;
    error ??= chunk.error;
  }
  const choices = [{ message: { ...message, tool_calls: [...calls.values()] }, finish_reason: finish }];
  const { id, created } = asObject(chunks[0]);
  return { object: 'chat.completion', id, created, choices, usage, error: error ?? (finish ? undefined : CUT_STREAM) };
}

/** A reply of the Responses API. */
export function readResponse(response: Json): Reply {
  const { output, usage, status, error, incomplete_details } = asObject(response);
  const reply = readMessages(asList(output));
  const broke = status != null && status !== 'completed' && status !== 'incomplete';
  const outOfCalls = /tool_calls|turns|iterations/.test(asText(asObject(incomplete_details).reason) ?? '');
  return {
    ...reply,
    usage: readUsage(usage),
    stop: outOfCalls ? 'round-limit' : reply.stop,
    error: apiError(error) ?? (broke ? `The response's status is ${asText(status)}.` : undefined),
  };
}

/** The response that a stream's events add up to. Items come from their own events, since a server may trim the closing copy. */
export function joinResponseEvents(events: readonly Json[]): JsonObject {
  const items: Json[] = [];
  let [opening, closing, error]: (Json | undefined)[] = [];
  for (const event of objectsIn(events)) {
    if (event.type === 'response.output_item.done') items.push(event.item ?? null);
    else if (event.type === 'response.created') opening = event.response;
    else if (event.type === 'error') error ??= event.error ?? event;
    else if (endsResponse(event)) closing = event.response;
  }
  const response = closing ? asObject(closing) : { ...asObject(opening), status: 'failed' };
  return {
    ...response,
    object: 'response',
    output: items.length > 0 ? items : asObject(closing).output,
    error: asObject(closing).error ?? error ?? (closing ? undefined : CUT_STREAM),
  };
}

export function endsResponse({ type }: JsonObject): boolean {
  return type === 'response.completed' || type === 'response.failed' || type === 'response.incomplete';
}

function apiError(error: Json | undefined): string | undefined {
  const [code, text] = [asId(asObject(error).code), errorText(error)];
  return code && text && !text.includes(code) ? `${code}: ${text}` : text;
}
