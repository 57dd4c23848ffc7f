import type { Cell } from '../../core/table.js';
import { ANY_NULL, cutAt, hasWide, isNumeric, padToSixDigits, printedCell, SQL_NULL, significantDigits } from './cells.js';
import type { Found } from './found.js';
import { isEllipsis, isFooter } from './notices.js';

const RULE = /^[\s|+:=\-─━═╌┄│┌┬┐├┼┤└┴┘╭╮╰╯╞╪╡╒╤╕╘╧╛┏┳┓┡╇┩]+$/;
const BAR = /(?<!\\)\||[│┆┃]/;
const TYPE =
  /^(?:u?(?:tiny|small|big|huge)?int(?:eger)?\d*|[iuf]\d+|varchar|text|str|string|double|float\d*|real|decimal|numeric|bool(?:ean)?|date(?:time)?|time(?:stamp)?\w*|interval|uuid|blob|json|struct|map|list|enum|cat|"?null"?)(?:[ ([…].*)?$/i;

interface Grid {
  readonly header: readonly string[];
  readonly body: readonly (readonly string[])[];
  readonly nulls: RegExp;
  readonly truncated: boolean;
}

export function isRule(line: string | undefined): boolean {
  return (
    line !== undefined &&
    RULE.test(line) &&
    /[-=─━═╌┄]/.test(line) &&
    (/[-=─━═╌┄]{2}|:-|-:|\|-\||-\+-/.test(line) || line === '-')
  );
}

/** The first table, from line `from` on, that has a rule under its header: Markdown, psql's, a drawn box and their like. */
export function findRuled(lines: readonly string[], from: number): Found | undefined {
  for (let at = from; at < lines.length; at++) {
    if (!isRule(lines[at])) continue;
    const isTop = /^\s*[+┌╭╒┏]/.test(lines[at] ?? '') && BAR.test(lines[at + 1]?.trimStart()[0] ?? '');
    const found = isTop ? readBox(lines, at) : at > from && lines[at - 1]?.trim() ? readOpen(lines, at) : undefined;
    if (found) return found;
  }
  return undefined;
}

function readBox(lines: readonly string[], top: number): Found | undefined {
  const joints = jointsOf(lines[top] ?? '');
  const width = joints.length - 1;
  const sections: string[][][] = [[]];
  let truncated = false;
  let end = top + 1;
  for (; end < lines.length; end++) {
    const line = lines[end] ?? '';
    if (isRule(line) && !BAR.test(line.trimStart()[0] ?? '')) {
      sections.push([]);
      // DuckDB's footer sits inside the box, under a rule that closes the columns.
      if (/[└╰╘┴]/.test(line) || /^│ +(?:[\d?]+ rows?\b|\d+ columns)/.test(lines[end + 1] ?? '')) break;
    } else if (!BAR.test(line.trimStart()[0] ?? '')) break;
    else if (isEllipsis(line)) truncated = true;
    else {
      const cells = cellsOf(line, width, joints, true);
      if (cells) sections.at(-1)?.push(cells);
      else truncated = true;
    }
  }
  const [head = [], ...rest] = sections;
  // ClickHouse writes the names into the top rule.
  const [header, ...below] = head;
  if (!header) return undefined;
  const typed =
    below.length > 0 && below.at(-1)?.every((cell) => TYPE.test(cell.trim()) || cell.trim() === '' || cell.includes('…'));
  const python = !typed && (lines[top] ?? '').includes('+') && header.some((cell) => / {3}\S.* $/.test(cell));
  const body = typed || rest.flat().length > 0 ? rest.flat() : below;
  return { table: tableOf({ header, body, nulls: python ? ANY_NULL : SQL_NULL, truncated }), start: top, end };
}

/** A table with no frame: a header, a rule and rows. */
function readOpen(lines: readonly string[], ruleAt: number): Found | undefined {
  const [headLine = '', rule = ''] = [lines[ruleAt - 1], lines[ruleAt]];
  const bordered = /^\s*\|/.test(headLine);
  const psql = /^-+(?:\+-+)*$/.test(rule) && /^ .* $/.test(headLine.padEnd(rule.length));
  const spaced = !BAR.test(headLine) && /[-=] +[-=]/.test(rule);
  const starts = spaced ? [...rule.matchAll(/[-=]+/g)].map(({ index }, at) => (at === 0 ? 0 : index)) : [];
  const joints = psql ? [-1, ...jointsOf(rule), Number.POSITIVE_INFINITY] : [];
  const header = spaced ? cutAt(headLine, starts, hasWide(headLine)) : split(headLine, bordered);
  // A lone rule under a sentence is a heading's underline.
  if (header.length === 1 && !bordered && !psql && (rule.includes('=') || /[:：.。]$/.test(headLine.trim()))) return undefined;

  const body: string[][] = [];
  let truncated = false;
  let continued: boolean[] = [];
  let end = ruleAt + 1;
  for (; end < lines.length; end++) {
    const line = lines[end] ?? '';
    if ((psql ? line === '' : line.trim() === '') || line.startsWith('```') || (isFooter(line) && !(psql && line[0] === ' ')))
      break;
    if (isEllipsis(line)) truncated = true;
    else if (!(isRule(line) && line.length >= rule.length - 2 && /[-=]{3}/.test(line))) {
      if (bordered ? !/^\s*\|/.test(line) : header.length > 1 && !spaced && !BAR.test(line)) break;
      const cells = spaced ? cutAt(line, starts, hasWide(line)) : cellsOf(line, header.length, joints, bordered);
      if (!cells) truncated = true;
      else if (psql) continued = addPsqlLine(body, cells, continued, line.length >= rule.length);
      else body.push(cells);
    }
  }
  // What looks like more rows, after a line that is none, means that a cell held a line break.
  truncated ||=
    header.length > 1 && !spaced && Boolean(lines[end]?.trim()) && BAR.test(lines[end + 1] ?? '') && !isRule(lines[end + 2]);
  return { table: tableOf({ header, body, nulls: psql ? SQL_NULL : ANY_NULL, truncated }), start: ruleAt - 1, end };
}

/** psql ends a cell's line with `+` when the cell goes on in the next. */
function addPsqlLine(body: string[][], cells: readonly string[], continued: readonly boolean[], isFull: boolean): boolean[] {
  const goesOn = cells.map((cell, at) => cell.endsWith('+') && (at < cells.length - 1 || isFull));
  const texts = cells.map((cell, at) => (goesOn[at] ? cell.slice(0, -1) : cell).trim());
  const last = continued.includes(true) ? body.pop() : undefined;
  body.push(last ? last.map((text, at) => (continued[at] ? `${text}\n${texts[at]}` : text)) : texts);
  return goesOn;
}

function jointsOf(rule: string): number[] {
  return [...rule.matchAll(/[+┌┬┐╭╮╒╤╕┏┳┓]/g)].map(({ index }) => index);
}

function split(line: string, bordered: boolean): string[] {
  if (!bordered) return line.split(BAR);
  const cells = line.trim().split(BAR).slice(1);
  return cells.at(-1) === '' ? cells.slice(0, -1) : cells;
}

/** A bar inside a cell is seldom escaped, so a line with too many is cut where the rule has its joints. */
function cellsOf(line: string, width: number, joints: readonly number[], bordered: boolean): string[] | undefined {
  const cells = width === 1 && !bordered ? [line] : split(line, bordered);
  if (cells.length === width) return cells;
  if (cells.length < width) return undefined;
  if (joints.length !== width + 1) {
    const spaced = (bordered ? line.trim().slice(1, -1) : line).split(' | ');
    return spaced.length === width ? spaced : undefined;
  }
  const pieces = cutAt(
    line,
    joints.slice(0, -1).map((joint) => joint + 1),
    hasWide(line),
  );
  return pieces.map((piece, at) => (bordered || at < width - 1 ? piece.trimEnd().slice(0, -1) : piece));
}

function tableOf({ header, body, nulls, truncated }: Grid): Found['table'] {
  const clean = (cell = ''): string =>
    cell
      .trim()
      .replace(/^(\*\*|`)(.+)\1$/, '$2')
      .replaceAll('\\|', '|');
  const names = header.map(clean);
  const texts = names.map((_, at) => body.map((row) => clean(row[at])));
  const isIndex = names.length > 1 && names[0] === '' && names[1] !== '' && texts[0]?.every((text) => /^\d+$/.test(text));
  const isGap = (at: number): boolean => isEllipsis(names[at] ?? '');
  const kept = names.map((_, at) => at).filter((at) => !(at === 0 && isIndex) && !isGap(at));
  const columns = kept.map((at) => columnOf(header[at] ?? '', texts[at] ?? [], nulls));
  const clipped = texts.some((column) => column.some((text) => text.endsWith('…')));
  return {
    columns: kept.map((at) => names[at] ?? ''),
    rows: body.map((_, row) => columns.map((column) => column[row] ?? null)),
    truncated: truncated || names.some((_, at) => isGap(at)),
    ...(clipped && { clipped }),
  };
}

/** Python's `tabulate`, and so `to_markdown()`, keeps six digits of a float. It shows itself by a name set well to the right. */
function columnOf(header: string, texts: readonly string[], nulls: RegExp): Cell[] {
  const numbers = /^ {2,}\S(?:.*\S)? ?$/.test(header) ? texts.filter((text) => !nulls.test(text)) : [];
  const sixDigits =
    numbers.some((text) => /[.e]/.test(text)) &&
    numbers.every((text) => isNumeric(text) && significantDigits(text) <= 6 && !/\.\d*0$/.test(text));
  return texts.map((text) => {
    const rounded = sixDigits && (significantDigits(text) === 6 || /^-?\d{5}/.test(text));
    return printedCell(sixDigits ? padToSixDigits(text) : text.replace(/…$/, '...'), nulls, rounded);
  });
}
