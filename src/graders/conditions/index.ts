import type { Grader } from '../grader.js';
import { access } from './access.js';
import { filters } from './filters.js';
import { window } from './window.js';

export const CONDITIONS_GRADERS: readonly Grader[] = [window, filters, access];
