import type { Sources } from '../../core/contract.js';
import { unknown, type Verdict } from '../../core/verdict.js';
import type { Evidence } from '../../evidence/evidence.js';
import type { TableName } from '../../sql/facts.js';
import { formatName, matchesTable, parseName } from '../../sql/names.js';
import { type Step, stepName } from '../../trace/trace.js';
import { unreadableQuery } from '../evidence-sql.js';

export interface TableRead {
  readonly step: Step;
  readonly table: TableName;
}

/** The tables that the evidence reads, and the verdict for a query whose SQL could hide more. */
export function tableReads(evidence: Evidence): { reads: TableRead[]; hidden?: Verdict } {
  const reads: TableRead[] = [];
  let hidden: Verdict | undefined;
  for (const query of evidence.queries) {
    const tables = query.tables();
    if ('unknown' in tables) hidden ??= unreadableQuery(query, tables.unknown);
    else for (const table of tables.known) reads.push({ step: query.step, table });
  }
  return { reads, hidden };
}

/** The verdict on a name that is too short to say whether it is a required table or a forbidden one. */
export function ambiguity({ step, table }: TableRead, { required, forbidden }: Sources): Verdict | undefined {
  const banned = forbidden.find((pattern) => matchesTable(pattern, table));
  const wanted = banned && required.flat().find((name) => matchesTable(name, table));
  if (!banned || !wanted || [wanted, banned].every((name) => parseName(name).length <= table.length)) return undefined;
  const reason = `${stepName(step)} reads ${formatName(table)}, which could be ${wanted} or the forbidden ${banned}. Set default_schema in the suite to settle it.`;
  return unknown('no-evidence', reason, { step: step.index });
}
