import { type CsvError, Parser } from 'csv-parse';
import { InputError } from '../../core/errors.js';
import { createDecoder } from './decode.js';
import type { Source } from './source.js';

/** Most readers want only the first rows, so the chunks start small. */
const CHUNK = { first: 8 * 1024, most: 64 * 1024 };
export const LONGEST_ROW = 64 * 1024 * 1024;
const LINE_END = /\r\n?|\n/g;
/** The parser keeps the quotes of a field that is padded after them, as it must those of `"Best" store`. */
const PADDED = /^"(.*)" +$/s;

interface CsvRow {
  readonly line: number;
  readonly cells: string[];
}

/** A delimited file's rows, blank ones too, each with the line on which it starts. Holds only a chunk of the file at a time. */
export function* csvRows(source: Source, encoding: string, delimiter: string): Iterable<CsvRow> {
  const parser = new Parser({
    delimiter,
    record_delimiter: ['\r\n', '\n', '\r'],
    ltrim: true,
    relax_quotes: true,
    relax_column_count: true,
    max_record_size: LONGEST_ROW,
  });
  // Its error is taken from `errored`.
  parser.on('error', () => {});
  const decoder = createDecoder(encoding);
  let line = 1;
  for (let position = 0, ended = false; !ended; ) {
    const chunk = Buffer.allocUnsafe(Math.min(CHUNK.first + (position >> 2), CHUNK.most, source.size - position));
    const length = source.read(chunk, position);
    position += length;
    ended = length === 0;
    if (ended) parser.end(decoder.end() ?? '');
    else parser.write(decoder.write(chunk.subarray(0, length)));
    for (let cells: string[] | null = parser.read(); cells; cells = parser.read()) {
      yield { line, cells: cells.map(unpadded) };
      line += cells.reduce((lines, cell) => lines + (cell.match(LINE_END)?.length ?? 0), 1);
    }
    if (parser.errored) throw unreadable(source.file, line, parser.errored as CsvError);
  }
}

export function unpadded(cell: string): string {
  return cell.startsWith('"') ? cell.replace(PADDED, '$1') : cell;
}

function unreadable(file: string, line: number, { code, message }: CsvError): InputError {
  const causes: Partial<Record<string, string>> = {
    CSV_QUOTE_NOT_CLOSED: 'a quote opens here and never closes.',
    CSV_MAX_RECORD_SIZE: 'this row is longer than 64 MB.',
  };
  return new InputError({ file, line, message: causes[code] ?? message, fix: 'Close the quote, or export the file again.' });
}
