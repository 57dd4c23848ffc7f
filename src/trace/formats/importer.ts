import { InputError, type Problem } from '../../core/errors.js';
import { isJsonObject, type Json, type JsonObject } from '../../core/json.js';
import type { Limits } from '../../core/limits.js';
import { parseDocument } from '../record.js';
import { asId, asList, asObject, decoded, valueAt } from '../values.js';
import { conversationRecords } from './conversation.js';
import type { Imported } from './imported.js';
import { langfuseSpans } from './langfuse.js';
import { type FieldMap, fieldsFound, mapRecord } from './mapped.js';
import { isMessage } from './messages.js';
import { type Group, OpenGroups } from './open-groups.js';
import { otlpSpans } from './otlp.js';
import { SEQUENCES, type Sequence } from './sequences.js';
import { type Span, spanRecord } from './spans.js';
import { NO_AGENT_SPANS, pathLeadsNowhere, unrecognised } from './unrecognised.js';

/** A file in which this many pieces make no sense, and none does, is refused as a whole. */
const MAX_DOUBTS = 1000;
const LISTS = ['data', 'traces', 'conversations', 'records', 'items', 'results', 'runs'];
/** The lines of server-sent events that carry nothing. */
const SSE_FRAME = /^(?:event:|id:|retry:|:|data: ?\[DONE\])/;

/** Turns the pieces of one file into traces, whatever their format. */
export class Importer {
  readonly #spans = new OpenGroups<Span>();
  readonly #sequences = new OpenGroups<readonly [Sequence, JsonObject]>();
  /** Problems wait until something is recognised: a file that is wholly unknown gets one message, not one for each line. */
  #doubts: Imported[] | undefined = [];
  #unknown: Problem | undefined;
  #records = 0;
  readonly #fieldsFound = new Set<string>();

  constructor(
    private readonly file: string,
    private readonly limits: Limits,
    private readonly map?: FieldMap,
  ) {}

  get hasRecognised(): boolean {
    return this.#doubts === undefined;
  }

  /** Notes that the file holds traces, and gives the problems that waited for that. */
  recognise(): Imported[] {
    const doubts = this.#doubts ?? [];
    this.#doubts = undefined;
    return doubts;
  }

  *add(text: string, line: number, endsList = false): Generator<Imported> {
    if (SSE_FRAME.test(text)) return;
    const json = withQuotedConstants(text.replace(/^data: ?/, ''));
    let document: Json;
    try {
      document = parseDocument(json, this.limits);
    } catch (error) {
      const [problem = { message: 'This is not valid JSON.' }] = error instanceof InputError ? error.problems : [];
      if (!/^[[{]/.test(json)) this.#unknown ??= { ...unrecognised(undefined), line };
      return yield* this.#doubt(line, problem);
    }
    yield* this.map ? this.#mapped(document, this.map, line) : this.#read(document, line, json.length, json);
    // A list of messages is one conversation.
    if (endsList) yield* this.#ofSequences(this.#sequences.closeAll());
  }

  *end(): Generator<Imported> {
    yield* this.#ofSequences(this.#sequences.closeAll());
    const hadSpans = !this.#spans.isEmpty;
    yield* this.#ofSpans(this.#spans.closeAll());
    if (hadSpans && this.#records === 0) throw new InputError({ file: this.file, ...NO_AGENT_SPANS });
    if (this.#doubts && this.#unknown) throw new InputError({ file: this.file, ...this.#unknown });
    yield* this.recognise();
    // An error or a cut is rare, so a path to one may rightly never be met.
    const unmet = Object.entries(this.map ?? {}).filter(
      ([field]) => !this.#fieldsFound.has(field) && !/error|truncated|each/.test(field),
    );
    if (this.#records > 0) for (const [field, path] of unmet) yield { line: 1, problem: pathLeadsNowhere(field, path) };
  }

  /** `size` is about how much of the file the value takes up. */
  *#read(value: Json, line: number, size: number, source?: string, depth = 0): Generator<Imported> {
    const document = asObject(value);
    const isNative = document.question !== undefined;
    if (isNative && (document.messages == null || document.steps != null)) return yield* this.#found([document], line, source);

    const spans = isNative ? undefined : (otlpSpans(document) ?? langfuseSpans(document));
    if (spans) return yield* this.#addSpans(spans, line, size);
    const sequence = isNative ? undefined : SEQUENCES.find((candidate) => candidate.has(document));
    if (sequence) return yield* this.#addPart(sequence, document, line, size);
    const messages = Array.isArray(value) && value.some(isMessage) ? { messages: value } : document;
    const records = conversationRecords(messages) ?? (isNative ? [document] : undefined);
    if (records) return yield* this.#found(records, line);

    const list = Array.isArray(value) ? value : LISTS.map((key) => asList(document[key])).find((items) => isJsonObject(items[0]));
    if (list?.length && depth < 2) {
      for (const item of list) yield* this.#read(item, line, size / list.length, undefined, depth + 1);
      return;
    }
    const problem = unrecognised(value);
    this.#unknown ??= { ...problem, line };
    yield* this.#doubt(line, problem);
  }

  *#mapped(document: Json, map: FieldMap, line: number): Generator<Imported> {
    const each = map.each === undefined ? document : decoded(valueAt(document, map.each));
    for (const source of Array.isArray(each) ? each : [each]) {
      const record = mapRecord(source ?? null, map);
      const conversation = record.steps === undefined && record.messages ? conversationRecords(record) : undefined;
      if (conversation || record.question !== undefined) {
        for (const field of fieldsFound(source ?? null, map)) this.#fieldsFound.add(field);
        yield* this.#found(conversation ?? [record], line);
      } else {
        const field = each === undefined ? 'each' : map.messages ? 'messages' : 'question';
        const problem = pathLeadsNowhere(field, map[field] ?? field, source ?? document);
        this.#unknown ??= { ...problem, line };
        yield* this.#doubt(line, problem);
      }
    }
  }

  *#addSpans(spans: readonly Span[], line: number, size: number): Generator<Imported> {
    yield* this.recognise();
    const late = spans.find(({ traceId, kind }) => kind !== 'other' && this.#spans.wasDropped(traceId));
    if (late) yield { line, problem: tooFarApart(`trace ${late.traceId}`) };
    for (const span of spans) {
      if (!this.#spans.wasDropped(span.traceId))
        yield* this.#ofSpans(this.#spans.add(span.traceId, span, line, size / spans.length));
    }
  }

  *#addPart(sequence: Sequence, part: JsonObject, line: number, size: number): Generator<Imported> {
    yield* this.recognise();
    const key = `${SEQUENCES.indexOf(sequence)} ${sequence.keyOf(part) ?? ''}`;
    if (this.#sequences.wasDropped(key)) return yield { line, problem: tooFarApart('this conversation') };
    const before = this.#sequences.last(key)?.[1];
    if (before && sequence.starts?.(part, before)) yield* this.#ofSequences(this.#sequences.close(key));
    yield* this.#ofSequences(this.#sequences.add(key, [sequence, part], line, size));
    if (sequence.ends?.(part)) yield* this.#ofSequences(this.#sequences.close(key));
  }

  *#ofSequences(groups: readonly Group<readonly [Sequence, JsonObject]>[]): Generator<Imported> {
    for (const { parts, line } of groups) yield* this.#found(parts[0]?.[0].read(parts.map(([, part]) => part)) ?? [], line);
  }

  *#ofSpans(groups: readonly Group<Span>[]): Generator<Imported> {
    for (const { parts, line } of groups) {
      const record = spanRecord(parts);
      if (record) yield* this.#found([record], line);
    }
  }

  *#found(records: readonly JsonObject[], line: number, source?: string): Generator<Imported> {
    yield* this.recognise();
    for (const record of records) {
      this.#records++;
      // Each such trace is a question of its own, never a repeat of another.
      const unnamed = (): string =>
        `(question not recorded: ${asId(record.trace_id ?? record.session_id) ?? `${this.file}#${this.#records}`})`;
      yield record.question === undefined ? { line, record: { ...record, question: unnamed() } } : { line, record, source };
    }
  }

  *#doubt(line: number, problem: Problem): Generator<Imported> {
    if (!this.#doubts) return yield { line, problem };
    if (this.#doubts.push({ line, problem }) < MAX_DOUBTS) return;
    if (this.#unknown) throw new InputError({ file: this.file, ...this.#unknown });
    yield* this.recognise();
  }
}

/** Python writes NaN and Infinity bare, which JSON does not allow. */
function withQuotedConstants(json: string): string {
  if (!/[:,[] *-?(?:NaN|Infinity)\s*[,\]}]|^ *-?(?:NaN|Infinity),?\r?$/m.test(json)) return json;
  let inString = false;
  return json.replace(/\\.|"|-?Infinity|NaN/g, (found) => {
    if (found === '"') inString = !inString;
    return inString || found.length <= 2 ? found : `"${found}"`;
  });
}

function tooFarApart(what: string): Problem {
  return {
    message: `Part of ${what} comes long after the rest, which was graded without it.`,
    fix: 'Sort the log by trace or session.',
  };
}
