import type { Grader } from '../grader.js';
import { noLoop } from './no-loop.js';
import { roundBudget } from './round-budget.js';
import { schemaBudget } from './schema-budget.js';

export const PROCESS_GRADERS: readonly Grader[] = [noLoop, schemaBudget, roundBudget];
