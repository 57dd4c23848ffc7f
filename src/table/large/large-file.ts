import { openSync } from 'node:fs';
import type { Cell } from '../../core/table.js';
import { isValue } from '../read/cell-shape.js';
import { NO_DELIMITER } from '../read/csv.js';
import { createDecoder, isUtf8Name } from '../read/decode.js';
import { type Footer, readFooter } from '../read/footer.js';
import { type GridRow, rowText } from '../read/grid.js';
import type { Layout } from '../read/layout.js';
import { openSource } from '../read/source.js';
import type { Side } from '../reconcile/comparer.js';
import { Cursor, type Margins, type Reach } from './cursor.js';
import { DiskFile } from './disk-file.js';
import type { HashRule } from './hash-rules.js';
import { BATCH, Splitter } from './splitter.js';

export type Files = Readonly<Record<Side, LargeFile>>;

const COPIED_AT_ONCE = { rows: 5000, bytes: 1024 * 1024 };
const BYTE_ORDER_MARK = Buffer.from('\ufeff');

/** Where a file's rows are to be had as standard CSV in UTF-8. It is plain data, which can be sent to another thread. */
export interface Content {
  readonly descriptor: number;
  /** The parser wrote it, with commas. */
  readonly isCopy: boolean;
}

/** A delimited file that is gone through, as often as need be, and never loaded. */
export class LargeFile {
  /** Known once all of it has been scanned. */
  margins: Margins = { totalRows: [], notes: [], unbroken: 0 };

  constructor(
    public layout: Layout,
    readonly side: Side,
    public content: Content,
  ) {}

  static async open(layout: Layout, side: Side): Promise<LargeFile> {
    const { file, onDisk, encoding = 'utf-8' } = layout.grid;
    if (!onDisk) return new LargeFile(layout, side, await parsedCopy(layout));
    const descriptor = isUtf8Name(encoding) ? openSync(file, 'r') : decodedCopy(file, encoding);
    return new LargeFile(layout, side, { descriptor, isCopy: false });
  }

  get footer(): Footer {
    return readFooter([...this.layout.heading.above, ...this.margins.notes].map(rowText));
  }

  cursor(rules: readonly HashRule[]): Cursor {
    return new Cursor(this.layout, this.side, this.#splitter(), rules);
  }

  /** Shows `visit` each row of data, and returns the cursor that it used. Throws Untidy if the file needs `tidy` first. */
  scan(rules: readonly HashRule[], visit: (row: Cursor) => void, reach?: Reach): Cursor {
    const cursor = this.cursor(rules);
    const margins = cursor.scan(this.#start(), visit, reach);
    if (!reach) this.margins = margins;
    return cursor;
  }

  /** Shows `visit` its `count` rows of data once more. They need no checking again, unless other rows lie among them. */
  rescan(count: number, visit: (row: Cursor) => void): void {
    this.scan([], visit, { most: count, skimFrom: this.margins.unbroken === count ? 0 : count });
  }

  /** The rows below the header that have a value in one of the grid's `columns`. No other row is read. */
  *search(columns: ReadonlySet<number>): Iterable<GridRow> {
    const batch = this.#splitter();
    let next = this.#start();
    for (let row = 0; row < this.layout.heading.skip; row++) next = batch.split(next, 1);
    // Most cells are empty, or spell NULL as the last did.
    const gaps: string[] = [];
    while (next < batch.size) {
      next = batch.split(next, BATCH);
      const found = new Set<number>();
      for (const column of columns) {
        for (let row = 0; row < batch.rows; row++) {
          const text = batch.text(row, column);
          if (text === '' || text === gaps[column]) continue;
          if (isValue(text)) found.add(row);
          else gaps[column] = text;
        }
      }
      for (const row of [...found].sort((a, b) => a - b)) yield { line: 0, cells: batch.texts(row) };
    }
  }

  /** Reads a copy that the parser has made from now on. */
  async tidy(): Promise<void> {
    const copy = await parsedCopy(this.layout);
    this.close();
    this.content = copy;
  }

  close(): void {
    new DiskFile(this.content.descriptor).close();
  }

  #splitter(): Splitter {
    const { isCopy, descriptor } = this.content;
    const delimiter = isCopy ? ',' : (this.layout.grid.delimiter ?? NO_DELIMITER);
    return new Splitter(new DiskFile(descriptor), delimiter.charCodeAt(0), isCopy);
  }

  #start(): number {
    const start = Buffer.alloc(BYTE_ORDER_MARK.length);
    new DiskFile(this.content.descriptor).read(start, 0);
    return start.equals(BYTE_ORDER_MARK) ? start.length : 0;
  }
}

function decodedCopy(file: string, encoding: string): number {
  const [source, decoder, chunk] = [openSource(file), createDecoder(encoding), Buffer.alloc(COPIED_AT_ONCE.bytes)];
  return written((copy) => {
    for (let position = 0; position < source.size; position += chunk.length)
      copy.append(decoder.write(chunk.subarray(0, source.read(chunk, position))));
    copy.append(decoder.end() ?? '');
  });
}

async function parsedCopy({ grid }: Layout): Promise<Content> {
  const { stringify } = await import('csv-stringify/sync');
  const descriptor = written((copy) => {
    const rows: (readonly Cell[])[] = [];
    const flush = (): void => copy.append(stringify(rows.splice(0), { quoted: true, quoted_empty: true }));
    for (const { cells } of grid.rows()) if (rows.push(cells) === COPIED_AT_ONCE.rows) flush();
    flush();
  });
  return { descriptor, isCopy: true };
}

function written(write: (copy: DiskFile) => void): number {
  const copy = DiskFile.temporary();
  try {
    write(copy);
    return copy.descriptor;
  } catch (error) {
    copy.close();
    throw error;
  }
}
