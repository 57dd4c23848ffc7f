import fc from 'fast-check';
import { expect, it } from 'vitest';
import { DiskFile } from '../../../src/table/large/disk-file.js';
import { BATCH, Splitter, Untidy } from '../../../src/table/large/splitter.js';
import { csvRows } from '../../../src/table/read/csv-rows.js';
import { openSource } from '../../../src/table/read/source.js';

const tidied = ({ line, cells }) => ({ line, cells: cells.map((cell) => cell.trim()) });

function parsed(text: string, delimiter: string) {
  return [...csvRows(openSource('a.csv', Buffer.from(text)), 'utf-8', delimiter)].map(tidied);
}

/** Undefined where it leaves the file to the parser. */
function split(text: string, delimiter: string, most: number) {
  const file = DiskFile.temporary();
  file.append(text);
  const splitter = new Splitter(file, delimiter.charCodeAt(0), false);
  const rows = [];
  try {
    for (let next = 0, line = 1; next < splitter.size; line += splitter.lines[splitter.rows]) {
      next = splitter.split(next, most);
      for (let row = 0; row < splitter.rows; row++) {
        const cells = Array.from({ length: splitter.cellsIn(row) }, (_, field) => splitter.text(row, field));
        rows.push(tidied({ line: line + splitter.lines[row], cells }));
      }
    }
    return rows;
  } catch (error) {
    if (error instanceof Untidy) return undefined;
    throw error;
  } finally {
    file.close();
  }
}

const runs = (numRuns: number) => ({
  numRuns: Number(process.env.TIEOUT_TEST_RUNS ?? numRuns),
  seed: Number(process.env.TIEOUT_TEST_SEED ?? 1),
});
const delimiters = fc.constantFrom(',', '\t');
const pieces = fc.constantFrom('a', '12', '店', ',', ',', '\t', '"', '"', '""', ' ', '\u00a0', '\n', '\r\n', '\r', '"x"', ',"');

it('finds the rows and cells that the parser finds, or leaves the file to it', () => {
  fc.assert(
    fc.property(fc.array(pieces, { maxLength: 14 }), delimiters, fc.constantFrom(1, BATCH), (parts, delimiter, most) => {
      const text = `${parts.join('')}\nend`;
      const rows = split(text, delimiter, most);
      if (rows) expect(rows).toEqual(parsed(text, delimiter));
    }),
    runs(1500),
  );
});

it('reads all standard CSV itself, wherever a read ends', () => {
  const cell = fc.array(pieces, { maxLength: 4 }).map((parts) => `"${parts.join('').replaceAll('"', '""')}"`);
  const row = fc.array(fc.oneof(cell, fc.constantFrom('', 'a', '5" pipe')), { minLength: 1, maxLength: 3 });
  fc.assert(
    fc.property(fc.array(row, { maxLength: 3 }), fc.nat(20), fc.constantFrom('\n', '\r\n', '\r'), (rows, gap, end) => {
      const text = [...rows.map((cells) => `${'x'.repeat(1005 + gap)},${cells.join()}`), '"last"'].join(end);
      expect(split(text, ',', 1)).toEqual(parsed(text, ','));
    }),
    runs(300),
  );
});
