import { isJsonObject, type Json, type JsonObject, tryParseJson } from '../../core/json.js';
import type { AgentConfigOf } from '../../suite/schema/agents.js';
import { type FieldMap, fieldsFound, mapRecord } from '../../trace/formats/mapped.js';
import { checkStepCount } from '../../trace/sizes.js';
import { asList, valueAt } from '../../trace/values.js';
import type { Adapter } from '../adapter.js';
import { endpointFor } from '../endpoint.js';
import { quote } from '../quote.js';
import { parseReply, send } from '../transport.js';
import { EventPieces } from './event-pieces.js';
import { fillTemplate, nativeRequest } from './template.js';

export function httpAdapter(config: AgentConfigOf<'http'>): Adapter {
  const { method, reply: map, stream = {} } = config;
  return async (request, attempt) => {
    const template = config.body === undefined ? nativeRequest(request) : fillTemplate(config.body, request);
    let pieces: EventPieces | undefined;
    const onEvent = (data: string, event: string | undefined): boolean => {
      pieces ??= new EventPieces(map ?? {}, stream);
      const last = pieces.add(data, event);
      checkStepCount(asList(pieces.whole.steps).length, attempt.limits);
      return last;
    };
    attempt.soFar = () => (pieces ? { steps: mapRecord(pieces.whole, pieces.map).steps } : {});
    const call = { method, body: method === 'GET' ? undefined : template, onEvent, openEnded: stream.end === undefined };
    const { text } = await send({ ...endpointFor(config, request), ...call }, attempt);
    if (text === undefined) return pieces ? mapped(pieces.whole, pieces.map) : parseReply('');
    if (!map) return parseReply(text);
    return mapped(map.answer === '$' ? plainText(text) : parseReply(text), map);
  };
}

function plainText(text: string): string {
  const value = tryParseJson(text);
  return typeof value === 'string' ? value : text;
}

/** A path that leads nowhere is a fault of the suite or the service, and must not be graded as an agent's silence. */
function mapped(source: Json, map: FieldMap): JsonObject {
  const record = mapRecord(source, map);
  const found = fieldsFound(source, map);
  const needed = ['answer', 'messages', 'steps', 'sql', 'result', 'rows'].find((field) => field in map);
  if (needed && !found.includes(needed) && !record.error && !record.stop) {
    const seen = isJsonObject(source) ? `Its keys are: ${Object.keys(source).join(', ') || 'none'}` : `It is: ${source}`;
    throw new Error(`The reply has nothing at the path for "${needed}". ${quote(seen)}.`);
  }
  return {
    ...record,
    // A query that is null is one that was not run.
    steps: record.steps ?? (found.includes('sql') ? [] : undefined),
    conversation_id: valueAt(source, map.conversation_id ?? 'conversation_id'),
  };
}
