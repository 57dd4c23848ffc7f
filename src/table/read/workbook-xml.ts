// What read-excel-file leaves out and a reader of the sheet sees: error values, percent signs, leading zeros and merged cells.
import { Decimal } from '../../core/decimal.js';
import type { Cell } from '../../core/table.js';
import { columnNumber } from './grid.js';

function tags(xml: string, name: string): string[] {
  return xml.match(new RegExp(`<(?:\\w+:)?${name}\\s(?:"[^"]*"|[^">])*>`, 'g')) ?? [];
}

function attribute(tag: string, name: string): string | undefined {
  return new RegExp(`\\s(?:\\w+:)?${name}="([^"]*)"`).exec(tag)?.[1];
}

/** The workbook's sheets in order: where each is stored, and whether it is hidden. */
export function sheetParts(xml: (path: string) => string): { path: string; hidden: boolean }[] {
  const links = tags(xml('xl/_rels/workbook.xml.rels'), 'Relationship');
  return tags(xml('xl/workbook.xml'), 'sheet').flatMap((sheet) => {
    const link = links.find((tag) => attribute(tag, 'Id') === attribute(sheet, 'id')) ?? '';
    const target = attribute(link, 'Target') ?? '';
    const path = target.startsWith('/') ? target.slice(1) : `xl/${target}`;
    return attribute(link, 'Type')?.endsWith('/worksheet')
      ? { path, hidden: /hidden/i.test(attribute(sheet, 'state') ?? '') }
      : [];
  });
}

const BUILT_IN: Readonly<Record<string, string>> = { 9: '0%', 10: '0.00%' };
const CELL = /<((?:\w+:)?c)(\s[^<>]*[^/<>])>(.*?)<\/\1>/gs;
const VALUE = /(<(?:\w+:)?v>)([^<]+)/;

/** The sheet with errors, percents and zero-padded codes as the text that they show, but with no digit rounded away. */
export function withShownText(sheet: string, styles: string): string {
  const custom = new Map(tags(styles, 'numFmt').map((tag) => [attribute(tag, 'numFmtId'), attribute(tag, 'formatCode')]));
  const formats = tags(/<(?:\w+:)?cellXfs.*?cellXfs>/s.exec(styles)?.[0] ?? '', 'xf').map((tag) => {
    const id = attribute(tag, 'numFmtId') ?? '';
    return (custom.get(id) ?? BUILT_IN[id] ?? '').replace(/&quot;.*?&quot;|[\\_].|\[.*?\]/g, '');
  });
  return sheet.replace(CELL, (whole, name: string, attributes: string, content: string) => {
    const type = / t="(\w+)"/.exec(attributes)?.[1] ?? 'n';
    if (type !== 'n' && type !== 'e') return whole;
    const stored = VALUE.exec(content)?.[2];
    const format = formats[Number(/ s="(\d+)"/.exec(attributes)?.[1] ?? 0)] ?? '';
    const text =
      stored === undefined
        ? /<(?:\w+:)?f[\s>]/.test(content)
          ? '#UNCALCULATED!'
          : undefined
        : type === 'e'
          ? stored
          : shownText(stored, format);
    const value = name.replace(/c$/, 'v');
    return text === undefined
      ? whole
      : `<${name}${attributes.replace(/ t="\w+"/, '')} t="str"><${value}>${text}</${value}></${name}>`;
  });
}

function shownText(stored: string, format: string): string | undefined {
  if (/^00+$/.test(format) && /^\d+$/.test(stored)) return stored.padStart(format.length, '0');
  const percent = format.includes('%') ? Decimal.parse(String(Number(stored)))?.shift(2) : undefined;
  return percent && `${percent}%`;
}

/** The numbers of the rows that a filter or a person has hidden. */
export function hiddenRows(sheet: string): number[] {
  return tags(sheet, 'row').flatMap((tag) => (/ hidden="(?:1|true)"/.test(tag) ? [Number(attribute(tag, 'r'))] : []));
}

/** Repeats a label that is merged over several rows in each of them. A figure stays once, or it would count twice. */
export function fillMergedCells(rows: Cell[][], sheet: string): void {
  for (const tag of tags(sheet, 'mergeCell')) {
    const [, left = 'A', top, bottom] = /^([A-Z]+)(\d+):[A-Z]+(\d+)$/.exec(attribute(tag, 'ref') ?? '') ?? [];
    const column = columnNumber(left);
    const label = rows[Number(top) - 1]?.[column];
    if (typeof label !== 'string' && !(label && column === 0)) continue;
    for (const row of rows.slice(Number(top), Number(bottom))) row[column] = label;
  }
}
