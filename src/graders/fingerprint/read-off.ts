import { parsePeriod } from '../../core/period.js';
import { cellNumber, cellText } from '../../core/table.js';
import { wallOf } from '../../sql/conditions/calendar.js';
import { evaluatorOver, guessTimeType, localeOf } from '../../sql/conditions/days.js';
import { describeRanges } from '../../sql/conditions/descriptions.js';
import { columnsOf, hasChoices } from '../../sql/conditions/mentions.js';
import type { Label } from '../../sql/conditions/parts.js';
import { unite } from '../../sql/conditions/ranges.js';
import { storageOf } from '../../sql/conditions/storage.js';
import { Time, Unsure } from '../../sql/conditions/values.js';
import type { Usage } from '../conditions/usage.js';
import { WindowFrame } from '../conditions/window-frame.js';
import { seriesOf } from '../conditions/window-series.js';
import { usesOf } from '../conditions/window-uses.js';
import type { Trial } from '../grader.js';
import { sortedOnce } from './conditions.js';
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
  const result = where.slice();
  const seen: string[] = [];
  for (const label of usage.labels) {
    const columns = columnsOf(label.expr);
    const name = columns[0]?.name;
    if (name === undefined || columns.some((column) => column.name !== name) || seen.includes(name)) continue;
    seen.push(name);
    const place = result.findIndex(({ on }) => on === name);
    const { on, is, or, with_null, opaque }: Condition = result[place] ?? { on: name, is: '' };
    const parts =
      label.expr.kind === 'column' && !/\d{4}-\d\d/.test(is)
        ? valuesRead(usage, label, name, rows)
        : timesRead(trial, usage, label, name, is);
    if (parts.length > 0) result[place < 0 ? result.length : place] = { on, is, or, with_null, opaque, parts };
  }
  return result;
}

/** Each value that was read, and then all of them. */
function valuesRead({ table }: Usage, { column }: Label, name: string, rows: readonly number[]): string[] {
  const values = sortedOnce(rows.map((row) => asLiteral(cellText(table?.rows[row]?.[column]))));
  const parts = values.map((value) => `${name} = ${value}`);
  if (values.length > 1) parts.push(`${name} in (${values.join(', ')})`);
  return parts;
}

function asLiteral(text: string): string {
  return text === 'true' || text === 'false' || cellNumber(text)?.canonical === text ? text : `'${text}'`;
}

const SOME_DAY = new Time(wallOf(2024, 11, 23), true);

/** A label that makes nothing of a date, as one that cuts up `23/11/2024` does, need not be tried on every day of some years. */
function readsDates({ facts, query }: Usage, { expr }: Label, name: string): boolean {
  const storage = storageOf(name, [expr, ...facts.reads.flatMap(({ conditions }) => conditions)], false);
  return !(evaluatorOver([name], localeOf(query.step.dialect), storage).term(expr).run([SOME_DAY]) instanceof Unsure);
}

/** Each span of time that was read, and then all of them. */
function timesRead(trial: Trial, usage: Usage, by: Label, column: string, is: string): string[] {
  const days =
    usage.table?.rows.flatMap((cells) => usage.labels.map((label) => cellText(cells[label.column]))).slice(0, 200) ?? [];
  const years = new Set([is, ...days].flatMap((text) => text.match(/(?<!\d)(?:19|20)\d\d/g) ?? []));
  const periods = [...years].slice(0, 4).flatMap((year) => parsePeriod(year) ?? []);
  if (periods.length === 0 || (!hasChoices(by.expr) && !readsDates(usage, by, column))) return [];
  const type = trial.contract?.window?.type ?? guessTimeType(column, []) ?? 'date';
  const frame = new WindowFrame(trial, { column, type, periods });
  const [first] = usage.columns;
  const uses = first ? seriesOf(frame, { ...usage, columns: [first] }).flatMap((series) => usesOf(series, []).uses) : [];
  const spans = uses.slice(0, MOST_ROWS * 2).map(({ cover }) => cover.possible);
  return spans.length > 0
    ? [...new Set([...spans, unite(spans.flat())].map((ranges) => `${column} ${describeRanges(ranges)}`))]
    : [];
}
