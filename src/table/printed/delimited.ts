import { createRequire } from 'node:module';
import { ANY_NULL, isNumeric, printedCell } from './cells.js';
import { type Found, tableOfGrid } from './grid.js';
import { isEllipsis, isFooter } from './notices.js';

/**
 * How sure it is that a text is rows: `certain` from a database's own client, `likely` from a tool that ran a query.
 * The less sure, the more the lines must look like a table, since prose has commas too.
 */
export type Sureness = 'certain' | 'likely' | 'unsure';

const DELIMITERS = ['\t', '|', ','];
const DATE = /^\d{4}-\d\d(?:-\d\d)?(?:[ T][\d:.+Z-]+)?$/;
const NAME = /^[\p{L}_?][^:：。，]{0,80}$/u;
const require = createRequire(import.meta.url);

/** CSV, tab-separated text, or SQLite's `a|b`, with a header or without. `names` is the query's select list. */
export function findDelimited(
  lines: readonly string[],
  names: readonly string[] | undefined,
  sureness: Sureness,
): Found | undefined {
  const isAside = (line = ''): boolean => /^(?:```\w*|SET|BEGIN|COMMIT)?\s*$/.test(line) || isFooter(line);
  let [start, end] = [0, lines.length];
  while (start < end - 1 && (isAside(lines[start]) || /[:：]\s*$/.test(lines[start] ?? ''))) start++;
  while (end > start && isAside(lines[end - 1])) end--;
  const shown = lines.slice(start, end).filter((line) => !isEllipsis(line));
  const records = recordsOf(shown, names, sureness);
  const [first, ...rest] = records ?? [];
  if (!records || !first) return undefined;

  const isValue = (text = ''): boolean => isNumeric(text) || DATE.test(text);
  const holdsValues = (rows: readonly string[][]): boolean =>
    first.some(
      (_, at) => rows.some((row) => isValue(row[at])) && rows.every((row) => isValue(row[at]) || ANY_NULL.test(row[at] ?? '')),
    );
  const selected = new Set(names?.map((name) => name.toLowerCase()));
  const isNamed = first.some((text) => text !== '' && selected.has(text.toLowerCase()));
  const isSentence = first.length === 1 && /^[\p{L} ]+ \p{L}+$/u.test(first[0] ?? '');
  const hasHeader =
    isNamed || (!isSentence && first.every((text, at) => NAME.test(text) || (at === 0 && text === '')) && holdsValues(rest));
  const fitsQuery = first.length > 1 && names !== undefined && !shown[0]?.includes(', ');
  if (!hasHeader && sureness !== 'certain' && !(sureness === 'likely' && (holdsValues(records) || fitsQuery))) return undefined;

  const truncated = shown.length < end - start;
  const read = (texts: readonly string[]): ReturnType<typeof printedCell>[] => texts.map((text) => printedCell(text, ANY_NULL));
  const table = hasHeader
    ? tableOfGrid({ header: first, body: rest, truncated, readColumn: (_, texts) => read(texts) })
    : { columns: first.map(() => ''), rows: records.map(read), truncated };
  return { table, start, end };
}

function recordsOf(lines: readonly string[], names: readonly string[] | undefined, sureness: Sureness): string[][] | undefined {
  // With no select list to go by, 1,234.50 is one number.
  const delimiters = !names && lines.every(isNumeric) ? [] : DELIMITERS.filter((delimiter) => lines[0]?.includes(delimiter));
  for (const delimiter of delimiters) {
    const records = split(lines, delimiter);
    // pandas writes its index first, with no name.
    const width = (records?.[0]?.length ?? 0) - Number(lines[0]?.startsWith(',') && records?.[0]?.[1] === names?.[0]);
    if (records && (!names || width === names.length)) return records;
  }
  const isColumn = names ? names.length === 1 : sureness !== 'unsure' && delimiters.length === 0;
  return isColumn ? lines.map((line) => [line.trim().replace(/^"(.*)"$/, '$1')]) : undefined;
}

function split(lines: readonly string[], delimiter: string): string[][] | undefined {
  let records: string[][];
  if (delimiter === ',' && lines.some((line) => line.includes('"'))) {
    const { parse }: typeof import('csv-parse/sync') = require('csv-parse/sync');
    try {
      records = parse(lines.join('\n'), { relax_quotes: true });
    } catch {
      return undefined;
    }
  } else records = lines.map((line) => (delimiter === '|' ? line.replace(/^\| (.*) \|$/, '$1') : line).split(delimiter));
  return records.every((record) => record.length === records[0]?.length)
    ? records.map((cells) => cells.map((cell) => cell.trim()))
    : undefined;
}
