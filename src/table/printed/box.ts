import { ANY_NULL, frameCell, printedColumn, SQL_NULL } from './cells.js';
import { BAR, cellsOf, type Found, type Grid, isRule, jointsOf, tableOfGrid } from './grid.js';
import { isEllipsis } from './notices.js';

const TYPE =
  /^(?:u?(?:tiny|small|big|huge)?int(?:eger)?\d*|[iuf]\d+|varchar|text|str|string|number|double|float\d*|real|decimal|numeric|bool(?:ean)?|date(?:time)?|time(?:stamp)?\w*|interval|uuid|blob|json|struct|map|list|enum|cat|"?null"?)(?:[ ([…].*)?$/i;
/** Older DuckDB puts its footer inside the box. */
const INNER_FOOTER = /^│ +(?:[\d?]+ rows?(?: {2}| \(| │$)|\d+ columns)/;

export function isBoxTop(lines: readonly string[], at: number): boolean {
  return /^\s*[+┌╭╒┏]/.test(lines[at] ?? '') && startsWithBar(lines[at + 1] ?? '');
}

/** A table in a frame of `+---+` or `┌───┐`, as MySQL, DuckDB, Polars and Spark draw one. */
export function readBox(lines: readonly string[], top: number): Found | undefined {
  const joints = jointsOf(lines[top] ?? '');
  const sections: string[][][] = [[]];
  let truncated = false;
  let end = top + 1;
  for (; end < lines.length; end++) {
    const line = lines[end] ?? '';
    if (isRule(line) && (!startsWithBar(line) || /^\s*\|--/.test(line))) {
      sections.push([]);
      if (/[└╰╘┴]/.test(line) || INNER_FOOTER.test(lines[end + 1] ?? '')) break;
      // Two rules together are one box's foot and the next one's top.
      if (sections.length > 2 && isBoxTop(lines, end + 1)) break;
    } else if (startsWithBar(line)) {
      const cells = isEllipsis(line) ? undefined : cellsOf(line, joints.length - 1, joints, true);
      if (cells) sections.at(-1)?.push(cells);
      else truncated = true;
    } else break;
  }
  const [[header, ...below] = [], ...rest] = sections;
  if (!header) return undefined;
  const typed = below.at(-1)?.every((cell) => TYPE.test(cell.trim()) || cell.includes('…')) ?? false;
  const isPolars = below.some((row) => row.some((cell) => cell.trim() === '---'));
  const nulls = typed || header.some((cell) => !/ {3}/.test(cell)) ? SQL_NULL : ANY_NULL;
  const readColumn: Grid['readColumn'] = (name, texts) =>
    isPolars ? texts.map(frameCell) : printedColumn(typed ? '' : name, texts, nulls);
  const rows = rest.flat();
  return {
    table: tableOfGrid({ header, body: typed || rows.length > 0 ? rows : below, truncated, readColumn }),
    start: top,
    end,
  };
}

function startsWithBar(line: string): boolean {
  return BAR.test(line.trimStart()[0] ?? '');
}
