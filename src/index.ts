export type { Contract } from './core/contract.js';
export { Decimal } from './core/decimal.js';
export { InputError, type Problem } from './core/errors.js';
export type { TrialGrade } from './core/grade.js';
export type { Cell, Table } from './core/table.js';
export type { Step, Trace, TraceRecord } from './core/trace.js';
export { no, partial, unknown, type Verdict, yes } from './core/verdict.js';
export type { Evidence } from './evidence/evidence.js';
export { defineGrader, type Grader, type Trial } from './graders/grader.js';
