import type { JsonObject } from '../core/json.js';
import type { Trial } from './grader.js';

/** What consistency compares between the repeats of a question. */
export function fingerprintOf({ evidence }: Trial): JsonObject {
  return { figures: evidence.figures.map(({ figure }) => figure.value.canonical) };
}
