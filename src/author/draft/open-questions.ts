import { DAY_MS, formatDay, type Period, parsePeriod, validDay } from '../../core/period.js';
import { abridged } from '../../core/words.js';
import { startOf } from '../../sql/conditions/calendar.js';
import { guessTimeType } from '../../sql/conditions/days.js';
import { summarises } from '../../sql/conditions/value-parts.js';
import { sameExpr } from '../../sql/equality.js';
import { argsOf, type Expr } from '../../sql/expr.js';
import type { QueryFacts } from '../../sql/facts.js';
import { SYNONYMS, unwrapped } from '../../sql/formula/free-forms.js';
import { parseColumn } from '../../sql/names.js';
import { printExpr } from '../../sql/print.js';
import { columnsIn, isConstant, nodesOf, scansOf } from '../../sql/walk.js';
import type { DraftContract } from './entry.js';
import { outputName } from './result.js';

/** What a query leaves to the business to settle. Each is asked only of a query that can run into it. */
export function openQuestions(facts: QueryFacts, contract: DraftContract, timezone: string): string[] {
  const periods = (contract.window?.periods ?? []).flatMap((text) => parsePeriod(text) ?? []);
  return [
    ...aboutIdleTests(facts),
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

function conditionsOf({ outputs }: QueryFacts): Expr[] {
  return [...new Set(outputs[0]?.inputs.flatMap(({ conditions }) => conditions))];
}

/** `code = 'A' or code is not null` looks like a choice of codes, and is none. */
function aboutIdleTests(facts: QueryFacts): string[] {
  for (const condition of conditionsOf(facts)) {
    const arms = argsOf(condition, 'or') ?? [];
    const present = arms.flatMap((arm) => argsOf(argsOf(arm, 'not')?.[0], 'is-null') ?? []);
    const tested = arms.flatMap((arm) => (argsOf(arm, '=') ?? argsOf(arm, 'in'))?.[0] ?? []);
    const idle = present.find((column) => tested.some((other) => sameExpr(column, other)));
    if (idle)
      return [`Filter: ${quoted(condition)} keeps every row that has any ${quoted(idle)}. Were only the named values meant?`];
  }
  return [];
}

function aboutRatios({ outputs }: QueryFacts): string[] {
  const ratios = outputs.flatMap(({ name, expr }) => {
    const nodes = nodesOf(expr);
    const division = nodes.find(
      (node) =>
        node.kind === 'call' && (SYNONYMS.get(node.name) ?? node.name) === '/' && node.args[1] && !isConstant(node.args[1]),
    );
    const [numerator, denominator] = division?.kind === 'call' ? division.args : [];
    if (!division || !numerator || !denominator) return [];
    const averaged = nodes.some((node) => node.kind === 'aggregate' && node.name === 'avg' && nodesOf(node).includes(division));
    return [{ name: name || quoted(expr), numerator, denominator, averaged }];
  });
  const first = ratios.find(({ averaged }) => averaged) ?? ratios[0];
  if (!first) return [];
  const names = abridged(
    ratios.map(({ name }) => name),
    3,
  );
  const zeroBase = `Zero base: what should the answer say for ${names} when the denominator is zero or missing?`;
  const [top, bottom] = [quoted(first.numerator), quoted(first.denominator)];
  if (first.averaged)
    return [
      zeroBase,
      `Numerator and denominator: ${first.name} is a mean of ratios, ${top} over ${bottom}, in which small and large count alike. Is that meant, or the ratio of their totals?`,
    ];
  // A ratio of two values of one row leaves nothing to choose.
  if (!summarises(first.denominator)) return [zeroBase];
  return [
    zeroBase,
    `Numerator and denominator: ${first.name} divides ${top} by ${bottom}. Is that the right base, and should both count the same rows?`,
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
  const relative = conditionsOf(facts).find((condition) =>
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
  // A table that is filtered is joined in order to drop rows.
  const isFiltered = (scan: number): boolean =>
    reads[scan]?.conditions.some((condition) => [...scansOf(condition)].join() === String(scan)) ?? false;
  const lookedUp = labels
    .flatMap((label) => (label.scans.length === 1 ? label.scans : []))
    .find((scan) => measured.size > 0 && !measured.has(scan) && isJoined(scan) && !isFiltered(scan) && !reads[scan]?.optional);
  if (lookedUp !== undefined) {
    return [
      `Missing dimensions: the join to ${scans[lookedUp]?.table.at(-1)} drops rows that have no match on either side. Should those be kept, under "unknown" or as zero?`,
    ];
  }
  if (labels.length === 0 || !outputs.some(({ expr }) => summarises(expr))) return [];
  const names = labels
    .slice(0, 3)
    .map(({ name }) => name)
    .join(' or ');
  return [`Missing dimensions: should rows with no ${names} be shown as "unknown", and groups with no rows as zero?`];
}

function aboutTies(facts: QueryFacts): string[] {
  const { limited, limit, order } = facts;
  const named = (expr: Expr): string => outputName(facts, expr) ?? quoted(expr);
  if (limited && !order)
    return ['Ties: the query has a LIMIT and no ORDER BY, so it does not say which rows are meant. Which are?'];
  if (limited && order)
    return [
      `Ties: if several rows tie on ${named(order.expr)} at ${limit === undefined ? 'the cut' : `place ${limit}`}, is any of them right, or are all wanted?`,
    ];
  const nodes = conditionsOf(facts).flatMap((condition) => nodesOf(condition));
  const ranking = nodes.find((node) => node.kind === 'windowed' && /rank$|^row_number$/.test(node.name));
  const by = ranking?.kind === 'windowed' ? ranking.order[0] : undefined;
  if (by) return [`Ties: if several rows tie on ${named(by)} at the cut, is any of them right, or are all wanted?`];
  return nodes.some((node) => node.kind === 'opaque' && node.what === 'LIMIT')
    ? ["Ties: if several rows tie at a subquery's LIMIT, is any of them right, or are all wanted?"]
    : [];
}
