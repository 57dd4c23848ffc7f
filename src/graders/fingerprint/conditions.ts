import { compareText, excerpt } from '../../core/words.js';
import { canonicalExpr } from '../../sql/canonical.js';
import { evaluatorOver } from '../../sql/conditions/days.js';
import { type Description, describeColumn } from '../../sql/conditions/descriptions.js';
import { columnsOf } from '../../sql/conditions/evaluator.js';
import { type Choices, summarises } from '../../sql/conditions/measures.js';
import { choicesIn } from '../../sql/conditions/sources.js';
import type { Locale } from '../../sql/conditions/term.js';
import { literalsOf } from '../../sql/conditions/timeline.js';
import { NEVER } from '../../sql/conditions/values.js';
import { argsOf, call, type Expr } from '../../sql/expr.js';
import { printExpr } from '../../sql/print.js';
import { TextCache } from '../../sql/text-cache.js';
import { conjunctsOf, isConstant, mapChildren, memoized } from '../../sql/walk.js';
import { plainGuard } from '../conditions/quoting.js';
import type { Condition } from './shape.js';

/** An expression as one scan's rows see it, with each union's column taken from their branch. */
export function inBranch(expr: Expr, scan: number, choices: Choices): Expr {
  if (choicesIn(expr).length === 0) return expr;
  const resolve: (node: Expr) => Expr = memoized((node) => {
    if (choicesIn(node).length === 0) return node;
    const branch =
      node.kind === 'one-of' && node.branches[choices.get(node.id) ?? node.scans.findIndex((scans) => scans.includes(scan))];
    return branch ? resolve(branch) : mapChildren(node, resolve);
  });
  return resolve(expr);
}

/** Splits at AND, and at a negated OR. */
function partsOf(condition: Expr): Expr[] {
  return conjunctsOf(plainGuard(condition)).flatMap(
    (part) => argsOf(argsOf(part, 'not')?.[0], 'or')?.map((arg) => call('not', arg)) ?? part,
  );
}

function namesIn(expr: Expr): string[] {
  return [...new Set(columnsOf(expr).map(({ name }) => name))];
}

/** A join's keys follow from its tables, and one join can be written in many ways. */
function isJoin(condition: Expr): boolean {
  return argsOf(condition, '=')?.every((side) => columnsOf(side).length > 0 && !summarises(side)) ?? false;
}

/** What was made of one column's conditions. */
export interface Described {
  readonly condition: Condition;
  readonly description?: Description;
}

/** Conditions by what they admit in each column; undefined when they admit no row at all. */
export function describeConditions(
  conditions: readonly Expr[],
  locale: Locale,
  window?: { name: string; type: 'date' | 'timestamp' },
): Described[] | undefined {
  const parts = conditions.flatMap(partsOf).filter((part) => !isJoin(part));
  const constants = parts.filter((part) => columnsOf(part).length === 0 && isConstant(part));
  if (constants.length > 0 && evaluatorOver([], locale).all(constants)([]) === NEVER) return undefined;
  const byColumn = new Map<string, Expr[]>();
  const others: Expr[] = [];
  for (const part of parts) {
    const names = summarises(part) ? [] : namesIn(part);
    for (const name of names) byColumn.set(name, [...(byColumn.get(name) ?? []), part]);
    if (names.length !== 1 && !constants.includes(part)) others.push(part);
  }
  const described = [...byColumn].flatMap(([name, own]): Described[] => {
    const description = cachedDescription(own, name, locale, name === window?.name ? window.type : undefined);
    const alone = own.filter((part) => !others.includes(part));
    if (!description) return alone.length > 0 ? [{ condition: byForm(alone) }] : [];
    if (description.text === '' || (alone.length === 0 && description.text === 'is not null')) return [];
    const or = description.relative ? [canonicalExpr(call('and', ...own))] : undefined;
    return [
      {
        description,
        condition: { on: name, is: `${name} ${description.text}`, or, with_null: description.withNull || undefined },
      },
    ];
  });
  return [...described, ...others.map((part) => ({ condition: byForm([part]) }))].sort((a, b) =>
    compareText(a.condition.is, b.condition.is),
  );
}

const descriptions = new TextCache<{ readonly locale: Locale; readonly description?: Description }>(400_000);

/** Queries that differ still share most of their conditions. */
function cachedDescription(
  own: readonly Expr[],
  name: string,
  locale: Locale,
  type?: 'date' | 'timestamp',
): Description | undefined {
  const describe = (): Description | undefined => describeColumn(own, name, locale, type);
  const text = own.map((part) => printExpr(part)).join('\n');
  // Printing leaves out the inside of a subquery, and the end of a long condition.
  if (/[<…]\p{L}|…|select/u.test(text)) return describe();
  const known = descriptions.get(`${locale.family} ${type} ${name} ${text}`, () => ({ locale, description: describe() }));
  const sameZones = known.locale.zone === locale.zone && known.locale.storedIn === locale.storedIn;
  const timeless = known.description !== undefined && !known.description.relative;
  return sameZones && (timeless || known.locale.now === locale.now) ? known.description : describe();
}

function byForm(parts: readonly Expr[]): Condition {
  const all = parts.length === 1 && parts[0] ? parts[0] : call('and', ...parts);
  const constants = [...new Set(literalsOf(all))].sort(compareText).join();
  return {
    on: namesIn(all).sort(compareText).join(),
    is: excerpt(printExpr(all), 160),
    or: [canonicalExpr(all)],
    opaque: excerpt(constants, 60),
  };
}
