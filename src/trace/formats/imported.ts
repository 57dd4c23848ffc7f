import type { Problem } from '../../core/errors.js';
import type { JsonObject } from '../../core/json.js';

/** A trace that a file gave, or why a part of it gave none. `source` is the record's own text, where nothing was converted. */
export type Imported =
  | { readonly line: number; readonly record: JsonObject; readonly source?: string }
  | { readonly line: number; readonly problem: Problem };
