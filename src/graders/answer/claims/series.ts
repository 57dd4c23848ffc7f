import { partsClauses, type Run, says, saysAny, split, tokensOf } from '../../../text/clauses.js';
import { distinct, isWithin } from '../../../text/few.js';
import { MOVES } from '../../../text/figures/signs.js';
import { keyOf, metricOf, scopeIn } from '../../../text/gists.js';
import { moodOf } from '../../../text/mood.js';
import { comparePeriods, type NamedPeriod, samePeriod } from '../../../text/periods.js';
import type { Reading, Sentence } from '../../../text/reading.js';
import { speaksOfChange } from '../../../text/subjects.js';
import { holds, is } from '../../../text/tokens.js';
import { type Claim, type Contradiction, compareFigures, groupBy, scopeOf, withoutChanges } from './claim.js';
import { fitsComparison, namesComparison } from './comparisons.js';
import { contradiction, movesIn } from './moves.js';
import { fitsSize, wrongSize } from './sizes.js';

/** One thing's values in exactly two periods. */
interface Series {
  readonly earlier: Claim & { readonly period: NamedPeriod };
  readonly later: Claim & { readonly period: NamedPeriod };
}

const MAX_SERIES = 200;

/** "August was 5,200 and September 4,680. Orders grew." */
export function acrossPeriods(claims: readonly Claim[], reading: Reading): Contradiction | undefined {
  const tellsOfChange = saysAny(reading, MOVES) || claims.some(({ figure }) => figure.signedBy && figure.sentence.cells);
  const series = tellsOfChange && reading.periods.length > 1 ? seriesAmong(claims) : [];
  if (series.length === 0 || series.length > MAX_SERIES) return undefined;
  return againstChangeColumn(series, claims, reading) ?? againstClauses(series, claims, reading);
}

function seriesAmong(claims: readonly Claim[]): Series[] {
  const dated = claims.filter(
    (claim): claim is Series['later'] => claim.period !== undefined && !claim.figure.direction && claim.figure.value.sign > 0,
  );
  return groupBy(dated, (claim) => `${claim.metric}|${keyOf(scopeOf(claim))}|${claim.figure.unit}`).flatMap((group): Series[] => {
    const [a, b] = [group[0], group.find(({ period }) => group[0] && comparePeriods(period, group[0].period) !== 0)];
    if (
      !a ||
      !b ||
      !group.every(({ period }) => samePeriod(period, a.period) || samePeriod(period, b.period)) ||
      (a.period.days?.[1] ?? 0) - (a.period.days?.[0] ?? 0) !== (b.period.days?.[1] ?? 0) - (b.period.days?.[0] ?? 0)
    )
      return [];
    return [comparePeriods(a.period, b.period) < 0 ? { earlier: a, later: b } : { earlier: b, later: a }];
  });
}

/** A row that holds both ends of a series, and their change. */
function againstChangeColumn(series: readonly Series[], claims: readonly Claim[], reading: Reading): Contradiction | undefined {
  const inRows = new Map(
    series
      .filter(({ earlier, later }) => later.figure.sentence.cells && earlier.figure.sentence === later.figure.sentence)
      .map((each) => [each.later.figure.sentence, each]),
  );
  for (const { figure } of claims) {
    const row = inRows.get(figure.sentence);
    const heading = figure.sentence.header?.cells?.[figure.column ?? 0] ?? [];
    const isChange =
      figure.signedBy !== undefined && speaksOfChange(heading) && !heading.some((token) => is(token, 'topic.target'));
    if (
      !row ||
      !isChange ||
      !fitsComparison(heading, row.earlier.period, row.later.period, reading) ||
      (figure.sentence.cells?.length ?? 0) > 5
    )
      continue;
    const move = { from: figure.from, to: figure.to, sign: figure.value.sign < 0 ? -1 : 1 } as const;
    if (figure.value.sign !== 0 && compareFigures(row.later.figure, row.earlier.figure) === -move.sign)
      return contradiction(reading, figure.sentence, move, row.earlier.figure, row.later.figure);
    const isPlain = scopeIn(withoutChanges(heading)).length === 0 && !holds(heading, 'rates-of-change');
    const size =
      isPlain && figure.sentence.cells?.length === 4 && wrongSize(figure, row.earlier.figure, row.later.figure, reading);
    if (size) return size;
  }
  return undefined;
}

function againstClauses(series: readonly Series[], claims: readonly Claim[], reading: Reading): Contradiction | undefined {
  for (const sentence of reading.sentences) {
    if (sentence.kind === 'code' || sentence.kind === 'header' || !saysAny(sentence, MOVES)) continue;
    for (const clause of sentence.cells ? [] : split(sentence, partsClauses)) {
      const [move, second] = movesIn(sentence, clause.from, clause.to);
      const about = move && !second && seriesMeant(series, sentence, clause, claims.length, reading);
      if (
        !about ||
        mayBeOfEarlier(about, sentence, clause, claims) ||
        compareFigures(about.later.figure, about.earlier.figure) !== -move.sign ||
        moodOf(reading, sentence, move) !== 'asserted'
      )
        continue;
      return contradiction(reading, sentence, move, about.earlier.figure, about.later.figure);
    }
  }
  return undefined;
}

/** In "July was 250, up 25% month over month", the change leads into July. Only its size can show that it is the pair's. */
function mayBeOfEarlier({ earlier, later }: Series, sentence: Sentence, clause: Run, claims: readonly Claim[]): boolean {
  const tokens = tokensOf(sentence, clause);
  const follows = ({ figure }: Claim): boolean => figure.sentence === sentence && figure.to <= clause.to;
  if (!namesComparison(tokens) || !follows(earlier) || (follows(later) && later.figure.from > earlier.figure.from)) return false;
  if (tokens.some(({ period }) => period && samePeriod(period, later.period))) return false;
  const change = claims.find((claim) => follows(claim) && claim.figure.direction && claim.figure.from >= clause.from);
  return !change || fitsSize(change.figure, earlier.figure, later.figure) !== true;
}

/** The one series that a clause can be about, by its words and its periods. */
function seriesMeant(
  series: readonly Series[],
  sentence: Sentence,
  clause: Run,
  claimCount: number,
  reading: Reading,
): Series | undefined {
  const tokens = tokensOf(sentence, clause);
  const words = tokens.filter((token) => (!is(token, 'changes') && !is(token, 'degrees')) || is(token, 'topic.revenue'));
  const metric = metricOf(words);
  const scope = distinct(scopeIn(words));

  const fitting = series.filter(({ earlier, later }) => {
    const named = metric !== '' || scope.length > 0;
    const isOnly =
      series.length === 1 &&
      claimCount <= 4 &&
      (later.figure.sentence === sentence ||
        earlier.figure.sentence === sentence ||
        later.figure.sentence.index + 1 === sentence.index);
    if (
      named
        ? (metric !== '' && metric !== later.metric) || !(scope.length > 0 ? isWithin(scope, scopeOf(later)) : later.bits === 0)
        : !isOnly
    )
      return false;
    if (!fitsComparison(tokens, earlier.period, later.period, reading)) return false;
    return tokens.every(({ period }, at) => {
      if (!period || period === tokens[at - 1]?.period) return true;
      const compared = tokens.slice(Math.max(at - 2, 0), at).some((token) => is(token, 'comparisons') || is(token, 'origins'));
      const isRelative = period.relative !== undefined && !period.days;
      return (
        !isRelative &&
        samePeriod(period, (compared ? earlier : later).period) &&
        !samePeriod(period, (compared ? later : earlier).period)
      );
    });
  });
  return fitting.length === 1 && !says(sentence, 'recommendations') && !says(sentence, 'plans') ? fitting[0] : undefined;
}
