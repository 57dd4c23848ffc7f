import { stripVTControlCharacters } from 'node:util';
import { type Json, tryParseJson } from '../../core/json.js';
import type { Table } from '../../core/table.js';
import { findDelimited } from './delimited.js';
import { findExpanded } from './expanded.js';
import { hasFailureLine } from './failure.js';
import { findFrame } from './frames.js';
import { readLiteral } from './literal.js';
import { saysMoreRows } from './notices.js';
import type { Hints } from './output.js';
import { findRuled } from './ruled.js';

const OPENING = /(?:^|[:：] ?|>)[ \t]*(?=[[{]\s*[[({"'\]]|\[\w+\()/gm;
const MAX_OPENINGS = 4;

/** The JSON or Python value that a text is or, with `amid`, holds among other words. One value on each line makes a list. */
export function valueInText(text: string, amid: boolean): { value: Json; cut: boolean; around: string } | undefined {
  const trimmed = text.trim();
  if (/^(?:"|[[{]\s*(?:\{\s*)?[^\s'(])/.test(trimmed) && /["\]}]$/.test(trimmed)) {
    const value = tryParseJson(trimmed);
    if (value !== undefined) return { value, cut: false, around: '' };
  }
  const starts = /^[[{(]/.test(trimmed) ? [0] : [];
  for (const { index, 0: lead } of amid || /^(?:```|tool response: )/.test(trimmed) ? trimmed.matchAll(OPENING) : []) {
    if (starts.push(index + lead.length) > MAX_OPENINGS) break;
  }
  for (const start of starts) {
    let literal = readLiteral(trimmed, start);
    if (!literal) continue;
    const values = [literal.value];
    while (!literal.cut && /^\r?\n[{(]/.test(trimmed.slice(literal.end, literal.end + 3))) {
      const next = readLiteral(trimmed, literal.end);
      if (!next) break;
      if (!next.cut) values.push(next.value);
      literal = next;
    }
    const [before, after] = [trimmed.slice(0, start), trimmed.slice(literal.end)];
    // JSON in a cell of a printed table is not the result.
    if (/^[ \t]*[|│,\t]/.test(after) || /^[ +|]*[-─]{3}[-─+| ]*$|[|│][^\n]*$(?![\s\S])/m.test(before.slice(-2000)))
      return undefined;
    const around = `${before}\n${after}`.replace(/```\w*|^tool response: /g, '').replace(/^\s*\.?\s*$/, '');
    if (amid || around === '') return { value: values.length > 1 ? values : (values[0] ?? null), cut: literal.cut, around };
  }
  return undefined;
}

/** The one table that a text prints. With `cut`, its last line may be only part of a row, and is left out. */
export function tableInText(text: string, { expected, names }: Hints, cut: boolean): Table | undefined {
  const lines = (text.includes('\u001b') ? stripVTControlCharacters(text) : text).split(/\r?\n/);
  if (cut) lines.pop();
  const find = (from: number): ReturnType<typeof findRuled> => findExpanded(lines, from) ?? findRuled(lines, from);
  const drawn = find(0);
  const plain = drawn ? undefined : findFrame(lines, 0);
  const found = drawn ?? plain ?? (expected === 'reply' ? undefined : findDelimited(lines, names?.(), expected === 'rows'));
  // Of several tables, none is known to be the result.
  if (!found || (drawn && find(found.end)) || (plain && findFrame(lines, found.end))) return undefined;
  const around = [...lines.slice(0, found.start), ...lines.slice(found.end)].join('\n');
  if (hasFailureLine(around)) return undefined;
  // Figures that a program printed beside its table would be lost.
  if (expected !== 'rows' && /\d/.test(around.replace(/^.*(?:\brows?\b|shape:|Length:|[行条]).*$/gm, ''))) return undefined;
  return saysMoreRows(around, found.table.rows.length) ? { ...found.table, truncated: true } : found.table;
}
