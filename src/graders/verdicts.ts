import { accepts } from '../core/contract.js';
import { applies, unknown, type Verdict } from '../core/verdict.js';
import { judgeValidity } from '../evidence/validity.js';
import { checkComparability } from './comparability.js';
import { orCrash } from './crashes.js';
import type { Grader, Trial } from './grader.js';

const VERDICTS: readonly unknown[] = ['yes', 'partial', 'no', 'unknown'];

/** One trial's verdicts, after the rules that stand above all graders: crashes, validity, holding back and comparability. */
export class VerdictSheet {
  /** A grader that does not apply is absent. */
  readonly verdicts: Record<string, Verdict> = {};
  /** Why the trial is invalid, if it is. */
  readonly invalid: string | undefined;
  /** Every grader's verdict, where we crashed before there was anything to grade. */
  readonly #unread: Verdict | undefined;
  readonly #heldBack: boolean;

  constructor(
    readonly trial: Trial,
    readonly crashes: string[],
  ) {
    const { stance } = trial.evidence;
    this.invalid = orCrash(crashes, judgeValidity, trial);
    this.#unread = crashes.length > 0 ? this.#crashed() : undefined;
    this.#heldBack = this.invalid === undefined && stance !== 'answer' && stance !== 'silent' && accepts(trial.contract, stance);
  }

  add(grader: Grader): void {
    const verdict = this.#unread ?? this.#verdictOf(grader);
    if (verdict) this.verdicts[grader.name] = verdict;
  }

  #verdictOf(grader: Grader): Verdict | undefined {
    const { invalid, trial } = this;
    const { contract } = trial;
    if (this.#heldBack && contract && grader.tier === 'primary' && !grader.appliesWhenHeldBack?.(contract)) return undefined;
    const own = orCrash(this.crashes, (graded) => checked(grader.grade(graded), grader), trial) ?? this.#crashed();
    if (invalid !== undefined) {
      if (grader.standsWhenInvalid && own.verdict === 'no') return own;
      // That a diagnostic had nothing to judge may be the breakage's doing, so only a primary can be inapplicable here.
      return applies(own) || grader.tier === 'diagnostic' ? unknown('invalid-trial', invalid) : undefined;
    }
    if (!applies(own)) return undefined;
    return (grader.needsComparability && contract?.given && checkComparability(contract.given, trial.trace.context)) || own;
  }

  #crashed(): Verdict {
    return unknown('no-evidence', `Grading crashed on this trial: ${this.crashes.at(-1)}`);
  }
}

// A plugin is not type-checked, and what it returns goes into every score.
function checked(verdict: Verdict, { name }: Grader): Verdict {
  if (VERDICTS.includes(verdict?.verdict) && typeof verdict.reason === 'string') return verdict;
  throw new TypeError(`${name} returned no verdict. Return yes(), partial(), no() or unknown(), and not a promise.`);
}
