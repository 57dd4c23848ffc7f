import { printedCell, SQL_NULL } from './cells.js';
import type { Found } from './grid.js';

const RECORD = /^(?:-\[ RECORD \d+ \][-+]*|\*+ \d+\. row \*+)$/;
const FIELD = /^(?:(\S[^|]*?) *\|(?: |$)| *(\S[^:]*):(?: |$))(.*)$/;

/** Rows printed as a block of fields each, by `psql -x` or MySQL's `\G`. */
export function findExpanded(lines: readonly string[], from: number): Found | undefined {
  const start = lines.findIndex((line, at) => at >= from && RECORD.test(line));
  if (start < 0) return undefined;
  const records: [name: string, text: string][][] = [];
  let end = start;
  for (; end < lines.length; end++) {
    const line = lines[end] ?? '';
    const last = records.at(-1)?.at(-1);
    const field = FIELD.exec(line.slice(0, 200));
    if (RECORD.test(line)) records.push([]);
    else if (last?.[1].endsWith('+') && /^ +\|/.test(line))
      last[1] = `${last[1].slice(0, -1).trimEnd()}\n${line.replace(/^ +\| ?/, '')}`;
    else if (field) records.at(-1)?.push([field[1] ?? field[2] ?? '', (field[3] ?? '') + line.slice(200)]);
    else break;
  }
  const columns = records[0]?.map(([name]) => name) ?? [];
  const whole = records.filter((record) => record.length === columns.length);
  const rows = whole.map((record) => record.map(([, text]) => printedCell(text.trim(), SQL_NULL)));
  return { table: { columns, rows, truncated: whole.length < records.length }, start, end };
}
