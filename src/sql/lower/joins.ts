import { includesExpr, sameExpr } from '../equality.js';
import { argsOf, call, type Expr, opaque } from '../expr.js';
import type { Grouping } from '../facts.js';
import { isShared } from '../shared.js';
import { memoized, memoizedBriefly, scansOf } from '../walk.js';
import {
  admit,
  both,
  grouping,
  holdsBehind,
  type Input,
  input,
  NONE,
  type Relation,
  relation,
  rowScans,
  tie,
} from './relation.js';

export type JoinKind = 'inner' | 'left' | 'right' | 'full' | 'semi' | 'anti';

export interface Link {
  readonly kind: JoinKind;
  readonly right: Relation;
  readonly on: readonly Expr[];
}

const MAX_PAIRS = 64;
/** Operators and functions that can turn a NULL argument into a value. */
const NULL_TOLERANT =
  /^(?:and|or|not|in|between|<=>|is-.*|exists|coalesce|ifnull|isnull|nvl2?|zeroifnull|concat.*|greatest|least|equal_null|nullif|div0.*|array.*|struct|tuple|hash|typeof)$/;

/** Joins from left to right. An outer join counts as an inner one where a later condition drops its unmatched rows anyway. */
export function joinAll(first: Relation, links: readonly Link[], where: readonly Expr[]): Relation {
  let joined = first;
  for (let at = 0; at < links.length; at++) {
    const link = links[at] as Link;
    let { kind } = link;
    if (kind === 'left' || kind === 'right' || kind === 'full') {
      const later =
        at + 1 < links.length
          ? both(
              links.slice(at + 1).flatMap((next) => (next.kind === 'inner' ? next.on : [])),
              where,
            )
          : where;
      const keepsLeft = kind !== 'right' && !rejectsNulls(later, link.right);
      const keepsRight = kind !== 'left' && !rejectsNulls(later, joined);
      if (keepsLeft) kind = keepsRight ? 'full' : 'left';
      else kind = keepsRight ? 'right' : 'inner';
    }
    joined = join(joined, { kind, right: link.right, on: link.on }, where);
  }
  return joined;
}

function join(left: Relation, link: Link, where: readonly Expr[]): Relation {
  const { kind, right, on } = link;
  const toLeft = both(on, right.holds);
  const toRight = both(on, left.holds);
  const groupings = kind === 'semi' || kind === 'anti' ? left.groupings : joinGroupings(left, link, where);
  const joined = (lefts: readonly Input[], rights: readonly Input[], holds: readonly Expr[]): Relation =>
    relation(both(left.fields, right.fields), both(lefts, rights), holds, groupings, left.totals || right.totals);
  switch (kind) {
    case 'inner':
      return joined(admit(left.inputs, toLeft), admit(right.inputs, toRight), both(left.holds, toLeft));
    case 'left':
      return joined(left.inputs, optional(admit(right.inputs, toRight)), left.holds);
    case 'right':
      return joined(optional(admit(left.inputs, toLeft)), right.inputs, right.holds);
    case 'full':
      return joined(optional(left.inputs), optional(right.inputs), NONE);
    case 'semi':
      return joined(admit(left.inputs, toLeft), tie(right.inputs, toRight), both(left.holds, toLeft));
    case 'anti': {
      const absent = call(
        'not',
        call('exists', { kind: 'subquery', value: opaque('an anti-join'), scans: rowScans(right), conditions: toLeft }),
      );
      return joined(admit(left.inputs, [absent]), tie(right.inputs, toRight), [...left.holds, absent]);
    }
  }
}

function optional(inputs: readonly Input[]): Input[] {
  return inputs.map(({ scan, role, conditions, sealedAt }) => input(scan, role, conditions, true, sealedAt));
}

const scansIn = memoized(scansOf);

/** Whether some condition fails wherever all of a side's columns are NULL. */
function rejectsNulls(conditions: readonly Expr[], side: Relation): boolean {
  // Most conditions are on the other side alone.
  const touching = conditions.filter((one) => !isShared(one) || side.inputs.some(({ scan }) => scansIn(one).has(scan)));
  if (touching.length === 0) return false;
  const scans = new Set(side.inputs.map(({ scan }) => scan));
  const inSide = (own: readonly number[]): boolean => own.length > 0 && own.every((scan) => scans.has(scan));
  const isNull: (expr: Expr) => boolean = memoizedBriefly((expr) => {
    if (expr.kind === 'column' || expr.kind === 'aggregate') return inSide(expr.scans);
    if (expr.kind === 'windowed') return inSide(expr.inputs.map(({ scan }) => scan));
    if (expr.kind === 'one-of') return inSide(expr.scans.flat());
    if (expr.kind === 'cast') return isNull(expr.arg);
    if (expr.kind !== 'call') return false;
    if (['not', 'in', 'between'].includes(expr.name)) return expr.args.slice(0, 1).some(isNull);
    return !NULL_TOLERANT.test(expr.name) && expr.args.some(isNull);
  });
  const rejects: (expr: Expr) => boolean = memoizedBriefly((expr) => {
    const tested =
      argsOf(expr, 'is-true') ??
      argsOf(expr, 'is-false') ??
      argsOf(argsOf(expr, 'not')?.[0], 'is-null') ??
      argsOf(expr, 'between');
    return tested?.some(isNull) ?? argsOf(expr, 'or')?.every(rejects) ?? argsOf(expr, 'and')?.some(rejects) ?? isNull(expr);
  });
  return touching.some(rejects);
}

function joinGroupings(left: Relation, { kind, right, on }: Link, where: readonly Expr[]): Grouping[] {
  // An outer join's equalities fail only on unmatched rows, so they still tell which columns mean the same.
  const joining = kind === 'inner' ? on : on.filter(equatesColumns);
  const isMany = left.groupings.length * right.groupings.length > MAX_PAIRS;
  const merged = (side: Relation): readonly Grouping[] =>
    isMany ? [grouping([opaque('a join of many unions')], holdsBehind(side))] : side.groupings;
  const groupings: Grouping[] = [];
  for (const a of merged(left)) {
    for (const b of merged(right)) {
      const { keys, assumed } = a.keys || b.keys ? joinKeys(a, b, both(on, where)) : a;
      groupings.push(grouping(keys, both(both(a.holds, b.holds), joining), assumed));
    }
  }
  return groupings;
}

function equatesColumns(condition: Expr): boolean {
  return argsOf(condition, '=')?.every((side) => side.kind !== 'literal') ?? false;
}

function joinKeys(a: Grouping, b: Grouping, conditions: readonly Expr[]): Omit<Grouping, 'holds'> {
  const pairs = conditions.filter(equatesColumns).map((equality) => argsOf(equality, '=') ?? []);
  const isJoined = (key: Expr): boolean => pairs.some((pair) => includesExpr(pair, key));
  const assumed = a.assumed || b.assumed;
  if (a.keys && b.keys) {
    const lefts = a.keys;
    if (b.keys.every(isJoined)) return { keys: lefts, assumed };
    if (lefts.every(isJoined)) return { keys: b.keys, assumed };
    const repeats = (key: Expr): boolean =>
      pairs.some((pair) => includesExpr(pair, key) && pair.some((side) => !sameExpr(side, key) && includesExpr(lefts, side)));
    return { keys: [...lefts, ...b.keys.filter((key) => !repeats(key))], assumed };
  }
  // A keyed side joined to a plain table keeps its keys if that table is a look-up, which only the result can confirm.
  const keys = a.keys ?? b.keys;
  return keys?.length && pairs.length > 0 ? { keys, assumed: true } : {};
}
