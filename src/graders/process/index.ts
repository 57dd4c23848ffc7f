import type { Grader } from '../grader.js';

export const PROCESS_GRADERS: readonly Grader[] = [];
