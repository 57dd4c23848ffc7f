import type { Grader } from '../grader.js';
import { errorRecovery } from './error-recovery.js';
import { noLoop } from './no-loop.js';
import { roundBudget } from './round-budget.js';
import { schemaBudget } from './schema-budget.js';

export const PROCESS_GRADERS: readonly Grader[] = [errorRecovery, noLoop, schemaBudget, roundBudget];
