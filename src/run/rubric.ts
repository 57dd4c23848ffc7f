import type { Rubric } from '../core/rubric.js';
import type { StoredRun } from '../store/stored-run.js';
import type { Suite } from '../suite/suite.js';
import type { Masks } from './masks.js';

export async function rubricOf(suite: Suite, _masks: Masks, _runs: readonly StoredRun[] = []): Promise<Rubric> {
  return suite.rubric;
}
