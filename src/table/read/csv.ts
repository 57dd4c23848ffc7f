import { InputError } from '../../core/errors.js';
import { readShownNumber } from '../number-text.js';
import { createDecoder, detectEncoding, UTF8 } from './decode.js';
import { Fields, UNFINISHED } from './fields.js';
import type { Grid, GridRow } from './grid.js';
import type { ReadOptions } from './options.js';
import type { Source } from './source.js';

const CHUNK = 256 * 1024;
const LONGEST_ROW = 64 * 1024 * 1024;
/** In order of preference. */
const DELIMITERS = ['\t', ';', ',', '|'];
/** Never found in text, so each line is one field. */
const NO_DELIMITER = '\x1f';
const SNIFFED_ROWS = 200;

/** Steps through a delimited file's rows, holding only a chunk of it at a time. */
export class CsvCursor {
  readonly fields: Fields;
  /** The line on which the current row starts. */
  line = 0;
  /** Is called while the bytes of the rows so far are still there. */
  beforeRefill: (() => void) | undefined;
  #nextLine = 1;
  readonly #source: Source;
  readonly #decoder: { write(bytes: Buffer): string } | undefined;
  #buffer = Buffer.alloc(0);
  #at = 0;
  #limit = 0;
  #position = 0;
  #ended = false;

  constructor(source: Source, encoding: string, delimiter: string) {
    this.#source = source;
    this.#decoder = encoding === UTF8 ? undefined : createDecoder(encoding);
    this.fields = new Fields(delimiter.charCodeAt(0));
  }

  next(fields: Fields = this.fields): boolean {
    this.line = this.#nextLine;
    for (;;) {
      if (this.#ended && this.#at >= this.#limit) return false;
      const after = fields.split(this.#buffer, this.#at, this.#limit, this.#ended);
      if (after !== UNFINISHED) {
        this.#at = after;
        this.#nextLine += 1 + fields.innerLines;
        return true;
      }
      if (this.#ended || this.#limit - this.#at > LONGEST_ROW) {
        const message = this.#ended ? 'a quote opens here and never closes.' : 'this row is longer than 64 MB.';
        throw new InputError({
          file: this.#source.file,
          line: this.line,
          message,
          fix: 'Close the quote, or export the file again.',
        });
      }
      this.refill();
    }
  }

  private refill(): void {
    this.beforeRefill?.();
    const kept = this.#limit - this.#at;
    const wanted = Math.min(Math.max(CHUNK, kept), this.#source.size + 1);
    // A byte in another encoding may take three in UTF-8.
    const room = kept + wanted * (this.#decoder ? 3 : 1) + 8;
    const buffer = room > this.#buffer.length ? Buffer.allocUnsafe(room * 2) : this.#buffer;
    this.#buffer.copy(buffer, 0, this.#at, this.#limit);
    const got = this.#source.read(buffer.subarray(kept, kept + wanted), this.#position);
    const added = this.#decoder ? buffer.write(this.#decoder.write(Buffer.from(buffer.subarray(kept, kept + got))), kept) : got;
    const marked = this.#position === 0 && added >= 3 && buffer.readUIntBE(0, 3) === 0xefbbbf;
    [this.#buffer, this.#at, this.#limit] = [buffer, marked ? 3 : 0, kept + added];
    this.#position += got;
    this.#ended = got === 0;
  }
}

export interface CsvGrid extends Grid {
  readonly source: Source;
  cursor(): CsvCursor;
}

export function openCsv(source: Source, options: ReadOptions): CsvGrid {
  const encoding = options.encoding ?? encodingOf(source);
  const delimiter = options.delimiter === undefined ? findDelimiter(source, encoding) : namedDelimiter(options.delimiter);
  const cursor = (): CsvCursor => new CsvCursor(source, encoding, delimiter);
  return {
    file: source.file,
    format: 'csv',
    encoding,
    delimiter: delimiter === NO_DELIMITER ? undefined : delimiter,
    source,
    cursor,
    *rows(): Iterable<GridRow> {
      for (const rows = cursor(); rows.next(); ) yield { line: rows.line, cells: rows.fields.texts };
    },
  };
}

/** Goes through the whole file, since its first letter outside ASCII may come late. */
function encodingOf(source: Source): string {
  const chunk = Buffer.allocUnsafe(Math.min(source.size, CHUNK / 2));
  for (let position = 0; position < source.size; ) {
    let end = source.read(chunk, position);
    if (end === 0) break;
    // A chunk must not end within a character.
    if (position + end < source.size) end = chunk.subarray(0, end).findLastIndex((byte) => (byte & 0xc0) !== 0x80) || end;
    const encoding = detectEncoding(chunk.subarray(0, end < 0 ? undefined : end));
    if (encoding !== UTF8 || end < 0) return encoding;
    position += end;
  }
  return UTF8;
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
  let best = { delimiter: NO_DELIMITER, share: 0 };
  for (const delimiter of DELIMITERS) {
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
  const head: Source = {
    ...source,
    size: Math.min(source.size, CHUNK),
    read: (target, at) => (at < CHUNK ? source.read(target, at) : 0),
  };
  const cursor = new CsvCursor(head, encoding, delimiter);
  const rows: string[][] = [];
  try {
    while (rows.length < SNIFFED_ROWS && cursor.next()) rows.push(cursor.fields.texts);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
  }
  return rows;
}
