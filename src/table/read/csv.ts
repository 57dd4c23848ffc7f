import { InputError } from '../../core/errors.js';
import { readShownNumber } from '../number-text.js';
import { csvRows } from './csv-rows.js';
import { detectEncoding } from './decode.js';
import type { Grid, GridRow } from './grid.js';
import type { ReadOptions } from './options.js';
import { bytesOf, type Source } from './source.js';

/** How much of a file shows its encoding and its delimiter. */
const HEAD_BYTES = 256 * 1024;
/** In order of preference. */
const DELIMITERS = ['\t', ';', ',', '|'];
/** Never found in text, so each line is one field. */
export const NO_DELIMITER = '\x1f';
const SNIFFED_ROWS = 200;

export function openCsv(source: Source, options: ReadOptions): Grid {
  const encoding = options.encoding ?? detectEncoding(bytesOf(source, HEAD_BYTES));
  const delimiter = options.delimiter === undefined ? findDelimiter(source, encoding) : namedDelimiter(options.delimiter);
  return {
    file: source.file,
    format: 'csv',
    encoding,
    delimiter: delimiter === NO_DELIMITER ? undefined : delimiter,
    onDisk: source.onDisk,
    *rows(): Iterable<GridRow> {
      for (const row of csvRows(source, encoding, delimiter)) {
        // Letters that were lost would make different cells equal.
        if (options.encoding === undefined && row.cells.some((cell) => cell.includes('\ufffd'))) {
          const message = `this row is not ${encoding} text, as the start of the file is.`;
          throw new InputError({
            file: source.file,
            line: row.line,
            message,
            fix: 'Set `encoding` (--encoding), such as gb18030.',
          });
        }
        yield row;
      }
    },
  };
}

function namedDelimiter(name: string): string {
  const delimiter = /^(?:tab|\\t)$/i.test(name) ? '\t' : name;
  if (/^[\t!#-~]$/.test(delimiter)) return delimiter;
  throw new InputError({
    message: `"${name}" cannot be a delimiter.`,
    fix: 'Give one ASCII character such as ; or the word tab.',
  });
}

/** The delimiter that gives the largest share of rows one number of fields. */
function findDelimiter(source: Source, encoding: string): string {
  const lines = sniff(source, encoding, NO_DELIMITER)
    .map((fields) => fields.join('').trim())
    .filter(Boolean);
  const declared = /^sep=(.)$/i.exec(lines[0] ?? '')?.[1];
  if (declared) return namedDelimiter(declared);
  // One column of numbers such as 12,5 is not two columns.
  if (lines.length > 1 && !/[\t;,|]/.test(lines[0] ?? '') && lines.slice(1).every((line) => readShownNumber(line)))
    return NO_DELIMITER;
  const head = bytesOf(source, HEAD_BYTES);
  let best = { delimiter: NO_DELIMITER, share: 0 };
  for (const delimiter of DELIMITERS.filter((mark) => head.includes(mark))) {
    const table = sniff(source, encoding, delimiter);
    const counts = table.map((fields) => fields.length).filter((count) => count > 1);
    const rows = Math.max(0, ...[...new Set(counts)].map((count) => counts.filter((other) => other === count).length));
    // A share, since the wrong delimiter makes rows of the lines within a quoted cell.
    const share = rows / table.filter((fields) => fields.length > 1 || fields[0]?.trim()).length;
    if (share > best.share && !isStray(table)) best = { delimiter, share };
  }
  return best.delimiter;
}

/** A few lines of words with a comma in them, among lines that have none, are one column of text. */
function isStray(table: readonly string[][]): boolean {
  const split = table.filter((fields) => fields.length > 1);
  const first = table.indexOf(split[0] ?? []);
  if (!table[first - 1]?.[0]?.trim() || split.some((fields) => fields.some((field) => readShownNumber(field.trim()))))
    return false;
  return (
    split.length === 1 || table.slice(first).filter((fields) => fields.length === 1 && fields[0]?.trim()).length > split.length
  );
}

/** The first rows, as far as they can be read with this delimiter. */
function sniff(source: Source, encoding: string, delimiter: string): string[][] {
  const rows: string[][] = [];
  try {
    for (const { cells } of csvRows({ ...source, size: Math.min(source.size, HEAD_BYTES) }, encoding, delimiter))
      if (rows.push(cells) === SNIFFED_ROWS) break;
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
  }
  return rows;
}
