import { extname } from 'node:path';
import { InputError } from '../../core/errors.js';
import { checkCapacity } from './capacity.js';
import { openCsv } from './csv.js';
import { decodeText } from './decode.js';
import { cropGrid, type Grid } from './grid.js';
import type { ReadOptions } from './options.js';
import { bytesOf, openSource } from './source.js';

export const EXPORT_EXTENSIONS = ['.csv', '.tsv', '.txt', '.xlsx', '.xlsm', '.json', '.jsonl', '.ndjson', '.parquet'];
export const PICTURE_EXTENSIONS = ['.png', '.jpg', '.jpeg', '.gif', '.webp', '.pdf'];

const JSON_BYTES_PER_CELL = 20;

/** Files that people take for exports, by their first bytes. */
const REFUSED: readonly (readonly [RegExp, string, string])[] = [
  [
    /^(?:\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|%PDF-)/s,
    'a screenshot or PDF is evidence, not a result.',
    "Export the report's rows as CSV or XLSX.",
  ],
  [/^\xd0\xcf/, 'this is an old .xls workbook, or one with a password.', 'Save it as .xlsx with no password, or as CSV.'],
  [
    /^(?:\xef\xbb\xbf)?\s*<(?:!doctype|html|\?xml|table)/i,
    'this is a web page or XML, not a table of rows.',
    'Open it and save it as .xlsx or CSV.',
  ],
];

/** Opens a file by what it holds, whatever it is called. Only delimited text is left on disk until its rows are asked for. */
export async function openGrid(file: string, options: ReadOptions): Promise<Grid & { readonly truncated?: boolean }> {
  return cropGrid(await openByFormat(file, options), options.range);
}

async function openByFormat(file: string, options: ReadOptions): Promise<Grid> {
  const source = openSource(file, options.bytes);
  const start = bytesOf(source, 256).toString('latin1');
  if (source.size < 256 && /^(?:\xef\xbb\xbf|\xff\xfe)?\s*$/.test(start)) throw emptyFile(file);
  if (start.startsWith('PK\x03\x04')) return (await import('./workbook.js')).openWorkbook(file, bytesOf(source), options);
  if (start.startsWith('PAR1\x15')) return (await import('./parquet.js')).openParquet(file);
  if (start.startsWith('\x1f\x8b')) throw new InputError({ file, message: 'the file is compressed.', fix: 'Unpack it first.' });
  const [, message, fix] = REFUSED.find(([pattern]) => pattern.test(start)) ?? [];
  if (message) throw new InputError({ file, message, fix });
  if (/^\.(?:jsonl?|ndjson)$/i.test(extname(file)) || /^\s*(?:\[\s*[{[\]]|\{\s*")/.test(start)) {
    checkCapacity(file, source.size / JSON_BYTES_PER_CELL);
    return (await import('./json-rows.js')).openJson(file, decodeText(bytesOf(source), options.encoding));
  }
  return openCsv(source, options);
}

export function emptyFile(file: string): InputError {
  return new InputError({
    file,
    message: 'the file is empty.',
    fix: 'Export it again. A result with no rows still has its header.',
  });
}
