import type { Grader } from '../grader.js';

export const METHOD_GRADERS: readonly Grader[] = [];
