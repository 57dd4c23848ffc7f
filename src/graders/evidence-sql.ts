import { no, unknown, type Verdict } from '../core/verdict.js';
import type { Evidence, Query } from '../evidence/evidence.js';
import { stepName } from '../trace/trace.js';

/** The verdicts of graders of SQL that have none to read. */

export const NOT_RECORDED: Verdict = unknown('no-evidence', 'The trace records no steps.');

/** The verdict of a grader that requires something of queries, when there are none to judge. */
export function withoutQueries({ recorded, queries }: Evidence, wanted: string): Verdict | undefined {
  if (!recorded) return NOT_RECORDED;
  return queries.length === 0 ? no(`No data query succeeded, so ${wanted}.`, { cause: 'no-query' }) : undefined;
}

export const NO_QUERY_CAUSE = { 'no-query': { en: 'run no successful data query', zh: '没有成功的数据查询' } };

export function unreadableQuery({ step }: Query, why: string): Verdict {
  const reason =
    step.sql === undefined
      ? `${stepName(step)} records no SQL.`
      : `The SQL of ${stepName(step).toLowerCase()} could not be read: ${why}.`;
  return unknown('no-evidence', reason, { step: step.index });
}
