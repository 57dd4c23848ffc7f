import type { Table } from '../../core/table.js';
import { ANY_NULL, frameCell, isNumeric } from './cells.js';
import { type Found, tableOfGrid } from './grid.js';
import { cutAt, isBlankAt, laidOut } from './layout.js';
import { isEllipsis, isFooter } from './notices.js';

const SERIES_END = /^(?:Freq: [^,]+, )?(?:Name: (.*?), )?(?:Length: \d+, )?dtype: \S+$/;
/** How many lines of other printing may come straight before a frame. */
const MAX_LEAD = 2;

/** The first table, from line `from` on, that is laid out with spaces alone: a pandas DataFrame or Series. */
export function findFrame(lines: readonly string[], from: number, names?: readonly string[]): Found | undefined {
  for (let start = from; start < lines.length; start++) {
    if (lines[start] === 'Empty DataFrame') {
      const listed = /^Columns: \[(.*)\]$/.exec(lines[start + 1] ?? '')?.[1];
      return { table: { columns: listed ? listed.split(', ') : [], rows: [], truncated: false }, start, end: start + 3 };
    }
    let end = start;
    while (lines[end]?.trim() && !SERIES_END.test(lines[end] ?? '') && !isFooter(lines[end] ?? '')) end++;
    const series = SERIES_END.exec(lines[end] ?? '');
    for (let top = start; top < end && top <= start + MAX_LEAD; top++) {
      const block = lines.slice(top, end);
      const table = series ? readSeries(block, series[1] ?? '') : readFrame(block, names);
      if (table) return withWrappedColumns({ table, start: top, end: series ? end + 1 : end }, lines);
    }
    start = end;
  }
  return undefined;
}

/** A wide frame is printed in blocks of columns, each but the last with `\` after its header. */
function withWrappedColumns(first: Found, lines: readonly string[]): Found {
  const height = first.end - first.start;
  const blocks = [first.table];
  let start = first.start;
  while (lines[start]?.endsWith('\\')) {
    start += height + 1;
    const next = readFrame(lines.slice(start, start + height));
    if (next?.rows.length !== first.table.rows.length) return { ...first, table: { ...first.table, truncated: true } };
    blocks.push(next);
  }
  const rows = first.table.rows.map((_, at) => blocks.flatMap((block) => block.rows[at] ?? []));
  return {
    table: { ...first.table, columns: blocks.flatMap(({ columns }) => columns), rows },
    start: first.start,
    end: start + height,
  };
}

function readFrame([first = '', ...rest]: readonly string[], selected?: readonly string[]): Table | undefined {
  // pandas pads every line to one length. An index's name has a line of its own, under the header.
  const head = (first.endsWith(' \\') ? first.slice(0, -1) : first).trimEnd();
  const hasIndexName = /^\S/.test(rest[0] ?? '') && (rest[0]?.trimEnd().length ?? 0) < head.search(/\S/);
  const linesUp = (lines: readonly string[]): boolean =>
    lines.every((line, at) => line.length === lines[0]?.length || (at === 1 && hasIndexName));
  if (rest.length === 0 || !first.includes(' ') || first.includes('\t')) return undefined;
  const trimmed = [head, ...rest.map((line) => line.trimEnd())];
  const lines = linesUp(trimmed) ? trimmed : laidOut(trimmed, linesUp);
  if (!linesUp(lines)) return undefined;

  const [header = '', ...below] = lines;
  const indexLine = hasIndexName ? below.shift() : undefined;
  const index = indexStarts(header, indexLine, below);
  const ends = [...header.matchAll(/\S(?= )/g)].map((match) => match.index + 1);
  // Columns are set to the right, so each ends where its name does, and every row ends a cell there too.
  const starts = [...index, ...ends.filter((at) => isBlankAt(below, at) && below.every((line) => line[at - 1] !== ' '))];
  const cut = (line: string): string[] => cutAt(line, starts).map((cell) => cell.trim());
  const [indexNames, body] = [cut(indexLine ?? ''), below.map(cut)];
  const names = cut(header).map((name, at) => name || (indexNames[at] ?? ''));
  const levels = index.length - 1;
  // A gap inside a cell means that two columns were taken for one.
  if (body.length === 0 || names.includes('=') || [names, ...body].some((row) => row.some((text) => text.includes('  '))))
    return undefined;

  // Lines of prose can be of one length by chance.
  const hasNumbers = names.some((_, at) => isColumnOfNumbers(body.map((row) => row[at] ?? '')));
  const isSelected = names.every((name, at) => name.toLowerCase() === selected?.[at]?.toLowerCase());
  const isPlausible =
    levels > 0
      ? hasNumbers || hasIndexName
      : isSelected || (hasNumbers && !names.some(isNumeric) && lines.join('').includes('  '));
  return isPlausible ? tableOf(names, body, levels) : undefined;
}

function isColumnOfNumbers(texts: readonly string[]): boolean {
  return texts.some(isNumeric) && texts.every((text) => isNumeric(text) || isEllipsis(text) || ANY_NULL.test(text));
}

/** Where each level of the index starts, and then where the first column does. The index lies under the header's indent. */
function indexStarts(header: string, indexLine: string | undefined, rows: readonly string[]): number[] {
  const [first = ''] = rows;
  const counts = rows.every((row) => /^(?:\d+|\.{2,3}) /.test(row));
  if (first[0] === ' ') return [0];
  for (let at = Math.max(1, indexLine?.length ?? 0); at < header.search(/\S/); at++) {
    // A value leaves room for its sign, so two blanks part it from the index, where one may lie inside a cell.
    if (!isBlankAt(rows, at) || !(counts || rows.every((row) => /[ -]/.test(row[at + 1] ?? '')))) continue;
    const names = [...(indexLine ?? '').matchAll(/(?<= )\S/g)].map(({ index }) => index);
    return [
      0,
      ...names.filter(
        (start) => isBlankAt(rows, start - 1) && rows.every((row) => row[start] !== ' ' || row[0] === ' ' || isEllipsis(row)),
      ),
      at,
    ];
  }
  return [0];
}

function readSeries(block: readonly string[], name: string): Table | undefined {
  const width = block.at(-1)?.length;
  const header = block.length > 1 && block[0]?.length !== width ? block[0] : undefined;
  const lines = block.slice(header === undefined ? 0 : 1);
  if (lines.some((line) => line.length !== width || !line.includes('   '))) return undefined;
  const names = header?.trim().split(/ {2,}/) ?? [''];
  const starts = [0, ...[...(header ?? '').matchAll(/(?<=\S {2,200})\S/g)].map(({ index }) => index)];
  const body = lines.map((line) => {
    const gap = line.trimEnd().lastIndexOf('   ');
    return [...cutAt(line.slice(0, gap), starts), line.slice(gap)].map((cell) => cell.trim());
  });
  return starts.length === names.length ? tableOf([...names, name], body, names.length) : undefined;
}

/** The first `levels` columns are the index, in which a repeated key is left blank. */
function tableOf(header: readonly string[], all: readonly string[][], levels: number): Table {
  const body = all.filter((row) => !isEllipsis(row.join(' ')));
  body.forEach((row, at) => {
    for (let level = 0; level < levels; level++) row[level] ||= body[at - 1]?.[level] ?? '';
  });
  const table = tableOfGrid({
    header,
    body,
    truncated: body.length < all.length,
    readColumn: (_, texts) => texts.map(frameCell),
  });
  return table.rows.some((row) => row.some((cell) => typeof cell === 'string' && cell.endsWith('...')))
    ? { ...table, clipped: true }
    : table;
}
