import type { TableName } from '../sql/facts.js';
import { sameTable } from '../sql/names.js';
import { NOTHING } from '../text/few.js';
import type { Step } from '../trace/trace.js';
import { type Shown, shownBy } from './shown-columns.js';
import { succeeded } from './steps.js';

/** What look-ups and `select *` have shown of each table's columns. The steps are read on first use. */
export function schemaOf(steps: readonly Step[]): (table: TableName) => ReadonlySet<string> | undefined {
  let shown: Map<string, Shown[]> | undefined;
  return (table) => {
    shown ??= shownIn(steps);
    const alike = shown.get(table.at(-1) ?? '') ?? NOTHING;
    let found: ReadonlySet<string> | undefined;
    for (const other of alike) if (sameTable(other.table, table)) found = found ? union(found, other.columns) : other.columns;
    return found;
  };
}

/** By the last part of a table's name, with one entry for each spelling. */
function shownIn(steps: readonly Step[]): Map<string, Shown[]> {
  const byName = new Map<string, Shown[]>();
  for (const step of steps) {
    if ((step.kind !== 'query' && step.kind !== 'lookup') || !succeeded(step)) continue;
    for (const shown of shownBy(step)) if (shown.columns.size > 0) note(byName, shown);
  }
  return byName;
}

function note(byName: Map<string, Shown[]>, shown: Shown): void {
  const { table, columns } = shown;
  const alike = byName.get(table.at(-1) ?? '');
  const same = alike?.find((other) => other.table.length === table.length && sameTable(other.table, table));
  if (!alike) byName.set(table.at(-1) ?? '', [shown]);
  else if (same) alike[alike.indexOf(same)] = { table, columns: union(same.columns, columns) };
  else alike.push(shown);
}

function union(a: ReadonlySet<string>, b: ReadonlySet<string>): ReadonlySet<string> {
  return a === b ? a : new Set([...a, ...b]);
}
