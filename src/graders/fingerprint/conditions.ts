import { compareText, excerpt } from '../../core/words.js';
import { canonicalExpr } from '../../sql/canonical.js';
import { evaluatorOver } from '../../sql/conditions/days.js';
import { type Description, describeColumn } from '../../sql/conditions/descriptions.js';
import { type Choices, summarises } from '../../sql/conditions/measures.js';
import { choicesIn, columnsOf, literalsOf } from '../../sql/conditions/mentions.js';
import { outlineOf } from '../../sql/conditions/outline.js';
import { type Finding, jointKey, MOST_KEPT, Recall } from '../../sql/conditions/recall.js';
import type { Locale } from '../../sql/conditions/term.js';
import { NEVER } from '../../sql/conditions/values.js';
import { argsOf, call, type Expr } from '../../sql/expr.js';
import { printExpr } from '../../sql/print.js';
import { conjunctsOf, isConstant, mapChildren, memoizedBriefly } from '../../sql/walk.js';
import { plainGuard } from '../conditions/quoting.js';
import type { Condition } from './shape.js';

/** An expression as one scan's rows see it, with each union's column taken from their branch. */
export function inBranch(expr: Expr, scan: number, choices: Choices): Expr {
  if (choicesIn(expr).length === 0) return expr;
  const resolve: (node: Expr) => Expr = memoizedBriefly((node) => {
    if (choicesIn(node).length === 0) return node;
    const branch =
      node.kind === 'one-of' && node.branches[choices.get(node.id) ?? node.scans.findIndex((scans) => scans.includes(scan))];
    return branch ? resolve(branch) : mapChildren(node, resolve);
  });
  return resolve(expr);
}

/** Splits at AND, and at a negated OR. */
function partsOf(conditions: readonly Expr[]): Expr[] {
  const parts: Expr[] = [];
  for (const condition of conditions) {
    for (const part of conjunctsOf(plainGuard(condition))) {
      const denied = argsOf(argsOf(part, 'not')?.[0], 'or');
      if (denied) for (const arg of denied) parts.push(call('not', arg));
      else parts.push(part);
    }
  }
  return parts;
}

function namesIn(expr: Expr): string[] {
  const names = columnsOf(expr).map(({ name }) => name);
  return names.every((name) => name === names[0]) ? names.slice(0, 1) : [...new Set(names)];
}

/** A join's keys follow from its tables, and one join can be written in many ways. */
function isJoin(condition: Expr): boolean {
  return (
    argsOf(condition, '=')?.every((side) => side.kind !== 'literal' && columnsOf(side).length > 0 && !summarises(side)) ?? false
  );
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
  const parts = partsOf(conditions).filter((part) => !isJoin(part));
  const constants = parts.filter((part) => columnsOf(part).length === 0 && isConstant(part));
  if (constants.length > 0 && evaluatorOver([], locale).all(constants)([]) === NEVER) return undefined;
  const byColumn = new Map<string, Expr[]>();
  const others: Expr[] = [];
  for (const part of parts) {
    const names = !outlineOf(part) && summarises(part) ? [] : namesIn(part);
    for (const name of names) if (!byColumn.get(name)?.push(part)) byColumn.set(name, [part]);
    if (names.length !== 1 && !constants.includes(part)) others.push(part);
  }
  const described: Described[] = [];
  for (const [name, own] of byColumn) {
    const found = describeOwn(own, name, locale, name === window?.name ? window.type : undefined);
    const alone = own.filter((part) => !others.includes(part));
    const text = found?.description?.text;
    if (!found && alone.length > 0) described.push({ condition: byForm(alone) });
    if (found && text !== '' && (alone.length > 0 || text !== 'is not null')) described.push(found);
  }
  for (const part of others) described.push({ condition: byForm([part]) });
  return described.sort((a, b) => compareText(a.condition.is, b.condition.is));
}

const descriptions = new Recall<Finding & { readonly found?: Described }>();

/** What the conditions that mention a column admit in it; undefined when they cannot be evaluated. */
function describeOwn(own: readonly Expr[], name: string, locale: Locale, type?: 'date' | 'timestamp'): Described | undefined {
  const evaluator = evaluatorOver([name], locale);
  const key = jointKey([locale.name, type ?? '', name, ...own.map((part) => evaluator.keyOf(part))]);
  return descriptions.get(key, () => {
    const description = describeColumn(own, name, locale, type);
    if (!description) return { fleeting: true };
    const { text, relative = false, withNull, times = [] } = description;
    const or = relative ? [canonicalExpr(call('and', ...own))] : undefined;
    const condition = { on: name, is: `${name} ${text}`, or, with_null: withNull || undefined };
    return { found: { description, condition }, fleeting: relative || times.length > MOST_KEPT };
  }).found;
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
