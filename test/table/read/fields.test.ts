import { parse } from 'csv-parse/sync';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { CsvCursor } from '../../../src/table/read/csv.js';
import { openSource } from '../../../src/table/read/source.js';

it('splits rows as csv-parse does, wherever the chunks end', () => {
  const field = fc.string({ unit: fc.constantFrom('a', '店', ',', '"', '\n', '\r\n', ' '), maxLength: 5 });
  const rows = fc.array(fc.array(field, { minLength: 2, maxLength: 4 }), { minLength: 1, maxLength: 6 });
  fc.assert(
    fc.property(
      rows,
      fc.constantFrom('\n', '\r\n', '\r'),
      fc.integer({ min: 1, max: 9 }),
      fc.boolean(),
      (table, end, chunk, closed) => {
        const quote = (cell: string) => (/[",\r\n]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell);
        const text = table.map((row) => row.map(quote).join()).join(end) + (closed ? end : '');
        const source = openSource('t.csv', Buffer.from(text));
        const cursor = new CsvCursor(
          { ...source, read: (target, at) => source.read(target.subarray(0, chunk), at) },
          'UTF-8',
          ',',
        );
        const found = [];
        while (cursor.next()) found.push(cursor.fields.texts);
        expect(found).toEqual(parse(text, { relax_column_count: true }));
      },
    ),
    { numRuns: 500 },
  );
});
