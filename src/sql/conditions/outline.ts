import type { Column, Expr } from '../expr.js';
import { childrenOf, isConstant, memoized } from '../walk.js';
import { type Key, textKey } from './keys.js';

/** An expression as a key: two with the same key evaluate alike if their columns, in order, stand for the same. */
export interface Outline {
  readonly key: Key;
  /** Each once. */
  readonly columns: readonly Column[];
  /** As a condition, it is true for some values of its columns, as far as their names alone can say. */
  readonly meetable: boolean;
}

const MOST_NODES = 100;
const CONNECTIVE = /^(?:and|or|not|is-true|is-false)$/;

/** Undefined for a long expression, or one that means more than its parts say: an aggregate, a subquery, a union's column. */
export const outlineOf: (expr: Expr) => Outline | undefined = memoized((root) => {
  const columns: Column[] = [];
  const words: string[] = [];
  const write = (expr: Expr): boolean => {
    const word = expr.kind === 'column' ? wordForColumn(expr, columns) : wordFor(expr);
    return word !== undefined && words.push(word) <= MOST_NODES && childrenOf(expr).every(write);
  };
  if (!write(root)) return undefined;
  return { key: textKey(words.join(' ')), columns, meetable: !words.includes('null') && testsColumns(root) };
});

/** The conditions that a condition is built of, if it is built of others. */
export function operandsOf(condition: Expr): readonly Expr[] | undefined {
  return condition.kind === 'call' && CONNECTIVE.test(condition.name) ? condition.args : undefined;
}

function testsColumns(condition: Expr): boolean {
  return operandsOf(condition)?.every(testsColumns) ?? (condition.kind !== 'case' && !isConstant(condition));
}

/** Says which of the columns so far it is, and which of them first had its name. A new one is added to them. */
function wordForColumn(column: Column, columns: Column[]): string {
  const isNamesake = ({ name }: Column): boolean => name === column.name;
  const place = columns.findIndex((other) => other === column || (isNamesake(other) && `${other.scans}` === `${column.scans}`));
  return `?${place < 0 ? columns.push(column) - 1 : place},${columns.findIndex(isNamesake)}`;
}

/** A word gives its own length and how many parts follow, so no text in a query can pass for another expression. */
function wordFor(expr: Expr): string | undefined {
  switch (expr.kind) {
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
