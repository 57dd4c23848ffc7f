import type { Grader } from '../grader.js';
import { decomposition } from './decomposition.js';
import { forbiddenSource } from './forbidden-source.js';
import { grain } from './grain.js';
import { readOnly } from './read-only.js';
import { requiredSource } from './required-source.js';

export const METHOD_GRADERS: readonly Grader[] = [requiredSource, forbiddenSource, grain, decomposition, readOnly];
