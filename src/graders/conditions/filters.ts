import { no, overItems, unknown, type Verdict } from '../../core/verdict.js';
import { NO_QUERY_CAUSE, unreadableQuery, withoutQueries } from '../evidence-sql.js';
import { defineGrader, type Trial } from '../grader.js';
import { denominatorCells, type Excuses } from './filter-excuses.js';
import { groupIn, type RelatedFilters, readFilters } from './filter-groups.js';
import { FilterJudge } from './filter-item.js';
import { type Reach, reachesOf } from './filter-reach.js';
import type { Denominators } from './filter-read-off.js';
import { usageOf } from './usage.js';
import { unlessSampled } from './verdicts.js';

export const filters = defineGrader({
  name: 'filters',
  tier: 'primary',
  failureClass: 'interpretation',
  mend: 'context',
  layer: 'intent',
  description: {
    en: "Behind each figure that the answer uses, the rows admitted on a filter's columns are exactly the filter's.",
    zh: '回答所用的每个数字，在筛选字段上保留的行都与筛选条件完全一致。',
  },
  rules: `The query's conditions and the filter are both evaluated on the values that either names, so any spelling and place counts, as
for \`window\`. A query that is grouped by the column is right if the answer reads off only the filter's rows.

- NULL is ignored unless the filter tests for it. True and false are 1 and 0. MySQL and SQL Server compare text without regard to case.
- An unfiltered total that is only the denominator of the filtered part is free. So is a narrower numerator over the filtered whole.
- Conditions on other columns are listed in the reason, and not judged. Filters on one column are judged together.
- A missing filter is \`no\`. Where the two differ only on values that neither names (\`= 'paid'\` against \`<> 'void'\`), or the rows
  depend on data, it is \`no-evidence\`.
- Where the values tried could miss a difference, as with a function that Tieout does not know, the conditions are compared as written:
  the same one is \`yes\`, the same with another constant is \`no\`, and any other is \`no-evidence\`.
- An OR that keeps some of the filter's values only with a test of another column, as \`a = 1 or a = 2 and b = 3\` does for
  \`a in (1, 2)\`, is \`no\`. Arms that each test the same other columns, the same constants or only dates are free. Beside a condition that
  already keeps to the filter, such an OR is \`no-evidence\`. Where the same OR breaks another filter or leaves an arm with no window, the fault is that one's alone.
- A total less a part of it counts as the rows that are left. A sum or count of one of the filter's parts less another's is
  \`no-evidence\`, unless the query's own conditions keep to the filter or the answer also gives the parts.
- An aggregate over an inner LIMIT with no ORDER BY is \`no-evidence\`. So is a count over a self-join that filters only one side and
  pairs rows by a shared value other than their id.
- A figure from another table, which nothing shows to have the column, is \`no-evidence\`; it is free if the contract requires other tables.

Write \`table.column\` where several tables have a column of that name.

Known limit: an unfiltered denominator is free even where it adds up another column, since a rate of refunds looks the same.`,
  causes: {
    missing: { en: 'leave out the filter {subject}', zh: '漏掉了筛选条件 {subject}' },
    wider: { en: 'count rows that {subject} leaves out', zh: '计入了 {subject} 之外的行' },
    narrower: { en: 'drop rows that {subject} keeps', zh: '丢掉了 {subject} 应保留的行' },
    uneven: {
      en: 'keep only some rows of {subject}, as an OR without brackets does',
      zh: '只保留了 {subject} 的部分行（OR 可能缺少括号）',
    },
    different: { en: 'keep other rows than {subject}', zh: '保留的行与 {subject} 不同' },
    ...NO_QUERY_CAUSE,
  },

  grade(trial) {
    const { contract, evidence, settings, trace } = trial;
    if (!contract?.filters?.length) return unknown('not-applicable', 'The contract has no filter.');
    const early = withoutQueries(evidence, 'nothing applies the filters');
    if (early) return early;

    const { groups, unreadable } = readFilters(contract.filters, settings);
    const verdicts = unreadable.slice();
    let cells: ReadonlySet<string> | undefined;
    const denominators: Denominators = () => {
      cells ??= denominatorCells(evidence.figures, trace.answer ?? '');
      return cells;
    };
    for (const related of groups) judgeGroup(trial, related, { denominators, blamed: [] }, verdicts);
    if (groups.length > 1 && verdicts.some(isUneven)) {
      // One missing bracket that lets in rows against a filter is that filter's fault alone.
      const failed = groups.filter(({ members }) =>
        members.some(({ item }) => verdicts[item]?.verdict === 'no' && !isUneven(verdicts[item])),
      );
      const blamed = failed.flatMap(({ asked }) => asked.names);
      for (const related of groups) if (!failed.includes(related)) judgeGroup(trial, related, { denominators, blamed }, verdicts);
    }
    return unlessSampled(overItems(verdicts as Verdict[]), evidence);
  },
});

function isUneven(verdict: Verdict | undefined): boolean {
  return verdict?.cause === 'uneven';
}

/** Puts each filter's verdict in its place among the contract's. */
function judgeGroup(trial: Trial, related: RelatedFilters, excuses: Excuses, verdicts: (Verdict | undefined)[]): void {
  const group = groupIn(trial, related);
  const reaches: Reach[] = [];
  let unread: Verdict | undefined;
  for (const query of trial.evidence.queries) {
    const usage = usageOf(query);
    if ('known' in usage) for (const reach of reachesOf(trial, group, usage.known, excuses.denominators)) reaches.push(reach);
    else unread ??= unreadableQuery(query, usage.unknown);
  }
  related.members.forEach(({ text, item }, place) => {
    const verdict = new FilterJudge(trial, group, place, text, excuses).judge(reaches);
    verdicts[item] =
      (verdict?.verdict === 'no' ? verdict : (unread ?? verdict)) ??
      no(`No query behind the answer reads a table, so none applies \`${text}\`.`, { cause: 'missing', subject: text });
  });
}
