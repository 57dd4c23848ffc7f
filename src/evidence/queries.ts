import type { Settings } from '../core/settings.js';
import { type Aside, type SqlQuery, SqlSession } from '../sql/session.js';
import { NOTHING } from '../text/few.js';
import type { Step } from '../trace/trace.js';
import type { Evidence, Query } from './evidence.js';
import { isDataQuery, succeeded } from './steps.js';

const missing = (): { unknown: string } => ({ unknown: 'the query has no SQL' });
const NO_SQL: SqlQuery = { tables: missing, writtenTables: missing, facts: missing };

/** Every data query, each with the tables and views that the steps before it had created, and this turn's other reads. */
export function readQueries(
  steps: readonly Step[],
  { defaultSchema, limits }: Settings,
  columnsOf: Evidence['columnsOf'],
): { readonly queries: readonly Query[]; readonly asides: readonly Query[] } {
  const options = { defaultSchema, limits, columnsOf };
  const session = new SqlSession(options);
  const queries: Query[] = [];
  for (let at = 0; at < steps.length; at++) {
    const step = steps[at] as Step;
    const { sql, statements, dialect } = step;
    // SQL that failed created nothing, so it stays out of the session.
    const read =
      sql === undefined ? NO_SQL : (succeeded(step) ? session : new SqlSession(options)).addStatements(statements, dialect);
    if (isDataQuery(step)) queries.push(queryOf(step, read));
  }
  return { queries, asides: session.asides.length === 0 ? NOTHING : asidesOf(session.asides, steps) };
}

function queryOf(step: Step, { tables, writtenTables, facts }: SqlQuery): Query {
  return { step, tables, writtenTables, facts };
}

function asidesOf(asides: readonly Aside[], steps: readonly Step[]): Query[] {
  return asides.flatMap(({ statement, query }) => {
    const step = steps.findLast(({ statements }) => statements.includes(statement));
    return step && !step.earlier ? queryOf({ ...step, end: { kind: 'unrecorded' } }, query) : [];
  });
}
