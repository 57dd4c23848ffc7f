import type { Contract } from '../core/contract.js';
import type { Json } from '../core/json.js';

/**
 * What a question must ask for to have a reference as its answer. Whatever writes paraphrases is given this alone:
 * it holds names and settings, and has no place for a row or a value.
 */
export interface Conditions {
  readonly metrics: readonly string[];
  readonly unit?: string;
  /** The column that `scope` lists values of, where the contract shows it. */
  readonly scopeColumn?: string;
  readonly scope: readonly string[];
  readonly periods: readonly string[];
  /** SQL conditions. */
  readonly filters: readonly string[];
  readonly groupBy: readonly string[];
  readonly order?: { readonly direction: 'asc' | 'desc'; readonly top?: number };
  // So that a contract, or anything spread from one, is no Conditions.
  readonly result?: never;
  readonly values?: never;
}

export function conditionsOf(contract: Contract): Conditions {
  const { given = {}, window, filters = [], grain, result, access } = contract;
  const groupBy = grain ?? result?.key ?? [];
  const scope = textsOf(given.scope).filter((item) => !/^(?:all|\*|全部)$/i.test(item));
  return {
    metrics: metricsOf(contract, groupBy),
    unit: textsOf(given.unit)[0],
    scopeColumn: scope.length > 0 ? (access?.column ?? (groupBy.length === 1 ? groupBy[0] : undefined)) : undefined,
    scope,
    periods: window?.periods.map(({ text }) => text) ?? textsOf(given.period),
    filters,
    groupBy,
    order: result?.order && { direction: result.order.direction, top: result.order.top },
  };
}

function textsOf(value: Json | undefined): string[] {
  return [value ?? []].flat().map(String);
}

/** The named metric, or else the names that the contract gives to what it measures. */
function metricsOf({ given, result, values = [], decomposition = [] }: Contract, keys: readonly string[]): string[] {
  const columns = result?.expected.kind === 'table' ? result.expected.table.columns : Object.keys(result?.columns ?? {});
  const choices = [
    textsOf(given?.metric).map((metric) => metric.replace(/@.*/, '')),
    columns.filter(
      (column) => column !== '' && ![...keys, ...(result?.key ?? [])].some((key) => key.toLowerCase() === column.toLowerCase()),
    ),
    values.map(({ name }) => name),
    decomposition.map(({ name }) => name),
  ];
  return choices.find((names) => names.length > 0) ?? [];
}
