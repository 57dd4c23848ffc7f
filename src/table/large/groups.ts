// Rows that could pair are given one group number. A group only proposes: the reconciler decides what pairs within it.
import { InputError } from '../../core/errors.js';
import type { Cell } from '../../core/table.js';
import { type Comparer, RESIDUE, type Side } from '../reconcile/comparer.js';
import type { LargeFile } from './large-file.js';
import { isLiteral } from './plain-rows.js';
import { sqlText } from './workspace.js';

/** Irrational, so that no round amount lies on the edge between two groups. */
const GROUPS_PER_UNIT = 50 * Math.PI;

const HAN = '\\x{4e00}-\\x{9fff}';
/** Text that is no number or date, and needs no trimming or normalising. */
const WORD = `[A-Za-z${HAN}](?:[ -~${HAN}]*[!-~${HAN}])?|\\d[!-~]*[a-df][!-~]*`;
export const DAY = '\\d{4}-\\d\\d-\\d\\d';

/** SQL for a cell's token. The comparer is asked, unless the cell is plainly its own. */
export function tokenSql(file: LargeFile, column: number, comparer: Comparer): string {
  const type = file.layout.columns[column]?.type;
  if (type === 'date') return tokenUnless(file, column, comparer, DAY);
  const words = type === 'text' && ['text', 'empty'].includes(comparer.options.kind);
  return tokenUnless(file, column, comparer, words ? `\\d+|${WORD}` : '\\d+');
}

/** Like `tokenSql`, but the same for numbers that differ by float residue, unless they are `onEdge`. */
export function nearSql(file: LargeFile, column: number, comparer: Comparer): string {
  if (comparer.options.kind !== 'number') return tokenSql(file, column, comparer);
  const pointed = file.layout.columns[column]?.convention === '.';
  const token = tokenUnless(file, column, comparer, pointed ? '-?(?:0|[1-9]\\d*)(?:\\.\\d+)?' : '-?[1-9]\\d*|0');
  return `floor(try_cast(${token} as double) * ${GROUPS_PER_UNIT}::double + 0.5)`;
}

/** Whether float residue could have moved the cell to another group. */
export function onEdge(cell: Cell, comparer: Comparer, side: Side): boolean {
  const value = comparer.options.kind === 'number' ? comparer.number(cell, side)?.approx : undefined;
  if (value === undefined) return false;
  const residue = 2 * Math.min(Math.abs(value) * RESIDUE.relative, RESIDUE.absolute);
  const { scale } = comparer.rule;
  const place = (near: number): number => Math.round(near * (scale === undefined ? GROUPS_PER_UNIT : 10 ** scale));
  return place(value - residue) !== place(value + residue);
}

function tokenUnless(file: LargeFile, column: number, comparer: Comparer, own: string): string {
  const reader = file.layout.columns[column];
  const field = `c${reader?.index}`;
  const asked = file.workspace.call((text) => {
    try {
      return comparer.token(file.read(column, text), file.side);
    } catch (error) {
      // Its row is not plain, so the fault is met again when that is read.
      if (error instanceof InputError) return text;
      throw error;
    }
  }, field);
  if (!reader || !isLiteral(reader, comparer) || reader.type === 'serial' || comparer.rule.scale !== undefined) return asked;
  const keyword = own.includes(WORD)
    ? `when strlen(${field}) <= 5 and lower(${field}) in ('null', 'true', 'false') then ${asked}`
    : '';
  return `case ${keyword} when regexp_full_match(${field}, ${sqlText(own)}) then ${field} else ${asked} end`;
}
