import type { Table } from '../../core/table.js';
import { ANY_NULL, cutAt, hasWide, isNumeric, printedCell, widened } from './cells.js';
import type { Found } from './found.js';
import { isEllipsis, isFooter } from './notices.js';

const SERIES_END = /^(?:Freq: [^,]+, )?(?:Name: (.*?), )?(?:Length: \d+, )?dtype: \S+$/;
/** pandas shows six decimal places at most. */
const AT_FULL_PRECISION = /^-?\d+\.\d{6}$/;

/** The first table, from line `from` on, that is laid out with spaces alone: a pandas DataFrame or Series. */
export function findFrame(lines: readonly string[], from: number): Found | undefined {
  for (let start = from; start < lines.length; start++) {
    if (lines[start]?.trim() === '') continue;
    if (lines[start] === 'Empty DataFrame') {
      const names = /^Columns: \[(.*)\]$/.exec(lines[start + 1] ?? '')?.[1];
      return { table: { columns: names ? names.split(', ') : [], rows: [], truncated: false }, start, end: start + 3 };
    }
    let end = start;
    while (end < lines.length && lines[end]?.trim() && !SERIES_END.test(lines[end] ?? '') && !isFooter(lines[end] ?? '')) end++;
    const series = SERIES_END.exec(lines[end] ?? '');
    // A line or two of other printing may come straight before it.
    for (let top = start; top < Math.min(start + 3, end); top++) {
      const table = series ? readSeries(lines.slice(top, end), series[1] ?? '') : readFrame(lines.slice(top, end));
      if (table) return wrapped({ table, start: top, end: series ? end + 1 : end }, lines);
    }
    start = end;
  }
  return undefined;
}

/** A wide frame is printed in blocks of columns, each but the last with `\` after its header. */
function wrapped(first: Found, lines: readonly string[]): Found {
  let { table, end } = first;
  for (let start = first.start; lines[start]?.endsWith('\\') && table.columns.length < 1000; ) {
    start = end + 1;
    const next = readFrame(lines.slice(start, start + first.end - first.start));
    if (next?.rows.length !== table.rows.length) return { ...first, table: { ...table, truncated: true } };
    table = {
      ...table,
      columns: [...table.columns, ...next.columns],
      rows: table.rows.map((row, at) => [...row, ...(next.rows[at] ?? [])]),
    };
    end = start + first.end - first.start;
  }
  return { table, start: first.start, end };
}

function readFrame(block: readonly string[]): Table | undefined {
  const [first = '', ...rest] = block;
  const header = first.replace(/ +\\$/, '');
  const lines = [header, ...rest.map((line) => (first.endsWith('\\') ? line.slice(0, header.length) : line))];
  // pandas pads every line to one length, in characters or in a terminal's columns.
  const wide = hasWide(lines.join('')) && lines.some((line) => line.length !== header.length);
  const laid = wide ? lines.map(widened) : lines;
  const width = laid[0]?.length ?? 0;
  const namesIndex =
    /^\S/.test(rest[0] ?? '') && /^ /.test(header) && (laid[1]?.trimEnd().length ?? 0) < (laid[0] ?? '').search(/\S/);
  if (rest.length === 0 || header.endsWith(' ') || laid.some((line, at) => line.length !== width && !(at === 1 && namesIndex)))
    return undefined;

  const starts = columnStarts(laid, namesIndex);
  const [names = [], ...body] = lines.map((line) => cutAt(line, starts, wide).map((cell) => cell.trim()));
  const indexNames = namesIndex ? (body.shift() ?? []) : [];
  const levels = names.findIndex((name) => name !== '');
  const hasNumbers = names.some((_, at) => body.every((row) => isNumeric(row[at] ?? '') || isEllipsis(row[at] ?? '')));
  if (body.length === 0 || levels < 0 || !(hasNumbers || namesIndex || (levels > 0 && names.length > 2))) return undefined;
  if (names.some(isNumeric) && levels === 0) return undefined;
  if (
    levels === 0 &&
    (names.length === 1 ? !/^ /.test(header) && !/^\w+$/.test(header) : !laid.some((line) => line.includes('  ')))
  )
    return undefined;
  return tableOf(
    names.map((name, at) => name || (indexNames[at] ?? '')),
    body,
    levels,
  );
}

/** Columns are set to the right, so each ends where a name does, with a blank in every line after it. */
function columnStarts(lines: readonly string[], namesIndex: boolean): number[] {
  const [header = '', second = ''] = lines;
  const blank = (at: number): boolean => lines.every((line) => (line[at] ?? ' ') === ' ');
  const filled = (at: number): boolean => lines.every((line, row) => line[at] !== ' ' || (row === 1 && namesIndex));
  const ends = [...header.matchAll(/\S(?= )/g)].map(({ index }) => index + 1).filter((at) => blank(at) && filled(at - 1));
  // With no index, a space inside a name can line up with one in every cell; with one, columns are two apart.
  const indent = header.search(/\S/);
  let indexEnd = 0;
  if (lines.slice(1).some((line) => line[0] !== ' ')) {
    for (let at = indent - 1; at > 0; at--) {
      if (!blank(at) || blank(at - 1)) continue;
      const startsCell = lines.slice(1).every((line) => line[0] !== ' ') && blank(at + 1);
      if (indexEnd === 0 || (startsCell && !namesIndex)) indexEnd = at;
    }
  }
  const levels = namesIndex ? [...second.matchAll(/(?<= )\S/g)].map(({ index }) => index).filter((at) => blank(at - 1)) : [];
  const gaps = indexEnd > 0 ? ends.filter((at) => header[at + 1] === ' ' || lines.some((line) => line[at + 1] === ' ')) : ends;
  return [0, ...levels.filter((at) => at < indexEnd), ...(indexEnd > 0 ? [indexEnd] : []), ...gaps];
}

function readSeries(block: readonly string[], name: string): Table | undefined {
  const width = block.at(-1)?.length;
  const header = block.length > 1 && block[0]?.length !== width ? block[0] : undefined;
  const lines = block.slice(header === undefined ? 0 : 1);
  if (lines.some((line) => line.length !== width)) return undefined;
  const levels = [...(header ?? '').matchAll(/(?<=^| {2})\S/g)].map(({ index }) => index);
  const body = lines.map((line) => {
    const gap = line.trimEnd().lastIndexOf('   ');
    return [...cutAt(line.slice(0, Math.max(gap, 0)), levels.length > 0 ? levels : [0], false), line.slice(gap + 1)].map((cell) =>
      cell.trim(),
    );
  });
  const names = header === undefined ? [''] : header.trim().split(/ {2,}/);
  return body.every((row) => row.length === names.length + 1) ? tableOf([...names, name], body, names.length) : undefined;
}

/** The first `levels` columns are the index. One with no name that only counts rows is dropped. */
function tableOf(names: readonly string[], body: readonly string[][], levels: number): Table {
  const rows = body.filter((row) => !isEllipsis(row.join(' ')));
  const counts = levels === 1 && names[0] === '' && rows.every(([label = '']) => /^\d+$/.test(label));
  const kept = names.map((_, at) => at).filter((at) => !(at === 0 && counts) && names[at] !== '...');
  let above: readonly string[] = [];
  const cells = rows.map((row) => {
    // An index of several levels leaves a repeated key blank.
    const filled = row.map((text, at) => (at < levels && text === '' ? (above[at] ?? '') : text));
    above = filled;
    return kept.map((at) => printedCell(filled[at] ?? '', ANY_NULL, AT_FULL_PRECISION.test(filled[at] ?? '')));
  });
  const clipped = cells.some((row) => row.some((cell) => typeof cell === 'string' && cell.endsWith('...')));
  const truncated = rows.length < body.length || names.includes('...');
  return { columns: kept.map((at) => names[at] ?? ''), rows: cells, truncated, ...(clipped && { clipped }) };
}
