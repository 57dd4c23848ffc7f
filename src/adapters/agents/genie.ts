import { setTimeout as sleep } from 'node:timers/promises';
import { Decimal } from '../../core/decimal.js';
import type { Json, JsonObject } from '../../core/json.js';
import { tokenize } from '../../sql/tokens.js';
import type { AgentConfigOf } from '../../suite/schema/agents.js';
import { asList, asObject, objectsIn } from '../../trace/values.js';
import type { Adapter, Attempt } from '../adapter.js';
import type { AgentRequest } from '../agent.js';
import { endpointFor } from '../endpoint.js';
import { quote, textOf } from '../quote.js';
import { withRetries } from '../retry.js';
import { failure, parseReply, send, tooLarge } from '../transport.js';
import { conversationOf } from './template.js';

type Config = AgentConfigOf<'genie'>;

const ENDED = ['COMPLETED', 'FAILED', 'CANCELLED', 'QUERY_RESULT_EXPIRED'];
/** The failures that are Genie's own doing, and so are graded. */
const BAD_SQL = /^(?:SQL_EXECUTION|INVALID_SQL)/;

export function genieAdapter(config: Config): Adapter {
  return async (request, attempt) => {
    const space = new Space(config, request, attempt);
    const earlier = conversationOf(request);
    const posted = await space.post(
      earlier ? `/conversations/${segment(earlier)}/messages` : '/start-conversation',
      request.question,
    );
    const conversation_id = posted.conversation_id ?? earlier;
    const messageId = posted.message_id ?? posted.id;
    if (!conversation_id || !messageId) throw new Error(`The reply names no message: ${quote(posted)}`);

    const path = `/conversations/${segment(conversation_id)}/messages/${segment(messageId)}`;
    let steps: JsonObject[] = [];
    attempt.soFar = () => (steps.length > 0 ? { steps } : {});
    const message = await space.poll(path, (polled) => {
      steps = queriesOf(polled).map(stepOf);
      return ENDED.includes(textOf(polled.status));
    });
    if (message.status !== 'COMPLETED') {
      const { type, error } = asObject(message.error);
      if (!BAD_SQL.test(textOf(type))) {
        throw failure(
          /^RATE_LIMIT/.test(textOf(type)) ? 429 : 400,
          `Genie: ${textOf(type ?? message.status)} ${textOf(error)}`.trim(),
        );
      }
      return {
        steps: [...steps.slice(0, -1), { tool: 'query', ...steps.at(-1), error: textOf(error ?? type) }],
        conversation_id,
      };
    }
    for (const [at, { attachment_id }] of queriesOf(message).entries()) {
      steps[at] = { ...steps[at], ...(await space.result(`${path}/attachments/${segment(attachment_id)}/query-result`)) };
    }
    const answer = answerOf(message, steps.length > 0);
    // Genie shows each result beside its words.
    const artifacts =
      answer === undefined ? undefined : steps.flatMap(({ output }) => (output ? [{ name: 'result', content: output }] : []));
    return { steps, answer, artifacts, conversation_id };
  };
}

/** One Genie space, for one attempt. */
class Space {
  #bytes = 0;

  constructor(
    private readonly config: Config,
    private readonly request: AgentRequest,
    private readonly attempt: Attempt,
  ) {}

  post(path: string, content: string): Promise<JsonObject> {
    return this.#call(this.#endpoint(path).url, { content });
  }

  async poll(path: string, ready: (reply: JsonObject) => boolean): Promise<JsonObject> {
    const shortestMs = (this.config.poll ?? 1) * 1000;
    for (let polls = 0; ; polls += 1) {
      const reply = await this.#get(this.#endpoint(path).url);
      if (ready(reply)) return reply;
      await sleep(shortestMs * Math.min(5, 1.2 ** polls), undefined, { signal: this.attempt.signal });
    }
  }

  /** A step's `output` with every chunk of its rows, or its `error`. */
  async result(path: string): Promise<JsonObject> {
    const stateOf = (reply: JsonObject): string => textOf(asObject(asObject(reply.statement_response).status).state);
    const reply = await this.poll(path, (polled) => !['PENDING', 'RUNNING'].includes(stateOf(polled)));
    const { status, manifest, result, statement_id: query_id } = asObject(reply.statement_response);
    if (stateOf(reply) === 'FAILED') return { error: asObject(asObject(status).error).message ?? 'The query failed.' };
    if (stateOf(reply) !== 'SUCCEEDED') return {};
    const chunks = [asObject(result)];
    const { origin } = new URL(this.#endpoint('').url);
    this.#bytes = 0;
    for (let link = chunks[0]?.next_chunk_internal_link; link; link = chunks.at(-1)?.next_chunk_internal_link) {
      const next = new URL(textOf(link), origin);
      if (next.origin !== origin) throw new Error(`Genie pointed to ${next.origin}, which the suite does not name.`);
      chunks.push(await this.#get(next.href));
      if (this.#bytes > this.attempt.limits.traceBytes) throw tooLarge(this.attempt.limits);
    }
    const data_array = chunks.flatMap((chunk) => asList(chunk.data_array));
    return { query_id, output: { statement_response: { status, manifest, result: { data_array } } } };
  }

  #endpoint(path: string): ReturnType<typeof endpointFor> {
    return endpointFor(this.config, this.request, `/api/2.0/genie/spaces/${segment(this.config.space)}${path}`);
  }

  /** A failed read is tried again here: a new attempt would spend another of the workspace's few questions a minute. */
  #get(url: string): Promise<JsonObject> {
    return withRetries(() => this.#call(url), 3, this.attempt.signal);
  }

  async #call(url: string, body?: Json): Promise<JsonObject> {
    const { text = '' } = await send({ ...this.#endpoint(''), url, body }, this.attempt);
    this.#bytes += text.length;
    return asObject(parseReply(text));
  }
}

function segment(id: Json | undefined): string {
  return encodeURIComponent(textOf(id));
}

function queriesOf(message: JsonObject): JsonObject[] {
  return objectsIn(message.attachments).filter(({ query }) => asObject(query).query);
}

function stepOf({ query }: JsonObject): JsonObject {
  const { query: sql, parameters } = asObject(query);
  return { tool: 'query', sql: withParameters(textOf(sql), objectsIn(parameters)) };
}

/** Writes each `:name` as its value, so that the conditions can be judged. */
function withParameters(sql: string, parameters: readonly JsonObject[]): string {
  const tokens = parameters.length === 0 ? [] : tokenize(sql, 'databricks');
  return tokens.reduceRight((text, { text: mark, start }, at) => {
    const name = tokens[at + 1];
    const parameter = mark === ':' && parameters.find(({ keyword }) => textOf(keyword).toLowerCase() === name?.text);
    return parameter && name ? text.slice(0, start) + literalOf(parameter) + text.slice(name.end) : text;
  }, sql);
}

function literalOf({ value, sql_type }: JsonObject): string {
  if (value === undefined || value === null) return 'NULL';
  const [text, type] = [textOf(value), textOf(sql_type)];
  if (/INT|DECIMAL|NUMERIC|DOUBLE|FLOAT|LONG/i.test(type) && Decimal.parse(text))
    return text.startsWith('-') ? `(${text})` : text;
  return `${/^(?:DATE|TIMESTAMP)$/i.test(type) ? `${type} ` : ''}'${text.replace(/['\\]/g, '\\$&')}'`;
}

/** With a query and no words of answer the trace is data-only. Without a query, a question back is all that was said. */
function answerOf(message: JsonObject, queried: boolean): string | undefined {
  const texts = objectsIn(message.attachments).flatMap(({ text }) => (asObject(text).content ? [asObject(text)] : []));
  if (queried && texts.every(({ purpose }) => /FOLLOW_UP_QUESTION/.test(textOf(purpose)))) return undefined;
  return texts.map(({ content }) => textOf(content)).join('\n\n');
}
