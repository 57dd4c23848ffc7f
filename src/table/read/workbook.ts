import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import readExcelFile from 'read-excel-file/node';
import { Decimal } from '../../core/decimal.js';
import { InputError, messageOf } from '../../core/errors.js';
import { DEFAULT_LIMITS } from '../../core/limits.js';
import { suggest } from '../../core/suggest.js';
import type { Cell } from '../../core/table.js';
import { findColumn } from '../column-names.js';
import { checkCapacity } from './capacity.js';
import { filledColumns, type Grid, type GridRow } from './grid.js';
import type { ReadOptions } from './options.js';
import { fillMergedCells, hiddenRows, sheetParts, withShownText } from './workbook-xml.js';

interface Sheet {
  readonly name: string;
  readonly hidden: boolean;
  readonly hiddenRows: readonly number[];
  readonly rows: readonly GridRow[];
}

const NEEDED = /^(?!.*\/(?:pivot|drawings|charts|calcChain|externalLinks)).*\.(?:xml|rels)$/i;
const XML_BYTES_PER_CELL = 35;
const NOTES = /^(?:notes?|read ?me|about|info|cover|filters?|parameters?|metadata|instructions|说明|备注|封面|筛选条件|.*说明)$/i;

export async function openWorkbook(file: string, bytes: Uint8Array, options: ReadOptions): Promise<Grid> {
  const sheets = await readSheets(file, bytes, options.workbookBytes ?? DEFAULT_LIMITS.workbookBytes).catch((error: unknown) => {
    if (error instanceof InputError) throw error;
    throw new InputError({
      file,
      message: `the workbook cannot be read: ${messageOf(error)}.`,
      fix: 'Save it again as .xlsx or CSV.',
    });
  });
  const { name, rows, hiddenRows: hidden } = chooseSheet(file, sheets, options.sheet);
  const line = hidden.find((number) => filledColumns(rows[number - 1] ?? { line: number, cells: [] }).length > 0);
  if (line !== undefined && options.range === undefined && !options.onlyValues) {
    const message = 'this row is hidden or filtered out, so it may or may not be part of the report.';
    throw new InputError({
      file,
      line,
      message,
      fix: 'Delete the hidden rows. To count them, unhide them or give a `range` (--range).',
    });
  }
  return { file, format: 'xlsx', sheet: name, rows: () => rows };
}

async function readSheets(file: string, bytes: Uint8Array, limit: number): Promise<Sheet[]> {
  // The sizes are read before anything is unpacked, and no part is unpacked past the size that it declares.
  let size = 0;
  let sheetSize = 0;
  unzipSync(bytes, {
    filter: ({ name, originalSize }) => {
      size += originalSize;
      if (NEEDED.test(name)) sheetSize += originalSize;
      return false;
    },
  });
  if (size > limit) {
    const megabytes = (count: number): string => `${Math.ceil(count / 2 ** 20).toLocaleString('en-US')} MB`;
    const message = `the workbook unpacks to ${megabytes(size)}, past the limit of ${megabytes(limit)}.`;
    throw new InputError({ file, message, fix: 'Export the one sheet as CSV, or raise limits.workbook_bytes.' });
  }
  checkCapacity(file, sheetSize / XML_BYTES_PER_CELL);
  // Pivot caches and drawings may be far larger than the sheets.
  const parts = unzipSync(bytes, { filter: ({ name }) => NEEDED.test(name) });
  const xml = (path: string): string => strFromU8(parts[path] ?? new Uint8Array());
  const listed = sheetParts(xml);
  const sheetXml = listed.map(({ path }) => withShownText(xml(path), xml('xl/styles.xml')));
  for (const [at, { path }] of listed.entries()) if (parts[path]) parts[path] = strToU8(sheetXml[at] ?? '');
  const repacked = zipSync(parts, { level: 0 });
  const sheets = await readExcelFile(Buffer.from(repacked.buffer, 0, repacked.length), {
    parseNumber: storedNumber,
    trim: false,
  });
  return sheets.map(({ sheet: name, data }, at) => {
    const cells = data.map((row) => row.map(cellOf));
    fillMergedCells(cells, sheetXml[at] ?? '');
    return {
      name,
      hidden: listed[at]?.hidden ?? false,
      hiddenRows: hiddenRows(sheetXml[at] ?? ''),
      rows: cells.map((row, index) => ({ line: index + 1, cells: row })),
    };
  });
}

/** A workbook writes the double 1.1 as 1.1000000000000001. Whole numbers keep every digit. */
function storedNumber(text: string): Decimal | string {
  return Decimal.parse(/[.eE]/.test(text) && text.length > 15 ? String(Number(text)) : text) ?? text;
}

function cellOf(value: unknown): Cell {
  if (!(value instanceof Date)) return (value ?? null) as Cell;
  // A serial date is a double, so a whole second may come back a millisecond short.
  const moment = new Date(Math.round(value.getTime() / 10) * 10).toISOString();
  const [date, time] = [moment.slice(0, 10), moment.slice(11, 23).replace(/\.?0*$/, (end) => (end.startsWith('.') ? '' : end))];
  return date === '1899-12-30' ? time : time === '00:00:00' ? date : `${date} ${time}`;
}

function chooseSheet(file: string, sheets: readonly Sheet[], wanted: string | undefined): Sheet {
  const names = sheets.map(({ name }) => name);
  if (wanted !== undefined) {
    const found = sheets[findColumn(names, wanted)] ?? (/^\d+$/.test(wanted) ? sheets[Number(wanted) - 1] : undefined);
    if (found) return found;
    throw new InputError({ file, message: `there is no sheet "${wanted}".`, fix: suggest(wanted, names, 'sheets') });
  }
  const tests: ((sheet: Sheet) => boolean)[] = [
    ({ rows }) => rows.some((row) => filledColumns(row).length > 0),
    ({ hidden }) => !hidden,
    ({ name }) => !NOTES.test(name.trim()),
    ({ rows }) => rows.some((row) => filledColumns(row).length > 1 || row.cells.some((cell) => cell instanceof Decimal)),
  ];
  const [only, ...others] = tests.reduce((left, test) => (left.some(test) ? left.filter(test) : left), sheets);
  if (only && (others.length === 0 || only.rows.length === 0)) return only;
  const listed = [only, ...others].map((sheet) => `"${sheet?.name}"`).join(', ');
  throw new InputError({ file, message: `several sheets hold a table: ${listed}.`, fix: 'Name one with `sheet` (--sheet).' });
}
