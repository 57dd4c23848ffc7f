import { type Json, type JsonObject, tryParseJson } from '../../core/json.js';
import type { AgentConfigOf } from '../../suite/schema/agents.js';
import { endsResponse, joinChatChunks, joinResponseEvents, readCompletion, readResponse } from '../../trace/formats/openai.js';
import type { Reply } from '../../trace/formats/turns.js';
import { asObject, objectsIn } from '../../trace/values.js';
import type { Adapter, Attempt } from '../adapter.js';
import type { AgentRequest } from '../agent.js';
import { endpointFor, openAiPath } from '../endpoint.js';
import { quote } from '../quote.js';
import { type Call, parseReply, send } from '../transport.js';
import { chatOf, conversationOf, fillTemplate } from './template.js';

type Config = AgentConfigOf<'openai'>;

// Recorded as steps, calls that nobody ran would pass for queries that succeeded.
const CLIENT_TOOLS = 'The endpoint asked Tieout to run its tools. For a bare model, use an agent of type llm.';

export function openAiAdapter(config: Config): Adapter {
  const responses = config.api ? config.api === 'responses' : /\/responses\/?(?:\?|$)/.test(config.url);
  const path = openAiPath(config.url, responses ? 'responses' : 'chat/completions');
  return async (request, attempt) => {
    const endpoint = endpointFor(config, request, path);
    if (!responses) return askChat(endpoint, config, request, attempt);
    const reply = await askResponses(endpoint, config, request, attempt);
    // Unless the request named the tools, an output with no call may only mean that the server hides them.
    return reply.steps?.length || config.params?.tools ? reply : { ...reply, steps: undefined };
  };
}

async function askChat(endpoint: Call, config: Config, request: AgentRequest, attempt: Attempt): Promise<Reply> {
  const body = {
    ...(config.stream && { stream: true, stream_options: { include_usage: true } }),
    ...asObject(fillTemplate(config.params, request)),
    model: config.model,
    messages: chatOf(request),
  };
  const chunks: Json[] = [];
  const onEvent = (data: string): boolean => {
    chunks.push(tryParseJson(data) ?? null);
    return data.trim() === '[DONE]';
  };
  const { text } = await send({ ...endpoint, body, onEvent, openEnded: true }, attempt);
  const completion = asObject(text === undefined ? joinChatChunks(chunks) : parseReply(text));
  const [choice] = objectsIn(completion.choices);
  if (!choice && !completion.error) throw new Error(`The reply is no chat completion: ${quote(text)}`);
  if (choice?.finish_reason === 'tool_calls') throw new Error(CLIENT_TOOLS);
  return readCompletion(completion);
}

/** One turn of the Responses API. Its `conversation_id` is the response's id, to which a follow-up is chained. */
export async function askResponses(
  endpoint: Call,
  { model, params, stream }: Pick<Config, 'model' | 'params' | 'stream'>,
  request: AgentRequest,
  attempt: Attempt,
): Promise<Reply & JsonObject> {
  const previous = params?.store === false ? undefined : conversationOf(request);
  const body = {
    stream,
    ...asObject(fillTemplate(params, request)),
    model,
    input: previous || !request.earlier?.length ? request.question : chatOf(request),
    previous_response_id: previous,
  };
  const events: JsonObject[] = [];
  attempt.soFar = () => {
    const { steps } = readResponse(joinResponseEvents(events));
    return steps?.length ? { steps } : {};
  };
  const onEvent = (data: string, type?: string): boolean => {
    const event = { type, ...asObject(tryParseJson(data)) };
    events.push(event);
    return endsResponse(event);
  };
  const { text } = await send({ ...endpoint, body, onEvent, openEnded: true }, attempt);
  const response = asObject(text === undefined ? joinResponseEvents(events) : parseReply(text));
  if (!response.output && !response.error) throw new Error(`The reply is no response: ${quote(text)}`);
  const last = objectsIn(response.output).at(-1);
  if (response.status === 'completed' && last?.type === 'function_call') return { error: CLIENT_TOOLS };
  return { ...readResponse(response), conversation_id: response.id };
}
