import { isJsonObject, type Json, tryParseJson } from '../../core/json.js';
import type { AgentConfigOf } from '../../suite/schema/agents.js';
import type { FieldMap } from '../../trace/formats/mapped.js';
import { asObject, asText, valueAt } from '../../trace/values.js';
import { REPLY_KEYS } from '../agent.js';
import { quote, textOf } from '../quote.js';

const LISTS = ['steps', 'messages', 'artifacts'];

/** Joins server-sent events into one reply. Each is read by the suite's paths: text and lists add up, and otherwise the last counts. */
export class EventPieces {
  readonly whole: Record<string, Json> = {};
  /** The suite's paths, as they apply to `whole`. */
  readonly map: FieldMap;
  readonly #fields: readonly string[];

  constructor(
    private readonly paths: FieldMap,
    private readonly stream: NonNullable<AgentConfigOf<'http'>['stream']>,
  ) {
    const inStep = (field: string): boolean => field.startsWith('steps.');
    this.#fields = [...new Set([...REPLY_KEYS, ...Object.keys(paths).filter((field) => !inStep(field))])];
    this.map = Object.fromEntries(Object.entries(paths).map(([field, path]) => [field, inStep(field) ? path : field]));
  }

  /** True for the last event. */
  add(data: string, name: string | undefined): boolean {
    const { end, events = {} } = this.stream;
    if (data.trim() === '[DONE]' || data.trim() === end) return true;
    const parsed = tryParseJson(data);
    const kinds = [name ?? 'message', asObject(parsed).type, asObject(parsed).event];
    if (kinds.includes('error')) throw new Error(`The stream reported an error: ${quote(data)}`);
    const last = end !== undefined && kinds.includes(end);
    for (const field of this.#fields) {
      const wanted = events[field];
      if (wanted !== undefined && !kinds.includes(wanted)) continue;
      // An event with no JSON object in it is a piece of the answer, unless it has a name that the suite does not give.
      const bare = field === 'answer' && (wanted !== undefined || kinds[0] === 'message') ? (asText(parsed) ?? data) : undefined;
      const piece = isJsonObject(parsed) ? valueAt(parsed, this.paths[field] ?? field) : bare;
      if (piece !== undefined) this.whole[field] = joined(field, this.whole[field], piece, last);
    }
    return last;
  }
}

function joined(field: string, before: Json | undefined, piece: Json, last: boolean): Json {
  if (piece === null) return before ?? null;
  if (LISTS.includes(field)) {
    const list: Json[] = Array.isArray(before) ? before : [];
    for (const item of Array.isArray(piece) ? piece : [piece]) list.push(item);
    return list;
  }
  if (field !== 'answer') return piece;
  // A closing event often repeats the whole answer.
  return last && textOf(piece).startsWith(textOf(before)) ? piece : textOf(before) + textOf(piece);
}
