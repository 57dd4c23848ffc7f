import { parsePeriod } from '../../core/period.js';
import { cellNumber, cellText } from '../../core/table.js';
import { compareText } from '../../core/words.js';
import { guessTimeType } from '../../sql/conditions/days.js';
import { describeRanges } from '../../sql/conditions/descriptions.js';
import { columnsOf } from '../../sql/conditions/mentions.js';
import type { Label } from '../../sql/conditions/parts.js';
import { unite } from '../../sql/conditions/ranges.js';
import type { Usage } from '../conditions/usage.js';
import { WindowFrame } from '../conditions/window-frame.js';
import { seriesOf } from '../conditions/window-series.js';
import { usesOf } from '../conditions/window-uses.js';
import type { Trial } from '../grader.js';
import type { Condition } from './shape.js';

/** An answer that cites more rows than this is about the whole result. */
const MOST_ROWS = 4;

/**
 * Adds what the answer read off a grouped result, since taking September's row of a monthly query is the same reading
 * of the question as asking for September.
 */
export function withReadOff(trial: Trial, usage: Usage, where: readonly Condition[]): readonly Condition[] {
  if (usage.labels.length === 0 || usage.table?.rows.length === 1) return where;
  const rows: number[] = [];
  for (const column of usage.columns)
    for (const row of column.rows ?? []) if (!rows.includes(row) && rows.push(row) > MOST_ROWS) return where;
  return rows.length > 0 ? withRows(trial, usage, where, rows) : where;
}

function withRows(trial: Trial, usage: Usage, where: readonly Condition[], rows: readonly number[]): Condition[] {
  const result = [...where];
  const seen = new Set<string>();
  for (const label of usage.labels) {
    const [name, second] = new Set(columnsOf(label.expr).map((column) => column.name));
    if (name === undefined || second !== undefined || seen.has(name)) continue;
    seen.add(name);
    const place = result.findIndex(({ on }) => on === name);
    const own = result[place] ?? { on: name, is: '' };
    const read =
      label.expr.kind === 'column' && !/\d{4}-\d\d/.test(own.is)
        ? valuesRead(usage, label, rows)
        : timesRead(trial, usage, name, own);
    if (read.length > 0)
      result.splice(place < 0 ? result.length : place, 1, { ...own, parts: [...new Set(read)].map((text) => `${name} ${text}`) });
  }
  return result;
}

/** Each value that was read, and then all of them. */
function valuesRead({ table }: Usage, { column }: Label, rows: readonly number[]): string[] {
  const cells = rows.map((row) => table?.rows[row]?.[column] ?? null);
  const show = (text: string): string =>
    cellNumber(text)?.canonical === text || /^(?:true|false)$/.test(text) ? text : `'${text}'`;
  const values = [...new Set(cells.map((cell) => show(cellText(cell))))].sort(compareText);
  return [...values.map((value) => `= ${value}`), ...(values.length > 1 ? [`in (${values.join(', ')})`] : [])];
}

/** Each span of time that was read, and then all of them. */
function timesRead(trial: Trial, usage: Usage, column: string, { is }: Condition): string[] {
  const days =
    usage.table?.rows.flatMap((cells) => usage.labels.map((label) => cellText(cells[label.column]))).slice(0, 200) ?? [];
  const years = new Set([is, ...days].flatMap((text) => text.match(/(?<!\d)(?:19|20)\d\d/g) ?? []));
  const periods = [...years].slice(0, 4).flatMap((year) => parsePeriod(year) ?? []);
  if (periods.length === 0) return [];
  const type = trial.contract?.window?.type ?? guessTimeType(column, []) ?? 'date';
  const frame = new WindowFrame(trial, { column, type, periods });
  const [first] = usage.columns;
  const uses = first ? seriesOf(frame, { ...usage, columns: [first] }).flatMap((series) => usesOf(series, []).uses) : [];
  const spans = uses.slice(0, MOST_ROWS * 2).map(({ cover }) => cover.possible);
  return spans.length > 0 ? [...spans, unite(spans.flat())].map(describeRanges) : [];
}
