import type { Contract } from '../../core/contract.js';
import { DAY_MS } from '../../core/period.js';
import { cellText, type Table } from '../../core/table.js';
import { canonicalExpr } from '../../sql/canonical.js';
import { guessTimeType, type TimeBucket } from '../../sql/conditions/days.js';
import type { Locale } from '../../sql/conditions/term.js';
import { includesExpr, sameExpr } from '../../sql/equality.js';
import { type Column, column as columnNamed, type Expr, NULL } from '../../sql/expr.js';
import type { Grouping, QueryFacts } from '../../sql/facts.js';
import { parseColumn } from '../../sql/names.js';
import { outputFor } from '../../sql/outputs.js';
import { printExpr } from '../../sql/print.js';
import { columnsIn, nodesOf } from '../../sql/walk.js';
import { fixedExprs } from './fixed.js';
import type { GrainItem } from './grain-items.js';
import {
  columnsBehind,
  columnsJoinedIn,
  dependsOnlyOn,
  equalsOf,
  isBranchTag,
  isNestedValue,
  namesSameThing,
} from './grain-keys.js';
import { BUCKET_DAYS, BUCKETS, bucketOfCell, fixesBucket, spanOf, type TimeKeys, timeKeysOf } from './grain-time.js';

const TIME_FUNCTION = /date|time|year|quarter|month|week|day|series/;

/** What a grain is judged by. */
export interface GrainContext {
  readonly contract: Contract;
  readonly grain: readonly GrainItem[];
  readonly locale: () => Locale;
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
  readonly missing: readonly GrainItem[];
  /** Why a missing item might be there after all. */
  readonly doubt?: string;
  /** A key that strings an item together with other columns, so that no result shows the item alone. */
  readonly blended?: Expr;
  /** Keys that may split a row of the grain. */
  readonly extras: readonly Expr[];
  /** By their names, all of those only label a key of the grain. */
  readonly onlyLabels: boolean;
  /** Some keys separate the window's periods. */
  readonly byPeriod: boolean;
}

export function shapeOf(grouping: Grouping, keys: readonly Expr[], context: GrainContext): Shape {
  const times = context.grain.some(({ bucket }) => bucket) ? timesIn(grouping, keys, context) : undefined;
  const covers: Cover[] = [];
  const missing: GrainItem[] = [];
  for (const item of context.grain) {
    const cover = coverOf(item, { grouping, keys, times: times ?? [] }, context);
    if (cover) covers.push(cover);
    else missing.push(item);
  }
  const isCovering = (key: Expr): boolean => covers.some((cover) => !cover.rollUpTo && cover.keys.includes(key));
  const blended = keys.find((key) => key.kind !== 'column' && isCovering(key) && blends(key, grouping, context));
  if (missing.length === 0 && keys.every(isCovering))
    return { covers, missing, blended, extras: [], onlyLabels: true, byPeriod: false };
  return { ...inexactShape(grouping, keys, { covers, missing }, times, context), blended };
}

function timesIn(grouping: Grouping, keys: readonly Expr[], context: GrainContext): TimeKeys[] {
  return timeKeysOf(keys, context.locale(), {
    bucketOf: (own) => bucketHeldBy(own, context),
    equalsOf: (key) => equalsOf(key, grouping),
  });
}

function blends(key: Expr, { holds }: Grouping, { grain, facts }: GrainContext): boolean {
  const isGiven = (own: Column): boolean =>
    includesExpr(fixedExprs(holds), own) ||
    grain.some((item) => item.is(own, facts) || namesSameThing(columnNamed(item.column, own.scans), own, facts));
  return !grain.some((item) => item.bucket || item.is(key, facts)) && !columnsJoinedIn(key).every(isGiven);
}

/** The shape of a grouping that lacks an item of the grain, or has other keys. `timed` is undefined if the grain has no bucket. */
function inexactShape(
  grouping: Grouping,
  keys: readonly Expr[],
  { covers, missing }: Pick<Shape, 'covers' | 'missing'>,
  timed: readonly TimeKeys[] | undefined,
  context: GrainContext,
): Shape {
  const { contract, grain, facts } = context;
  const times = timed ?? (contract.window ? timesIn(grouping, keys, context) : []);
  const fixed = fixedExprs(grouping.holds);
  const exact = covers.flatMap((cover) => (cover.rollUpTo ? [] : cover.keys));
  const given = [...exact, ...fixed].flatMap((key) => equalsOf(key, grouping)).flatMap(columnsBehind);
  const follows = (key: Expr): boolean =>
    equalsOf(key, grouping).some((equal) =>
      [...exact, ...fixed].some((known) => canonicalExpr(known) === canonicalExpr(equal) && !columnsBehind(equal).length),
    ) || dependsOnlyOn(key, ({ name }) => given.some((column) => column.name === name));
  const finest = Math.min(...grain.map((item) => BUCKETS.indexOf(item.bucket ?? 'year')));
  const coarser = times.flatMap(({ bucket, keys: own }) =>
    timed && bucket !== 'instant' && BUCKETS.indexOf(bucket) > finest ? own : [],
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

interface Candidates {
  readonly grouping: Grouping;
  readonly keys: readonly Expr[];
  readonly times: readonly TimeKeys[];
}

function coverOf(item: GrainItem, candidates: Candidates, context: GrainContext): Cover | undefined {
  const { grouping, keys } = candidates;
  const { bucket } = item;
  const isItem = (expr: Expr): boolean => item.is(expr, context.facts);
  const stands = (key: Expr): boolean =>
    isItem(key) || equalsOf(key, grouping).some(isItem) || columnsBehind(key).some((own) => equalsOf(own, grouping).some(isItem));
  const own = keys.filter(stands);
  const timed = bucket && own.length === 0 ? timeCoverOf(bucket, candidates, context) : undefined;
  if (timed) return timed;
  if (own.length > 0 || fixedExprs(grouping.holds).some(stands)) return { keys: own };
  const shown = bucket ? undefined : shownAs(item, context.facts);
  return shown && isBranchTag(shown) ? { keys: [shown] } : undefined;
}

function shownAs({ alias }: GrainItem, { outputs }: QueryFacts): Expr | undefined {
  return outputs.find((output) => output.name.toLowerCase() === alias)?.expr;
}

function timeCoverOf(bucket: TimeBucket, { grouping, times }: Candidates, { locale, contract }: GrainContext): Cover | undefined {
  const mergesYears = ({ repeats, column }: TimeKeys): boolean => {
    if (!repeats || (contract.window?.periods.length ?? 0) > 1) return false;
    const span = spanOf(column, grouping.holds, locale());
    return span !== undefined && span[1] - span[0] > BUCKET_DAYS.year * DAY_MS;
  };
  const exact = times.find((time) => time.bucket === bucket && !mergesYears(time));
  if (exact) return { keys: exact.keys };
  const rank = (own: TimeKeys['bucket']): number => (own === 'instant' ? -1 : BUCKETS.indexOf(own));
  const finer = times.find((time) => rank(time.bucket) < rank(bucket) && time.bucket !== 'week' && !mergesYears(time));
  if (finer) return { keys: finer.keys, rollUpTo: bucket };
  return fixesBucket(bucket, grouping.holds, locale()) ? { keys: [] } : undefined;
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

function doubtAbout(item: GrainItem, keys: readonly Expr[], times: readonly TimeKeys[], facts: QueryFacts): string | undefined {
  const hidden = keys
    .flatMap((key) => nodesOf(key))
    .find((node) => node.kind === 'opaque' || (node.kind === 'column' && node.name === '*'));
  if (hidden) return `its keys come from ${hidden.kind === 'opaque' ? hidden.what : '*'}`;
  const shown = shownAs(item, facts);
  if (shown && isNestedValue(shown) && includesExpr(keys, shown))
    return `it is grouped by \`${printExpr(shown, { maxNodes: 20 })}\`, which only its name shows to be ${item.text}`;
  const wanted = columnNamed(item.column, []);
  const standIn = keys
    .flatMap(columnsBehind)
    .find((column) => column.name !== wanted.name && namesSameThing(column, wanted, facts));
  if (standIn) return `it is grouped by ${standIn.name}, which may or may not tell each ${item.text} apart`;
  const isAboutTime = (node: Expr): boolean =>
    node.kind === 'column' ? guessTimeType(node.name, []) !== undefined : node.kind === 'call' && TIME_FUNCTION.test(node.name);
  const unread =
    item.bucket && keys.find((key) => !times.some((time) => time.keys.includes(key)) && nodesOf(key).some(isAboutTime));
  return unread ? `the bucket of \`${printExpr(unread, { maxNodes: 20 })}\` is not understood` : undefined;
}
