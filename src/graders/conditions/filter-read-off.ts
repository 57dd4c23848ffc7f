import { rowFinder, type Sorter } from '../../sql/conditions/parts.js';
import { type Level, NEVER } from '../../sql/conditions/values.js';
import type { Usage, UsedColumn } from './usage.js';

/** The cells that the answer sets a part against, by `cellKey`. Few verdicts ask for them. */
export type Denominators = () => ReadonlySet<string>;

export function cellKey(step: number, row: number, column: number): string {
  return `${step} ${row} ${column}`;
}

/** What stands behind the rows that the answer read off a grouped result; undefined when it used none of this measure's. */
export function readOff(
  sorter: Sorter,
  usage: Usage,
  column: UsedColumn,
  denominators: ReadonlySet<string>,
  whole: readonly Level[],
): (Level | undefined)[] | undefined {
  const { table, facts, labels, query } = usage;
  const findRows = rowFinder(table, labels);
  const parts = [...sorter.parts.values()].map((part) => ({ part, rows: findRows(part) }));
  const labelled = new Set(parts.flatMap(({ rows }) => rows ?? []));
  const used = column.rows;
  const own = used?.filter((row) => !denominators.has(cellKey(query.step.index, row, column.index)));
  const wanted = new Set(own?.length ? own : used);
  const readsTotal = facts.totals && [...wanted].some((row) => !labelled.has(row));
  if (!used || labelled.size === 0 || readsTotal) return [...whole];
  if (!parts.some(({ rows }) => rows?.some((row) => wanted.has(row)) ?? true)) return undefined;

  const levels: (Level | undefined)[] = whole.map(() => NEVER);
  for (const { part, rows } of parts) {
    const isUsed = rows?.some((row) => wanted.has(row)) ?? true;
    for (const [witness, level] of part.members) {
      if (isUsed) levels[witness] = level;
      else if (rows?.length === 0 && levels[witness] === NEVER) levels[witness] = undefined;
    }
  }
  return levels;
}
