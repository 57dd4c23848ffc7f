import { InputError, type Place } from '../core/errors.js';
import type { JsonObject } from '../core/json.js';
import type { Cell } from '../core/table.js';
import { findColumn } from '../table/column-names.js';
import type { SuiteFiles } from './suite-files.js';
import type { Located } from './yaml-file.js';

const FIELDS = ['id', 'question', 'reference', 'value', 'tolerance', 'identity'] as const;

/** A sheet's rows as question entries. Every column that is not a field is a tag. */
export async function readQuestionSheet(file: string, place: Place, files: SuiteFiles): Promise<Located[]> {
  const { readTable } = await import('../table/read/read-table.js');
  const bytes = await files.read(file, place);
  const { columns, rows, lines, headerLine, encoding } = await readTable(file, {
    bytes,
    onlyValues: ['value'],
    workbookBytes: files.workbookBytes,
  });
  const places = FIELDS.map((field) => findColumn(columns, field));
  const absent = FIELDS.slice(0, 2).filter((_field, at) => (places[at] ?? -1) < 0);
  if (absent.length > 0) {
    throw new InputError({
      file,
      line: headerLine,
      message: `the sheet has no column ${absent.join(' or ')}. Its columns${encoding ? `, read as ${encoding},` : ''} are: ${columns.join(', ')}.`,
      fix: `Head them ${FIELDS.join(', ')}; any other is a tag.`,
    });
  }
  return rows.map((row, at) => {
    const tags = columns.flatMap((name, column) =>
      places.includes(column) || row[column] === null ? [] : [[name.toLowerCase(), row[column]]],
    );
    const value = { ...entryOf(places.map((column) => row[column ?? -1] ?? undefined)), tags: Object.fromEntries(tags) };
    return { value, file, placeOf: (): Place => ({ file, line: lines[at] }) };
  });
}

function entryOf([id, question, reference, value, tolerance, identity]: readonly (Cell | undefined)[]): JsonObject {
  // The question says what the value is of.
  const contract =
    value === undefined && tolerance === undefined ? undefined : { values: [{ name: question, value, tolerance }] };
  return { id, question, reference, identity, contract };
}
