import { partsClauses, partsThoughts, type Run, split, tokensOf, widen } from '../../../text/clauses.js';
import { directionOf } from '../../../text/figures/signs.js';
import { moodOf } from '../../../text/mood.js';
import { comparePeriods, type NamedPeriod, samePeriod } from '../../../text/periods.js';
import type { Figure, Reading, Sentence } from '../../../text/reading.js';
import { isWithin, speaksOfChange } from '../../../text/subjects.js';
import { cueOf, holds, is, type Token } from '../../../text/tokens.js';
import { quote } from '../quote.js';
import { type Claim, type Contradiction, compareFigures, groupBy, keyOf, metricOf, sameUnit, scopeOf } from './claim.js';

/** A word that says which way something moved. */
interface Move extends Run {
  readonly sign: 1 | -1;
}

export function wrongDirection(claims: readonly Claim[], reading: Reading): Contradiction | undefined {
  for (const group of groupBy(claims, ({ figure }) => figure.sentence)) {
    for (const [at, { figure }] of group.entries()) {
      const found = figure.baseline ? againstBaseline(group, at, reading) : undefined;
      if (found) return found;
    }
  }
  return acrossPeriods(claims, reading);
}

function moveAt({ tokens }: Sentence, at: number): Move | undefined {
  const token = tokens[at] as Token;
  const compared = token.kind === 'han' && !is(token, 'idioms') && holds(tokens.slice(Math.max(at - 14, 0), at), 'comparisons');
  const [isUp, isDown] = [
    is(token, 'outdoes') || (compared && is(token, 'rises-compared')),
    is(token, 'trails') || (compared && is(token, 'falls-compared')),
  ];
  const direction = directionOf(token) ?? (isUp ? 'up' : isDown ? 'down' : undefined);
  const cue = cueOf(token, 'falls') ??
    cueOf(token, 'rises') ??
    cueOf(token, 'outdoes') ??
    cueOf(token, 'trails') ?? { from: at, to: at + 1 };
  // "Growth" and 增速 name a measure, which can itself fall.
  const isNoun =
    /^(?:growth|expansion|lift|uplift)$/.test(token.text) ||
    /^[幅速率]$/.test(tokens[cue.to - 1]?.text ?? '') ||
    tokens[cue.to]?.text === '率' ||
    is(token, 'topic.new') ||
    tokens[cue.from - 1]?.text === 'the';
  return direction && cue.from === at && !isNoun ? { ...cue, sign: direction === 'up' ? 1 : -1 } : undefined;
}

function movesIn(sentence: Sentence, from: number, to: number): Move[] {
  const moves: Move[] = [];
  for (let at = Math.max(from, 0); at < Math.min(to, from + 80); at++) {
    const move = moveAt(sentence, at);
    if (move && move.from >= (moves.at(-1)?.to ?? 0)) moves.push(move);
  }
  return moves;
}

/** "Up from $918,400" and 由 86 元下降至 92 元, held against the figure that the baseline is compared with. */
function againstBaseline(group: readonly Claim[], at: number, reading: Reading): Contradiction | undefined {
  const baseline = (group[at] as Claim).figure;
  const { sentence } = baseline;
  const isLevel = ({ figure }: Claim): boolean => !figure.direction && !figure.baseline && sameUnit(figure, baseline);
  const next = group[at + 1];
  const between = next ? sentence.tokens.slice(baseline.to, Math.min(next.figure.from, baseline.to + 30)) : [];
  const leadsOn =
    next &&
    isLevel(next) &&
    between.some((token) => is(token, 'destinations')) &&
    !between.some(
      (token) =>
        token.text === ';' || (token.text === ',' && token.kind === 'mark' && between.length > 12) || token.text === 'and',
    );
  const subject = (leadsOn ? next : group.slice(Math.max(at - 3, 0), at).findLast(isLevel))?.figure;
  // A rank goes up as its number falls.
  if (
    !subject ||
    baseline.labels.slice(0, 2).some(({ tokens }) => tokens.some(({ text }) => /^(?:rank.*|position|place|排)$/.test(text)))
  )
    return undefined;

  const [first, last] = leadsOn ? [baseline, subject] : [subject, baseline];
  const inner = movesIn(sentence, first.to, last.from);
  if (!leadsOn && !isSameThing(sentence, subject, baseline)) return undefined;
  const opening = widen(
    sentence,
    first,
    (token) =>
      partsThoughts(token) ||
      token.text === 'and' ||
      token.text === '|' ||
      (token.inFigure &&
        !group
          .slice(Math.max(at - 3, 0), at)
          .some(({ figure }) => figure.direction && figure.span.start <= token.start && token.end <= figure.span.end)),
  );
  const own = widen(sentence, first);
  const before = movesIn(sentence, opening.from, first.from)
    .filter(
      (move) =>
        move.from >= own.from ||
        scopeOf({ tokens: sentence.tokens.slice(own.from, first.from) }).length +
          metricOf({ tokens: sentence.tokens.slice(own.from, first.from) }).length ===
          0,
    )
    .slice(-1);
  const moves = [...(inner.length > 0 ? inner.slice(-1) : before), ...trailingMoves(sentence, last)];

  const sizes =
    subject.signedBy === 'loss' || baseline.signedBy === 'loss' || (subject.value.sign < 0 && baseline.value.sign < 0);
  const gap =
    compareFigures(subject, baseline) || (subject.precision.eq(baseline.precision) ? subject.value.cmp(baseline.value) : 0);
  const wrong = sizes ? undefined : moves.find((move) => move.sign === -gap && moodOf(reading, sentence, move) === 'asserted');
  return wrong && contradiction(reading, sentence, wrong, baseline, subject);
}

/** In "Revenue was $5M, and costs rose from $2M", the baseline is another measure's. */
function isSameThing(sentence: Sentence, subject: Figure, baseline: Figure): boolean {
  const gap = sentence.tokens.slice(subject.to, Math.min(baseline.from, subject.to + 60));
  const opener = gap.findLastIndex((token) => is(token, 'comparisons') || is(token, 'origins'));
  const start = gap.findIndex(partsClauses);
  const label = {
    tokens:
      start < 0
        ? []
        : gap.slice(start, opener < 0 ? undefined : opener).filter((token) => !is(token, 'changes') && !is(token, 'degrees')),
  };
  return metricOf(label) === '' && scopeOf(label).length <= 1;
}

/** "…, a drop of 5%" and 比8月的 5,200 单下降: a move straight after the pair, with no subject of its own. */
function trailingMoves(sentence: Sentence, last: Figure): Move[] {
  const own = widen(sentence, last);
  const end =
    sentence.tokens[own.to]?.text === ',' || sentence.tokens[own.to]?.text === '(' || sentence.tokens[own.to]?.text === '—'
      ? widen(sentence, { from: own.to + 1, to: own.to + 1 }).to
      : own.to;
  const [move] = movesIn(sentence, last.to, end);
  if (!move) return [];
  const words = { tokens: sentence.tokens.slice(move.from > own.to ? own.to : last.to, end) };
  const isBare =
    metricOf(words) === '' &&
    scopeOf(words).length === 0 &&
    !words.tokens.some(
      (token, at) => (token.period || is(token, 'comparisons')) && (move.from > own.to || at > move.from - last.to),
    );
  return isBare ? [move] : [];
}

function contradiction(reading: Reading, sentence: Sentence, move: Move, from: Figure, to: Figure): Contradiction {
  const [said, is] = move.sign > 0 ? ['rise', 'lower'] : ['fall', 'higher'];
  const span = { start: (sentence.tokens[move.from] as Token).start, end: (sentence.tokens[move.to - 1] as Token).end };
  return {
    reason: `The answer speaks of a ${said}, but ${to.text} is ${is} than ${from.text}: ${quote(reading, sentence)}.`,
    span,
    cause: 'direction',
  };
}

/** One thing's values in exactly two periods. */
interface Series {
  readonly earlier: Claim & { readonly period: NamedPeriod };
  readonly later: Claim & { readonly period: NamedPeriod };
}

/** "August was 5,200 and September 4,680. Orders grew." */
function acrossPeriods(claims: readonly Claim[], reading: Reading): Contradiction | undefined {
  const dated = claims.filter(
    (claim): claim is Series['later'] => claim.period !== undefined && !claim.figure.direction && claim.figure.value.sign > 0,
  );
  const series = groupBy(dated, ({ metric, scope, figure }) => `${metric}|${keyOf(scope)}|${figure.unit}`).flatMap(
    (group): Series[] => {
      const [a, b] = [group[0], group.find(({ period }) => group[0] && comparePeriods(period, group[0].period) !== 0)];
      if (
        !a ||
        !b ||
        !group.every(({ period }) => samePeriod(period, a.period) || samePeriod(period, b.period)) ||
        (a.period.days?.[1] ?? 0) - (a.period.days?.[0] ?? 0) !== (b.period.days?.[1] ?? 0) - (b.period.days?.[0] ?? 0)
      )
        return [];
      return [comparePeriods(a.period, b.period) < 0 ? { earlier: a, later: b } : { earlier: b, later: a }];
    },
  );
  if (series.length === 0 || series.length > 200) return undefined;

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
    if (!row || !isChange || !fitsComparison(heading, row) || (figure.sentence.cells?.length ?? 0) > 5) continue;
    const move = { from: figure.from, to: figure.to, sign: figure.value.sign < 0 ? -1 : 1 } as const;
    if (figure.value.sign !== 0 && compareFigures(row.later.figure, row.earlier.figure) === -move.sign)
      return contradiction(reading, figure.sentence, move, row.earlier.figure, row.later.figure);
  }

  for (const sentence of reading.sentences) {
    if (
      sentence.kind === 'code' ||
      sentence.kind === 'header' ||
      !sentence.cues.some(({ list }) => list === 'rises' || list === 'falls')
    )
      continue;
    for (const clause of sentence.cells ? [] : split(sentence, partsClauses)) {
      const [move, second] = movesIn(sentence, clause.from, clause.to);
      const about = move && !second && seriesMeant(series, sentence, clause, move, claims.length);
      if (
        !about ||
        compareFigures(about.later.figure, about.earlier.figure) !== -move.sign ||
        moodOf(reading, sentence, move) !== 'asserted'
      )
        continue;
      return contradiction(reading, sentence, move, about.earlier.figure, about.later.figure);
    }
  }
  return undefined;
}

/** The one series that a clause can be about, by its words and its periods. */
function seriesMeant(
  series: readonly Series[],
  sentence: Sentence,
  clause: Run,
  move: Move,
  claimCount: number,
): Series | undefined {
  const tokens = tokensOf(sentence, clause);
  const label = {
    tokens: tokens.filter((token) => (!is(token, 'changes') && !is(token, 'degrees')) || is(token, 'topic.revenue')),
  };
  const [metric, scope] = [metricOf(label), new Set(scopeOf(label))];

  const fitting = series.filter(({ earlier, later }) => {
    const named = metric !== '' || scope.size > 0;
    const isOnly =
      series.length === 1 &&
      claimCount <= 4 &&
      (later.figure.sentence === sentence ||
        earlier.figure.sentence === sentence ||
        later.figure.sentence.index + 1 === sentence.index);
    if (
      named
        ? (metric !== '' && metric !== later.metric) ||
          (keyOf(scope) !== keyOf(later.scope) && !(scope.size > 0 && isWithin(scope, later.scope)))
        : !isOnly
    )
      return false;
    if (!fitsComparison(tokens, { earlier, later })) return false;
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
  return fitting.length === 1 &&
    !is(sentence.tokens[move.from - 1], 'recommendations') &&
    !sentence.cues.some(({ list }) => list === 'recommendations' || list === 'plans')
    ? fitting[0]
    : undefined;
}

/** "Year over year" is not about April and May, nor 环比 about two Mays. */
function fitsComparison(tokens: readonly Token[], { earlier, later }: Series): boolean {
  const opens = (pattern: RegExp): boolean => tokens.some((token) => is(token, 'changes') && pattern.test(token.text));
  const sameMonths = earlier.period.days?.[0] === later.period.days?.[0];
  return sameMonths ? !opens(/^(?:mom|qoq|month|quarter|环)$/) : !opens(/^(?:yoy|year|同)$/);
}
