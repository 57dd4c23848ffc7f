import { type Json, type JsonObject, tryParseJson } from '../../core/json.js';
import type { AgentConfigOf } from '../../suite/schema/agents.js';
import { asList, asNumber, asObject, objectsIn } from '../../trace/values.js';
import { type Adapter, verbatimOf } from '../adapter.js';
import type { AgentReply, AgentRequest } from '../agent.js';
import { endpointFor } from '../endpoint.js';
import { quote, textOf } from '../quote.js';
import { parseReply, send, sendForJson } from '../transport.js';

type Config = AgentConfigOf<'cortex'>;

/** Snowflake's Cortex Agents, or Cortex Analyst when the suite names a semantic view or model. */
export function cortexAdapter(config: Config): Adapter {
  return (config.semantic_view ?? config.semantic_model_file) ? analystAdapter(config) : agentAdapter(config);
}

/** Neither API keeps a session unless asked to, so a follow-up carries the earlier turns. */
function messagesOf({ question, earlier = [] }: AgentRequest, role: string): JsonObject[] {
  const say = (text: string): Json => [{ type: 'text', text }];
  const history = earlier.flatMap((turn) => [
    { role: 'user', content: say(turn.question) },
    { role, content: verbatimOf(turn) ?? say(textOf(turn.reply.answer)) },
  ]);
  return [...history, { role: 'user', content: say(question) }];
}

function analystAdapter(config: Config): Adapter {
  const { semantic_view, semantic_model_file, params } = config;
  return async (request, attempt) => {
    const body = { ...params, semantic_view, semantic_model_file, messages: messagesOf(request, 'analyst'), stream: false };
    const reply = await sendForJson({ ...endpointFor(config, request, '/api/v2/cortex/analyst/message'), body }, attempt);
    const content = contentOf(asObject(reply).message, reply);
    attempt.verbatim = content;
    // Analyst writes SQL and does not run it: the trace is data-only, with no result.
    const steps = content.flatMap(({ statement }) => (statement ? [{ tool: 'cortex_analyst', sql: statement }] : []));
    if (steps.length > 0) return { steps };
    const lines = content.flatMap(({ text, suggestions }) => [
      textOf(text),
      ...asList(suggestions).map((item) => `- ${textOf(item)}`),
    ]);
    return { steps, answer: lines.filter(Boolean).join('\n') };
  };
}

function agentAdapter(config: Config): Adapter {
  const [database, schema, name] = config.agent?.split('.').map(encodeURIComponent) ?? [];
  const path = name && `/api/v2/databases/${database}/schemas/${schema}/agents/${name}:run`;
  return async (request, attempt) => {
    const seen: JsonObject[] = [];
    let last: Json | undefined;
    attempt.soFar = () => ({ steps: stepsOf(seen) });
    const onEvent = (data: string, event = ''): boolean => {
      if (event === 'error') throw new Error(`Cortex error: ${quote(data)}`);
      const type = /^response\.(tool_use|tool_result)$/.exec(event)?.[1];
      if (type) seen.push({ type, [type]: tryParseJson(data) });
      if (event === 'response') last = parseReply(data);
      return last !== undefined;
    };
    const body = { stream: true, ...config.params, messages: messagesOf(request, 'assistant') };
    const { text } = await send({ ...endpointFor(config, request, path), body, onEvent }, attempt);
    const reply = last ?? parseReply(text ?? '');
    const content = contentOf(reply, reply);
    attempt.verbatim = content;
    return { steps: stepsOf(content), answer: answerOf(content), artifacts: artifactsOf(content), usage: usageIn(reply) };
  };
}

function contentOf(message: Json | undefined, reply: Json): JsonObject[] {
  const { content } = asObject(message);
  if (!Array.isArray(content)) throw new Error(`The reply holds no message: ${quote(reply)}`);
  return objectsIn(content);
}

function stepsOf(content: readonly JsonObject[]): JsonObject[] {
  const results = new Map(content.map(({ tool_result }) => [asObject(tool_result).tool_use_id, asObject(tool_result)]));
  let round = 0;
  return content.flatMap(({ type, tool_use }, at) => {
    if (type !== 'tool_use') return [];
    if (content[at - 1]?.type !== 'tool_use') round += 1;
    const use = asObject(tool_use);
    return { tool: use.name ?? use.type, round, input: use.input, ...outcomeOf(results.get(use.tool_use_id)) };
  });
}

function outcomeOf(result: JsonObject | undefined): JsonObject {
  if (!result?.content) return {};
  const parts = objectsIn(result.content).map(({ json, text }) => json ?? text ?? null);
  const { sql, query_id, result_set, error, message }: JsonObject = Object.assign({}, ...parts.map(asObject));
  if (result.status === 'error')
    return { sql, error: textOf(error ?? message) || parts.map(textOf).join('\n') || 'The tool failed.' };
  // The input holds a draft against the semantic view; the result has the SQL that ran.
  if (result_set ?? query_id) return { sql, query_id, output: result_set };
  return { output: parts.length === 1 ? parts[0] : parts };
}

/** The text after the last tool that could bring data. A chart is often drawn in the middle of the answer. */
function answerOf(content: readonly JsonObject[]): string {
  const lastCall = content.findLastIndex(
    ({ tool_use }) => tool_use && !/^(?:data_to_chart|server_skill)$/.test(textOf(asObject(tool_use).type)),
  );
  const texts = content.slice(lastCall + 1).flatMap(({ type, text }) => (type === 'text' ? textOf(text).trim() : []));
  return texts.filter(Boolean).join('\n\n');
}

function artifactsOf(content: readonly JsonObject[]): JsonObject[] {
  return content.flatMap(({ type, table, chart }): JsonObject[] => {
    if (type === 'table') return [{ name: asObject(table).title || 'table', content: asObject(table).result_set }];
    return type === 'chart' ? [{ name: 'chart', chart: tryParseJson(textOf(asObject(chart).chart_spec)) }] : [];
  });
}

function usageIn(reply: Json): AgentReply['usage'] {
  const models = objectsIn(asObject(asObject(asObject(reply).metadata).usage).tokens_consumed);
  const total = (key: string): number => models.reduce((sum, model) => sum + (asNumber(asObject(model[key]).total) ?? 0), 0);
  return models.length === 0 ? undefined : { input_tokens: total('input_tokens'), output_tokens: total('output_tokens') };
}
