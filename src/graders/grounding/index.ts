import type { Grader } from '../grader.js';

export const GROUNDING_GRADERS: readonly Grader[] = [];
