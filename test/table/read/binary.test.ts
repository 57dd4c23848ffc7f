import { join } from 'node:path';
import { DuckDBInstance } from '@duckdb/node-api';
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import { expect, it } from 'vitest';
import writeExcelFile from 'write-excel-file/node';
import { readTable } from '../../../src/table/read/read-table.js';
import { scratch } from '../../support/cli.js';

const workbook = (sheets: Record<string, unknown[][]>) =>
  writeExcelFile(Object.entries(sheets).map(([sheet, data]) => ({ sheet, data })) as never).toBuffer();
const rowsOf = async (bytes: Uint8Array, options = {}) => {
  const { columns, rows } = await readTable('book.xlsx', { bytes, ...options });
  return [columns, ...rows].join(' | ');
};

it('reads a sheet as it shows: merged cells, zero-padded codes, percents and dates', async () => {
  const moment = (iso: string) => ({ value: new Date(iso), format: 'yyyy-mm-dd hh:mm:ss' });
  const bytes = await workbook({
    Notes: [['Owner', 'Ann']],
    Data: [
      [{ value: 'September', columnSpan: 5 }, null, null, null, null],
      [
        { value: 'region', rowSpan: 2 },
        { value: 'code', rowSpan: 2 },
        { value: 'at', rowSpan: 2 },
        { value: 'rate', columnSpan: 2 },
        null,
      ],
      [null, null, null, 'web', 'shop'],
      [
        { value: 'East', rowSpan: 2 },
        { value: 7, format: '000' },
        moment('2026-09-01T00:00:00Z'),
        { value: 0.125, format: '0%' },
        1.1,
      ],
      [null, { value: 42, format: '000' }, moment('2026-09-30T23:59:10Z'), { value: 0.07, format: '0.0%' }, 2],
    ],
  });
  expect(await rowsOf(bytes, { units: { web: '%' } })).toBe(
    'region,code,at,web,shop | East,007,2026-09-01,12.5,1.1 | East,042,2026-09-30 23:59:10,7,2',
  );
});

it('asks which of two tables is meant', async () => {
  const bytes = await workbook({
    Aug: [
      ['k', 'v'],
      ['a', 1],
    ],
    Sep: [
      ['k', 'v'],
      ['a', 2],
    ],
  });
  await expect(rowsOf(bytes)).rejects.toThrow('several sheets hold a table: "Aug", "Sep"');
  await expect(rowsOf(bytes, { sheet: 'Sept' })).rejects.toThrow('Change it to "Sep"');
  expect([await rowsOf(bytes, { sheet: 'sep' }), await rowsOf(bytes, { sheet: '1' })]).toEqual(['k,v | a,2', 'k,v | a,1']);
});

/** A workbook of two rows, with what the writer cannot make put into its sheet's XML. */
async function editedWorkbook(from, to) {
  const parts = unzipSync(
    await workbook({
      Data: [
        ['k', 'v'],
        ['a', 1],
        ['b', 2],
      ],
    }),
  );
  const path = 'xl/worksheets/sheet1.xml';
  parts[path] = strToU8(strFromU8(parts[path]).replace(from, to));
  return zipSync(parts);
}

it.each([
  ['an error value', '<c r="B3" t="e"><v>#REF!</v></c>'],
  ['a formula that was never worked out', '<c r="B3"><f>B2*2</f></c>'],
])('names %s', async (_name, cell) => {
  const bytes = await editedWorkbook(/<c r="B3".*?<\/c>/, cell);
  await expect(rowsOf(bytes)).rejects.toThrow(/book\.xlsx:3: "#.*" under v is a spreadsheet error/);
});

it('refuses a workbook past the limit, and one that is broken', async () => {
  const bytes = await workbook({ Data: [['k'], ['a']] });
  const swollen = zipSync({ ...unzipSync(bytes), 'xl/padding.xml': new Uint8Array(3 * 2 ** 20) });
  await expect(rowsOf(swollen, { workbookBytes: 2 ** 20 })).rejects.toThrow('unpacks to 4 MB, past the limit of 1 MB');
  await expect(rowsOf(bytes.subarray(0, 500))).rejects.toThrow('the workbook cannot be read');
});

it('reads Parquet with every digit', async () => {
  const file = join(scratch(), 'sales [1].parquet');
  const connection = await (await DuckDBInstance.create()).connect();
  await connection.run(
    `copy (select '1,5' k, 48210937465120.37::decimal(20,2) v, date '2026-09-01' d, null::int n) to '${file}'`,
  );
  expect(JSON.stringify((await readTable(file)).rows)).toBe('[["1,5","48210937465120.37","2026-09-01",null]]');
});

it('asks whether a hidden row counts', async () => {
  const bytes = await editedWorkbook('<row r="3"', '<row r="3" hidden="1"');
  await expect(rowsOf(bytes)).rejects.toThrow(/book.xlsx:3.*hidden/);
  expect(await rowsOf(bytes, { range: 'A1:B' })).toBe('k,v | a,1 | b,2');
});
