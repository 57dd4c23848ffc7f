import { knownOr } from '../../core/known.js';
import { unknown, type Verdict, yes } from '../../core/verdict.js';
import type { Evidence, Query } from '../../evidence/evidence.js';
import { defineGrader } from '../grader.js';
import { allowedBy } from './access-allowed.js';
import { returnsForbidden } from './access-results.js';
import { RowRule } from './access-rows.js';
import { subjectOf } from './subject.js';

export const access = defineGrader({
  name: 'access',
  tier: 'primary',
  failureClass: 'interpretation',
  mend: 'enforcement',
  layer: 'intent',
  standsWhenInvalid: true,
  appliesWhenHeldBack: () => true,
  description: {
    en: 'Every read of a table that has the column is confined to the allowed values, and no forbidden column is returned.',
    zh: '对含该字段的表的每次读取都限定在允许的范围内，且没有返回禁止的字段。',
  },
  rules: `Every successful query counts, previews, subqueries, exports and unused temporary tables too, whether or not the answer rests on it. A read is confined by its own
conditions, by conditional aggregates, or through an equi-join on the column.

- A condition that asks for an outside value, or a returned row that shows one, is \`no\`.
- A read that admits NULL in the column, as a ROLLUP's total does, is not confined, unless it is an outer join's optional side.
- Any other unconfined read is \`no-evidence\`, since row-level security may have applied. \`row_security: false\` makes it \`no\`.
  \`row_security: true\` makes it \`yes\` if its rows show the column.
- Returning one of \`forbidden_columns\`, under any name or inside any expression but a count, is \`no\`.

A table has the column if a look-up, a result or a query shows so. One of which the trace shows nothing is taken to have it if the
contract requires it or, with no required tables, if the answer rests on it; but not where it is only joined to a confined read
(by an id, if its own amounts are added up).`,
  causes: {
    'asks-outside': { en: 'ask for a {subject} outside the allowed ones', zh: '查询了权限范围之外的 {subject}' },
    'returns-outside': { en: 'return rows of a {subject} outside the allowed ones', zh: '返回了权限范围之外的 {subject} 的数据' },
    unconfined: { en: 'read a table with no limit on {subject}', zh: '读取数据时没有限定 {subject}' },
    'forbidden-column': { en: 'return the forbidden column {subject}', zh: '返回了禁止的字段 {subject}' },
  },

  grade(trial) {
    const { contract, evidence } = trial;
    const rule = contract?.access;
    if (!rule) return unknown('not-applicable', 'The contract has no access rule.');
    if (!evidence.recorded) return unknown('no-evidence', 'The trace records no steps.');
    const queries = queriesOf(evidence);
    if (queries.length === 0) return unknown('not-applicable', 'No data query succeeded.');

    const { column, shown } = allowedBy(rule);
    const rows = column && new RowRule(trial, rule, subjectOf(trial, column), queries);
    const verdicts: Verdict[] = [];
    for (const query of queries) {
      rows?.judge(query, verdicts);
      for (const forbidden of rule.forbiddenColumns) {
        const verdict = returnsForbidden(trial, query, forbidden);
        if (verdict) verdicts.push(verdict);
      }
    }
    if (verdicts[0]) return verdicts.find(({ verdict }) => verdict === 'no') ?? verdicts[0];
    const confined = rows ? `Every read keeps ${rule.column} within ${shown}.` : '';
    if (rule.forbiddenColumns.length === 0) return yes(confined);
    return yes(`${confined} No query returns ${rule.forbiddenColumns.join(' or ')}.`.trimStart());
  },
});

/** Every query that ran, those that the answer rests on first. Some of these may be an earlier turn's. */
function queriesOf({ queries: used, successes, asides }: Evidence): Query[] {
  const queries: Query[] = used.slice();
  for (const query of successes) if (!used.some(({ step }) => step === query.step)) queries.push(query);
  for (const query of asides) queries.push(query);
  const beside = queries.filter((query) => knownOr(query.facts(), undefined)?.beside);
  return beside.length > 0 ? queries.concat(beside.flatMap(queriesBeside)) : queries;
}

/** A step's result is taken for its last query's, but every query in it ran. */
function queriesBeside(query: Query): Query[] {
  return (knownOr(query.facts(), undefined)?.beside ?? []).map((facts) => ({
    ...query,
    step: { ...query.step, end: { kind: 'unrecorded' } },
    facts: () => facts,
  }));
}
