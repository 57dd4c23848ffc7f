import { keyOf } from '../../../text/gists.js';
import { comparePeriods } from '../../../text/periods.js';
import type { Figure, Reading } from '../../../text/reading.js';
import { speaksOfChange } from '../../../text/subjects.js';
import { holds } from '../../../text/tokens.js';
import { bySentence, type Claim, type Contradiction, compareFigures, scopeOf } from './claim.js';
import { namesComparison, spansPair } from './comparisons.js';
import { contradiction } from './moves.js';
import { fitsSize } from './sizes.js';

/** A table with a row for each period, whose column of changes goes against the row before or after. */
export function againstAdjacentRow(claims: readonly Claim[], reading: Reading): Contradiction | undefined {
  if (!claims.some(isChange)) return undefined;
  const rows = bySentence(claims.filter(({ figure }) => figure.sentence.header));
  for (const [at, row] of rows.entries()) {
    const level = onlyLevel(row);
    const before = [rows[at + 1], at > 0 ? rows[at - 1] : undefined].map(onlyLevel).find((other) => precedes(other, level));
    if (!level || !before) continue;
    for (const { figure } of row.filter(isChange)) {
      const sign = figure.value.sign < 0 ? -1 : 1;
      if (compareFigures(level.figure, before.figure) === -sign && isBetween(figure, before.figure, level.figure, reading))
        return contradiction(reading, figure.sentence, { from: figure.from, to: figure.to, sign }, before.figure, level.figure);
    }
  }
  return undefined;
}

function isChange({ figure: { signedBy, sentence, column, value } }: Claim): boolean {
  const heading = signedBy && value.sign !== 0 ? sentence.header?.cells?.[column ?? 0] : undefined;
  return heading !== undefined && speaksOfChange(heading) && !holds(heading, 'topic.target');
}

/** With two measures in a row, a change could be either's. */
function onlyLevel(row: readonly Claim[] | undefined): Claim | undefined {
  const levels = row?.filter(({ figure }) => !speaksOfChange(figure.sentence.header?.cells?.[figure.column ?? 0] ?? []));
  return levels?.length === 1 && levels[0]?.figure.value.sign === 1 ? levels[0] : undefined;
}

function precedes(earlier: Claim | undefined, later: Claim | undefined): boolean {
  if (!earlier?.period || !later?.period || earlier.figure.sentence.header !== later.figure.sentence.header) return false;
  const isSameThing =
    keyOf(scopeOf(earlier)) === keyOf(scopeOf(later)) &&
    earlier.metric === later.metric &&
    earlier.figure.column === later.figure.column;
  return isSameThing && comparePeriods(earlier.period, later.period) < 0;
}

/** Its heading must fit the rows' dates. Where it names no comparison, or the rows are days, its size must fit too. */
function isBetween(change: Figure, before: Figure, level: Figure, reading: Reading): boolean {
  const heading = change.sentence.header?.cells?.[change.column ?? 0] ?? [];
  const days = level.period?.days;
  const isPlain = namesComparison(heading) && !(days && days[0] === days[1]);
  return spansPair(heading, before, level, reading) && (isPlain || fitsSize(change, before, level) === true);
}
