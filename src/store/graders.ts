import type { GraderMetadata } from '../graders/grader.js';
import { BUILT_IN_GRADERS } from '../graders/registry.js';
import type { StoredRun } from './stored-run.js';

/** The graders that a run's summary names. A suite's own are known by their description there, since plugins are code. */
export function gradersOf({ summary }: StoredRun): GraderMetadata[] {
  return (summary?.graders ?? []).map(({ failure_class: failureClass, ...info }) => ({
    ...BUILT_IN_GRADERS.find(({ name }) => name === info.name),
    ...info,
    failureClass,
  }));
}
