import { type Json, type JsonObject, tryParseJson } from '../core/json.js';
import { DEFAULT_LIMITS } from '../core/limits.js';
import type { ModelConfig } from '../suite/schema/connections.js';
import { readMessages } from '../trace/formats/messages.js';
import { readUsage, type UsageRecord } from '../trace/formats/usage.js';
import { asObject, objectsIn } from '../trace/values.js';
import { checkUrl, headersOf, joinUrl, openAiPath } from './endpoint.js';
import { quote, textOf } from './quote.js';
import { withRetries } from './retry.js';
import { sendForJson } from './transport.js';

export interface ModelTool {
  readonly name: string;
  readonly description: string;
  /** A JSON Schema. */
  readonly parameters: JsonObject;
}

export interface ModelRequest {
  /** In the Chat Completions format: `{role, content}` and so on. */
  readonly messages: readonly JsonObject[];
  readonly tools?: readonly ModelTool[];
  /** Asks for a JSON object. The messages must ask for it too. */
  readonly json?: boolean;
}

export interface ToolCall {
  readonly id: string;
  readonly name: string;
  /** JSON, unless the model wrote it badly. */
  readonly arguments: string;
}

export interface Completion {
  /** Without any `<think>` block. */
  readonly text: string;
  /** The text's JSON value, if JSON was asked for and given. */
  readonly json?: Json;
  readonly toolCalls: readonly ToolCall[];
  /** The assistant's message as it came, to be sent back with the results of its calls. */
  readonly message: JsonObject;
  readonly finish: string;
  readonly usage?: UsageRecord;
}

export interface Model {
  readonly name: string;
  /** Throws when the call fails. Without a signal, each try has five minutes. */
  complete(request: ModelRequest, signal?: AbortSignal): Promise<Completion>;
}

export const MODEL_TIMEOUT_MS = 300_000;

/** A model on an OpenAI-compatible endpoint. `config` has had its `${NAME}`s expanded. */
export function createModel(config: ModelConfig, { retries = 2 }: { readonly retries?: number } = {}): Model {
  checkUrl(config.url);
  const endpoint = { url: joinUrl(config.url, openAiPath(config.url, 'chat/completions')), headers: headersOf(config) };
  return {
    name: config.model,
    async complete({ messages, tools, json }: ModelRequest, signal?: AbortSignal): Promise<Completion> {
      const body = {
        ...(json && { response_format: { type: 'json_object' } }),
        ...config.params,
        model: config.model,
        messages,
        tools: tools?.map((tool) => ({ type: 'function', function: tool })),
      };
      const call = (): Promise<Json> =>
        sendForJson({ ...endpoint, body }, { signal: signal ?? AbortSignal.timeout(MODEL_TIMEOUT_MS), limits: DEFAULT_LIMITS });
      const completion = completionOf(await withRetries(call, retries, signal));
      return json ? { ...completion, json: jsonIn(completion.text) } : completion;
    },
  };
}

function completionOf(reply: Json): Completion {
  const { choices, usage } = asObject(reply);
  const [choice] = objectsIn(choices);
  if (!choice?.message) throw new Error(`The reply is no chat completion: ${quote(reply)}`);
  const message = asObject(choice.message);
  return {
    text: readMessages([{ role: 'assistant', content: message.content, refusal: message.refusal }]).answer ?? '',
    toolCalls: objectsIn(message.tool_calls).map((call) => ({
      id: textOf(call.id),
      name: textOf(asObject(call.function).name),
      arguments: textOf(asObject(call.function).arguments),
    })),
    message,
    finish: textOf(choice.finish_reason),
    usage: readUsage(usage),
  };
}

/** Endpoints that ignore `response_format` put the object in a code fence or a sentence. */
function jsonIn(text: string): Json | undefined {
  return tryParseJson(text) ?? tryParseJson(text.slice(text.indexOf('{'), text.lastIndexOf('}') + 1));
}
