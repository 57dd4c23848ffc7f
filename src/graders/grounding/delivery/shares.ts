import type { TiedFigure } from '../../../evidence/evidence.js';
import type { Reading } from '../../../text/reading.js';
import type { Fault } from './fault.js';
import type { OwnResult } from './own-result.js';

const AS_SHARE = /^[\s*]*(?:share\b|of (?:the |all |our )?(?:\w+ )?(?:total|whole)\b)/i;
const LEADS_TO_SHARE = /(?:share(?: of| was| is)?|account(?:s|ed|ing) for|占比?(?:为|达|约)?)[\s*:：]*$/i;

/** A share that is given to one row, and is another row's or nobody's. */
export function checkShare({ figure, status, tie }: TiedFigure, own: OwnResult, { text }: Reading): Fault | undefined {
  if (figure.unit !== 'percent' || figure.direction || own.table.truncated || own.steps.length > 1) return undefined;
  const mentions = own.keys.names.mentionsIn(figure.sentence);
  const [row, other] = mentions.length === 1 ? (mentions[0]?.values.flatMap(({ rows }) => rows) ?? []) : [];
  const [cell] = tie?.op === 'share' && tie.step === own.steps[0] ? tie.cells : [];
  const [measure] = own.measures.filter(({ series, paired }) => paired && series.column === (cell?.column ?? series.column));
  const datum = row === undefined || other !== undefined ? undefined : measure?.series.inRow(row);
  if (!measure || !datum || measure.isRate || measure.isChange || own.table.rows.length < 2 || measure.series.total <= 0)
    return undefined;

  const { start, end } = figure.span;
  const [before, after] = [text.slice(Math.max(figure.sentence.start, start - 80), start), text.slice(end, end + 40)];
  if (/other|rest|remain|next|second|top|其[余他]|剩|前/i.test(before)) return undefined;
  const isOthers = cell !== undefined && own.rowOf(cell.row) !== datum.row && tie?.cells.length === measure.series.summed.length;
  const isNobodys = status === 'untied' && (AS_SHARE.test(after) || LEADS_TO_SHARE.test(before));
  const share = datum.value.approx / measure.series.total;
  if ((!isOthers && !isNobodys) || Math.abs(share - figure.value.approx) <= figure.precision.approx) return undefined;
  const step = own.stepOf(datum.row).index;
  const truth = `${(100 * share).toFixed(1)}% of the total`;
  const reason = `The answer gives "${figure.text}", but step ${step} has ${own.describe(measure, datum)}, which is ${truth}.`;
  return { cause: isOthers ? 'wrong-key' : 'wrong-figure', reason, span: figure.span, step };
}
