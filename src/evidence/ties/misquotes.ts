import { says } from '../../text/clauses.js';
import type { Figure } from '../../text/reading.js';
import { speaksOfChange } from '../../text/subjects.js';
import { holds } from '../../text/tokens.js';
import type { ListName } from '../../text/words/index.js';
import type { Operand } from './arithmetic.js';
import { type Derivation, ofCell } from './derivation.js';
import { TELLING_DIGITS, tenTo } from './digits.js';
import type { Naming } from './naming.js';
import type { Output } from './output.js';
import { scalesOf } from './scales.js';
import type { Datum, Series } from './series.js';
import type { Stated } from './stated.js';
import type { Target } from './target.js';

export const NEAR_MISS = 0.12;
const FEW_ROWS = 12;
/** What a column or a row scores when the figure's own label names it. */
const OWN = 1.25;

/** The cell that the sentence names and that the figure is close to, but not equal to: most likely it misquotes that one. */
export function nearMiss(target: Target, outputs: readonly Output[], naming: Naming, stated: Stated): Derivation | undefined {
  let nearest: Derivation | undefined;
  let least = NEAR_MISS;
  for (const output of outputs) {
    for (const series of output.series) {
      for (const power of series.isKey || series.column < 0 ? [] : scalesOf(series, target.isRate)) {
        const size = target.size / tenTo(power);
        if (series.around(size * (1 - least), size * (1 + least)).length === 0) continue;
        for (const datum of namedIn(series, naming)) {
          const gap = Math.abs(datum.size / size - 1);
          if (gap > least || !isMeant(target, ofCell(datum, power), naming, stated)) continue;
          nearest = ofCell(datum, power);
          least = gap;
        }
      }
    }
  }
  return nearest;
}

function namedIn(series: Series, naming: Naming): readonly Datum[] {
  if (series.output.table?.rows.length === 1) return naming.column(series) + naming.row(series, 0) > 0 ? series.data : [];
  const rows = naming.rows(series.output);
  return rows.length > FEW_ROWS ? [] : series.inRows(rows);
}

/** A short figure, or one that is near a cell which the answer also gives rightly, must have the cell's own names. */
function isMeant({ digits, figure }: Target, { parts, value }: Derivation, naming: Naming, stated: Stated): boolean {
  const { series, row } = parts[0] as Datum;
  const isThat = ({ exact }: Operand): boolean => Math.abs(Math.abs(exact.approx / value.approx) - 1) < 1e-9;
  if (digits >= TELLING_DIGITS && !stated.all.some(isThat)) return true;
  if (stated.inSentence.some(isThat) || figure.hedge || figure.baseline || series.output.isPreview) return false;
  if (figure.labels.slice(0, 2).some(({ tokens }) => speaksOfChange(tokens)) || figure.direction) return false;
  const isSingle = series.output.table?.rows.length === 1;
  return isSingle
    ? naming.column(series) >= OWN && digits >= TELLING_DIGITS
    : naming.column(series) >= OWN && naming.row(series, row) >= OWN;
}

/** Arithmetic that the words do not call for: on operands far away, or a sum or mean that is not said to be one. */
export function isStretched(
  { sentence, labels, direction }: Figure,
  { op, operands = [] }: Derivation,
  inSentence: boolean,
): boolean {
  if (op === 'cell') return false;
  const said = (list: ListName): boolean => says(sentence, list) || labels.some(({ tokens }) => holds(tokens, list));
  if (op === 'mean') return !said('topic.average') && !said('topic.median');
  if (op === 'sum' || op === 'total')
    return !said('totals') && !(inSentence && operands.every((operand) => typeof operand === 'number'));
  return !inSentence || (op === 'difference' && !direction && !said('comparisons') && !said('changes'));
}
