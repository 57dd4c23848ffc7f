import type { Grader } from '../grader.js';
import { result } from './result.js';

export const RESULT_GRADERS: readonly Grader[] = [result];
