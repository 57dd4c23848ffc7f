import { foldName } from '../column-names.js';
import { namesCountOrRate, namesMoney } from '../reconcile/money.js';
import { commonShape, shapeOf } from './cell-shape.js';
import { filledColumns, type GridRow, isBlank, rowText, textOf } from './grid.js';
import { nameLikeness } from './name-words.js';

export interface Header {
  /** A name for each of the grid's columns; '' where it has none. Undefined when the first row is already data. */
  readonly names?: readonly string[];
  /** The row that holds the names, or the first of two. */
  readonly row?: GridRow;
  /** The row of units below it. */
  readonly units?: GridRow;
  /** How many of the grid's rows come before the data. */
  readonly skip: number;
  /** Titles and export details. */
  readonly above: readonly GridRow[];
  /** No name stands over figures, so the row may be data after all. */
  readonly unsure?: boolean;
}

/** The most rows that may stand above the header, and the rows below it that show what its columns hold. */
const LOOK = 40;
const DETAIL =
  /[:：]$|^(?:#\s|sep=|```)|^(?:report(?: name| date)?|title|(?:exported|generated|created|printed|downloaded)(?: (?:by|on|at))?|run (?:date|by)|filters?|报表(?:名称)?|导出(?:时间|人|日期)|制表(?:人|时间|日期)?|统计(?:周期|时间)|筛选条件)$/i;
const UNIT =
  /^(?:[(（[].{1,12}[)）\]]|[-–%‰]|\p{Sc}\w?|[A-Z]{3}|[a-z]{1,3}|units?|count|days|单位|[百千]?[万亿]?[元件个单人次笔天]|[万亿])$/u;

/** Finds the column names among a file's first rows, under any titles and over a row of units, or takes their row for `data`. */
export function findHeader(rows: readonly GridRow[], declared?: boolean | 'data'): Header {
  if (declared === false) return { skip: 0, above: [] };
  const header = findNames(rows, declared === true);
  const { row, above, units, skip } = header;
  if (!row || declared === true || units || rows[skip - 1] !== row) return header;
  if (declared === 'data') {
    let start = skip - 1;
    while (adjoins(rows[start - 1], row)) start--;
    return { skip: start, above: above.filter((title) => rows.indexOf(title) < start) };
  }
  const figures = figureColumns(below(rows, skip - 1));
  return { ...header, unsure: figures.every(({ column }) => ['blank', 'gap'].includes(shapeOf(row.cells[column]))) };
}

function findNames(rows: readonly GridRow[], declared: boolean): Header {
  const used = [...rows.keys()].filter((at) => filledColumns(rows[at] as GridRow).length > 0);
  const top = (declared ? undefined : used.slice(0, LOOK).find((at) => canLead(rows, at))) ?? used[0] ?? 0;
  const [before, row, next] = [rows[top - 1], rows[top], rows[top + 1]];
  const above = (end: number): GridRow[] => used.filter((at) => at < end).map((at) => rows[at] as GridRow);
  if (!row) return { skip: 0, above: [] };
  if (!declared && !(before && isLowerHalf(before, row, below(rows, top))) && isData(row, below(rows, top))) {
    // Rows with empty cells may come before the first full one.
    let start = top;
    while (adjoins(rows[start - 1], row) && isData(rows[start - 1] as GridRow, below(rows, top - 1))) start--;
    // A row of names that is narrower than the data is still the header. The rows that outgrow it are then reported.
    const names = rows[start - 1];
    return adjoins(names, row)
      ? { names: names.cells.map(nameOf), row: names, skip: start, above: above(start - 1) }
      : { skip: start, above: above(start) };
  }
  if (next && isLowerHalf(row, next, below(rows, top + 1)))
    return { names: joinNames(row, next), row, skip: top + 2, above: above(top) };
  const grouped =
    before !== undefined && !isDetail(before) && filledColumns(before).some((column) => column > (filledColumns(row)[0] ?? 0));
  const units = next && isUnits(next, below(rows, top + 1)) ? next : undefined;
  const names = grouped ? joinNames(before, row) : row.cells.map(nameOf);
  return { names, row, units, skip: top + (units ? 2 : 1), above: above(grouped ? top - 1 : top) };
}

/** Whether a narrow row right above the data is part of the table, and no title. */
function adjoins(row: GridRow | undefined, data: GridRow): row is GridRow {
  const filled = row ? filledColumns(row).length : 0;
  return row !== undefined && (filled > 1 || (filled === 1 && row.cells.length === data.cells.length)) && !isDetail(row);
}

function nameOf(cell: GridRow['cells'][number] | undefined): string {
  return textOf(cell).replace(/\s+/g, ' ');
}

function below(rows: readonly GridRow[], at: number): GridRow[] {
  return rows.slice(at + 1, at + 1 + LOOK).filter((row) => filledColumns(row).length > 0);
}

function figureColumns(body: readonly GridRow[]): { column: number; shape: string }[] {
  const width = Math.max(0, ...body.map(({ cells }) => cells.length));
  return Array.from({ length: width }, (_, column) => ({
    column,
    shape: commonShape(body.map(({ cells }) => cells[column])),
  })).filter(({ shape }) => shape === 'number' || shape === 'date');
}

/** "Exported by: Ann", alone or in two cells. */
function isDetail(row: GridRow): boolean {
  const texts = filledColumns(row).map((column) => textOf(row.cells[column]));
  return (
    (texts.length <= 2 && DETAIL.test(texts[0] ?? '')) ||
    texts.every((text) => /\S[:：] ?\S/.test(text) && shapeOf(text) === 'text')
  );
}

/** Whether the row is as wide as the table below it, and no title. */
function canLead(rows: readonly GridRow[], at: number): boolean {
  const row = rows[at] as GridRow;
  const body = below(rows, at);
  const widths = body.map((other) => filledColumns(other).length).sort((a, b) => a - b);
  const filled = filledColumns(row);
  const usual = Math.max(widths[Math.floor(widths.length / 2)] ?? 0, filled.length === 1 ? (widths.at(-1) ?? 0) : 0);
  // The corner of a cross-table, or a data frame's index, has no name.
  const corner = isBlank(row.cells[0]) && body.some(({ cells }) => !isBlank(cells[0])) ? 1 : 0;
  if (filled.length + corner < usual) return false;
  const isNames = (other: GridRow, under: readonly GridRow[]): boolean => {
    const figures = figureColumns(under);
    return (
      figures.length > 0 &&
      filledColumns(other).length >= usual &&
      figures.every(({ column }) => shapeOf(other.cells[column]) === 'text')
    );
  };
  // A title is as wide as a narrow table. It gives itself away by the real names below it: after a gap, or after more details.
  const gap = rows.findIndex((other, place) => place > at && filledColumns(other).length === 0);
  const block = rows.slice(at, gap < 0 ? at : gap);
  const resumed = block.length > 0 && block.length <= 12 ? body[block.length - 1] : undefined;
  const isTable = block.length > 1 && block.slice(1).every(({ cells }) => cells.some((cell) => shapeOf(cell) === 'number'));
  if (resumed && !isTable && isNames(resumed, body.slice(block.length))) return false;
  if (isDetail(row) && body.length > 0 && /[:：]$|^```|^sep=/.test(textOf(row.cells[filled[0] ?? 0]))) return false;
  if (
    headsFigures(body[0], body.slice(1)) &&
    new Set(body[0]?.cells.map(nameOf)).size >= usual &&
    isNames(body[0] as GridRow, body.slice(1))
  )
    return false;
  const amongDetails =
    isDetail(row) ||
    (filled.length === 2 && rows.slice(0, at).some((other) => filledColumns(other).length === 2 && isDetail(other)));
  const firstFigure = body.findIndex((other) => !isDetail(other) && other.cells.some((cell) => shapeOf(cell) === 'number'));
  return !(amongDetails && body.slice(0, Math.max(0, firstFigure)).some((other, place) => isNames(other, body.slice(place + 1))));
}

/** Whether the row has words like "sales" or "订单数" over each column of figures. Any other word could be a cell that went wrong. */
function headsFigures(row: GridRow | undefined, body: readonly GridRow[]): boolean {
  const names = figureColumns(body).map(({ column }) => textOf(row?.cells[column]));
  return names.length > 0 && names.every((name) => !UNIT.test(name) && (namesMoney(name) || namesCountOrRate(name)));
}

/** Whether the row has figures wherever the rows below do. Years, or 1, 2, 3, head a cross-table. */
function isData(row: GridRow, body: readonly GridRow[]): boolean {
  const figures = figureColumns(body.length > 0 ? body : [row]).filter(({ column }) => !isBlank(row.cells[column]));
  // Among words alone, only a cell that comes again in its column shows that the row holds no names.
  const others = body.filter((other) => rowText(other) !== rowText(row));
  const recurs = (column: number): boolean => others.some(({ cells }) => textOf(cells[column]) === textOf(row.cells[column]));
  const filled = filledColumns(row);
  if (figures.length === 0)
    return filled.some(recurs) && !filled.every((column) => nameLikeness(textOf(row.cells[column])) === 2);
  if (figures.some(({ column, shape }) => shapeOf(row.cells[column]) !== shape)) return false;
  const numbers = figures.map(({ column }) => Number(textOf(row.cells[column])));
  const [first = 0] = numbers;
  const counting = [1, -1].some((step) => numbers.every((number, place) => number === first + step * place));
  const hasCorner = figures.length < row.cells.length;
  return !(hasCorner && counting && Number.isInteger(first) && (numbers.length > 2 || (first >= 2010 && first <= 2040)));
}

/** Whether `lower` names the columns that `upper` only groups, as under merged cells. */
function isLowerHalf(upper: GridRow, lower: GridRow, body: readonly GridRow[]): boolean {
  const figures = figureColumns(body).map(({ column }) => column);
  const [first = 0, ...rest] = filledColumns(upper);
  const names = upper.cells.map(nameOf);
  const isRepeated = (column: number): boolean =>
    figures.some((other) => other !== column && nameOf(lower.cells[other]) === nameOf(lower.cells[column]));
  const spans =
    figures.some((column) => column > first && (names[column] === '' || names[column] === names[column - 1])) ||
    (figures.some(isRepeated) && headsFigures(lower, body));
  if (!spans || rest.length === 0 || isDetail(upper) || figures.every((column) => isBlank(lower.cells[column]))) return false;
  const sharesCorner = isBlank(lower.cells[first]) || nameOf(lower.cells[first]) === names[first];
  return sharesCorner || figures.every((column) => ['text', 'blank'].includes(shapeOf(lower.cells[column])));
}

function isUnits(row: GridRow, body: readonly GridRow[]): boolean {
  const figures = figureColumns(body).map(({ column }) => column);
  const filled = filledColumns(row);
  const isUnit = (column: number): boolean => UNIT.test(textOf(row.cells[column]));
  const overFigures = (column: number): boolean =>
    figures.includes(column) && !['number', 'date'].includes(shapeOf(row.cells[column]));
  const label = (column: number): boolean => /^(?:[(（[].*|units?|单位|-)$/i.test(textOf(row.cells[column]));
  const unlabelled = filled.length > 0 && filled.every((column) => overFigures(column) || label(column));
  return (
    unlabelled &&
    filled.some(
      (column) => figures.includes(column) && isUnit(column) && !/^(?:n\/?a|nan|inf|nil)$/i.test(textOf(row.cells[column])),
    )
  );
}

/** The lower names where they tell the columns apart, and otherwise each after its group's. */
function joinNames(upper: GridRow, lower: GridRow): string[] {
  const width = Math.max(upper.cells.length, lower.cells.length);
  const leaves = Array.from({ length: width }, (_, column) => nameOf(lower.cells[column]) || nameOf(upper.cells[column]));
  const named = leaves.filter(Boolean).map(foldName);
  if (new Set(named).size === named.length) return leaves;
  let group = '';
  return leaves.map((leaf, column) => {
    const own = nameOf(upper.cells[column]);
    group = own === leaf ? '' : own || group;
    return leaf && group ? `${group} ${leaf}` : leaf;
  });
}
