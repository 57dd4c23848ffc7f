import { join } from 'node:path';
import { expect } from 'vitest';
import { jsonLines, scratch, tieout } from './cli.js';

export const SUITE = `
questions:
  - id: sales
    question: What were sales by region?
    author: drafter
    tags: { risk: high }
    contract:
      sources: { required: [finance.sales] }
      filters: ["channel = 'Wholesale'"]
      result: { key: [region], rows: [{ region: Eastmarch, sales: 4100.25 }, { region: Westfold, sales: 7300.75 }] }
`;

/** A trace of the question in SUITE. It is right with the defaults. */
export function salesTrace(repeat: number, { west = '7300.75', table = 'finance.sales', ...own } = {}) {
  const sql = `select region, sum(amount) as sales from ${table} where channel = 'Wholesale' group by 1`;
  const result = {
    columns: ['region', 'sales'],
    rows: [
      ['Eastmarch', '4100.25'],
      ['Westfold', west],
    ],
  };
  const answer = `Eastmarch sold $4,100.25 and Westfold sold $${Number(west).toLocaleString('en-US')}.`;
  return { question: 'sales', agent: 'analyst', repeat, steps: [{ tool: 'run_sql', sql, result }], answer, ...own };
}

/** Grades traces in a new folder. By default, one right and one with the wrong table and figure. */
export async function smallRun(
  suite = SUITE,
  traces: object[] = [salesTrace(1), salesTrace(2, { west: '7350.75', table: 'raw.sales' })],
) {
  const cwd = scratch({ 'tieout.yaml': suite, 'traces.jsonl': jsonLines(traces) });
  const cli = (...args: string[]) => tieout(args, { cwd });
  const graded = await cli('grade', 'traces.jsonl', '--out', 'run');
  expect(graded.stderr).not.toMatch(/Error|tieout.yaml/);
  return { cwd, dir: join(cwd, 'run'), cli, graded };
}
