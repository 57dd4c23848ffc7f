import { argsOf, type Column, type Expr } from '../expr.js';
import { memoized, nodesOf } from '../walk.js';

interface Mentions {
  readonly columns: readonly Column[];
  readonly literals: readonly string[];
  readonly choices: readonly Expr[];
}

const NONE: readonly never[] = [];

const mentionsOf: (expr: Expr) => Mentions = memoized((expr) => {
  const columns: Column[] = [];
  const literals: string[] = [];
  const choices: Expr[] = [];
  for (const node of nodesOf(expr)) {
    if (node.kind === 'column') columns.push(node);
    else if (node.kind === 'literal') literals.push(node.text);
    else if (node.kind === 'one-of' || argsOf(node, 'generate_series')) choices.push(node);
  }
  // Copies, since a list that has grown keeps room for more.
  return { columns: columns.slice(), literals: literals.slice(), choices: choices.length > 0 ? choices : NONE };
});

/** The columns that an expression mentions. */
export function columnsOf(expr: Expr): readonly Column[] {
  return mentionsOf(expr).columns;
}

export function mentions(expr: Expr, name: string, scan?: number): boolean {
  for (const column of columnsOf(expr))
    if (column.name === name && (scan === undefined || column.scans.includes(scan))) return true;
  return false;
}

export function literalsOf(expr: Expr): readonly string[] {
  return mentionsOf(expr).literals;
}

/** The unions' columns and the series in an expression: each stands for one of several things. */
export function choicesIn(expr: Expr): readonly Expr[] {
  return mentionsOf(expr).choices;
}

export function hasChoices(expr: Expr): boolean {
  return expr.kind !== 'column' && choicesIn(expr) !== NONE;
}
