import { no, unknown, yes } from '../../core/verdict.js';
import { formatName, matchesTable } from '../../sql/names.js';
import { stepName } from '../../trace/trace.js';
import { NOT_RECORDED } from '../evidence-sql.js';
import { defineGrader } from '../grader.js';
import { ambiguity, tableReads } from './table-reads.js';

export const forbiddenSource = defineGrader({
  name: 'forbidden-source',
  tier: 'primary',
  failureClass: 'source-selection',
  mend: 'enforcement',
  layer: 'data',
  description: { en: 'The answer rests on no forbidden table.', zh: '答案没有基于任何被禁止的表。' },
  rules: `Only the queries that the answer rests on count, so a peek, an abandoned attempt or a cross-check costs nothing.
A read anywhere in such a query counts: in a join, a subquery, a branch of a UNION, or a temporary table that it uses.

\`*\` is a wildcard, and a name matches such a pattern only if it spells out its literal parts: \`orders\` is not \`scratch.*\`,
unless \`USE\` or \`default_schema\` puts it there. Other names match as for \`required-source\`.`,
  causes: { read: { en: 'rest on the forbidden {subject}', zh: '基于被禁止的表 {subject}' } },

  grade({ contract, evidence }) {
    const sources = contract?.sources;
    if (!sources?.forbidden.length) return unknown('not-applicable', 'No table is forbidden.');
    if (!evidence.recorded) return NOT_RECORDED;
    if (evidence.queries.length === 0) return unknown('not-applicable', 'No data query succeeded.');

    const { reads, hidden } = tableReads(evidence);
    const suspects = reads.filter(({ table }) => sources.forbidden.some((pattern) => matchesTable(pattern, table)));
    const read = suspects.find((suspect) => !ambiguity(suspect, sources));
    if (read) {
      const subject = formatName(read.table);
      return no(`${stepName(read.step)} reads ${subject}, which the contract forbids.`, {
        step: read.step.index,
        cause: 'read',
        subject,
      });
    }
    // Checked last: unreadable SQL can hide a forbidden table, but cannot excuse one.
    const doubt = (suspects[0] && ambiguity(suspects[0], sources)) ?? hidden;
    return doubt ?? yes(`No query behind the answer reads ${sources.forbidden.join(' or ')}.`);
  },
});
