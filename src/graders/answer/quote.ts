import { type Span, unknown } from '../../core/verdict.js';
import { excerpt } from '../../core/words.js';
import type { Reading } from '../../text/reading.js';

export const NO_TEXT = unknown('not-applicable', 'A data-only agent writes no answer.');

/** Some of the answer's words, for a reason. */
export function quote({ text }: Reading, { start, end }: Span): string {
  return `“${excerpt(text.slice(start, Math.min(end, start + 1000)).replace(/\*\*|`/g, ''), 140)}”`;
}

/** A citation holds plain offsets, and not the sentence or figure that they came from. */
export function cite({ start, end }: Span): Span {
  return { start, end };
}
