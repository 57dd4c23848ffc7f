import type { Verdict } from '../../core/verdict.js';
import { canonicalExpr } from '../../sql/canonical.js';
import { literalsOf } from '../../sql/conditions/mentions.js';
import { summarises } from '../../sql/conditions/value-parts.js';
import { sameExpr } from '../../sql/equality.js';
import { argsOf, call, type Expr } from '../../sql/expr.js';
import type { QueryFacts } from '../../sql/facts.js';
import { columnsIn, conjunctsOf, isConstant, nodesOf, scansOf } from '../../sql/walk.js';
import { allOf, asSeenFrom, type ColumnConditions } from './conditions.js';
import type { Speller } from './spelling.js';

/** How the conditions on some columns are stated. */
export interface DraftedFilter {
  readonly filter?: string;
  /** It confines every row of the query, but the grader cannot follow that query far enough to see it. */
  readonly unconfirmed?: boolean;
  /** Conditions that hold for only a part of the query, which no filter can say. */
  readonly partial: readonly string[];
}

type Variants = ColumnConditions['variants'];

const MAX_VARIANTS_TRIED = 8;

/** The filter that states a query's conditions on some columns. `judge` grades the query itself by one filter. */
export async function draftFilter(
  { variants }: ColumnConditions,
  facts: QueryFacts,
  speller: Speller,
  judge: (filter: string) => Promise<Verdict | undefined>,
): Promise<DraftedFilter> {
  const spell = (conditions: readonly Expr[]): string => speller.sql(allOf(conditions));
  const [first = []] = variants;
  const shared = first.filter((condition) =>
    variants.every((variant) => variant.some((own) => spell([own]) === spell([condition]))),
  );
  const besides = (stated: readonly Expr[]): Expr[][] => {
    const texts = new Set(stated.map((condition) => spell([condition])));
    return variants.map((variant) => variant.filter((own) => !texts.has(spell([own]))));
  };
  const leftBy = (stated: readonly Expr[]): string[] => besides(stated).flatMap((rest) => (rest.length > 0 ? spell(rest) : []));

  const parts = [...(areCompared(variants, facts) ? [] : variants.slice(0, MAX_VARIANTS_TRIED)), shared];
  const candidates = new Map(parts.filter(({ length }) => length > 0).map((part) => [spell(part), leftBy(part)]));
  const either = anyOf(besides(shared), speller);
  if (either) candidates.set(spell([...shared, either]), []);

  let unconfirmed: DraftedFilter | undefined;
  for (const [filter, partial] of candidates) {
    const verdict = await judge(filter);
    if (verdict?.verdict === 'yes') return { filter, partial };
    const isOpen = verdict?.verdict === 'unknown' && verdict.why === 'no-evidence';
    if (isOpen && variants.length === 1 && namesValues(first) && confinesAll(first, facts, speller))
      unconfirmed = { filter, partial, unconfirmed: true };
  }
  return unconfirmed ?? { partial: leftBy([]) };
}

/** The rows of all the ways in which a table is read; nothing where that is every row. */
function anyOf(variants: Variants, speller: Speller): Expr | undefined {
  if (variants.some(({ length }) => length === 0)) return undefined;
  const each = variants.map(allOf);
  const meanings = new Set(each.map((condition) => canonicalExpr(condition)));
  if (each.some((condition) => meanings.has(canonicalExpr(call('not', condition))))) return undefined;
  const lists = each.map((condition) => argsOf(condition, '=') ?? argsOf(condition, 'in') ?? []);
  const subject = lists[0]?.[0];
  const isList = ([own, ...values]: readonly Expr[]): boolean =>
    own !== undefined && subject !== undefined && speller.sql(own) === speller.sql(subject) && values.every(isConstant);
  if (!subject || !lists.every(isList)) return call('or', ...each);
  const values = new Map(lists.flatMap((list) => list.slice(1)).map((value) => [speller.sql(value), value]));
  return call('in', subject, ...values.values());
}

/** The query shows no figure, and picks its rows by setting one read's figure against another's, so neither read alone is what it is about. */
function areCompared(variants: Variants, { outputs, order }: QueryFacts): boolean {
  if (outputs.some(({ expr }) => summarises(expr))) return false;
  const reads = variants.map((variant) => scansOf(allOf(variant)));
  const tests = new Set([...(outputs[0]?.inputs.flatMap(({ conditions }) => conditions) ?? []), ...(order ? [order.expr] : [])]);
  return [...tests].some((test) => {
    const sides = nodesOf(test, ({ kind }) => kind !== 'subquery').flatMap((node) => {
      const own = node.kind === 'aggregate' ? reads.filter((read) => node.scans.some((scan) => read.has(scan))) : [];
      return own.length === 1 ? own : [];
    });
    return new Set(sides).size > 1;
  });
}

/** It picks values of one column, and so says what the question is about, as a guard against NULL does not. */
function namesValues(conditions: readonly Expr[]): boolean {
  const columns = conditions.flatMap(columnsIn);
  const isOne = columns.every((column) => columns[0] && sameExpr(column, columns[0]));
  return isOne && conditions.flatMap(literalsOf).some((text) => text !== '');
}

/** Every read that feeds the result is under these conditions. */
function confinesAll(conditions: readonly Expr[], { outputs }: QueryFacts, speller: Speller): boolean {
  const wanted = conditions.map((condition) => speller.sql(condition));
  const feeding = new Set(outputs.flatMap(({ expr }) => [...scansOf(expr)]));
  const inputs = outputs[0]?.inputs.filter(({ scan }) => feeding.size === 0 || feeding.has(scan)) ?? [];
  return inputs.every(({ scan, conditions: own }) => {
    const held = new Set(
      own
        .map(asSeenFrom(scan))
        .flatMap(conjunctsOf)
        .map((condition) => speller.sql(condition)),
    );
    return wanted.every((text) => held.has(text));
  });
}
