import { isBoxTop, readBox } from './box.js';
import { ANY_NULL, printedColumn, SQL_NULL } from './cells.js';
import { BAR, cellsOf, type Found, type Grid, isRule, jointsOf, splitAtBars, tableOfGrid } from './grid.js';
import { cutAt, isBlankAt, laidOut } from './layout.js';
import { isEllipsis, isFooter } from './notices.js';

/** A table with no frame, as text: its header, the rule under that, and the lines of its rows. */
interface Block {
  readonly head: string;
  readonly rule: string;
  readonly rows: readonly string[];
}

type Cells = Omit<Grid, 'truncated' | 'body'> & { readonly body: readonly (readonly string[] | undefined)[] };

/** The first table, from line `from` on, that has a rule under its header: Markdown, psql's, a drawn box and their like. */
export function findRuled(lines: readonly string[], from: number): Found | undefined {
  for (let at = from; at < lines.length; at++) {
    if (!isRule(lines[at]) || /[└╰╘]/.test(lines[at] ?? '')) continue;
    const found = isBoxTop(lines, at) ? readBox(lines, at) : at > from && lines[at - 1]?.trim() ? readOpen(lines, at) : undefined;
    if (found) return found;
  }
  return undefined;
}

function readOpen(lines: readonly string[], ruleAt: number): Found | undefined {
  const [head = '', rule = ''] = [lines[ruleAt - 1], lines[ruleAt]];
  const bordered = /^\s*\|/.test(head);
  const barred = bordered || splitAtBars(head, false).length > 1;
  const isPsql = /^-+(?:\+-+)*$/.test(rule) && /^ .* $/.test(head.padEnd(rule.length));
  const isSpaced = !barred && /[-=] +[-=]/.test(rule);
  // A lone rule under a sentence underlines a heading.
  if (!barred && !isSpaced && (rule.includes('=') || /[:：.。]$/.test(head.trim()))) return undefined;

  const isRow = (line = '', next = ''): boolean => {
    if (line.startsWith('```') || (isFooter(line) && !(isPsql && line[0] === ' '))) return false;
    if (bordered || barred) return isEllipsis(line) || (bordered ? /^\s*\|/.test(line) : BAR.test(line) || isRule(line));
    // A row of empty cells is an empty line.
    if (isSpaced) return line !== '' || next.slice(rule.indexOf(' ')).startsWith('  ');
    return line !== '' || (!isPsql && hasFooter && !isFooter(next));
  };
  const hasFooter = !barred && isFooter(lines.findLast((line) => line !== '') ?? '');
  let end = ruleAt + 1;
  while (end < lines.length && isRow(lines[end], lines[end + 1])) end++;
  const all = lines
    .slice(ruleAt + 1, end)
    .filter((line) => !(isRule(line) && /[-=]{3}/.test(line) && line.length >= rule.length - 2));
  const block = { head, rule, rows: all.filter((line) => !isEllipsis(line)) };
  const { header, body, readColumn } = isPsql ? psqlCells(block) : isSpaced ? spacedCells(block) : barredCells(block, bordered);
  const whole = body.filter((row) => row !== undefined);
  // More rows after a line that is none mean that a cell held a line break.
  const broken = barred && Boolean(lines[end]?.trim()) && BAR.test(lines[end + 1] ?? '') && !isRule(lines[end + 2]);
  const truncated = broken || whole.length < body.length || block.rows.length < all.length;
  return { table: tableOfGrid({ header, body: whole, truncated, readColumn }), start: ruleAt - 1, end };
}

const readLoosely: Grid['readColumn'] = (header, texts) => printedColumn(header, texts, ANY_NULL);

function barredCells({ head, rows }: Block, bordered: boolean): Cells {
  const header = splitAtBars(head, bordered);
  return { header, body: rows.map((line) => cellsOf(line, header.length, [], bordered)), readColumn: readLoosely };
}

/** The rule has a run of dashes for each column. */
function spacedCells({ head, rule, rows }: Block): Cells {
  const runs = [...rule.matchAll(/[-=]+/g)];
  const starts = runs.map(({ index }, at) => (at === 0 ? 0 : index));
  const linesUp = (lines: readonly string[]): boolean =>
    runs.every(({ index, 0: dashes }) => isBlankAt(lines, index - 1) && isBlankAt(lines, index + dashes.length));
  const [header = [], ...body] = laidOut([head, ...rows], linesUp).map((line) => cutAt(line, starts));
  return { header: header.map((name, at) => name.slice(0, runs[at]?.[0].length)), body, readColumn: readLoosely };
}

/** psql ends a cell's line with `+` when the cell goes on in the next. */
function psqlCells({ head, rule, rows }: Block): Cells {
  const joints = [-1, ...jointsOf(rule), Number.POSITIVE_INFINITY];
  const width = joints.length - 1;
  const body: (string[] | undefined)[] = [];
  let continued: boolean[] = [];
  for (const line of rows) {
    const cells = cellsOf(line, width, joints, false);
    const goesOn = cells?.map((cell, at) => cell.endsWith('+') && (at < width - 1 || line.length >= rule.length)) ?? [];
    const texts = cells?.map((cell, at) => (goesOn[at] ? cell.slice(0, -1) : cell).trim());
    const last = continued.includes(true) ? body.pop() : undefined;
    body.push(last && texts ? last.map((text, at) => (continued[at] ? `${text}\n${texts[at]}` : text)) : texts);
    continued = goesOn;
  }
  // tabulate's `presto` style looks the same, but for where it sets a name.
  const readColumn: Grid['readColumn'] = (header, texts) => printedColumn(/^ {3}/.test(header) ? header : '', texts, SQL_NULL);
  return { header: cellsOf(head, width, joints, false) ?? [head], body, readColumn };
}
