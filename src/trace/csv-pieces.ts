import { pipeline, Readable } from 'node:stream';
import type { Piece } from './pieces.js';

/** Each row of a CSV export, as a JSON object with the header's names. An empty cell is left out. */
export async function* csvPieces(chunks: AsyncIterable<string>, maxLength: number): AsyncGenerator<Piece[]> {
  const { parse } = await import('csv-parse');
  const parser = parse({ columns: true, info: true, skip_empty_lines: true, max_record_size: maxLength });
  const rows: AsyncIterable<{ record: Record<string, string>; info: { lines: number } }> = pipeline(
    Readable.from(chunks),
    parser,
    () => {},
  );
  let pieces: Piece[] = [];
  let line = 2;
  for await (const { record, info } of rows) {
    pieces.push({ line, text: JSON.stringify(record, (_, value: unknown) => (value === '' ? undefined : value)) });
    line = info.lines + 1;
    if (parser.readableLength > 0) continue;
    yield pieces;
    pieces = [];
  }
  yield pieces;
}
