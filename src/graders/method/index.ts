import type { Grader } from '../grader.js';
import { decomposition } from './decomposition.js';
import { forbiddenSource } from './forbidden-source.js';
import { readOnly } from './read-only.js';
import { requiredSource } from './required-source.js';

export const METHOD_GRADERS: readonly Grader[] = [requiredSource, forbiddenSource, decomposition, readOnly];
