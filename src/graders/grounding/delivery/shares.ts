import type { TiedFigure } from '../../../evidence/evidence.js';
import type { Reading } from '../../../text/reading.js';
import type { Fault } from './fault.js';
import type { OwnResult } from './own-result.js';

const AS_SHARE = /^[\s*]*(?:share\b|of (?:the |all |our )?(?:\w+ )?(?:total|whole)\b)/i;
const LEADS_TO_SHARE = /(?:share(?: of| was| is)?|account(?:s|ed|ing) for|占比?(?:为|达|约)?)[\s*:：]*$/i;

/** A share that is given to one row, and is another row's or nobody's. */
export function checkShare({ figure, status, tie }: TiedFigure, own: OwnResult, { text }: Reading): Fault | undefined {
  if (figure.unit !== 'percent' || figure.direction || own.table.truncated || own.steps.length > 1) return undefined;
  if (status !== 'untied' && tie?.op !== 'share') return undefined;
  const mentions = own.keys.names.mentionsIn(figure.sentence);
  const label = mentions.length === 1 && mentions[0]?.values.length === 1 ? mentions[0].values[0] : undefined;
  if (label?.rows.length !== 1) return undefined;
  const cell = tie && tie.step === own.steps[0] ? tie.cells[0] : undefined;
  const row = label.rows[0] as number;
  if (tie && (!cell || own.rowOf(cell.row) === row)) return undefined;
  const measure = cell ? own.measureAt(cell.column) : own.paired[0];
  const datum = measure?.series.inRow(row);
  if (!measure?.paired || !datum || measure.isRate || measure.isChange || own.table.rows.length < 2 || measure.series.total <= 0)
    return undefined;

  const { start, end } = figure.span;
  const [before, after] = [text.slice(Math.max(figure.sentence.start, start - 80), start), text.slice(end, end + 40)];
  if (/other|rest|remain|next|second|top|其[余他]|剩|前/i.test(before)) return undefined;
  const isOthers = tie?.cells.length === measure.series.summed.length;
  const isNobodys = status === 'untied' && (AS_SHARE.test(after) || LEADS_TO_SHARE.test(before));
  const share = datum.value.approx / measure.series.total;
  if ((!isOthers && !isNobodys) || Math.abs(share - figure.value.approx) <= figure.precision.approx) return undefined;
  const step = own.stepOf(datum.row).index;
  const truth = `${(100 * share).toFixed(1)}% of the total`;
  const reason = `The answer gives "${figure.text}", but step ${step} has ${own.describe(measure, datum)}, which is ${truth}.`;
  return { cause: isOthers ? 'wrong-key' : 'wrong-figure', reason, span: figure.span, step };
}
