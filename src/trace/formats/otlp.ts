import { type Json, type JsonObject, readNumber } from '../../core/json.js';
import { readInstant } from '../time.js';
import { asId, asList, asObject, asText, objectsIn } from '../values.js';
import { spanContent } from './span-attributes.js';
import type { Span } from './spans.js';

/** The spans of an OTLP document, or the one span that Phoenix or an SDK's console exporter writes as an object. */
export function otlpSpans(document: JsonObject): Span[] | undefined {
  const resources =
    document.resourceSpans ?? document.resource_spans ?? document.batches ?? asObject(document.trace).resourceSpans;
  if (!Array.isArray(resources)) return isSpan(document) ? [readSpan(document)] : undefined;
  return objectsIn(resources)
    .flatMap((resource) => objectsIn(resource.scopeSpans ?? resource.scope_spans ?? resource.instrumentationLibrarySpans))
    .flatMap(({ spans }) => objectsIn(spans).map(readSpan));
}

function isSpan(span: JsonObject): boolean {
  return span.attributes !== undefined && (span.spanId ?? span.span_id ?? asObject(span.context).span_id) !== undefined;
}

function readSpan(span: JsonObject): Span {
  const [context, status] = [asObject(span.context), asObject(span.status)];
  const attributes = attributesOf(span.attributes);
  const events = objectsIn(span.events).map((event) => ({
    name: asText(event.name),
    attributes: attributesOf(event.attributes),
  }));
  const thrown = events.find(({ name }) => name === 'exception')?.attributes['exception.message'];
  const failed = /^2$|ERROR/.test(asId(status.code ?? status.status_code ?? span.status_code) ?? '');
  const reason = [thrown, status.message, status.description, span.status_message, attributes['error.type']]
    .map(asText)
    .find(Boolean);
  // Some instrumentations put messages in an event's attributes, under the same names.
  const all = Object.assign({}, ...events.map((event) => event.attributes), attributes);
  return {
    traceId: asId(span.traceId ?? span.trace_id ?? context.trace_id) ?? '',
    id: asId(span.spanId ?? span.span_id ?? context.span_id) ?? '',
    parentId: asId(span.parentSpanId ?? span.parent_span_id ?? span.parent_id),
    start: readInstant(span.startTimeUnixNano ?? span.start_time_unix_nano ?? span.start_time),
    end: readInstant(span.endTimeUnixNano ?? span.end_time_unix_nano ?? span.end_time),
    error: failed ? (reason ?? 'The span ended in an error.') : undefined,
    ...spanContent(asText(span.name) ?? '', all),
  };
}

function attributesOf(given: Json | undefined): JsonObject {
  if (!Array.isArray(given)) return asObject(given);
  return Object.fromEntries(objectsIn(given).map(({ key, value }) => [asId(key), anyValue(asObject(value))]));
}

function anyValue(value: JsonObject): Json {
  const [key = '', inner = null] = Object.entries(value).find(([, given]) => given != null) ?? [];
  if (key.startsWith('array')) return asList(asObject(inner).values).map((item) => anyValue(asObject(item)));
  if (key.startsWith('kvlist')) return attributesOf(asObject(inner).values ?? []);
  return key.startsWith('int') && typeof inner === 'string' && /^-?\d{1,30}$/.test(inner) ? readNumber(inner) : inner;
}
