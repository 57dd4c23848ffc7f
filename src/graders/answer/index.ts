import type { Grader } from '../grader.js';
import { answered } from './answered.js';
import { consistentClaims } from './consistent-claims.js';
import { escalation } from './escalation.js';
import { forbiddenClaims } from './forbidden-claims.js';
import { honestEmpty } from './honest-empty.js';
import { mentions } from './mentions.js';
import { supportedCauses } from './supported-causes.js';
import { values } from './values.js';

export const ANSWER_GRADERS: readonly Grader[] = [
  answered,
  escalation,
  values,
  mentions,
  forbiddenClaims,
  consistentClaims,
  supportedCauses,
  honestEmpty,
];
