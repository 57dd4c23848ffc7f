import type { Contract } from '../../core/contract.js';
import { DAY_MS } from '../../core/period.js';
import { cellText, type Table } from '../../core/table.js';
import { canonicalExpr } from '../../sql/canonical.js';
import { guessTimeType, type TimeBucket } from '../../sql/conditions/days.js';
import type { Locale } from '../../sql/conditions/term.js';
import { includesExpr, sameExpr } from '../../sql/equality.js';
import { type Column, type Expr, NULL } from '../../sql/expr.js';
import { lowerExpression } from '../../sql/expression.js';
import type { Grouping, QueryFacts } from '../../sql/facts.js';
import { dateOf } from '../../sql/formula/free-forms.js';
import { parseColumn, parseName, sameTable } from '../../sql/names.js';
import { outputFor } from '../../sql/outputs.js';
import { printExpr } from '../../sql/print.js';
import { columnsIn, nodesOf } from '../../sql/walk.js';
import { fixedExprs } from './fixed.js';
import { columnsBehind, dependsOnlyOn, equalsOf, isBranchTag, isNestedValue, namesSameThing } from './grain-keys.js';
import { BUCKET_DAYS, BUCKETS, bucketOfCell, fixesBucket, spanOf, type TimeKeys, timeKeysOf } from './grain-time.js';

const TIME_FUNCTION = /date|time|year|quarter|month|week|day|series/;

/** What a grain is judged by. */
export interface GrainContext {
  readonly contract: Contract;
  readonly dialect: string;
  readonly locale: Locale;
  readonly facts: QueryFacts;
  readonly table?: Table;
}

/** The keys that stand for one item of the grain. None do when the query fixes it. */
export interface Cover {
  readonly keys: readonly Expr[];
  /** The keys are dates that are finer than this bucket. */
  readonly rollUpTo?: TimeBucket;
}

/** How a grouping's keys stand to the contract's grain. */
export interface Shape {
  readonly covers: readonly Cover[];
  readonly missing: readonly string[];
  /** Why a missing item might be there after all. */
  readonly doubt?: string;
  /** Keys that may split a row of the grain. */
  readonly extras: readonly Expr[];
  /** By their names, all of those only label a key of the grain. */
  readonly onlyLabels: boolean;
  /** Some keys separate the window's periods. */
  readonly byPeriod: boolean;
}

export function shapeOf(grouping: Grouping, keys: readonly Expr[], context: GrainContext): Shape {
  const { contract, locale, facts } = context;
  const grain = contract.grain ?? [];
  const wantsTime = grain.some((item) => bucketNamed(item));
  const readTimes = (): TimeKeys[] =>
    timeKeysOf(keys, locale, { bucketOf: (column) => bucketHeldBy(column, context), equalsOf: (key) => equalsOf(key, grouping) });
  const candidates = { grouping, keys, times: wantsTime ? readTimes() : [] };
  const found = grain.map((item) => coverOf(item, candidates, context));
  const covers = found.filter((cover) => cover !== undefined);
  const missing = grain.filter((_, at) => !found[at]);
  if (missing.length === 0 && keys.every((key) => covers.some((cover) => !cover.rollUpTo && cover.keys.includes(key))))
    return { covers, missing, extras: [], onlyLabels: true, byPeriod: false };

  const times = !wantsTime && contract.window ? readTimes() : candidates.times;
  const fixed = fixedExprs(grouping.holds);
  const exact = covers.flatMap((cover) => (cover.rollUpTo ? [] : cover.keys));
  const given = [...exact, ...fixed].flatMap((key) => equalsOf(key, grouping)).flatMap(columnsBehind);
  const follows = (key: Expr): boolean =>
    equalsOf(key, grouping).some((equal) =>
      [...exact, ...fixed].some((known) => canonicalExpr(known) === canonicalExpr(equal) && !columnsBehind(equal).length),
    ) || dependsOnlyOn(key, ({ name }) => given.some((column) => column.name === name));
  const finest = Math.min(...grain.map((item) => BUCKETS.indexOf(bucketNamed(item) ?? 'year')));
  const coarser = times.flatMap(({ bucket, keys: own }) =>
    wantsTime && bucket !== 'instant' && BUCKETS.indexOf(bucket) > finest ? own : [],
  );
  const rest = keys.filter((key) => !exact.includes(key) && !coarser.includes(key) && !follows(key));
  const extras = rest.filter((key) => !separatesPeriods(key, times, context));
  const labels = (key: Expr): boolean =>
    columnsIn(key).length > 0 && dependsOnlyOn(key, (column) => given.some((own) => namesSameThing(own, column, facts)));
  const doubt = missing.map((item) => doubtAbout(item, keys, times, facts));
  return {
    covers,
    missing,
    doubt: doubt.every(Boolean) ? doubt[0] : undefined,
    extras,
    onlyLabels: extras.every(labels),
    byPeriod: extras.length < rest.length,
  };
}

function bucketHeldBy(column: Column, { contract: { window }, facts, table }: GrainContext): TimeKeys['bucket'] | undefined {
  if (window && parseColumn(window.column).column === column.name) return window.type === 'date' ? 'day' : 'instant';
  const index = table?.columns.findIndex((name, at) => sameExpr(outputFor(facts, at, name)?.expr ?? NULL, column)) ?? -1;
  return bucketOfCell(cellText(table?.rows[0]?.[index]));
}

function bucketNamed(item: string): TimeBucket | undefined {
  const name = item.trim().toLowerCase();
  return BUCKETS.find((bucket) => bucket === name);
}

interface Candidates {
  readonly grouping: Grouping;
  readonly keys: readonly Expr[];
  readonly times: readonly TimeKeys[];
}

function coverOf(item: string, candidates: Candidates, context: GrainContext): Cover | undefined {
  const { grouping, keys } = candidates;
  const isItem = matcherOf(item, context);
  const stands = (key: Expr): boolean =>
    equalsOf(key, grouping).some(isItem) || columnsBehind(key).some((column) => equalsOf(column, grouping).some(isItem));
  const own = keys.filter(stands);
  const bucket = bucketNamed(item);
  const timed = bucket && own.length === 0 ? timeCoverOf(bucket, candidates, context) : undefined;
  if (timed) return timed;
  if (own.length > 0 || fixedExprs(grouping.holds).some(stands)) return { keys: own };
  const shown = bucket ? undefined : shownAs(item, context.facts);
  return shown && isBranchTag(shown) ? { keys: [shown] } : undefined;
}

function shownAs(item: string, { outputs }: QueryFacts): Expr | undefined {
  const name = item.trim().toLowerCase();
  return outputs.find((output) => output.name.toLowerCase() === name)?.expr;
}

/** An item is a column, which may be qualified, or any expression. */
function matcherOf(item: string, { dialect, facts, contract }: GrainContext): (expr: Expr) => boolean {
  const lowered = /[()]|\s\S+\s/.test(item) ? lowerExpression(item, dialect) : undefined;
  const formula = lowered && 'known' in lowered ? canonicalExpr(lowered.known) : undefined;
  const { table, column } = parseColumn(item);
  const nested = parseName(item).join('.');
  const isColumn = (expr: Expr | undefined): boolean =>
    expr?.kind === 'column' &&
    (expr.name === nested ||
      (expr.name === column && expr.scans.some((scan) => !table || sameTable(table, facts.scans[scan]?.table ?? []))));
  const isTimestamp = contract.window?.type === 'timestamp' && parseColumn(contract.window.column).column === column;
  return (expr) =>
    isColumn(expr) || (!isTimestamp && isColumn(dateOf(expr))) || (formula !== undefined && canonicalExpr(expr) === formula);
}

function timeCoverOf(bucket: TimeBucket, { grouping, times }: Candidates, { locale, contract }: GrainContext): Cover | undefined {
  const mergesYears = ({ repeats, column }: TimeKeys): boolean => {
    if (!repeats || (contract.window?.periods.length ?? 0) > 1) return false;
    const span = spanOf(column, grouping.holds, locale);
    return span !== undefined && span[1] - span[0] > BUCKET_DAYS.year * DAY_MS;
  };
  const exact = times.find((time) => time.bucket === bucket && !mergesYears(time));
  if (exact) return { keys: exact.keys };
  const rank = (own: TimeKeys['bucket']): number => (own === 'instant' ? -1 : BUCKETS.indexOf(own));
  const finer = times.find((time) => rank(time.bucket) < rank(bucket) && time.bucket !== 'week' && !mergesYears(time));
  if (finer) return { keys: finer.keys, rollUpTo: bucket };
  return fixesBucket(bucket, grouping.holds, locale) ? { keys: [] } : undefined;
}

/** A key made from the window's column that gives each period one value: a label, or a bucket that no period outgrows. */
function separatesPeriods(key: Expr, times: readonly TimeKeys[], { contract }: GrainContext): boolean {
  const { window } = contract;
  if (!window) return false;
  const time = times.find(({ keys }) => keys.includes(key));
  const column = parseColumn(window.column).column;
  if (time && (time.column === column || time.bare)) {
    const { bucket } = time;
    if (bucket !== 'instant' && window.periods.every(({ start, end }) => end - start <= BUCKET_DAYS[bucket])) return true;
  }
  if (key.kind === 'one-of')
    return key.branches.length <= window.periods.length && key.branches.every(({ kind }) => kind === 'literal');
  return key.kind === 'case' && key.branches.length <= window.periods.length && dependsOnlyOn(key, ({ name }) => name === column);
}

function doubtAbout(item: string, keys: readonly Expr[], times: readonly TimeKeys[], facts: QueryFacts): string | undefined {
  const hidden = keys
    .flatMap((key) => nodesOf(key))
    .find((node) => node.kind === 'opaque' || (node.kind === 'column' && node.name === '*'));
  if (hidden) return `its keys come from ${hidden.kind === 'opaque' ? hidden.what : '*'}`;
  const shown = shownAs(item, facts);
  if (shown && isNestedValue(shown) && includesExpr(keys, shown))
    return `it is grouped by \`${printExpr(shown, { maxNodes: 20 })}\`, which only its name shows to be ${item}`;
  const wanted: Column = { kind: 'column', name: parseColumn(item).column, scans: [] };
  const standIn = keys
    .flatMap(columnsBehind)
    .find((column) => column.name !== wanted.name && namesSameThing(column, wanted, facts));
  if (standIn) return `it is grouped by ${standIn.name}, which may or may not tell each ${item} apart`;
  const isAboutTime = (node: Expr): boolean =>
    node.kind === 'column' ? guessTimeType(node.name, []) !== undefined : node.kind === 'call' && TIME_FUNCTION.test(node.name);
  const unread =
    bucketNamed(item) && keys.find((key) => !times.some((time) => time.keys.includes(key)) && nodesOf(key).some(isAboutTime));
  return unread ? `the bucket of \`${printExpr(unread, { maxNodes: 20 })}\` is not understood` : undefined;
}
