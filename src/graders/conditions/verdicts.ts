import { knownOr } from '../../core/known.js';
import { unknown, type Verdict } from '../../core/verdict.js';
import type { Evidence, EvidenceQuery, Query } from '../../evidence/evidence.js';
import { stepName } from '../../trace/trace.js';
import { usageOf } from './usage.js';

/** Verdicts that the graders of conditions give when the rows that a query keeps are left open. */

/** Right conditions over an arbitrary sample of the rows, as in `sum(x) from (… limit 1000)`, do not show that all were counted. */
export function unlessSampled(verdict: Verdict, { queries }: Evidence): Verdict {
  const sampled = verdict.verdict === 'yes' ? queries.find(aggregatesSample) : undefined;
  return sampled ? dependsOn(sampled, 'rows', 'an inner LIMIT with no ORDER BY') : verdict;
}

function aggregatesSample(query: EvidenceQuery): boolean {
  const usage = knownOr(usageOf(query), undefined);
  if (!usage?.facts.scans.some(({ sampled }) => sampled)) return false;
  const isSampled = (scan: number): boolean => usage.facts.scans[scan]?.sampled ?? false;
  return usage.columns.some(({ measures }) => measures.some(({ aggregate }) => aggregate?.scans.some(isSampled)));
}

/** What is not understood is named, never guessed at. */
export function dependsOn({ step }: Query, what: string, construct: string | undefined): Verdict {
  const reason = `${stepName(step)}: which ${what} it keeps depends on ${construct ?? 'data'}, which the trace does not settle.`;
  return unknown('no-evidence', reason, { step: step.index });
}
