import type { Cell, Table } from '../../core/table.js';
import { cutAt, laidOut } from './layout.js';
import { isEllipsis } from './notices.js';

/** A table in a text, and the lines that it takes up: from `start`, and up to `end`. */
export interface Found {
  readonly table: Table;
  readonly start: number;
  readonly end: number;
}

export interface Grid {
  readonly header: readonly string[];
  readonly body: readonly (readonly string[])[];
  readonly truncated: boolean;
  /** The cells of one column, from its header as printed and its trimmed texts. */
  readColumn(header: string, texts: readonly string[]): Cell[];
}

export const BAR = /(?<!\\)\||[│┆┃]/;
const RULE = /^[\s|+:=\-─━═╌┄│┌┬┐├┼┤└┴┘╭╮╰╯╞╪╡╒╤╕╘╧╛┏┳┓┡╇┩]+$/;

export function isRule(line: string | undefined): boolean {
  return line !== undefined && RULE.test(line) && /[-=─━═╌┄]{2}|:-|-:|\| ?- ?\||-[+|]-|^-(?: +-)*$/.test(line);
}

/** Where a rule's columns meet. */
export function jointsOf(rule: string): number[] {
  return [...rule.matchAll(/[+┌┬┐╭╮╒╤╕┏┳┓]/g)].map(({ index }) => index);
}

export function splitAtBars(line: string, bordered: boolean): string[] {
  // A column with no alias is named by its SQL, in which `||` joins text.
  if (!bordered) return line.split(/ \|\| /.test(line) ? /(?<!\|)\|(?!\|)/ : BAR);
  const cells = line.trim().split(BAR).slice(1);
  return cells.at(-1) === '' ? cells.slice(0, -1) : cells;
}

/** A bar inside a cell is seldom escaped, so a line with too many is cut at the rule's `joints`, or at bars between spaces. */
export function cellsOf(line: string, width: number, joints: readonly number[], bordered: boolean): string[] | undefined {
  const cells = width === 1 && !bordered ? [line] : splitAtBars(line, bordered);
  if (cells.length <= width) return cells.length === width ? cells : undefined;
  if (joints.length !== width + 1) {
    const spaced = (bordered ? line.trim().slice(1, -1) : line).split(' | ');
    return spaced.length === width ? spaced : undefined;
  }
  const [laid = line] = laidOut([line], ([wide = '']) => joints.every((at) => BAR.test(wide[at] ?? '|')));
  const starts = joints.slice(0, -1).map((joint) => joint + 1);
  return cutAt(laid, starts).map((piece, at) => (bordered || at < width - 1 ? piece.trimEnd().slice(0, -1) : piece));
}

/** Leaves out a column that only counts rows, and one that stands for columns not shown. */
export function tableOfGrid({ header, body, truncated, readColumn }: Grid): Table {
  const names = header.map(cleaned);
  const texts = names.map((_, at) => body.map((row) => cleaned(row[at])));
  const counts = names.length > 1 && names[0] === '' && texts[0]?.every((text) => /^\d+$/.test(text));
  const kept = names.flatMap((name, at) => ((at === 0 && counts) || isEllipsis(name) ? [] : [at]));
  const columns = kept.map((at) => readColumn(header[at] ?? '', texts[at] ?? []));
  const clipped = body.some((row) => row.some((text) => text.trimEnd().endsWith('…')));
  return {
    columns: kept.map((at) => names[at] ?? ''),
    rows: body.map((_, row) => columns.map((column) => column[row] ?? null)),
    truncated: truncated || names.some(isEllipsis),
    ...(clipped && { clipped }),
  };
}

function cleaned(cell = ''): string {
  const text = cell.trim();
  return /[*`\\…]/.test(text)
    ? text
        .replace(/^(\*\*|`)(.+)\1$/, '$2')
        .replaceAll('\\|', '|')
        .replace(/…$/, '...')
    : text;
}
