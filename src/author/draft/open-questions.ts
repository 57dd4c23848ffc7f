import { DAY_MS, formatDay, type Period, parsePeriod, validDay } from '../../core/period.js';
import { abridged } from '../../core/words.js';
import { startOf } from '../../sql/conditions/calendar.js';
import { guessTimeType } from '../../sql/conditions/days.js';
import { argsOf, type Expr } from '../../sql/expr.js';
import type { QueryFacts } from '../../sql/facts.js';
import { SYNONYMS, unwrapped } from '../../sql/formula/free-forms.js';
import { formatName, parseColumn } from '../../sql/names.js';
import { printExpr } from '../../sql/print.js';
import { columnsIn, isConstant, nodesOf, scansOf } from '../../sql/walk.js';
import type { DraftContract } from './entry.js';

/** What a query leaves to the business to settle. Each is asked only of a query that can run into it. */
export function openQuestions(facts: QueryFacts, contract: DraftContract, timezone: string): string[] {
  const periods = (contract.window?.periods ?? []).flatMap((text) => parsePeriod(text) ?? []);
  return [
    ...aboutRatios(facts),
    ...aboutLeapDay(periods),
    ...aboutPartPeriods(facts, contract, periods),
    ...aboutTime(contract, timezone),
    ...aboutDimensions(facts),
    ...aboutTies(facts),
  ];
}

function quoted(expr: Expr): string {
  return `\`${printExpr(unwrapped(expr), { maxNodes: 16 })}\``;
}

function aboutRatios({ outputs }: QueryFacts): string[] {
  const ratios = outputs.flatMap(({ name, expr }) => {
    const division = nodesOf(expr).find(
      (node) =>
        node.kind === 'call' && (SYNONYMS.get(node.name) ?? node.name) === '/' && node.args[1] && !isConstant(node.args[1]),
    );
    const [numerator, denominator] = division?.kind === 'call' ? division.args : [];
    return numerator && denominator ? [{ name: name || quoted(expr), numerator, denominator }] : [];
  });
  const [first] = ratios;
  if (!first) return [];
  return [
    `Zero base: what should the answer say for ${abridged(
      ratios.map(({ name }) => name),
      3,
    )} when the denominator is zero or missing?`,
    `Numerator and denominator: ${first.name} divides ${quoted(first.numerator)} by ${quoted(first.denominator)}. Should both count the same rows, and is it a ratio of totals or a mean of ratios?`,
  ];
}

function aboutLeapDay(periods: readonly Period[]): string[] {
  const hasLeapDay = ({ start, end }: Period): boolean =>
    [start, end].some((day) => {
      const leapDay = validDay(Number(formatDay(day).slice(0, 4)), 2, 29);
      return leapDay !== undefined && leapDay >= start && leapDay < end;
    });
  const [leap, plain] = [periods.find(hasLeapDay), periods.find((period) => !hasLeapDay(period))];
  return leap && plain
    ? [`Leap day: ${leap.text} holds 29 February and ${plain.text} does not. Are they compared as they are?`]
    : [];
}

function aboutPartPeriods(facts: QueryFacts, { grain, window }: DraftContract, periods: readonly Period[]): string[] {
  const bucket = (['week', 'month', 'quarter', 'year'] as const).find((unit) => grain?.includes(unit));
  const cut =
    bucket && periods.find(({ start, end }) => [start, end].some((day) => startOf(bucket, day * DAY_MS) !== day * DAY_MS));
  if (cut)
    return [
      `Part periods: ${cut.text} starts or ends inside a ${bucket}. Is that ${bucket} shown, left out or marked as partial?`,
    ];
  const lengths = periods.map(({ start, end }) => end - start);
  if (Math.max(...lengths) - Math.min(...lengths) > 3)
    return [`Part periods: ${abridged(window?.periods ?? [])} differ in length. Should they be compared like for like?`];
  const conditions = facts.outputs[0]?.inputs.flatMap((input) => input.conditions) ?? [];
  const relative = conditions.find((condition) =>
    nodesOf(condition).some((node) => node.kind === 'call' && /^(?:current_|now$|getdate|curdate|today|sysdate)/.test(node.name)),
  );
  if (relative)
    return [
      `Part periods: ${quoted(relative)} moves with the clock. Does the period that is still running count, and should the question name fixed dates?`,
    ];
  return bucket && !window
    ? [`Part periods: the query sets no last day. Is the ${bucket} that is still running shown, left out or marked as partial?`]
    : [];
}

function aboutTime({ window }: DraftContract, timezone: string): string[] {
  if (window?.type === 'timestamp') {
    return [
      `Time zone: ${window.column} is taken to be a timestamp stored in ${timezone}, the business day's zone. If it is not, set the window's type or stored_in.`,
    ];
  }
  if (!window || guessTimeType(parseColumn(window.column).column, []) !== 'timestamp') return [];
  return [
    `Last day: ${window.column} is taken to be a date. If it is a timestamp, the query loses nearly all of its last day: mend it, and draft again.`,
  ];
}

function aboutDimensions({ keys = [], outputs, scans, reads }: QueryFacts): string[] {
  const measured = new Set(
    outputs
      .flatMap(({ expr }) => nodesOf(expr))
      .flatMap((node) => (node.kind === 'aggregate' ? node.args.flatMap((arg) => [...scansOf(arg)]) : [])),
  );
  const labels = keys.filter((key) => key.kind === 'column').filter(({ name }) => name !== '*' && !guessTimeType(name, []));
  const isJoined = (scan: number): boolean =>
    reads[scan]?.conditions.some((condition) => argsOf(condition, '=')?.every((side) => columnsIn(side).length > 0)) ?? false;
  const lookedUp = labels
    .flatMap((label) => (label.scans.length === 1 ? label.scans : []))
    .find((scan) => measured.size > 0 && !measured.has(scan) && isJoined(scan) && !reads[scan]?.optional);
  if (lookedUp !== undefined) {
    return [
      `Missing dimensions: a row with no match in ${formatName(scans[lookedUp]?.table ?? [])} is dropped by the join. Should it be kept under "unknown"?`,
    ];
  }
  if (labels.length === 0) return [];
  return [
    `Missing dimensions: is a row with no ${abridged(
      labels.map(({ name }) => name),
      3,
    )} shown, and is one with no activity listed as zero or left out?`,
  ];
}

function aboutTies({ limited, limit, order, outputs }: QueryFacts): string[] {
  if (limited && !order)
    return ['Ties: the query has a LIMIT and no ORDER BY, so it does not say which rows are meant. Which are?'];
  if (limited && order)
    return [
      `Ties: if several rows tie on ${quoted(order.expr)} at ${limit === undefined ? 'the cut' : `place ${limit}`}, is any of them right, or are all wanted?`,
    ];
  const nodes = outputs[0]?.inputs.flatMap(({ conditions }) => conditions).flatMap((condition) => nodesOf(condition)) ?? [];
  const ranking = nodes.find((node) => node.kind === 'windowed' && /rank$|^row_number$/.test(node.name));
  const by = ranking?.kind === 'windowed' ? ranking.order[0] : undefined;
  if (by) return [`Ties: if several rows tie on ${quoted(by)} at the cut, is any of them right, or are all wanted?`];
  return nodes.some((node) => node.kind === 'opaque' && node.what === 'LIMIT')
    ? ["Ties: if several rows tie at a subquery's LIMIT, is any of them right, or are all wanted?"]
    : [];
}
