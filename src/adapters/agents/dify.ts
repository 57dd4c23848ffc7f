import { isJsonObject, type Json, type JsonObject, tryParseJson } from '../../core/json.js';
import type { AgentConfigOf } from '../../suite/schema/agents.js';
import { withoutThinking } from '../../trace/formats/turns.js';
import { readUsage } from '../../trace/formats/usage.js';
import { asList, asObject } from '../../trace/values.js';
import type { Adapter } from '../adapter.js';
import type { AgentReply } from '../agent.js';
import { endpointFor } from '../endpoint.js';
import { quote, textOf } from '../quote.js';
import { failure, parseReply, send } from '../transport.js';
import { conversationOf, fillTemplate } from './template.js';

export function difyAdapter(config: AgentConfigOf<'dify'>): Adapter {
  return async (request, attempt) => {
    const stream = new DifyStream();
    attempt.soFar = () => stream.soFar();
    const body = {
      query: request.question,
      inputs: fillTemplate(config.inputs ?? {}, request),
      user: request.identity ?? request.session_id,
      conversation_id: conversationOf(request),
      // Agent apps refuse to answer in one piece.
      response_mode: 'streaming',
      auto_generate_name: false,
    };
    const onEvent = (data: string): boolean => stream.add(asObject(tryParseJson(data)));
    const { text } = await send({ ...endpointFor(config, request, '/v1/chat-messages'), body, onEvent }, attempt);
    if (text !== undefined) throw new Error(`The reply is not a stream of events: ${quote(parseReply(text))}`);
    return stream.reply();
  };
}

const TOOL_NODES = ['tool', 'http-request', 'code', 'knowledge-retrieval'];

/** Gathers the events of an agent app (thoughts) or of a chatflow (nodes and logs). */
class DifyStream {
  /** The steps of each thought, node or log, which is sent again whenever it fills. */
  readonly #steps = new Map<string, JsonObject[]>();
  #showsTools = false;
  #hidesTools = false;
  #agentText = '';
  #message: string | undefined;
  #end: AgentReply = {};

  /** True for the last event. */
  add(event: JsonObject): boolean {
    const data = asObject(event.data);
    switch (event.event) {
      case 'agent_thought':
        this.#addThought(event);
        break;
      case 'agent_log':
        this.#record(`log ${textOf(data.id ?? data.message_id)}`, logSteps(data));
        break;
      case 'node_finished':
        this.#hidesTools ||= data.node_type === 'agent' && ![...this.#steps.keys()].some((key) => key.startsWith('log '));
        this.#record(`node ${textOf(data.id)}`, TOOL_NODES.includes(textOf(data.node_type)) ? [nodeStep(data)] : []);
        break;
      case 'agent_message':
        this.#agentText += textOf(event.answer);
        break;
      case 'message':
        this.#message = (this.#message ?? '') + textOf(event.answer);
        break;
      case 'message_replace':
        this.#message = textOf(event.answer);
        break;
      case 'workflow_finished':
        if (data.status === 'failed' || data.status === 'stopped')
          throw new Error(`The chatflow ${data.status}: ${textOf(data.error)}`);
        break;
      case 'error':
        throw failure(Number(event.status), `Dify error: ${textOf({ code: event.code, message: event.message })}`);
      case 'message_end':
        this.#end = { usage: readUsage(asObject(event.metadata).usage), conversation_id: event.conversation_id };
        return true;
    }
    return false;
  }

  soFar(): AgentReply {
    return this.#showsTools && !this.#hidesTools ? { steps: [...this.#steps.values()].flat() } : {};
  }

  reply(): AgentReply {
    return { ...this.soFar(), ...this.#end, answer: withoutThinking(this.#message || this.#agentText) };
  }

  #addThought(thought: JsonObject): void {
    const key = `thought ${textOf(thought.id)}`;
    const steps = thoughtSteps(thought);
    // What was said before a tool ran is not the answer.
    if (steps.length > 0 && !this.#steps.get(key)?.length) this.#agentText = '';
    this.#record(key, steps);
  }

  #record(key: string, steps: JsonObject[]): void {
    this.#showsTools = true;
    this.#steps.set(key, steps);
  }
}

function thoughtSteps({ tool, tool_input, observation, position }: JsonObject): JsonObject[] {
  const names = textOf(tool)
    .split(';')
    .filter((name) => name !== '' && !/^final answer$/i.test(name));
  return names.map((name, at) => {
    const step = { tool: name, round: position };
    // Dify keys inputs and results by the tool's name, so of parallel calls to one tool only the last is kept.
    if (names.lastIndexOf(name) > at) return step;
    return { ...step, input: entryFor(name, names, tool_input), output: entryFor(name, names, observation) };
  });
}

function entryFor(name: string, names: readonly string[], written: Json | undefined): Json | undefined {
  const value = typeof written === 'string' ? (tryParseJson(written) ?? written) : written;
  if (isJsonObject(value) && names.some((key) => Object.hasOwn(value, key))) return value[name];
  return value === '' || new Set(names).size > 1 ? undefined : value;
}

/** An agent node logs a call in one shape under function calling, and in another under ReAct. */
function logSteps({ data, status, error }: JsonObject): JsonObject[] {
  const log = asObject(data);
  const call = asObject(log.output);
  const step = call.tool_call_name
    ? { tool: call.tool_call_name, input: call.tool_call_input, output: call.tool_response }
    : { tool: log.tool_name, input: log.tool_call_args, output: log.output };
  const isCall = call.tool_call_name !== undefined || log.tool_call_args !== undefined;
  return isCall ? [status === 'error' ? { ...step, error: textOf(error) || 'The tool failed.' } : step] : [];
}

function nodeStep({ node_type, title, inputs, process_data, outputs, status, error }: JsonObject): JsonObject {
  const { text, json, body } = asObject(outputs);
  // An HTTP node records its request as it went over the wire.
  const sent = /\r?\n\r?\n(.+)/s.exec(textOf(asObject(process_data).request))?.[1];
  const step = { tool: node_type === 'code' ? 'code' : title, input: sent ?? inputs };
  if (status !== 'succeeded') return { ...step, error: textOf(error) || `The node's status is ${textOf(status)}.` };
  if (node_type === 'tool') return { ...step, output: text || (asList(json).length === 1 ? asList(json)[0] : json) };
  return { ...step, output: node_type === 'http-request' ? body : outputs };
}
