import { includesExpr, sameExpr } from '../equality.js';
import { argsOf, call, type Expr, opaque } from '../expr.js';
import type { Grouping } from '../facts.js';
import { memoizedBriefly } from '../walk.js';
import { admit, holdsBehind, type Input, type Relation, rowScans } from './relation.js';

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
  for (const [at, link] of links.entries()) {
    let { kind } = link;
    if (kind === 'left' || kind === 'right' || kind === 'full') {
      const later = links
        .slice(at + 1)
        .flatMap((next) => (next.kind === 'inner' ? next.on : []))
        .concat(where);
      const keepsLeft = kind !== 'right' && !rejectsNulls(later, link.right);
      const keepsRight = kind !== 'left' && !rejectsNulls(later, joined);
      if (keepsLeft) kind = keepsRight ? 'full' : 'left';
      else kind = keepsRight ? 'right' : 'inner';
    }
    joined = join(joined, { ...link, kind }, where);
  }
  return joined;
}

function join(left: Relation, { kind, right, on }: Link, where: readonly Expr[]): Relation {
  const [fromLeft, fromRight] = [on.concat(left.holds), on.concat(right.holds)];
  const optional = (inputs: readonly Input[]): Input[] => inputs.map((input) => ({ ...input, optional: true }));
  const tied = (): Input[] =>
    admit(right.inputs, fromLeft).map((input) => (input.role === 'rows' ? { ...input, role: 'tied' } : input));
  const relation = (lefts: readonly Input[], rights: readonly Input[], holds: readonly Expr[]): Relation => ({
    fields: [...left.fields, ...right.fields],
    inputs: [...lefts, ...rights],
    holds,
    groupings: kind === 'semi' || kind === 'anti' ? left.groupings : joinGroupings(left, { kind, right, on }, where),
    totals: left.totals || right.totals,
  });
  switch (kind) {
    case 'inner':
      return relation(admit(left.inputs, fromRight), admit(right.inputs, fromLeft), left.holds.concat(fromRight));
    case 'left':
      return relation(left.inputs, optional(admit(right.inputs, fromLeft)), left.holds);
    case 'right':
      return relation(optional(admit(left.inputs, fromRight)), right.inputs, right.holds);
    case 'full':
      return relation(optional(left.inputs), optional(right.inputs), []);
    case 'semi':
      return relation(admit(left.inputs, fromRight), tied(), left.holds.concat(fromRight));
    case 'anti': {
      const absent = call(
        'not',
        call('exists', { kind: 'subquery', value: opaque('an anti-join'), scans: rowScans(right), conditions: fromRight }),
      );
      return relation(admit(left.inputs, [absent]), tied(), [...left.holds, absent]);
    }
  }
}

/** Whether some condition fails wherever all of a side's columns are NULL. */
function rejectsNulls(conditions: readonly Expr[], side: Relation): boolean {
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
  return conditions.some(rejects);
}

function joinGroupings(left: Relation, { kind, right, on }: Link, where: readonly Expr[]): Grouping[] {
  const equalities = on.concat(where).filter((condition) => argsOf(condition, '=')?.every((side) => side.kind !== 'literal'));
  const pairs = equalities.map((equality) => argsOf(equality, '=') ?? []);
  // An outer join's equalities fail only on unmatched rows, so they still tell which columns mean the same.
  const joining = kind === 'inner' ? on : on.filter((condition) => equalities.includes(condition));
  const merged = (side: Relation): readonly Grouping[] =>
    left.groupings.length * right.groupings.length > MAX_PAIRS
      ? [{ keys: [opaque('a join of many unions')], holds: holdsBehind(side) }]
      : side.groupings;
  return merged(left).flatMap((a) =>
    merged(right).map((b) => ({ ...joinKeys(a, b, pairs), holds: [...a.holds, ...b.holds, ...joining] })),
  );
}

function joinKeys(a: Grouping, b: Grouping, pairs: readonly (readonly Expr[])[]): Omit<Grouping, 'holds'> {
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
