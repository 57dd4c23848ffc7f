import { accepts } from '../core/contract.js';
import { applies, unknown, type Verdict } from '../core/verdict.js';
import { checkComparability } from './comparability.js';
import type { Grader, Trial } from './grader.js';

const VERDICTS: readonly unknown[] = ['yes', 'partial', 'no', 'unknown'];

/**
 * Each applicable grader's verdict, after the rules that stand above all graders: validity, holding back and comparability.
 * `invalid` is why the trial is invalid, if it is. `guarded` turns a crash into a verdict.
 */
export function verdictsOf(
  trial: Trial,
  graders: readonly Grader[],
  invalid: string | undefined,
  guarded: (work: () => Verdict) => Verdict,
): Record<string, Verdict> {
  const { contract, evidence, trace } = trial;
  const { stance } = evidence;
  const heldBack = invalid === undefined && stance !== 'answer' && stance !== 'silent' && accepts(contract, stance);
  const verdicts: Record<string, Verdict> = {};
  for (const grader of graders) {
    if (heldBack && contract && grader.tier === 'primary' && !grader.appliesWhenHeldBack?.(contract)) continue;
    const own = guarded(() => checked(grader.grade(trial), grader));
    if (invalid !== undefined) {
      // That a diagnostic had nothing to judge may be the breakage's doing, so only a primary can be inapplicable here.
      if (grader.standsWhenInvalid && own.verdict === 'no') verdicts[grader.name] = own;
      else if (applies(own) || grader.tier === 'diagnostic') verdicts[grader.name] = unknown('invalid-trial', invalid);
    } else if (applies(own)) {
      const blocked = grader.needsComparability && contract?.given && checkComparability(contract.given, trace.context);
      verdicts[grader.name] = blocked || own;
    }
  }
  return verdicts;
}

// A plugin is not type-checked, and what it returns goes into every score.
function checked(verdict: Verdict, { name }: Grader): Verdict {
  if (VERDICTS.includes(verdict?.verdict) && typeof verdict.reason === 'string') return verdict;
  throw new TypeError(`${name} returned no verdict. Return yes(), partial(), no() or unknown(), and not a promise.`);
}
