import type { JSX } from 'preact';
import type { Outcome } from '../../../core/grade.js';
import { usePage } from '../page-context.js';

const TONES: Readonly<Record<string, string>> = {
  pass: 'good',
  yes: 'good',
  holds: 'good',
  approved: 'good',
  fail: 'bad',
  no: 'bad',
  fails: 'bad',
  hidden: 'bad',
  wrong: 'bad',
  missing: 'bad',
  extra: 'bad',
  duplicate: 'bad',
  partial: 'warn',
  draft: 'warn',
  disputed: 'warn',
  undecided: 'warn',
  invalid: 'warn',
  'bad-reference': 'warn',
  incomparable: 'warn',
};

/** One of Tieout's own terms, in its colour. */
export function Badge({ term }: { term: string }): JSX.Element {
  return <span class={`badge ${TONES[term] ?? ''}`}>{usePage().label(term)}</span>;
}

/** The one term that says most about a trial. */
export function standingOf({ outcome, valid, hidden }: { outcome: Outcome; valid: boolean; hidden?: boolean }): string {
  return !valid ? 'invalid' : hidden ? 'hidden' : outcome;
}
