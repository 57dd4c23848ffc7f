import type { Grader } from '../grader.js';
import { delivery } from './delivery.js';
import { groundedNumbers } from './grounded-numbers.js';

export const GROUNDING_GRADERS: readonly Grader[] = [delivery, groundedNumbers];
