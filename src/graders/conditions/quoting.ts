import { excerpt } from '../../core/words.js';
import { mentions } from '../../sql/conditions/mentions.js';
import type { Expr } from '../../sql/expr.js';
import { printExpr } from '../../sql/print.js';

/** Those of some conditions that mention one of these columns, as SQL in backticks; '' when none does. */
export function quoteOn(conditions: readonly Expr[], names: readonly string[]): string {
  return quote(conditions.filter((condition) => names.some((name) => mentions(condition, name))));
}

export function quote(conditions: readonly Expr[]): string {
  const texts = [...new Set(conditions.slice(0, 8).map((condition) => printExpr(plainGuard(condition))))];
  const joined = texts.map((text) => (texts.length > 1 && / or /.test(text) ? `(${text})` : text)).join(' and ');
  return joined === '' ? '' : `\`${excerpt(joined, 200)}\``;
}

/** The guard of `sum(case when x then amount end)` reads best as `x`. */
export function plainGuard(condition: Expr): Expr {
  if (condition.kind !== 'case' || condition.branches.length !== 1) return condition;
  const [only] = condition.branches;
  const is = (expr: Expr | undefined, text: string): boolean => expr?.kind === 'literal' && expr.text === text;
  return only && is(only.value, 'true') && is(condition.otherwise, 'false') ? only.when : condition;
}
