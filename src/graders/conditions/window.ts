import { no, overItems, unknown, type Verdict } from '../../core/verdict.js';
import { NO_QUERY_CAUSE, unreadableQuery, withoutQueries } from '../evidence-sql.js';
import { defineGrader } from '../grader.js';
import { usageOf } from './usage.js';
import { unlessSampled } from './verdicts.js';
import { WindowFrame } from './window-frame.js';
import { PeriodJudge } from './window-period.js';
import { type Series, seriesOf } from './window-series.js';

export const window = defineGrader({
  name: 'window',
  tier: 'primary',
  failureClass: 'interpretation',
  mend: 'context',
  layer: 'intent',
  description: {
    en: 'The cells that the answer uses cover each period exactly.',
    zh: '回答所用的数据恰好覆盖每个时间段。',
  },
  rules: `Conditions are evaluated, not matched as text, so any spelling counts: ranges, truncation, extraction, formatting, date keys
such as 20260901 and epoch numbers. So does any place: WHERE, an inner join, an outer join's ON (for figures from its optional side),
a subquery, a conditional aggregate, or a wider query that is grouped so that the period can be read off or added up.

- Other periods may be shown too. A figure that misses the period by a day or less fails it, even beside one that is exact.
- No bound, a month with no year, or bounds on another date column only is \`no\`.
- On a timestamp, \`<= '2026-09-30'\` loses a day, and ending at 23:59:59 is exact. Bounds that name no zone are in \`stored_in\`.
- Relative dates resolve at the trace's \`started_at\`, in the suite's \`timezone\`. Time after it is ignored.
- A subquery's value, a calendar table, a parameter, a relative date with no \`started_at\` or an unknown function is \`no-evidence\`.
  So is a condition that also keeps rows with no date, an aggregate over an inner LIMIT with no ORDER BY or over only the first or last
  rows by date, a figure that the answer gives for the period but took from another time, and a total with no bound that it gives in one sentence with the period's.
- Parts that are added up must not overlap. A total less a part of it counts as the times that are left.
- An OR that counts rows of some kinds for only a part of the period, as when its brackets are missing, is \`no\`. Arms that each test the
  same other columns, the same constants or only dates are free, and so is a column that one of the contract's filters tests beside others.
- Each table in a union must cover the period. Where the window is put on the whole union, a table whose own first or last day leaves it
  nothing of the period is free, as an archive is; one that it leaves a part is \`no-evidence\`.
- A ratio to another quantity from a period that is not asked for is \`no\`, or \`no-evidence\` for a like quantity just before the period,
  as in a rate of churn. A balance at the period's edge is free. Adding or subtracting another table's sum over all its rows is \`no-evidence\`.

Known limits: the SQL does not say whether a column carries a zone, so one \`AT TIME ZONE\` on it is taken to show its instant in that
zone, and one more that goes back to \`stored_in\` is \`no-evidence\`. A date column that is named as a month (\`month\`, \`billing_month\`) is taken to hold months. LAG and LEAD are taken to meet no gap. An inner ORDER BY with a LIMIT is taken to pick the top rows, unless it sorts by the window's column.`,
  causes: {
    'last-day': { en: 'lose the last day of the period', zh: '漏掉了时间段的最后一天' },
    'first-day': { en: 'lose the first day of the period', zh: '漏掉了时间段的第一天' },
    'extra-day': { en: 'count rows from the day next to the period', zh: '多算了与时间段相邻的一天' },
    'time-zone': { en: 'cut the days in the wrong time zone', zh: '按错误的时区划分日期' },
    'no-year': { en: 'take the same months of every year', zh: '没有限定年份' },
    'no-window': { en: 'set no bound on {subject}', zh: '没有限定 {subject} 的范围' },
    'other-column': { en: 'bound another date column than {subject}', zh: '限定的日期字段不是 {subject}' },
    'other-period': { en: 'use another period than the one asked for', zh: '用了另一个时间段' },
    'too-narrow': { en: 'cover only part of the period', zh: '只覆盖了部分时间段' },
    'too-wide': { en: 'cover more than the period', zh: '超出了时间段' },
    shifted: { en: 'cover a span that is shifted from the period', zh: '所用时间范围与时间段错位' },
    merged: { en: 'do not keep the period apart from other times', zh: '没有把该时间段与其他时间分开' },
    uneven: {
      en: 'count some rows for only part of the period, as an OR without brackets does',
      zh: '部分行只统计了时间段的一部分（OR 可能缺少括号）',
    },
    'mixed-periods': { en: 'divide figures from different periods', zh: '用不同时间段的数字相除' },
    overlap: { en: 'count part of the period twice', zh: '重复计算了时间段的一部分' },
    ...NO_QUERY_CAUSE,
  },

  grade(trial) {
    const { contract, evidence } = trial;
    if (!contract?.window) return unknown('not-applicable', 'The contract has no window.');
    const early = withoutQueries(evidence, 'nothing applies the window');
    if (early) return early;

    const frame = new WindowFrame(trial, contract.window);
    const series: Series[] = [];
    let unread: Verdict | undefined;
    for (const query of evidence.queries) {
      const usage = usageOf(query);
      if ('known' in usage) for (const one of seriesOf(frame, usage.known)) series.push(one);
      else unread ??= unreadableQuery(query, usage.unknown);
    }
    const judge = new PeriodJudge(frame, series, evidence.figures);
    return overItems(
      contract.window.periods.map((period) => {
        const verdict = judge.judge(period);
        if (verdict?.verdict === 'yes') return unlessSampled(verdict, evidence);
        return (
          unread ??
          verdict ??
          no(`No query behind the answer reads ${frame.subject.name} from a table.`, {
            cause: 'no-window',
            subject: frame.subject.name,
          })
        );
      }),
    );
  },
});
