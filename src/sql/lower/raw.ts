import { call, type Expr, opaque } from '../expr.js';
import { bodyOf, type Select } from '../parse/ast.js';
import { parseText } from '../parser.js';
import { Unreadable } from './context.js';
import { lowerExpr } from './expression.js';
import type { Scope } from './scope.js';

/** Text that the parser hands back unparsed, as it does `NOT x LIKE y`. */
export function lowerRaw(sql: string, scope: Scope): Expr {
  const negated = /^not\b(.*)$/is.exec(sql)?.[1];
  const parsed = negated === undefined ? undefined : parseText(`select (${negated})`, scope.context.dialect);
  const [query] = parsed?.success ? parsed.ast : [];
  const [operand] = query && query.kind === 'select' ? bodyOf<Select>(query).expressions : [];
  if (operand) return call('not', lowerExpr(operand, scope));
  if (/\bfrom\b/i.test(sql)) throw new Unreadable('a part of it that may read a table is not understood');
  return opaque('syntax that is not understood');
}
