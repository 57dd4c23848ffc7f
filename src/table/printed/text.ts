import type { Table } from '../../core/table.js';
import { isNumeric } from './cells.js';
import { findDelimited } from './delimited.js';
import { findExpanded } from './expanded.js';
import { hasFailureLine } from './failure.js';
import { findFrame } from './frames.js';
import { type Found, isRule } from './grid.js';
import type { Hints } from './hints.js';
import { saysMoreRows } from './notices.js';
import { findRuled } from './ruled.js';

/** The one table that a text prints. With `cut`, its last line may be only part of a row, and is left out. */
export function tableInText(text: string, hints: Hints, cut: boolean): Table | undefined {
  const lines = text.split(/\r?\n/);
  if (cut) lines.pop();
  const found = findOnly(lines, hints);
  if (!found) return undefined;
  const around = [...lines.slice(0, found.start), ...lines.slice(found.end)];
  if (hasFailureLine(around.join('\n'))) return undefined;
  // Figures that a program printed beside its table would be lost.
  if (hints.expected !== 'rows' && around.some((line) => /\d/.test(line) && !/\brows?\b|shown|shape:|Length:|[行条]/.test(line)))
    return undefined;
  return saysMoreRows(around.join('\n'), found.table.rows.length) ? { ...found.table, truncated: true } : found.table;
}

/** Whether the first line is a table's header or row, as it is in a table about errors, and so no report of one. */
export function opensWithTable(text: string, { expected, names }: Hints): boolean {
  const [first = '', second] = text.slice(0, 2000).trimStart().split(/\r?\n/, 2);
  if (expected !== 'rows') return false;
  if (isRule(second)) return !/[:：]/.test(first);
  const cells = first.split(/[|\t]|,(?! )/);
  const selected = names?.();
  return cells.length === selected?.length && (cells.some((cell) => selected.includes(cell)) || cells.some(isNumeric));
}

/** Of several tables, none is known to be the result. */
function findOnly(lines: readonly string[], { expected, names, fromClient }: Hints): Found | undefined {
  const findDrawn = (from: number): Found | undefined => findExpanded(lines, from) ?? findRuled(lines, from);
  const drawn = findDrawn(0);
  if (drawn) return findDrawn(drawn.end) ? undefined : drawn;
  const selected = names?.();
  const frame = fromClient ? undefined : findFrame(lines, 0, selected);
  if (frame) return findFrame(lines, frame.end) ? undefined : frame;
  if (expected === 'reply') return undefined;
  return findDelimited(lines, selected, expected !== 'rows' ? 'unsure' : fromClient ? 'certain' : 'likely');
}
