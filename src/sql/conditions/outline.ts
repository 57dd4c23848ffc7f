import type { Column, Expr } from '../expr.js';
import { childrenOf, memoized } from '../walk.js';

/** An expression as a key: two with the same text evaluate alike if their columns, in order, stand for the same. */
export interface Outline {
  readonly text: string;
  readonly columns: readonly Column[];
}

const MOST_NODES = 100;

/** Undefined for a long expression, or one that means more than its parts say: an aggregate, a subquery, a union's column. */
export const outlineOf: (expr: Expr) => Outline | undefined = memoized((root) => {
  const columns: Column[] = [];
  const words: string[] = [];
  const write = (expr: Expr): boolean => {
    const word = wordFor(expr);
    if (word === undefined || words.push(word) > MOST_NODES) return false;
    if (expr.kind === 'column') columns.push(expr);
    return childrenOf(expr).every(write);
  };
  return write(root) ? { text: words.join(' '), columns } : undefined;
});

/** A word gives its own length and how many parts follow, so no text in a query can pass for another expression. */
function wordFor(expr: Expr): string | undefined {
  switch (expr.kind) {
    case 'column':
      return '?';
    case 'literal':
      return expr.type === 'string' ? `'${expr.text.length}'${expr.text}` : expr.text;
    case 'cast':
      return `::${expr.length ?? ''}:${expr.to.length}:${expr.to}`;
    case 'interval':
      return `~${expr.unit?.length ?? ''}~${expr.unit ?? ''}`;
    case 'call':
      return expr.name === 'generate_series' ? undefined : `(${expr.args.length},${expr.name.length},${expr.name}`;
    case 'case':
      return `case${expr.branches.length}`;
    default:
      return undefined;
  }
}
