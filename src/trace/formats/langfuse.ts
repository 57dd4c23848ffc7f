import { isJsonObject, type JsonObject } from '../../core/json.js';
import { readInstant } from '../time.js';
import { asId, asNumber, asObject, asText, decoded, objectsIn } from '../values.js';
import { recorded, spanContent } from './span-attributes.js';
import type { Span } from './spans.js';
import { readUsage, type UsageRecord } from './usage.js';

const KINDS = new Map<unknown, Span['kind']>([
  ['TOOL', 'tool'],
  ['GENERATION', 'model'],
  ['AGENT', 'agent'],
  ['CHAIN', 'agent'],
]);

/** The spans of a Langfuse trace with its observations, or of one observation. */
export function langfuseSpans(document: JsonObject): Span[] | undefined {
  if (document.type !== undefined && (document.traceId ?? document.trace_id) && (document.startTime ?? document.start_time)) {
    return [readObservation(document)];
  }
  if (!Array.isArray(document.observations)) return undefined;
  const trace = isJsonObject(document.trace) ? document.trace : document;
  const traceId = asId(trace.id) ?? '';
  const whole: Span = {
    traceId,
    id: `trace ${traceId}`,
    kind: 'agent',
    name: asText(trace.name) ?? '',
    start: readInstant(trace.timestamp),
    session: asId(trace.sessionId),
    input: recorded(trace.input),
    output: recorded(trace.output),
  };
  const observations = objectsIn(document.observations).map(readObservation);
  return [whole, ...observations.map((span) => ({ ...span, traceId, parentId: span.parentId ?? whole.id }))];
}

function readObservation(observation: JsonObject): Span {
  const name = asText(observation.name) ?? '';
  const content = spanContent(name, asObject(decoded(asObject(decoded(observation.metadata)).attributes)));
  const kind = content.kind === 'other' ? (KINDS.get(observation.type) ?? 'other') : content.kind;
  const status = asText(observation.statusMessage ?? observation.status_message);
  return {
    ...content,
    traceId: asId(observation.traceId ?? observation.trace_id) ?? '',
    id: asId(observation.id) ?? '',
    parentId: asId(observation.parentObservationId ?? observation.parent_observation_id),
    kind,
    start: readInstant(observation.startTime ?? observation.start_time),
    end: readInstant(observation.endTime ?? observation.end_time),
    session: asId(observation.sessionId ?? observation.session_id) ?? content.session,
    input: recorded(observation.input) ?? content.input,
    output: recorded(observation.output) ?? content.output,
    error: observation.level === 'ERROR' ? (status ?? 'The observation ended in an error.') : undefined,
    usage:
      usageOf(asObject(decoded(observation.usageDetails ?? observation.usage_details ?? observation.usage))) ?? content.usage,
  };
}

/** Langfuse counts cached and reasoning tokens apart, under keys such as `input_cache_read`. */
function usageOf(details: JsonObject): UsageRecord | undefined {
  const total = (side: string): number =>
    Object.entries(details).reduce(
      (sum, [key, count]) => sum + (key.startsWith(`${side}_`) || key === side ? (asNumber(count) ?? 0) : 0),
      0,
    );
  return details.input === undefined ? readUsage(details) : { input_tokens: total('input'), output_tokens: total('output') };
}
