import type { JsonObject } from './json.js';
import type { Table } from './table.js';

/** What the harness knows of a trial's circumstances: `metric`, `unit`, `period`, `timezone`, `scope`, `snapshot`, `acl`. */
export type Context = JsonObject;

export type Stop = 'done' | 'round-limit' | 'timeout';

/** One line of a traces file, as written. Adapters and importers produce it, and a run's folder stores it. */
export interface TraceRecord extends JsonObject {
  readonly question: string;
  readonly agent?: string;
  readonly repeat?: number;
}

export type StepEnd =
  | { readonly kind: 'table'; readonly table: Table }
  | { readonly kind: 'text'; readonly text: string }
  | { readonly kind: 'error'; readonly error: string }
  | { readonly kind: 'unrecorded' };
