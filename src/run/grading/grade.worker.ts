import { Tinypool } from 'tinypool';
import { unpackJson } from '../../core/json.js';
import { createLineGrader, type GradingJob } from './line-grader.js';

const grader = await createLineGrader(unpackJson<GradingJob>(Tinypool.workerData as string));

export default grader.gradeLines;
