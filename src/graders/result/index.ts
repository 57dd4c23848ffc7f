import type { Grader } from '../grader.js';

export const RESULT_GRADERS: readonly Grader[] = [];
