import { formatDay, type Period, parsePeriod } from '../../core/period.js';
import type { Wording } from '../script.js';
import { columnOf, METRICS, type Source } from './metrics.js';
import type { Lookup } from './questions.js';

/** A mistake in a query. */
export type Slip = 'wrong-table' | 'last-day' | 'no-filter' | 'mean-of-ratios';

export const REAL_ROWS = 'is_test = false';

function periodOf(text: string): Period {
  const period = parsePeriod(text);
  if (!period) throw new RangeError(`Not a period: ${text}`);
  return period;
}

/** "September 2026", "Q2 2026" or "2025". */
export function periodWords(text: string): string {
  const [year, part] = text.split('-');
  if (part === undefined || part.startsWith('Q')) return [part, year].join(' ').trim();
  return new Date(`${text}-01`).toLocaleDateString('en-US', { month: 'long', year: 'numeric', timeZone: 'UTC' });
}

function during({ column, type }: Source, text: string, slip?: Slip): string {
  const { start, end } = periodOf(text);
  if (slip !== 'last-day') return `${column} >= '${formatDay(start)}' and ${column} < '${formatDay(end)}'`;
  const last = formatDay(end - 1);
  return type === 'timestamp'
    ? `${column} between '${formatDay(start)}' and '${last}'`
    : `${column} >= '${formatDay(start)}' and ${column} < '${last}'`;
}

export function filtersOf({ only }: Lookup): string[] {
  return only ? [REAL_ROWS, `${only[0]} = '${only[1]}'`] : [REAL_ROWS];
}

export function lookupSql(question: Lookup, slip?: Slip): string {
  const { metric, period, by } = question;
  const value = `${(slip === 'mean-of-ratios' && metric.meanOfRatios) || metric.sql} as ${columnOf(metric)}`;
  const conditions = [during(metric.source, period, slip), ...filtersOf(question).slice(slip === 'no-filter' ? 1 : 0)];
  return [
    `select ${by ? `${by}, ${value}` : value}`,
    `from ${slip === 'wrong-table' ? metric.source.twin : metric.source.table}`,
    `where ${conditions.join('\n  and ')}`,
    ...(by ? [`group by ${by}`, `order by ${columnOf(metric)} desc, ${by}`] : []),
  ].join('\n');
}

export function lookupWording({ metric, period, by, only }: Lookup): Wording {
  const figure = `{${columnOf(metric)}:${metric.format}}${metric.format === 'number' ? ' hours' : ''}`;
  if (by) return { lead: `Here is the ${metric.label} for ${periodWords(period)}, by ${by}:`, each: `- {${by}}: ${figure}` };
  return { lead: `In ${periodWords(period)}, the ${only ? `${only[1]} ` : ''}${metric.label} was **${figure}**.` };
}

const { source } = METRICS.revenue;

/** Both quarters side by side; with `decomposed`, split into how many projects there were and what each brought in. */
export function yearOverYearSql(table: string, decomposed: boolean): string {
  const parts = decomposed ? [METRICS.revenue, METRICS.projects, METRICS.perProject] : [METRICS.revenue];
  return [
    `select year(booked_on) as year,`,
    parts.map((metric) => `  ${metric.sql} as ${columnOf(metric)}`).join(',\n'),
    `from ${table}`,
    `where ((${during(source, '2026-Q1')})`,
    `    or (${during(source, '2025-Q1')}))`,
    `  and ${REAL_ROWS}`,
    'group by 1',
    'order by 1 desc',
  ].join('\n');
}

export function yearOverYearWording(decomposed: boolean): Wording {
  const lead =
    'Q1 2026 revenue was **{revenue:money}**, up {revenue:growth} year over year. Q1 2025 revenue was {revenue:money:1}.';
  if (!decomposed) return { lead };
  return {
    lead: `${lead} The rise was driven by the project count:`,
    each: '- Q1 {year}: {project_count:count} projects, at {revenue_per_project:money} per project',
  };
}
