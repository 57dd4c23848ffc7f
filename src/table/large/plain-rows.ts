// A plain row is sure to be data, to be read without fault, and to equal a row of the other file that has the same text.
// These patterns only save work: any other row is read and compared as a small file's is.
import type { ColumnReader } from '../read/column-reader.js';
import { textOf } from '../read/grid.js';
import { LABEL_COLUMNS, NOTE } from '../read/row-sorter.js';
import type { Comparer, Side } from '../reconcile/comparer.js';
import type { ColumnPair } from '../reconcile/plan.js';
import { LABEL_HINT } from '../total-label.js';
import type { Files, LargeFile } from './large-file.js';
import { sqlText } from './workspace.js';

const WHOLE = '-?[1-9]\\d*|0';
const FIGURE = '[-($€£¥]*\\d[\\d.,]*[%)]?';
const YEAR_FIRST = '\\d{4}[-/]\\d[\\d/.:TZ +-]*';
const ANY_DATE = '\\d[\\d/.:TZ +-]*';
/** Not padding, a quote or a spreadsheet's error. */
export const TEXT = '[^\\x00-\\x20\\pZ\\x{feff}"#][^\\x1f]*|#\\d+';

/** No option changes what the column's cells mean. */
export function isLiteral(reader: ColumnReader, comparer?: Comparer): boolean {
  return !reader.customised && !comparer?.power && !comparer?.rule.labels;
}

/** How much is known of a row. A `readable` one is data and has no faulty cell, but the other file may read its text otherwise. */
export const KNOWN = { nothing: 0, readable: 1, plain: 2 } as const;

/** SQL for what is KNOWN of a row of one file, whose joined cells are `text`. */
export function knownSql(files: Files, side: Side, pairs: readonly ColumnPair[]): string {
  const { fields, layout, isCopy } = files[side];
  const fits = (patternOf: (reader: ColumnReader, pair?: ColumnPair) => string): string => {
    const cells = fields.map(() => '');
    for (const [column, reader] of layout.columns.entries()) {
      const pair = pairs.find(({ index, actual }) => (side === 'expected' ? index : actual) === column);
      cells[reader.index] = `(?:${patternOf(reader, pair)})?`;
    }
    return `regexp_full_match(text, ${sqlText(cells.join('\\x1f'))})`;
  };
  const readable = fits((reader, pair) => plainCell(reader, reader, pair?.comparer));
  const plain = fits((reader, pair) => (pair ? pairPattern(files, pair) : plainCell(reader, reader)));
  const doubts = [
    `case when strlen(text) > 100 then regexp_matches(text, '[\\d.,]{100}') end`,
    ...(isCopy ? [] : surelyData(files[side]).map((test) => `not ${test}`)),
  ];
  return `case ${doubts.map((doubt) => `when ${doubt} then ${KNOWN.nothing}`).join(' ')}
    when ${plain} then ${KNOWN.plain} when ${readable} then ${KNOWN.readable} else ${KNOWN.nothing} end`;
}

/** Whether a cell of a readable expected row equals any actual cell with its text. */
export function readsAlike(files: Files, pair: ColumnPair): boolean {
  const reader = files.expected.layout.columns[pair.index];
  return reader !== undefined && pairPattern(files, pair) === plainCell(reader, reader, pair.comparer);
}

export function pairPattern({ expected, actual }: Files, pair: ColumnPair): string {
  const [reader, other] = [expected.layout.columns[pair.index], actual.layout.columns[pair.actual]];
  return reader && other ? plainCell(reader, other, pair.comparer) : '';
}

function plainCell(reader: ColumnReader, other: ColumnReader, comparer?: Comparer): string {
  const { type, convention } = reader;
  if (!isLiteral(reader, comparer) || !isLiteral(other)) return '';
  if (type !== other.type) return type === 'serial' || other.type === 'serial' ? '' : WHOLE;
  const agreed = convention !== undefined && convention === other.convention;
  if (type === 'number') return agreed && reader.currency === other.currency ? FIGURE : WHOLE;
  if (type === 'date') return agreed ? ANY_DATE : YEAR_FIRST;
  // A word among numbers may be NaN, which is not equal to itself.
  return type === 'serial' || comparer?.options.kind === 'number' ? '[\\d.]+' : TEXT;
}

/** What keeps a row of plain cells from being blank, a note, a repeated header or a total. */
function surelyData({ layout: { columns, header } }: LargeFile): string[] {
  const filled = (readers: readonly ColumnReader[]): string[] => readers.map(({ index }) => `c${index} <> ''`);
  const totals = columns.slice(0, LABEL_COLUMNS).flatMap(({ type, index }, place) => {
    const laterDates = filled(columns.slice(place + 1).filter((later) => later.type === 'date'));
    return type === 'text' ? [[...laterDates, `not regexp_matches(c${index}, ${sqlText(LABEL_HINT)}, 'i')`]] : [];
  });
  const choices = [
    [
      filled(columns.slice(0, 2)).join(' and '),
      `${filled(columns)
        .map((test) => `(${test})::int`)
        .join(' + ')} >= 2`,
    ],
    [
      ...filled(columns.filter(({ type }) => type === 'number')),
      `not regexp_matches(text, ${sqlText(NOTE.source.slice(1))}, 'i')`,
    ],
    ...(header
      ? [
          columns
            .slice(0, LABEL_COLUMNS)
            .map(({ index }) => `not starts_with(c${index}, ${sqlText(textOf(header.cells[index]))})`),
        ]
      : []),
    ...totals,
  ];
  // A CASE stops at the first test that holds, and an OR need not.
  return choices.map((tests) => `case ${tests.map((test) => `when ${test} then true`).join(' ')} else false end`);
}
