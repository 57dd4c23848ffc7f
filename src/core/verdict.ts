import type { JsonObject } from './json.js';

export type Why = 'not-applicable' | 'no-evidence' | 'incomparable' | 'bad-reference' | 'invalid-trial';

/** Offsets into the answer, from `start` up to, but not including, `end`. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

/** What a verdict points to, besides its reason. */
export interface Citation {
  /** The index of the step behind it. */
  readonly step?: number;
  /** The words of the answer behind it. */
  readonly span?: Span;
  /** A key of the grader's `causes`, by which a report groups failures. */
  readonly cause?: string;
  /** What the cause is about (a table, a column, a filter), where failures should be grouped by that too. */
  readonly subject?: string;
  /** Small, plain data for scores and reports, such as a reconciliation's counts. */
  readonly detail?: JsonObject;
}

export type Verdict = Citation & { readonly reason: string } & (
    | { readonly verdict: 'yes' | 'partial' | 'no' }
    | { readonly verdict: 'unknown'; readonly why: Why }
  );

export function yes(reason: string, citation?: Citation): Verdict {
  return { verdict: 'yes', reason, ...citation };
}

export function partial(reason: string, citation?: Citation): Verdict {
  return { verdict: 'partial', reason, ...citation };
}

export function no(reason: string, citation?: Citation): Verdict {
  return { verdict: 'no', reason, ...citation };
}

export function unknown(why: Why, reason: string, citation?: Citation): Verdict {
  return { verdict: 'unknown', why, reason, ...citation };
}

export function failed(verdict: Verdict | undefined): boolean {
  return verdict?.verdict === 'no' || verdict?.verdict === 'partial';
}

export function applies(verdict: Verdict | undefined): verdict is Verdict {
  return verdict !== undefined && !(verdict.verdict === 'unknown' && verdict.why === 'not-applicable');
}

/**
 * One verdict from those of a contract's list items: `partial` when some hold and others do not.
 * An undecided item blocks a `yes`, and cannot excuse one that failed.
 */
export function overItems(items: readonly Verdict[]): Verdict {
  if (items.length === 1) return items[0] as Verdict;
  const reasons = (list: readonly Verdict[]): string => [...new Set(list.map((item) => item.reason))].join(' ');
  const broken = items.filter(failed);
  if (broken[0]) {
    const someHold = items.some((item) => item.verdict === 'yes' || item.verdict === 'partial');
    return { ...broken[0], verdict: someHold ? 'partial' : 'no', reason: reasons(broken) };
  }
  const undecided = items.find((item) => item.verdict === 'unknown');
  if (undecided) return undecided;
  return items[0] ? { ...items[0], reason: reasons(items) } : unknown('not-applicable', 'The contract lists nothing.');
}
