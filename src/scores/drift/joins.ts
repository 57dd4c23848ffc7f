import type { Basis, Join } from '../../graders/fingerprint/shape.js';
import { parseName, sameTable } from '../../sql/names.js';
import { type Change, change } from './change.js';

export function isOneTable(a: string, b: string): boolean {
  return a === b || sameTable(parseName(a), parseName(b));
}

/** How two repeats join the same tables differently, or put one condition on different tables. */
export function joinChanges(a: Basis, b: Basis): Change[] {
  const changes: Change[] = [];
  for (const join of a.joins ?? []) {
    const other = b.joins?.find(({ tables }) => isOneTable(tables[0], join.tables[0]) && isOneTable(tables[1], join.tables[1]));
    const found = other && joinChange(join, other);
    if (found) changes.push(found);
  }
  for (const { on, is } of a.owners && b.owners ? a.where : []) {
    const [own = [], others = []] = [a, b].map(({ owners = [] }) =>
      owners.filter(([column]) => column === on).map(([, table]) => table),
    );
    if (is !== '' && own.length > 0 && others.length > 0 && !own.some((table) => others.some((its) => isOneTable(table, its))))
      changes.push(change(`keeps \`${is}\` in ${own.join(', ')}`, `tests ${on} in ${others.join(', ')}`));
  }
  return changes;
}

function joinChange(a: Join, b: Join): Change | undefined {
  const common = a.keys.filter((key) => b.keys.includes(key)).length;
  const on = ({ tables, keys }: Join): string => `joins ${tables.join(' to ')} on \`${keys.join(' and ')}\``;
  const unmatched = ({ tables, outer }: Join): string =>
    `${outer ? 'keeps' : 'drops'} rows with no match in the join of ${tables.join(' to ')}`;
  if (common < a.keys.length && common < b.keys.length) return change(on(a), on(b));
  if (a.outer !== b.outer) return change(unmatched(a), unmatched(b));
  // A further key, such as a tenant's, may follow from the others.
  return a.keys.length === b.keys.length ? undefined : { first: on(a), second: on(b), weight: 'slight' };
}
