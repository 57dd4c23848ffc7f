import type { Contract } from '../core/contract.js';
import type { Layer, Outcome } from '../core/grade.js';
import { applies, failed, type Verdict } from '../core/verdict.js';
import type { Grader } from './grader.js';

type Verdicts = Readonly<Record<string, Verdict | undefined>>;

const LAYERS: readonly Layer[] = ['intent', 'data', 'output'];

/** The outcome of a valid trial. A pass needs every applicable primary to hold, and one to have checked the contract. */
export function outcomeOf(
  verdicts: Verdicts,
  graders: readonly Pick<Grader, 'name' | 'tier' | 'checksContract'>[],
  contract: Contract | undefined,
): Outcome {
  if (!contract) return 'unknown';
  let undecided = false;
  let checked = false;
  for (const grader of graders) {
    const verdict = grader.tier === 'primary' ? verdicts[grader.name] : undefined;
    if (failed(verdict)) return 'fail';
    if (verdict?.verdict === 'yes') checked ||= grader.checksContract?.(contract) ?? true;
    else undecided ||= applies(verdict);
  }
  return checked && !undecided ? 'pass' : 'unknown';
}

/** The first layer that diverged. */
export function firstLayer(layers: readonly Layer[]): Layer | null {
  return LAYERS.find((layer) => layers.includes(layer)) ?? null;
}

/** Whether a reader of the answer alone would find nothing wrong with it. */
export function looksRight(verdicts: Verdicts, graders: readonly Grader[]): boolean {
  return (
    verdicts.answered?.verdict === 'yes' &&
    !graders.some(({ name, visibleInAnswer }) => visibleInAnswer && failed(verdicts[name]))
  );
}
