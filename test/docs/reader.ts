// What the manual expects its reader to have: a small shop's files, its agent, and colleagues who fill in sheets.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { DuckDBInstance } from '@duckdb/node-api';
import { parse } from 'csv-parse/sync';
import { stringify } from 'csv-stringify/sync';
import iconv from 'iconv-lite';
import { onTestFinished } from 'vitest';
import writeExcelFile from 'write-excel-file/node';
import { service } from '../adapters/service.js';

const ORDERS = `create table orders as from (values
  (1, 'A', date '2026-08-31', 'paid', 80.50), (2, 'A', date '2026-09-01', 'paid', 1200.25), (3, 'A', date '2026-09-30', 'paid', 310.00),
  (4, 'B', date '2026-08-12', 'paid', 45.75), (5, 'B', date '2026-09-14', 'paid', 920.50), (6, 'B', date '2026-09-15', 'void', 99.00)
) t(order_id, store, paid_on, status, amount)`;

const byStore = (measure: string, month: string) =>
  `select store, ${measure} from orders where status = 'paid' and date_trunc('month', paid_on) = date '${month}-01' group by store`;

/** A scripted agent on loopback, which runs the right query for each of the shop's questions. */
export async function shopAgent() {
  const instance = await DuckDBInstance.create();
  const connection = await instance.connect();
  onTestFinished(() => {
    connection.closeSync();
    instance.closeSync();
  });
  await connection.run(ORDERS);
  return service(async ({ body: { question } }) => {
    const measure = question.includes('How many paid') ? 'count(*) as orders' : 'sum(amount) as sales';
    const sql = byStore(measure, question.includes('8月') ? '2026-08' : '2026-09');
    const read = await connection.runAndReadAll(sql);
    const rows = read.getRowsJson();
    const answer = rows.map(([store, figure]) => `- Store ${store}: ${figure}`).join('\n');
    return { steps: [{ tool: 'run_sql', sql, result: { columns: read.columnNames(), rows } }], answer };
  });
}

const LOGGED = {
  sql: byStore('sum(amount) as sales', '2026-09'),
  result: { columns: ['store', 'sales'], rows: [['A', 1510.25]] },
};
const LOG = `${JSON.stringify({ question: 'September sales by store?', steps: [LOGGED], answer: 'Store A sold 1,510.25.' })}\n`;

function review(path: string) {
  const rows: Record<string, string>[] = parse(readFileSync(join(path, '../sample.csv')), { columns: true, bom: true });
  const filled = rows.map((row) => ({ ...row, sql: /raw\.|scratch\./.test(row.steps) ? 'no' : 'yes' }));
  writeFileSync(path, stringify(filled, { header: true }));
}

const FILES: Record<string, (path: string) => unknown> = {
  async 'shop.duckdb'(path) {
    const instance = await DuckDBInstance.create(path);
    const connection = await instance.connect();
    await connection.run(ORDERS);
    connection.closeSync();
    instance.closeSync();
  },
  async exports(path) {
    mkdirSync(path);
    const sheet = [['Store sales, September 2026'], [], ['Store', 'Sales'], ['A', 1510.25], ['B', 920.5], ['Total', 2430.75]];
    await writeExcelFile(sheet).toFile(join(path, 'Store sales.xlsx'));
    const text = '各门店销售额（2026年8月）\r\n门店,销售额\r\nA,80.50\r\nB,45.75\r\n合计,126.25\r\n';
    writeFileSync(join(path, '门店销售额.csv'), iconv.encode(text, 'gb18030'));
  },
  logs(path) {
    mkdirSync(path);
    writeFileSync(join(path, 'monday.jsonl.gz'), gzipSync(LOG));
  },
  'logs.jsonl': (path) => writeFileSync(path, LOG.repeat(2)),
  'labels.csv': (path) => writeFileSync(path, 'expert,judge\nyes,yes\nno,no\nno,yes\n'),
  'ann.csv': review,
  'bo.csv': review,
};

/** Puts in `dir` the reader's own files that a command names. */
export async function bringFiles(command: string, dir: string) {
  for (const word of command.split(/[\s'/]+/)) {
    if (Object.hasOwn(FILES, word) && !existsSync(join(dir, word))) await FILES[word](join(dir, word));
  }
}
