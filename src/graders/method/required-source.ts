import type { Sources } from '../../core/contract.js';
import { no, overItems, unknown, type Verdict, yes } from '../../core/verdict.js';
import { excerpt } from '../../core/words.js';
import type { Evidence } from '../../evidence/evidence.js';
import { formatName, matchesTable } from '../../sql/names.js';
import { stepName } from '../../trace/trace.js';
import { NO_QUERY_CAUSE, withoutQueries } from '../evidence-sql.js';
import { defineGrader } from '../grader.js';
import { ambiguity, type TableRead, tableReads } from './table-reads.js';

export const requiredSource = defineGrader({
  name: 'required-source',
  tier: 'primary',
  failureClass: 'source-selection',
  mend: 'context',
  layer: 'data',
  description: { en: 'The answer rests on every required table.', zh: '答案基于每一张必需的表。' },
  rules: `Only the queries that the answer rests on count, so a peek at the right table earns nothing, and nor does an unused CTE.
A table or view that the trace created stands for its own query. An inner list in \`sources.required\` holds alternatives.

Names match without regard to case or quoting, when the shorter is a whole-part suffix of the longer. A bare name resolves
through \`USE\` or the suite's \`default_schema\`; one that still fits both a required and a forbidden table is \`no-evidence\`.

Known limit: a view that was in the warehouse before the trial is a table like any other. Tieout does not see what it reads.`,
  causes: { 'not-read': { en: 'do not rest on {subject}', zh: '没有基于 {subject}' }, ...NO_QUERY_CAUSE },

  grade({ contract, evidence }) {
    const sources = contract?.sources;
    if (!sources?.required.length) return unknown('not-applicable', 'No table is required.');
    const absent = withoutQueries(evidence, 'no required table was read');
    if (absent) return absent;
    const { reads, hidden } = tableReads(evidence);
    return overItems(
      sources.required.map((names) => findRead(names, reads, sources) ?? hidden ?? missing(names, reads, evidence)),
    );
  },
});

function findRead(names: readonly string[], reads: readonly TableRead[], sources: Sources): Verdict | undefined {
  let doubt: Verdict | undefined;
  for (const read of reads) {
    if (!names.some((name) => matchesTable(name, read.table))) continue;
    const ambiguous = ambiguity(read, sources);
    if (!ambiguous) return yes(`${stepName(read.step)} reads ${formatName(read.table)}.`, { step: read.step.index });
    doubt ??= ambiguous;
  }
  return doubt;
}

function missing(names: readonly string[], reads: readonly TableRead[], evidence: Evidence): Verdict {
  const subject = names.join(' or ');
  const step = evidence.queries.at(-1)?.step;
  const instead = excerpt([...new Set(reads.map(({ table }) => formatName(table)))].join(', '), 200) || 'no table';
  const where = evidence.queries
    .map((query) => stepName(query.step).toLowerCase())
    .slice(-3)
    .join(', ');
  return no(`The answer rests on ${instead} (${where}), and not on ${subject}.`, {
    step: step?.index,
    cause: 'not-read',
    subject,
  });
}
