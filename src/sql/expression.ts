import type { Known } from '../core/known.js';
import { DEFAULT_LIMITS } from '../core/limits.js';
import { dialectOf } from './dialects.js';
import type { Expr } from './expr.js';
import { Context } from './lower/context.js';
import { lowerExpr } from './lower/expression.js';
import { faultOf } from './lower/lower.js';
import { namesIn } from './lower/names.js';
import { Scope } from './lower/scope.js';
import { bodyOf, type Select, withoutParentheses } from './parse/ast.js';
import { parseStatement } from './parser.js';
import { splitStatements } from './statements.js';
import { TextCache } from './text-cache.js';
import { nesting } from './tokens.js';

const lowered = new TextCache<Known<Expr>>(400_000);
const NOT_ONE: Known<Expr> = { unknown: 'it is not a single expression' };

/** A contract's filter or formula. Its columns have no scans, and keep their qualifier as `table`. */
export function lowerExpression(text: string, dialect: string): Known<Expr> {
  return lowered.get(`${dialect} ${text}`, () => {
    const [statement, extra] = splitStatements(`select 1 where (${text}\n)`, dialect);
    let depth = 0;
    const closesEarly = statement?.tokens.slice(3, -1).some((token) => {
      depth += nesting(token);
      return depth <= 0;
    });
    if (!statement || extra || closesEarly) return NOT_ONE;
    const parsed = parseStatement(statement, dialectOf(dialect), DEFAULT_LIMITS);
    if ('unknown' in parsed) return parsed;
    const node = parsed.known.kind === 'select' ? bodyOf<Select>(parsed.known).where_clause?.this : undefined;
    if (!node || !(node.kind === 'paren' || node.kind === 'and') || withoutParentheses(node).kind === 'alias') return NOT_ONE;
    const scope = new Scope(new Context(dialectOf(dialect)), namesIn([]));
    scope.unbound = true;
    try {
      return { known: lowerExpr(node, scope) };
    } catch (error) {
      return faultOf(error);
    }
  });
}
