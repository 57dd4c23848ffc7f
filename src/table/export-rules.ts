import type { ColumnRule, ReconcileRules } from '../core/expected-result.js';
import { findColumn } from './column-names.js';
import type { ReadOptions } from './read/options.js';

/** The reading options for an expected export, whose cells must come out in the units that the rules declare, under the names that they use. */
export function withUnits(options: ReadOptions, { columns = {}, key = [], order, totals = {} }: ReconcileRules): ReadOptions {
  const named = [...key, ...(order ? [order.by] : []), ...Object.keys(columns), ...Object.keys(totals)];
  return { ...options, named, units: Object.fromEntries(Object.entries(columns).map(([name, { unit }]) => [name, unit])) };
}

/** The rules, with the labels that the export was read with, so that the actual table may use those too. */
export function withLabels(rules: ReconcileRules, { labels = {} }: ReadOptions): ReconcileRules {
  const columns: Record<string, ColumnRule> = { ...rules.columns };
  const names = Object.keys(columns);
  for (const [written, map] of Object.entries(labels)) {
    const name = names[findColumn(names, written)] ?? written;
    columns[name] = { ...columns[name], labels: map };
  }
  return Object.keys(labels).length > 0 ? { ...rules, columns } : rules;
}

/** The rules, with the control totals and the row count that an export states, where they state none themselves. */
export function withTotals(rules: ReconcileRules, shown: Pick<ReconcileRules, 'totals' | 'totalRows'>): ReconcileRules {
  const stated = Object.keys(rules.totals ?? {});
  const found = Object.entries(shown.totals ?? {}).filter(([name]) => findColumn(stated, name) < 0);
  const totals = found.length > 0 ? { ...Object.fromEntries(found), ...rules.totals } : rules.totals;
  return { ...rules, totals, totalRows: rules.totalRows ?? shown.totalRows };
}

/** CSV and XLSX write NULL and empty text alike. */
export function blursBlanks(format: string | undefined): boolean {
  return format === 'csv' || format === 'xlsx';
}
