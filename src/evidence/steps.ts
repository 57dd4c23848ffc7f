import { isJsonObject, type Json } from '../core/json.js';
import type { Table } from '../core/table.js';
import { classOf } from '../sql/statements.js';
import type { Token } from '../sql/tokens.js';
import type { Step, Trace } from '../trace/trace.js';

/** The steps of every turn so far, in order. */
export function allSteps({ earlierSteps, steps = [] }: Trace): readonly Step[] {
  return earlierSteps.length === 0 ? steps : [...earlierSteps, ...steps];
}

/** A query for data: not a look-up, and not SQL that only sets up a session or writes. */
export function isDataQuery({ kind, sql, statements }: Step): boolean {
  if (kind !== 'query') return false;
  if (sql === undefined) return true;
  const statement = classOf(statements).kind;
  return statement === 'query' || statement === 'unknown';
}

export function isPreview({ sql, statements }: Step): boolean {
  return sql !== undefined && classOf(statements).preview;
}

/** The tokens of its last statement. */
export function lastTokens({ statements }: Step): readonly Token[] {
  return statements.at(-1)?.tokens ?? [];
}

export function errorOf({ end }: Step): string | undefined {
  return end.kind === 'error' ? end.error : undefined;
}

export function succeeded({ end }: Step): boolean {
  return end.kind !== 'error';
}

export function tableOf({ end }: Step): Table | undefined {
  return end.kind === 'table' ? end.table : undefined;
}

/** Everything that the agent typed into a step, a value to a line. */
export function typedText({ sql, input }: Step): string {
  return sql ?? valuesOf(input).join('\n');
}

function valuesOf(input: Json | undefined): string[] {
  const values: string[] = [];
  const pending = [input];
  while (pending.length > 0) {
    const item = pending.pop();
    if (Array.isArray(item) || isJsonObject(item)) for (const part of Object.values(item).reverse()) pending.push(part);
    else if (item !== undefined && item !== null) values.push(String(item));
  }
  return values;
}
