import type { Override } from '../scores/overrides.js';
import { appendOverride, type OverrideRequest } from '../store/reviews.js';
import { writeReport } from './write.js';

/** Records a reviewer's override in a run's folder, and brings its summary and report up to date. */
export function review(dir: string, request: OverrideRequest): Promise<Override> {
  return appendOverride(dir, request, writeReport);
}
