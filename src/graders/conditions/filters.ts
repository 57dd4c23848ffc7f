import { no, overItems, unknown, type Verdict } from '../../core/verdict.js';
import type { Column, Expr } from '../../sql/expr.js';
import { lowerExpression } from '../../sql/expression.js';
import { mapChildren, nodesOf } from '../../sql/walk.js';
import { defineGrader, type Trial } from '../grader.js';
import { denominatorCells } from './filter-excuses.js';
import { FilterJudge } from './filter-item.js';
import { type FilterGroup, type Reach, reachesOf } from './filter-reach.js';
import type { Denominators } from './filter-read-off.js';
import { subjectOf } from './subject.js';
import { unlessSampled, unreadableQuery, usageOf, withoutQueries } from './usage.js';

interface Filter {
  readonly text: string;
  readonly expr: Expr;
  /** Its columns, by name. */
  readonly columns: ReadonlyMap<string, Column>;
}

const MOST_COLUMNS = 12;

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
- An aggregate over an inner LIMIT with no ORDER BY is \`no-evidence\`.
- A figure from another table, which nothing shows to have the column, is \`no-evidence\`; it is free if the contract requires other tables.

Write \`table.column\` where several tables have a column of that name.

Known limit: a value counts as admitted if some row with it is, so \`a = 1 or a = 2 and b = 3\` meets \`a in (1, 2)\`.`,
  causes: {
    missing: { en: 'leave out the filter {subject}', zh: '漏掉了筛选条件 {subject}' },
    wider: { en: 'count rows that {subject} leaves out', zh: '计入了 {subject} 之外的行' },
    narrower: { en: 'drop rows that {subject} keeps', zh: '丢掉了 {subject} 应保留的行' },
    different: { en: 'keep other rows than {subject}', zh: '保留的行与 {subject} 不同' },
    'no-query': { en: 'are answered with no successful query', zh: '没有任何成功的查询' },
  },

  grade(trial) {
    const { contract, evidence, settings, trace } = trial;
    if (!contract?.filters?.length) return unknown('not-applicable', 'The contract has no filter.');
    const early = withoutQueries(evidence, 'the filters');
    if (early) return early;

    const { groups, unreadable } = readFilters(contract.filters, settings.dialect);
    const verdicts = new Map(unreadable);
    let cells: ReadonlySet<string> | undefined;
    const denominators: Denominators = () => {
      cells ??= denominatorCells(evidence.figures, trace.answer ?? '');
      return cells;
    };
    for (const related of groups)
      judgeGroup(trial, related, denominators).forEach((verdict, place) => {
        verdicts.set(related[place]?.text ?? '', verdict);
      });
    const items = contract.filters.map((text) => verdicts.get(text)).filter((verdict) => verdict !== undefined);
    return unlessSampled(overItems(items), evidence);
  },
});

interface ReadFilters {
  readonly dialect: string;
  readonly groups: readonly (readonly Filter[])[];
  readonly unreadable: readonly (readonly [text: string, verdict: Verdict])[];
}

const byContract = new WeakMap<readonly string[], ReadFilters>();

function readFilters(texts: readonly string[], dialect: string): ReadFilters {
  const known = byContract.get(texts);
  if (known?.dialect === dialect) return known;
  const unreadable: [string, Verdict][] = [];
  const readable = texts.flatMap((text): Filter[] => {
    const expr = lowerExpression(text, dialect);
    const columns = 'known' in expr ? columnsNamed(expr.known) : undefined;
    if ('known' in expr && columns?.size && columns.size <= MOST_COLUMNS) return [{ text, expr: expr.known, columns }];
    const why = 'unknown' in expr ? expr.unknown : `it must name from 1 to ${MOST_COLUMNS} columns`;
    unreadable.push([text, unknown('bad-reference', `The contract's filter \`${text}\` cannot be judged: ${why}.`)]);
    return [];
  });
  const read = { dialect, groups: groupsOf(readable), unreadable };
  byContract.set(texts, read);
  return read;
}

function columnsNamed(expr: Expr): Map<string, Column> {
  const columns = nodesOf(expr, ({ kind }) => kind !== 'subquery').filter((node) => node.kind === 'column');
  return new Map(columns.map((column) => [column.name, column]));
}

function groupsOf(all: readonly Filter[]): Filter[][] {
  let groups: Filter[][] = [];
  for (const filter of all) {
    const isShared = ({ name, table = [] }: Column): boolean =>
      filter.columns.has(name) && (filter.columns.get(name)?.table ?? []).join() === table.join();
    const related = groups.filter((group) => group.some(({ columns }) => [...columns.values()].some(isShared)));
    groups = [...groups.filter((group) => !related.includes(group)), [...related.flat(), filter]];
  }
  return groups;
}

function judgeGroup(trial: Trial, related: readonly Filter[], denominators: Denominators): Verdict[] {
  const columns =
    related.length === 1 && related[0] ? related[0].columns : new Map(related.flatMap((filter) => [...filter.columns]));
  const subjects = [...columns.values()].map((column) => subjectOf(trial, column));
  const nested = (expr: Expr): Expr => {
    const subject = expr.kind === 'column' ? subjects[[...columns.keys()].indexOf(expr.name)] : undefined;
    return expr.kind === 'column' && subject ? { ...expr, name: subject.name } : mapChildren(expr, nested);
  };
  const renamed = subjects.some(({ name }) => !columns.has(name));
  const group: FilterGroup = { subjects, filters: related.map(({ expr }) => (renamed ? nested(expr) : expr)) };
  const reaches: Reach[] = [];
  let unread: Verdict | undefined;
  for (const query of trial.evidence.queries) {
    const usage = usageOf(query);
    if ('known' in usage) reaches.push(...reachesOf(trial, group, usage.known, denominators));
    else unread ??= unreadableQuery(query, usage.unknown);
  }
  return related.map(({ text }, place) => {
    const verdict = new FilterJudge(trial, group, place, text, denominators).judge(reaches);
    if (verdict?.verdict === 'no') return verdict;
    return (
      unread ??
      verdict ??
      no(`No query behind the answer reads a table, so none applies \`${text}\`.`, { cause: 'missing', subject: text })
    );
  });
}
