import type { Tags } from '../core/rubric.js';
import { excerpt } from '../core/words.js';
import type { AgentSummary, Consistency, Summary } from '../scores/summary.js';
import type { StoredRun } from '../store/stored-run.js';
import type { AgentOverview, GridRow, Overview, TrialRow } from './model/overview.js';

const MOST = { gridRows: 100, repeats: 20, tags: 8, tagValues: 20, changes: 20, findings: 40, untested: 20 } as const;

/** A run's first page, in a size that does not grow with the run. */
export function overviewOf(run: StoredRun, summary: Summary, rows: readonly TrialRow[], where?: Tags): Overview {
  const { started_at, stop_reason } = run.manifest;
  const { not_tested } = summary.questions;
  const grid = gridOf(run, rows);
  return {
    ...summary,
    id: run.id,
    started_at,
    stop_reason,
    where: where || run.manifest.where ? { ...run.manifest.where, ...where } : undefined,
    agents: Object.entries(summary.agents).map(([name, scores]) => agentOverview(name, scores)),
    questions: { ...summary.questions, not_tested: not_tested.slice(0, MOST.untested), not_tested_count: not_tested.length },
    grid,
    grid_left_out: new Set(rows.map(({ question }) => question)).size - grid.length,
  };
}

function first<T, U>(record: Readonly<Record<string, T>>, most: number, convert: (value: T) => U): Record<string, U> {
  return Object.fromEntries(
    Object.entries(record)
      .slice(0, most)
      .map(([key, value]) => [key, convert(value)]),
  );
}

function agentOverview(name: string, scores: AgentSummary): AgentOverview {
  const consistency: Partial<Record<Consistency, number>> = {};
  for (const state of Object.values(scores.consistency)) consistency[state] = (consistency[state] ?? 0) + 1;
  return {
    ...scores,
    name,
    by_tag: first(scores.by_tag, MOST.tags, (values) => first(values, MOST.tagValues, ({ outcome }) => outcome)),
    consistency,
    changes: Object.entries(scores.changes)
      .slice(0, MOST.changes)
      .map(([question, changes]) => ({ question, changes })),
    findings: scores.findings.slice(0, MOST.findings),
  };
}

/** `rows` has the worst trials first, so its first questions are those to show. */
function gridOf({ rubric }: StoredRun, rows: readonly TrialRow[]): GridRow[] {
  const chosen = new Map<string, TrialRow[]>();
  for (const row of rows) {
    if (!chosen.has(row.question) && chosen.size < MOST.gridRows) chosen.set(row.question, []);
    if (row.repeat <= MOST.repeats) chosen.get(row.question)?.push(row);
  }
  const approvals = new Map(
    rubric.questions.filter(({ id, contract }) => contract && chosen.has(id)).map(({ id, approval }) => [id, approval]),
  );
  const failures = ({ trials }: GridRow): number => trials.filter(({ outcome }) => outcome === 'fail').length;
  return [...chosen]
    .map(
      ([question, trials]): GridRow => ({
        question,
        text: excerpt(trials[0]?.text ?? question, 160),
        approval: approvals.get(question),
        trials: trials
          .map(({ agent, repeat, outcome, valid, hidden }) => ({ agent, repeat, outcome, valid, hidden }))
          .sort((a, b) => a.repeat - b.repeat),
      }),
    )
    .sort((a, b) => failures(b) - failures(a));
}
