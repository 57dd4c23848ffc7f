import { argsOf, call, type Expr, type Subquery } from '../expr.js';
import type { Admission } from '../facts.js';
import { admissionOf } from './measured-scans.js';
import { columnsOf, mentions } from './mentions.js';
import type { Subject } from './sources.js';
import { summarises } from './value-parts.js';

const MOST_NESTED = 8;

/** The subquery of an IN, an EXISTS or an equality with a value that is looked up; and what it is held against. */
function semiJoinOf(condition: Expr): { member?: Expr; subquery: Subquery } | undefined {
  if (condition.kind !== 'call' || condition.args.length > 2) return undefined;
  const { name } = condition;
  const args = name === '=' && condition.args[0]?.kind === 'subquery' ? condition.args.toReversed() : condition.args;
  const subquery = args[args.length - 1];
  if (subquery?.kind !== 'subquery') return undefined;
  const joins = name === 'in' || ((name === 'exists' || name === '=') && !summarises(subquery.value));
  return joins ? { member: args.length === 2 ? args[0] : undefined, subquery } : undefined;
}

/** Conditions, with those over a subquery taken as the joins that they are. */
export function withSemiJoins(conditions: readonly Expr[], subjects: readonly Subject[], depth = 0): readonly Expr[] {
  return depth <= MOST_NESTED && conditions.some(semiJoinOf) ? asJoins(conditions, subjects, depth) : conditions;
}

function asJoins(conditions: readonly Expr[], subjects: readonly Subject[], depth: number): Expr[] {
  return conditions.flatMap((condition) => {
    const { member, subquery } = semiJoinOf(condition) ?? {};
    if (!subquery) return condition;
    const inner = withSemiJoins(subquery.conditions, subjects, depth + 1);
    // An EXISTS that looks at no outer row holds for all of them or for none. Of two bare names, either may be the outer row's.
    const looksOut = (own: Expr): boolean =>
      new Set(columnsOf(own).map(({ name }) => name)).size > 1 ||
      columnsOf(own).some(({ scans }) => scans.some((one) => !subquery.scans.includes(one)));
    if (!member) return inner.some(looksOut) ? inner : [];
    // A list of the values in question is data, unless its own conditions say which they are; and one of them always is.
    const listsSubject = subjects.some(({ name }) => mentions(member, name));
    const confined = columnsOf(subquery.value).some(({ name, scans }) => inner.some((own) => mentions(own, name, scans[0])));
    return listsSubject && (!confined || argsOf(condition, '=')) ? condition : [call('=', member, subquery.value), ...inner];
  });
}

/** Leaving out the rows whose partner meets a condition, by NOT IN, NOT EXISTS or an outer join, keeps those whose partner does not. */
export function withAntiJoins(
  conditions: readonly Expr[],
  inputs: readonly Admission[],
  subjects: readonly Subject[],
): readonly Expr[] {
  return conditions.some(mayAskAbsence) ? asPartners(conditions, inputs, subjects) : conditions;
}

function mayAskAbsence(condition: Expr): boolean {
  const negated = argsOf(condition, 'not')?.[0];
  return negated?.kind === 'call' ? negated.args.at(-1)?.kind === 'subquery' : argsOf(condition, 'is-null') !== undefined;
}

function asPartners(conditions: readonly Expr[], inputs: readonly Admission[], subjects: readonly Subject[]): Expr[] {
  const isAbout = (condition: Expr): boolean => subjects.some(({ name }) => mentions(condition, name));
  const isJoin = (condition: Expr): boolean => argsOf(condition, '=')?.every(({ kind }) => kind === 'column') ?? false;
  return conditions.flatMap((condition) => {
    const [negated] = argsOf(condition, 'not') ?? [];
    const subquery = (argsOf(negated, 'in') ?? argsOf(negated, 'exists'))?.at(-1);
    const [absent] = argsOf(condition, 'is-null') ?? [];
    const partner = absent?.kind === 'column' && !isAbout(absent) ? admissionOf(inputs, absent.scans[0] ?? -1) : undefined;
    const inner = subquery?.kind === 'subquery' ? subquery.conditions : partner?.optional ? partner.conditions : [];
    const own = inner.filter((one) => !isJoin(one) && !conditions.includes(one));
    if (own.length === 0 || !own.every(isAbout)) return condition;
    // The keys stay, since they show when the partner is the row itself.
    const [member] = argsOf(negated, 'in') ?? [];
    const keys = member && subquery?.kind === 'subquery' ? [call('=', member, subquery.value)] : inner.filter(isJoin);
    return [call('not', call('is-true', call('and', ...own))), ...keys.filter((key) => !isAbout(key))];
  });
}
