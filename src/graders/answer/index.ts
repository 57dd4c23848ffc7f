import type { Grader } from '../grader.js';

export const ANSWER_GRADERS: readonly Grader[] = [];
