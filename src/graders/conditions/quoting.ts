import { excerpt } from '../../core/words.js';
import { plainGuard } from '../../sql/conditions/guards.js';
import { mentions } from '../../sql/conditions/mentions.js';
import type { Expr } from '../../sql/expr.js';
import { printExpr } from '../../sql/print.js';
import { memoized } from '../../sql/walk.js';

/** Those of some conditions that mention one of these columns, as SQL in backticks; '' when none does. */
export function quoteOn(conditions: readonly Expr[], names: readonly string[]): string {
  return quote(conditions.filter((condition) => names.some((name) => mentions(condition, name))));
}

const MOST_QUOTED = 8;
const LONGEST = 200;

/** An expression as SQL, on one line. It is cut just past the length of any quotation. */
export const printed: (expr: Expr) => string = memoized((expr) => excerpt(printExpr(expr), LONGEST + 2));

const asConjunct: (condition: Expr) => string = memoized((condition) => {
  const text = printed(plainGuard(condition));
  return text.includes(' or ') ? `(${text})` : text;
});

export function quote(conditions: readonly Expr[]): string {
  const texts: string[] = [];
  for (let at = 0; at < conditions.length && at < MOST_QUOTED; at++) {
    const text = asConjunct(conditions[at] as Expr);
    if (!texts.includes(text)) texts.push(text);
  }
  if (!conditions[0]) return '';
  const joined = texts.length > 1 ? texts.join(' and ') : printed(plainGuard(conditions[0]));
  return `\`${joined.length > LONGEST ? excerpt(joined, LONGEST) : joined}\``;
}
