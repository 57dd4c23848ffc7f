import { argsOf, type Column, type Expr } from '../expr.js';
import type { Admission, QueryFacts, TableName } from '../facts.js';
import { sameTable } from '../names.js';
import { scansOf } from '../walk.js';
import { choicesIn, columnsOf, mentions } from './mentions.js';
import { outlineOf } from './outline.js';

import type { Source, Subject } from './sources.js';

/** Which of a join's scans holds a column in question. */

/**
 * The scans that hold a subject for one scan's rows, given the columns that bear on them; undefined when that is ambiguous.
 * `counted` are the scans whose joined rows the measure counts, if it only counts.
 */
export function holdersOf(
  facts: QueryFacts,
  subject: Subject,
  { scan, conditions }: Admission,
  columns: readonly Column[],
  counted: readonly number[],
): number[] | undefined {
  const tableOf = (one: number): TableName => facts.scans[one]?.table ?? [];
  const named: number[] = [];
  for (const { name, scans } of columns)
    if (name === subject.name) for (const one of scans) if (!named.includes(one)) named.push(one);
  const holders = named.filter((holder) => !subject.excludes(tableOf(holder)));
  if (holders.includes(scan)) return [scan];
  const table = tableOf(scan);
  const others = holders.filter(
    (holder) => counted.includes(holder) || !sameTable(tableOf(holder), table) || joinsByKey(conditions, table, scan, holder),
  );
  if (counted.length > 0) return others;
  // A cross join pairs a row with every row of the other table, so conditions on that table keep all the rows or none.
  if (others.every((holder) => isCrossed(conditions, holder))) return [];
  return others.length > 0 && subject.common && subject.isIn(table) ? undefined : others;
}

/** Some of the conditions are on the other scan, and none could join it to anything. */
function isCrossed(conditions: readonly Expr[], other: number): boolean {
  const links = (condition: Expr): boolean =>
    !outlineOf(condition) || columnsOf(condition).length > 1 || scansOf(condition).size > 1;
  return conditions.some((condition) => scansOf(condition).has(other)) && !conditions.some(links);
}

/** The scan of the table that is meant, where the SQL joins it and yet uses a namesake in `scan`. */
export function passedOver(
  facts: QueryFacts,
  subject: Subject,
  { scan, conditions }: Admission,
  columns: readonly Column[],
): number | undefined {
  if (!columns.some(({ name, scans }) => name === subject.name && scans.includes(scan))) return undefined;
  const joined = conditions
    .filter((condition) => !isUnionOf(condition))
    .flatMap(columnsOf)
    .flatMap(({ scans }) => scans);
  return joined.find((one) => one !== scan && subject.isIn(facts.scans[one]?.table ?? []));
}

/** Whether two sources see the same rows, each from one side of a join. */
export function meet(a: Source, b: Source): boolean {
  const reaches = (condition: Expr): boolean =>
    !isUnionOf(condition) && columnsOf(condition).some(({ scans }) => scans.includes(b.scan));
  return a !== b && (a.scan === b.scan || a.conditions.some(reaches));
}

/** It reads a union's column, and so mentions the scans of every branch. */
function isUnionOf(condition: Expr): boolean {
  return choicesIn(condition).some((node) => node.kind === 'one-of' && node.scans.some((scans) => scans.length > 0));
}

/**
 * The source's rows are counted along with those of another read of its table, which only shares a value with them, such as
 * a customer, and has no condition on the columns in question.
 */
export function isCountedWithPeers(
  facts: QueryFacts,
  { scan, conditions }: Source,
  counted: readonly number[],
  names: readonly string[],
): boolean {
  const table = facts.scans[scan]?.table ?? [];
  const sharesValue = (condition: Expr, peer: number): boolean => {
    const [left, right] = argsOf(condition, '=') ?? [];
    if (left?.kind !== 'column' || right?.kind !== 'column' || left.name !== right.name || names.includes(left.name))
      return false;
    return mentions(condition, left.name, scan) && mentions(condition, left.name, peer);
  };
  return counted.some(
    (peer) =>
      peer !== scan &&
      sameTable(facts.scans[peer]?.table ?? [], table) &&
      conditions.some((condition) => sharesValue(condition, peer)) &&
      !joinsByKey(conditions, table, scan, peer) &&
      !conditions.some((condition) => names.some((name) => mentions(condition, name, peer))),
  );
}

/** Two reads of one table that are joined on its own id see the same rows. */
function joinsByKey(conditions: readonly Expr[], table: TableName, a: number, b: number): boolean {
  const thing = table.at(-1)?.replace(/^(?:fa?ct|dim)_|s$/g, '');
  const keys = ['id', 'uuid', ...['_id', 'id', '_key', '_no', '_number'].map((suffix) => thing + suffix)];
  return conditions.some(
    (condition) => argsOf(condition, '=') && keys.some((key) => mentions(condition, key, a) && mentions(condition, key, b)),
  );
}
