import { parse } from 'csv-parse/sync';
import { ANY_NULL, isNumeric, printedCell } from './cells.js';
import type { Found } from './found.js';
import { isEllipsis, isFooter } from './notices.js';

const DELIMITERS = ['\t', '|', ','];
const DATE = /^\d{4}-\d\d(?:-\d\d)?(?:[ T][\d:.+Z-]+)?$/;
const NAME = /^[\p{L}_?][^:：。，]{0,80}$/u;

/**
 * CSV, tab-separated text, or SQLite's `a|b`. Prose can look like any of these, so the lines must agree with the query's
 * select list, `names`, or else have a header and a column of numbers.
 */
export function findDelimited(
  lines: readonly string[],
  names: readonly string[] | undefined,
  isResult: boolean,
): Found | undefined {
  let start = lines.findIndex((line) => line.trim() !== '');
  const isPreamble = (line = ''): boolean => /[:：]\s*$|^```|^\s*$/.test(line) || isFooter(line);
  while (start < lines.length - 1 && isPreamble(lines[start])) start++;
  let end = lines.length;
  while (end > start + 1 && (/^(?:```)?\s*$/.test(lines[end - 1] ?? '') || isFooter(lines[end - 1] ?? ''))) end--;
  const shown = lines.slice(start, end).filter((line) => !isEllipsis(line));
  if (start < 0 || shown.length === 0) return undefined;

  const splits = DELIMITERS.filter((delimiter) => shown[0]?.includes(delimiter)).map((delimiter) => recordsOf(shown, delimiter));
  const single = (): string[][] => shown.map((line) => [line.trim().replace(/^"(.*)"$/, '$1')]);
  const fitting = splits.find((records) => records && (!names || records[0]?.length === names.length));
  const records = fitting ?? (names?.length === 1 || (!names && isResult && !splits.some(Boolean)) ? single() : undefined);
  const [first, ...rest] = records ?? [];
  if (!records || !first) return undefined;

  const isValue = (text = ''): boolean => isNumeric(text) || DATE.test(text);
  const holdsValues = (rows: readonly string[][]): boolean =>
    first.some(
      (_, at) => rows.some((row) => isValue(row[at])) && rows.every((row) => isValue(row[at]) || ANY_NULL.test(row[at] ?? '')),
    );
  const matchesNames = first.some((text, at) => text !== '' && text.toLowerCase() === names?.[at]?.toLowerCase());
  const allNamed = names?.every((name) => name !== '') ?? false;
  const looksLikeHeader = first.every((text, at) => NAME.test(text) || (at === 0 && text === '')) && holdsValues(rest);
  const hasHeader = matchesNames || (looksLikeHeader && !(allNamed && first.length === 1 && first[0]?.includes(' ')));
  const isHeaderless =
    isResult && (holdsValues(records) || (first.length > 1 && names !== undefined && !shown[0]?.includes(', ')));
  if (!hasHeader && !isHeaderless) return undefined;

  const rows = (hasHeader ? rest : records).map((row) => row.map((text) => printedCell(text, ANY_NULL)));
  const columns = hasHeader ? first : first.map(() => '');
  return { table: { columns, rows, truncated: shown.length < end - start }, start, end };
}

function recordsOf(lines: readonly string[], delimiter: string): string[][] | undefined {
  const trimmed = (cells: readonly string[]): string[] => cells.map((cell) => cell.trim());
  let records: string[][];
  if (delimiter === ',' && lines.some((line) => line.includes('"'))) {
    try {
      records = parse(lines.join('\n'), { relax_quotes: true }).map(trimmed);
    } catch {
      return undefined;
    }
  } else records = lines.map((line) => trimmed((delimiter === '|' ? line.replace(/^\| (.*) \|$/, '$1') : line).split(delimiter)));
  return records.every((record) => record.length === records[0]?.length) ? records : undefined;
}
