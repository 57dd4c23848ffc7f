import { includesExpr } from '../../sql/equality.js';
import type { QueryFacts } from '../../sql/facts.js';
import type { DraftContract } from './entry.js';

const MOST_MEASURES = 4;

/** A stand-in for the question of a query that has no comment. */
export function wordingOf(
  { outputs, keys = [] }: QueryFacts,
  { sources, window, filters, grain, decomposition = [] }: DraftContract,
): string {
  const named = outputs.filter(({ name }) => name !== '' && name !== '*');
  const figures = grain ? outputs.filter(({ expr }) => !includesExpr(keys, expr)) : outputs;
  const shown = (figures.length > 0 ? figures.filter((output) => named.includes(output)) : named).map(({ name }) => name);
  const conditions = filters?.map((filter) => (filters.length > 1 && / or /.test(filter) ? `(${filter})` : filter));
  const parts = [
    `Show ${spoken(shown.slice(0, MOST_MEASURES)) || spoken(decomposition.map(({ name }) => name)) || spoken(sources?.required ?? []) || 'the result'}`,
    grain && figures.length > 0 && `by ${spoken(grain)}`,
    window && `for ${window.periods.join(' and ')}`,
    conditions && `where ${conditions.join(' and ')}`,
  ];
  return `${parts.filter(Boolean).join(' ')}.`;
}

function spoken(names: readonly string[]): string {
  const words = names.map((name) => name.replace(/^[\w.-]+\.(?=\w+$)/, '').replaceAll('_', ' '));
  return words.length > 2 ? `${words.slice(0, -1).join(', ')} and ${words.at(-1)}` : words.join(' and ');
}
