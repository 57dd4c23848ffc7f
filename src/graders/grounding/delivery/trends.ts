import { cuesOf, says } from '../../../text/clauses.js';
import { MOVES } from '../../../text/figures/signs.js';
import { isPutForward, moodOf } from '../../../text/mood.js';
import { comparePeriods } from '../../../text/periods.js';
import type { Figure, Reading, Sentence } from '../../../text/reading.js';
import { isAverage } from '../../../text/statistics.js';
import type { Delivered } from './delivered.js';
import type { OwnResult } from './own-result.js';

/** A rise or a fall between two of the result's periods that is told the wrong way round. */
export function checkTrends(delivered: Delivered): void {
  const { own, reading, figures, quoted } = delivered;
  const check = (sentence: Sentence, said: 'up' | 'down', column: number, rows: readonly number[]): void => {
    const measure = own.measureAt(column);
    const [a, b] = rows.map((row) => ({ when: own.keys.periods[row], datum: measure?.series.inRow(row) }));
    if (!measure?.paired || measure.isChange || !a?.when || !b?.when || !a.datum || !b.datum) return;
    const order = comparePeriods({ ...a.when, span: sentence }, { ...b.when, span: sentence });
    const [from, to] = order < 0 ? [a.datum, b.datum] : [b.datum, a.datum];
    if (order === 0 || from.value.sign < 0 || to.value.sign < 0 || to.value.cmp(from.value) !== (said === 'up' ? -1 : 1)) return;
    const step = own.stepOf(to.row).index;
    const moved = `${own.describe(measure, from)} and then ${own.describe(measure, to)}`;
    const reason = `The answer tells of a ${said === 'up' ? 'rise' : 'fall'}, but step ${step} has ${moved}.`;
    delivered.note({ cause: 'wrong-sign', reason, span: { start: sentence.start, end: sentence.end }, step });
  };

  for (const { figure, tie } of figures) {
    if (
      (!figure.direction && figure.signedBy !== 'sign') ||
      (tie?.op !== 'difference' && tie?.op !== 'change') ||
      own.steps.length > 1
    )
      continue;
    const [a, b, more] = tie.cells;
    if (!a || !b || more || a.column !== b.column || a.step !== own.steps[0] || b.step !== a.step) continue;
    const rows = [a.row, b.row].map((row) => own.rowOf(row));
    const said = figure.direction ?? signedMove(figure, rows, own);
    // An average of several changes equals one of them only by chance.
    if (said && !figure.labels[0]?.tokens.some(isAverage) && tellsOfTime(figure.sentence, reading))
      check(figure.sentence, said, a.column, rows);
  }
  for (const [at, first] of quoted.entries()) {
    const { sentence } = first.figure;
    const inIt = quoted.slice(Math.max(0, at - 1), at + 3).filter(({ figure }) => figure.sentence === sentence);
    const [, second] = inIt;
    if (inIt.length !== 2 || inIt[0] !== first || second?.measure !== first.measure || sentence.kind === 'row') continue;
    const moves = cuesOf(sentence, MOVES);
    if (moves.length !== 1 || !tellsOfTime(sentence, reading) || !says(sentence, 'origins')) continue;
    check(sentence, moves[0]?.list === 'rises' ? 'up' : 'down', first.datum.series.column, [first.datum.row, second.datum.row]);
  }
}

/** A bare sign, as in "September (+5%)", tells of the move into its own period only where that is the later of the two. */
function signedMove(
  { period, value, sentence }: Figure,
  rows: readonly number[],
  { keys }: OwnResult,
): 'up' | 'down' | undefined {
  const within = period ? keys.rowsWithin(period) : [];
  const [own, other] = within[0] === rows[0] ? rows : rows.toReversed();
  const [to, from] = [keys.periods[own ?? -1], keys.periods[other ?? -1]];
  if (within.length !== 1 || within[0] !== own || !to || !from) return undefined;
  if (comparePeriods({ ...from, span: sentence }, { ...to, span: sentence }) >= 0) return undefined;
  return value.sign < 0 ? 'down' : 'up';
}

/** "August was lower than September" compares, and says nothing of which way time moved. */
function tellsOfTime(sentence: Sentence, reading: Reading): boolean {
  const moves = cuesOf(sentence, MOVES);
  const compares = sentence.tokens.some(({ text }) => /^(?:than|higher|lower|more|less|fewer|above|below|比|较|于)$/.test(text));
  const isPeriodOnPeriod = says(sentence, 'changes');
  return (!compares || isPeriodOnPeriod) && moves.every((cue) => isPutForward(moodOf(reading, sentence, cue)));
}
