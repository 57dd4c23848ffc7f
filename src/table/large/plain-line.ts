import type { ColumnPair } from '../reconcile/plan.js';
import { LABEL_HINT } from '../total-label.js';
import { DAY } from './groups.js';
import type { Files } from './large-file.js';
import { pairPattern, TEXT } from './plain-rows.js';

const HAN = '[\\xe4-\\xe9][\\x80-\\xbf]{2}';
const KEY_TEXT = `(?!null|true|false)(?:[a-z]|${HAN})(?:[\\w-]|${HAN})*|\\d+`;
/** The bytes that can start white space beyond ASCII. */
const SPACE_LEADS = '\\xc2\\xe1-\\xe3\\xef';

/** A character for each byte of the text's UTF-8, which is how lines are matched. */
export function asBytes(text: string): string {
  return Buffer.from(text).toString('latin1');
}

/**
 * A sticky pattern for a line that is a plain row in both files, and whose key cells are their own tokens. It has a number, and no
 * empty cell, so it is no note. Undefined unless the files have one layout, with a key and a column of numbers.
 */
export function plainLine(files: Files, pairs: readonly ColumnPair[]): RegExp | undefined {
  const { delimiter = '' } = files.expected.layout.grid;
  const alike = Object.values(files).every(
    ({ isDirect, fields, layout: { grid, header, columns } }) =>
      isDirect && header && grid.delimiter === delimiter && fields.length === pairs.length && columns.length === pairs.length,
  );
  const types = files.expected.layout.columns.map(({ type }) => type);
  const usable = /^[,;|\t]$/.test(delimiter) && pairs.some(({ isKey }) => isKey) && types.includes('number') && types.length > 1;
  if (!alike || !usable || pairs.some(({ index, actual }) => index !== actual)) return undefined;
  const cells = pairs.map((pair) => {
    const pattern = pairPattern(files, pair);
    if (pattern === '' || (pair.isKey && (pair.rule?.scale !== undefined || types[pair.index] === 'serial'))) return undefined;
    if (pattern !== TEXT)
      return pair.isKey ? (types[pair.index] === 'date' ? DAY : '[1-9]\\d*') : boundedCell(pattern, delimiter);
    if (pair.isKey && pair.kind === 'date') return DAY;
    const text = pair.isKey ? KEY_TEXT : `[^\\s#${delimiter}${SPACE_LEADS}][^\\r\\n${delimiter}]*`;
    return types.includes('date', pair.index) ? text : `(?![^\\n${delimiter}]*(?:${asBytes(LABEL_HINT)}))(?:${text})`;
  });
  if (cells.includes(undefined)) return undefined;
  // Years may head columns of numbers, so a header that is repeated could fit.
  const line = new RegExp(cells.map((cell) => `(?:${cell})`).join(`[${delimiter}]`), 'iy');
  const headers = Object.values(files).map(
    ({ layout }) => layout.header?.cells.map((cell) => String(cell).trim()).join(delimiter) ?? '',
  );
  return headers.some((header) => asBytes(header).search(line) === 0) ? undefined : line;
}

/** The pattern, kept within the digit limit and from running on into the next cell. */
function boundedCell(pattern: string, delimiter: string): string {
  return (delimiter === ',' ? pattern.replace('.,]', '.]') : pattern).replaceAll('*', '{0,90}');
}
