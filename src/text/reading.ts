import type { Decimal } from '../core/decimal.js';
import type { Stance } from '../core/grade.js';
import type { Span } from '../core/verdict.js';

/** A quantity that an answer states. */
export interface Figure {
  readonly span: Span;
  readonly text: string;
  /** Signed and multiplied out: `$1.2M` is 1200000, `12.5%` is 0.125, `3 pp` is 0.03, and "fell by 300" is -300. */
  readonly value: Decimal;
  /** The worth of the last digit shown, on the scale of `value`: 100000 for `$1.2M`, and 0.001 for `12.5%`. */
  readonly precision: Decimal;
  readonly unit: 'plain' | 'money' | 'percent' | 'points' | 'times';
  readonly currency?: string;
  /** "about", "over", "under" and their kin. */
  readonly hedge?: 'about' | 'over' | 'under';
  /** The figure is the size of a rise or a fall. */
  readonly direction?: 'up' | 'down';
  /** The words that say what it measures: those nearest in its clause, or its table's row and column headings. */
  readonly label: string;
  /** The sentence, list item or table row that holds it. */
  readonly sentence: Span;
}

/** An answer, read once for every grader. */
export interface Reading {
  readonly text: string;
  readonly figures: readonly Figure[];
  readonly sentences: readonly Span[];
  readonly stance: Stance;
}
