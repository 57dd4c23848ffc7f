import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { InputError } from '../../src/core/errors.js';
import { isJsonObject, stringifyJson } from '../../src/core/json.js';
import { DEFAULT_SETTINGS } from '../../src/core/settings.js';
import { readToolOutput } from '../../src/table/printed/output.js';
import { Importer } from '../../src/trace/formats/importer.js';
import { parseRecord } from '../../src/trace/record.js';
import { createRedactor } from '../../src/trace/redact.js';
import { LOGS } from './logs.js';
import { rowsOf, traceOf } from './support.js';

const soup = (pieces) => fc.array(fc.constantFrom(...pieces, ' ', '  ', '\n'), { maxLength: 40 }).map((parts) => parts.join(''));
const PRINTED = soup([
  ...'|+-,:[](){}\'"\\\t│┌┐├└┴…·7店a',
  '---',
  '-+-',
  '...',
  '1.5',
  'None',
  'Decimal(',
  '(1 row)',
  'dtype: x',
  '-[ RECORD 1 ]',
  '"rows":',
  'Error:',
]);
const PROGRAM = soup([
  ...'"\'`|;&<>()$\\#={}§',
  '<<',
  'EOF',
  '$(',
  'psql',
  '-c',
  'python3',
  'bash',
  'q',
  '$q',
  'select a from t',
  'execute(',
  'f"',
  '"""',
]);
const redactor = createRedactor({ secrets: ['hunter2'], columns: ['a', 'sales'], patterns: ['\\d{5}'] });

/** The only way to fail is with a message for the user. */
function orRefused(read) {
  try {
    read();
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
  }
}

/** The value with some of its parts, picked in order of walking, replaced. */
function mutated(value, changes, walked = { count: 0 }) {
  const change = changes.get(walked.count++);
  if (change !== undefined) return change;
  if (Array.isArray(value)) return value.map((item) => mutated(item, changes, walked));
  return isJsonObject(value)
    ? Object.fromEntries(Object.entries(value).map(([key, item]) => [key, mutated(item, changes, walked)]))
    : value;
}
const CHANGES = fc
  .array(fc.tuple(fc.nat(70), fc.oneof(fc.jsonValue({ maxDepth: 1 }), fc.constant({ toString: 1 }))), { maxLength: 5 })
  .map((pairs) => new Map(pairs));

describe('any input', () => {
  it("as a tool's output gives a table with even rows, or none", () =>
    fc.assert(
      fc.property(
        fc.oneof(PRINTED, PRINTED, fc.jsonValue()),
        fc.constantFrom('rows', 'reply', 'figures', 'print'),
        fc.option(fc.constant(['a', ''])),
        (output, expected, names) => {
          const { table } = readToolOutput(output, { expected, names: () => names ?? undefined });
          for (const row of table?.rows ?? []) expect(row).toHaveLength(table.columns.length);
        },
      ),
      { numRuns: 2000 },
    ));

  it('as a command or a program gives a step', () =>
    fc.assert(
      fc.property(PROGRAM, (text) => {
        const steps = [
          { tool: 'Bash', input: { command: text } },
          { tool: 'python', input: text },
        ];
        expect(traceOf(redactor.record({ question: 'q', steps })).steps).toHaveLength(2);
      }),
      { numRuns: 500 },
    ));

  it('in any part of a log is read or refused', () => {
    const step = {
      tool: 'run_sql',
      input: { sql: 'select a from t' },
      output: { content: [{ type: 'text', text: 'a\n1' }], status: { state: 'ok' } },
    };
    const native = {
      question: 'q',
      steps: [step, { result: { columns: ['a'], rows: [[1]] } }],
      artifacts: [{ chart: { series: [{ data: [1] }] } }],
      usage: {},
    };
    const logs = [...Object.values(LOGS).filter((log) => typeof log !== 'string'), ...Array(8).fill(native)];
    fc.assert(
      fc.property(fc.constantFrom(...logs), CHANGES, (log, changes) =>
        orRefused(() => {
          const importer = new Importer('log.json', DEFAULT_SETTINGS.limits);
          for (const item of [...importer.add(JSON.stringify(mutated(log, changes)), 1), ...importer.end()]) {
            if ('record' in item) expect(traceOf(redactor.record(parseRecord(stringifyJson(item.record)))).question).not.toBe('');
          }
        }),
      ),
      { numRuns: 1000 },
    );
  });
});

describe('a result cut at any place', () => {
  const rows = [
    ['North East', '120.5'],
    ['West', '7000'],
    ['South', '33'],
  ];
  const OUTPUTS = [
    JSON.stringify(rows),
    `[${rows.map(([name, amount]) => `('${name}', Decimal('${amount}'))`).join(', ')}]`,
    `| a | b |\n|---|---|\n${rows.map((row) => `| ${row.join(' | ')} |`).join('\n')}`,
    JSON.stringify({ result: `a,b\n${rows.join('\n')}` }),
  ];
  it.each(OUTPUTS)('has only whole rows, and is never taken for complete: %j', (output) => {
    for (let end = 1; end < output.length - 2; end++) {
      const { table } = readToolOutput(`${output.slice(0, end)}\n... [truncated 9 chars]`, {
        expected: 'rows',
        names: () => ['a', 'b'],
      });
      if (table) expect([table.truncated, rowsOf(table)]).toEqual([true, rows.slice(0, table.rows.length)]);
    }
  });
});
