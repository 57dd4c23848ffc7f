import { pipeline, Readable } from 'node:stream';
import type { Problem } from '../core/errors.js';
import { TRACE_FIELDS } from './formats/mapped.js';
import type { Piece } from './pieces.js';

const DELIMITERS = [',', ';', '\t'];

/** Each row of a CSV export, as a JSON object with the header's names. An empty cell is left out. `head` is the file's start. */
export async function* csvPieces(
  chunks: AsyncIterable<string>,
  head: string,
  maxLength: number,
): AsyncGenerator<Piece[] | { problem: Problem }> {
  const { parse } = await import('csv-parse');
  // Cells of SQL and JSON are full of commas, so only the header can tell.
  const header = /[^\r\n]+/.exec(head)?.[0] ?? '';
  const parser = parse({
    delimiter: DELIMITERS.toSorted((a, b) => header.split(b).length - header.split(a).length)[0],
    record_delimiter: ['\r\n', '\n', '\r'],
    info: true,
    ltrim: !header.includes('\t'),
    max_record_size: maxLength,
    relax_column_count: true,
  });
  const rows: AsyncIterable<{ record: string[]; info: { lines: number } }> = pipeline(Readable.from(chunks), parser, () => {});
  let names: string[] | undefined;
  const pieces: Piece[] = [];
  let line = 1;
  for await (const { record, info } of rows) {
    if (record.some((cell) => cell.trim() !== '')) {
      if (!names) names = record.map((name) => name.trim());
      else if (record.length === names.length) pieces.push({ line, text: JSON.stringify(objectOf(names, record)) });
      else {
        yield pieces.splice(0);
        const message = `The row has ${record.length} cells, and the header has ${names.length}.`;
        yield {
          problem: {
            line,
            message,
            fix: 'Start the file with its header, and put quotes around a cell that holds the separator.',
          },
        };
      }
    }
    line = info.lines + 1;
    if (parser.readableLength === 0) yield pieces.splice(0);
  }
  yield pieces;
}

/** `Question` is also `question`. It keeps its own spelling too, for a map. */
function objectOf(names: readonly string[], cells: readonly string[]): object {
  const filled = names.flatMap((name, at) => (cells[at] ? [[name, cells[at]] as const] : []));
  const folded = filled
    .map(([name, cell]) => [name.toLowerCase(), cell] as const)
    .filter(([name]) => TRACE_FIELDS.includes(name));
  return Object.fromEntries([...folded, ...filled]);
}
