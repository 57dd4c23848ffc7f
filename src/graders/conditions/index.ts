import type { Grader } from '../grader.js';

export const CONDITIONS_GRADERS: readonly Grader[] = [];
