import { cellText } from '../../../core/table.js';
import type { RowLabel } from '../../../evidence/row-keys.js';
import { reportsEmpty, saysNone } from '../../../text/admissions.js';
import type { Reading } from '../../../text/reading.js';
import type { Delivered } from './delivered.js';
import type { OwnResult } from './own-result.js';

/** Whether an answer that quotes no cell still states some of the result. */
export function statesResult(delivered: Delivered): boolean {
  return summarises(delivered) || namesItems(delivered.reading, delivered.own);
}

/** It gives a total, a share or a change that is worked out from the paired columns, or counts a list of items. */
function summarises({ figures, own }: Delivered): boolean {
  const columns = new Set(own.paired.map(({ series }) => series.column));
  return figures.some(({ tie }) => {
    if (tie?.op === 'row-count') return columns.size === 0 && own.steps.some((step) => step === tie.step);
    return tie?.cells.some(({ step, column }) => columns.has(column) && own.steps.includes(step));
  });
}

/** Where the result is a list of items, or one row, naming them states it. A lone 0 or truth value can be put in words. */
function namesItems(reading: Reading, own: OwnResult): boolean {
  const { paired } = own;
  const { rows } = own.table;
  if (rows.length === 1 && paired.length > 0 && paired.every(({ series }) => series.data[0]?.size === 0)) {
    if (saysNone(reading) ?? reportsEmpty(reading)) return true;
  }
  if (rows.length === 1 && own.textColumns.some((column) => /^(?:true|false)$/i.test(cellText(rows[0]?.[column])))) {
    return (
      reading.stance === 'answer' &&
      reading.sentences.some(({ tokens }) => tokens.length > 2 || /^(?:yes|no|是|否)$/.test(tokens[0]?.text ?? ''))
    );
  }
  const ranked = rows.length === 1 || own.steps.some(({ sql = '' }) => /\b(?:limit|top|fetch|qualify|having)\b/i.test(sql));
  if (paired.length > 0 && !ranked) return false;
  const given = own.steps.map(({ sql = '' }) => sql.toLowerCase()).join('\n');
  // Of a ranking with figures, only the first name is a finding by itself.
  const isFound = ({ text, rows: named }: RowLabel): boolean =>
    paired.length === 0 || (!given.includes(`'${text.toLowerCase()}'`) && (named[0] === 0 || !given.includes('order by')));
  return (
    reading.sentences.some((sentence) => own.keys.names.mentionsIn(sentence).some(({ values }) => values.some(isFound))) ||
    (own.keys.periods.length > 0 &&
      reading.periods.some((period) => own.keys.rowsWithin(period).length === 1 && period.days !== undefined))
  );
}
