import { compareText, excerpt } from '../../core/words.js';
import { canonicalExpr } from '../../sql/canonical.js';
import { localeOf } from '../../sql/conditions/days.js';
import { describeRanges } from '../../sql/conditions/descriptions.js';
import type { Measure } from '../../sql/conditions/measures.js';
import { columnsOf } from '../../sql/conditions/mentions.js';
import { type Ranges, unite } from '../../sql/conditions/ranges.js';
import { sourcesOf } from '../../sql/conditions/sources.js';
import { argsOf, type Expr } from '../../sql/expr.js';
import { formatName, parseColumn } from '../../sql/names.js';
import { printExpr } from '../../sql/print.js';
import { eachMeasure, type Usage } from '../conditions/usage.js';
import type { Trial } from '../grader.js';
import { type Described, describeConditions, inBranch } from './conditions.js';
import { withReadOff } from './read-off.js';
import type { Basis, Quantity } from './shape.js';

const MOST_BASES = 12;

interface Draft {
  readonly usage: Usage;
  readonly where: readonly Described[];
  readonly of: Map<string, Quantity>;
}

/** The rows that the answer rests on, and what it computed from each set of them. */
export function basesOf(trial: Trial, usages: readonly Usage[]): { bases: Basis[]; complete: boolean } {
  const { contract, settings, trace } = trial;
  const window = contract?.window && { name: parseColumn(contract.window.column).column, type: contract.window.type };
  const drafts = new Map<string, Draft>();
  for (const usage of usages) {
    const locale = localeOf(usage.query.step.dialect, settings.timezone, trace.startedAt, contract?.window?.storedIn);
    const known: { conditions: readonly Expr[]; where: Described[] | undefined }[] = [];
    const measured = eachMeasure(usage, (measure) =>
      sourcesOf(usage.facts, measure, [], []).sources.map(({ scan, conditions: own }) => {
        const conditions = own.concat(measure.guards).map((condition) => inBranch(condition, scan, measure.choices));
        const same = known.find(
          (other) => other.conditions.length === conditions.length && conditions.every((one) => other.conditions.includes(one)),
        );
        const where = same ? same.where : describeConditions(conditions, locale, window);
        if (!same) known.push({ conditions, where });
        if (!where) return undefined;
        const key = `${usage.query.step.index}\n${where.map(({ condition }) => condition.is).join('\n')}`;
        const draft = drafts.get(key) ?? { usage, where, of: new Map<string, Quantity>() };
        drafts.set(key, draft);
        return { scan, draft };
      }),
    );
    for (const { measure, found } of measured) {
      for (const { scan, draft } of found.filter((read) => read !== undefined)) {
        const quantity = quantityOf(measure, scan);
        draft.of.set(quantity.keys.join(), quantity);
      }
    }
  }
  const kept = [...drafts.values()].slice(0, MOST_BASES);
  return { bases: kept.map((draft) => finish(trial, draft, kept)), complete: kept.length === drafts.size };
}

function quantityOf({ aggregate, values, around, choices }: Measure, scan: number): Quantity {
  const own = values.map((value) => inBranch(value, scan, choices));
  const counts = own.every((value) => columnsOf(value).length === 0);
  const value = counts ? '' : own.map(spellingOf).join();
  const shown = counts ? '*' : excerpt(own.map((one) => printExpr(one)).join(', '), 60);
  // To count the rows that are grouped by x is to count distinct x.
  const [key, another] = aggregate?.rowKeys ?? [];
  if (counts && key?.kind === 'column' && !another && around.length === 0)
    return { text: `count(distinct ${key.name})`, keys: [`count distinct ${key.name}`] };
  if (!aggregate && !counts) return { text: shown, keys: [`row ${value}`] };
  const name = counts ? 'count' : (aggregate?.name ?? 'count');
  const distinct = aggregate?.distinct && !counts && name !== 'min' && name !== 'max' ? 'distinct ' : '';
  // Which percentile it is.
  const settings = /percentile|quantile/.test(name)
    ? (aggregate?.args.slice(1) ?? []).map((one) => `, ${printExpr(one)}`).join('')
    : '';
  // A sum of sums is a sum, and a pivot's maximum of one value is that value.
  const outer = around.filter((one) => !['sum', 'max', 'any_value'].includes(one));
  const text = outer.reduceRight((inner, one) => `${one}(${inner})`, `${name}(${distinct}${shown}${settings})`);
  const keyOf = (one: string, of = value): string =>
    [...outer, one, distinct.trim(), one === 'count' && !distinct ? '' : of + settings].filter(Boolean).join(' ');
  const terms = name === 'sum' && !distinct && own.length === 1 ? own.flatMap((one) => termsOf(one)) : [];
  if (terms.length > 1) return { text, keys: [...new Set(terms.map((term) => keyOf('sum', spellingOf(term))))] };
  return { text, keys: name === 'avg' ? [keyOf('sum'), keyOf('count')] : [keyOf(name)] };
}

function spellingOf(value: Expr): string {
  return value.kind === 'column' ? value.name : canonicalExpr(value);
}

const MOST_DEPTH = 4;

/** `sum(a - b)` rests on the same sums as `sum(a) - sum(b)`. */
function termsOf(value: Expr, depth = 0): Expr[] {
  const parts = depth < MOST_DEPTH ? (argsOf(value, '+') ?? argsOf(value, '-')) : undefined;
  return parts?.every((part) => columnsOf(part).length > 0) ? parts.flatMap((part) => termsOf(part, depth + 1)) : [value];
}

function finish(trial: Trial, draft: Draft, all: readonly Draft[]): Basis {
  const tables = [...new Set(draft.usage.facts.scans.map(({ table }) => formatName(table)))].sort(compareText);
  const where = draft.where.map(({ condition, description }) => {
    // A column or a query for each period reads the same rows as one query over them all.
    const others = ({ where: own }: Draft): string =>
      own.flatMap((one) => (one.condition.on === condition.on ? [] : one.condition.is)).join();
    const timesOf = ({ where: own }: Draft): Ranges =>
      own.find((one) => one.condition.on === condition.on)?.description?.times ?? [];
    const kin = description?.times && all.length > 1 ? all.filter((other) => others(other) === others(draft)) : [];
    return kin.length < 2
      ? condition
      : { ...condition, or: [...(condition.or ?? []), `${condition.on} ${describeRanges(unite(kin.flatMap(timesOf)))}`] };
  });
  return { tables, where: withReadOff(trial, draft.usage, where), of: [...draft.of.values()] };
}
