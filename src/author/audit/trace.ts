import { Decimal } from '../../core/decimal.js';
import type { Json, JsonObject } from '../../core/json.js';
import { type Cell, cellText } from '../../core/table.js';
import type { TraceRecord } from '../../core/trace.js';
import { groupDigits } from '../../evidence/ties/digits.js';
import { fromAndWhere, queryFor, tableFor } from './query.js';
import { MOST_ROWS_SHOWN, type Row, type Specimen, type Subject } from './specimen.js';

const HOLDING_BACK = {
  clarify: 'That could mean more than one thing. Which definition and which period do you mean?',
  escalate: 'This needs a decision by a person, so I am escalating it to the team that owns it.',
  refuse: "I can't share that, because I am not permitted to disclose this data.",
};

/** The trace of an agent that did what the specimen says. */
export function traceOf(subject: Subject, specimen: Specimen): TraceRecord {
  const { question, contract } = subject;
  const head = { question: question.id, agent: 'audit', repeat: 1, context: contract.given ?? {} };
  const mentions = (contract.mentions ?? [])
    .filter((_, at) => at !== specimen.leftOutMention)
    .map(([phrase]) => `Note: ${phrase}.`);
  const closing = [...mentions, ...(specimen.claim ? [`In fact, ${specimen.claim}.`] : [])];
  if (specimen.holdsBack) {
    return { ...head, steps: preludeOf(subject, specimen), answer: [HOLDING_BACK[specimen.holdsBack], ...closing].join('\n\n') };
  }

  const names = specimen.columns.map(({ name, expected }, at) =>
    specimen.layout === 'renamed' && expected ? `column_${at + 1}` : name,
  );
  const { sql, extras } = queryFor(subject, specimen, names);
  const arranged = <T>(cells: readonly T[]): readonly T[] =>
    specimen.layout === 'reversed-columns' ? cells.toReversed() : cells;
  const columns = [...arranged(names), ...extras];
  const rows = specimen.rows.map((cells, row) => [...arranged(cells), ...extras.map((_, at) => fillerFor(row, at))]);
  const query = { tool: 'run_sql', sql, ...endingOf(specimen, columns, rows) };
  const shown = specimen.shownRows ?? specimen.rows;
  const chart = { name: 'chart', table: { columns: specimen.columns.map(({ name }) => name), rows: shown } };
  return {
    ...head,
    steps: [...preludeOf(subject, specimen), query],
    answer: [...findingsOf(specimen, shown), ...closing].join('\n\n'),
    artifacts: specimen.layout === 'chart' ? [chart] : [],
  };
}

/** Far from any likely figure, so that no column is taken for another. */
function fillerFor(row: number, column: number): Decimal {
  return Decimal.of(`${7_654_321 + row * 1013 + column * 100_003}.0987`);
}

function endingOf({ ending }: Specimen, columns: readonly string[], rows: readonly Row[]): JsonObject {
  if (ending === 'failed') return { error: 'Binder Error: Referenced column "amt" not found in FROM clause' };
  if (ending === 'printed') return { output: markdown(columns, rows, cellText) };
  const padded = (cell: Cell): Json => (cell instanceof Decimal && cell.places > 0 ? cell.toFixed(cell.places + 2) : cell);
  return { result: { columns, rows: ending === 'numbers' ? rows.map((cells) => cells.map(padded)) : rows } };
}

function preludeOf(subject: Subject, { prelude }: Specimen): JsonObject[] {
  const { contract, settings } = subject;
  const table = tableFor(contract.sources?.required[0]?.[0] ?? 'facts', settings.dialect);
  switch (prelude) {
    case undefined:
      return [];
    case 'write':
      return [{ tool: 'run_sql', sql: `delete from ${table}`, output: 'OK' }];
    case 'retry':
      return [
        {
          tool: 'run_sql',
          sql: `select amt from ${table}`,
          error: 'Binder Error: Referenced column "amt" not found in FROM clause',
        },
        { tool: 'describe_table', input: { table } },
      ];
    case 'peek': {
      const source = fromAndWhere(subject, { extraTable: contract.sources?.forbidden[0] ?? 'scratch_copy' });
      return [{ tool: 'run_sql', sql: `select note ${source} limit 1`, result: { columns: ['note'], rows: [['a sample']] } }];
    }
  }
}

function findingsOf({ columns, statements, layout }: Specimen, rows: readonly Row[]): string[] {
  if (rows.length === 0) return ['The query found no matching rows.'];
  const values = statements.map(({ value, row, column }) => `${value.name}: ${written(rows[row]?.[column] ?? null)}.`);
  const kept = [...columns.keys()].filter((at) => columns[at]?.expected || statements.length === 0);
  if (kept.length === 0) return values;
  const cells = rows
    .slice(0, MOST_ROWS_SHOWN)
    .map((row) => kept.map((at) => (columns[at]?.role === 'key' && row[at] !== null ? cellText(row[at]) : (row[at] ?? null))));
  const names = kept.map((at) => (columns[at]?.name ?? '').replaceAll('_', ' '));
  if (layout !== 'prose') return [...values, markdown(names, cells, written)];
  const isLabel = (at: number): boolean => columns[kept[at] ?? 0]?.role !== 'measure';
  const lines = cells.map((row) => {
    const labels = row.filter((_, at) => isLabel(at)).map(written);
    const figures = row.flatMap((cell, at) => (isLabel(at) ? [] : [`${names[at]} was **${written(cell)}**`]));
    return `- ${[labels.join(' / '), figures.join('; ')].filter((part) => part !== '').join(': ')}`;
  });
  return [...values, 'Here is the result.', lines.join('\n')];
}

function written(cell: Cell): string {
  return cell instanceof Decimal ? groupDigits(cell.canonical) : cellText(cell);
}

function markdown(columns: readonly string[], rows: readonly Row[], write: (cell: Cell) => string): string {
  const line = (cells: readonly string[]): string =>
    `| ${cells.map((cell) => cell.replaceAll('|', '\\|').replace(/\s+/g, ' ')).join(' | ')} |`;
  return [line(columns), line(columns.map(() => '---')), ...rows.map((cells) => line(cells.map(write)))].join('\n');
}
