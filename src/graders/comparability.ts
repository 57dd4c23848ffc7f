import type { Context } from '../core/trace.js';
import { unknown, type Verdict } from '../core/verdict.js';
import { contextGap } from '../table/context-gap.js';

/** Why values cannot be judged under this context; undefined when they can. */
export function checkComparability(given: Context | undefined, context: Context): Verdict | undefined {
  const gap = contextGap(given, context);
  return gap && unknown(gap.kind === 'incomparable' ? 'incomparable' : 'no-evidence', gap.reason, { subject: gap.key });
}
