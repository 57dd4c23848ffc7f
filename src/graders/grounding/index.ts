import type { Grader } from '../grader.js';
import { groundedNumbers } from './grounded-numbers.js';

export const GROUNDING_GRADERS: readonly Grader[] = [groundedNumbers];
