import iconv from 'iconv-lite';
import writeExcelFile from 'write-excel-file/node';
import { Decimal } from '../../core/decimal.js';
import { type Cell, cellNumber, type Table } from '../../core/table.js';
import type { Report } from './reports.js';

/** The ways in which the chain's BI system saves a report, which the reports take in turn. */
const STYLES = ['xlsx', 'utf-8', 'xlsx', 'gb18030'] as const;

export interface Export {
  readonly file: string;
  readonly bytes: Uint8Array;
}

/** A report as it would be downloaded: a title above the header, and a 合计 row where its rows add up. */
export async function exportOf(report: Report, table: Table, position: number): Promise<Export> {
  const body = table.rows.map((row) =>
    row.map((cell, at) => (table.columns[at] === report.key ? cell : (cellNumber(cell) ?? cell))),
  );
  const total = table.columns.map((_name, at) =>
    at === 0 ? '合计' : Decimal.sum(body.flatMap((row) => cellNumber(row[at]) ?? [])),
  );
  const rows: (readonly Cell[])[] = [
    ...(table.columns.length > 1 ? [[report.title], []] : []),
    table.columns,
    ...body,
    ...(report.totalled ? [total] : []),
  ];
  const style = STYLES[position % STYLES.length] ?? 'xlsx';
  if (style === 'xlsx') {
    const sheet = rows.map((row) => row.map((cell) => (cell instanceof Decimal ? cell.approx : cell)));
    return { file: `exports/${report.id}.xlsx`, bytes: await writeExcelFile(sheet).toBuffer() };
  }
  const text = rows.map((row) => `${row.map((cell) => cell ?? '').join(',')}\r\n`).join('');
  return {
    file: `exports/${report.id}.csv`,
    bytes: iconv.encode(text, style, { addBOM: style === 'utf-8' }),
  };
}
