import { type Column, callOf, cast, type Expr } from './expr.js';
import { memoized } from './memo.js';

export { memoized, memoizedBriefly } from './memo.js';

const NONE: readonly Expr[] = [];
/** Up to this many nodes, searching a list is quicker than building a set. */
const FEW_NODES = 48;

/** An expression's direct parts. An aggregate's keys and a subquery's conditions are context, not parts. */
export function childrenOf(expr: Expr): readonly Expr[] {
  switch (expr.kind) {
    case 'column':
    case 'literal':
      return NONE;
    case 'cast':
      return [expr.arg];
    case 'interval':
      return [expr.amount];
    case 'call':
    case 'opaque':
      return expr.args;
    case 'case': {
      const parts: Expr[] = [];
      for (const { when, value } of expr.branches) parts.push(when, value);
      parts.push(expr.otherwise);
      return parts;
    }
    case 'aggregate':
      return expr.filter ? [...expr.args, expr.filter] : expr.args;
    case 'windowed':
      return [...expr.args, ...expr.partition, ...expr.order];
    case 'one-of':
      return expr.branches;
    case 'subquery':
      return [expr.value];
  }
}

/** A copy of an expression with each of its direct parts replaced. */
export function mapChildren(expr: Expr, map: (child: Expr) => Expr): Expr {
  const each = (list: readonly Expr[]): Expr[] => list.map((child) => map(child));
  switch (expr.kind) {
    case 'column':
    case 'literal':
      return expr;
    case 'cast':
      return cast(map(expr.arg), expr.to, expr.length);
    case 'interval':
      return { ...expr, amount: map(expr.amount) };
    case 'call':
      return callOf(expr.name, each(expr.args));
    case 'opaque':
      return { ...expr, args: each(expr.args) };
    case 'case': {
      const branches = expr.branches.map(({ when, value }) => ({ when: map(when), value: map(value) }));
      return { ...expr, branches, otherwise: map(expr.otherwise) };
    }
    case 'aggregate':
      return { ...expr, args: each(expr.args), filter: expr.filter && map(expr.filter) };
    case 'windowed':
      return { ...expr, args: each(expr.args), partition: each(expr.partition), order: each(expr.order) };
    case 'one-of':
      return { ...expr, branches: each(expr.branches) };
    case 'subquery':
      return { ...expr, value: map(expr.value) };
  }
}

/** Every distinct node, parents first. The parts of a node for which `enters` is false are left out. */
export function nodesOf(root: Expr, enters?: (expr: Expr) => boolean): Expr[] {
  return reach(root, enters ? (node) => (enters(node) ? childrenOf(node) : NONE) : childrenOf);
}

/** An expression and every distinct one that `partsOf` leads to from it, the nearest first. */
export function reach(root: Expr, partsOf: (expr: Expr) => readonly Expr[]): Expr[] {
  const nodes = [root];
  let seen: Set<Expr> | undefined;
  for (const node of nodes) {
    for (const part of partsOf(node)) {
      if (nodes.length === FEW_NODES) seen ??= new Set(nodes);
      if (seen ? seen.has(part) : nodes.includes(part)) continue;
      seen?.add(part);
      nodes.push(part);
    }
  }
  return nodes;
}

export function columnsIn(expr: Expr): Column[] {
  return expr.kind === 'column' ? [expr] : nodesOf(expr).filter((node) => node.kind === 'column');
}

/** The scans that an expression's value is taken or computed from. */
export function scansOf(expr: Expr): Set<number> {
  const scans = new Set<number>();
  for (const node of nodesOf(expr)) {
    if (node.kind === 'column' || node.kind === 'aggregate' || node.kind === 'subquery') {
      for (const scan of node.scans) scans.add(scan);
    }
  }
  return scans;
}

/** Its value is the same for every row, and depends on no data. */
export function isConstant(expr: Expr): boolean {
  if (expr.kind === 'literal' || expr.kind === 'column') return expr.kind === 'literal';
  return keepsConstant(expr) && nodesOf(expr).every(keepsConstant);
}

function keepsConstant(node: Expr): boolean {
  if (node.kind === 'call') return node.name !== 'generate_series';
  return node.kind === 'literal' || node.kind === 'cast' || node.kind === 'interval' || node.kind === 'case';
}

/** A condition split at AND. */
export function conjunctsOf(condition: Expr): readonly Expr[] {
  if (condition.kind !== 'call' || condition.name !== 'and') return [condition];
  const { args } = condition;
  if (args.length < FEW_NODES && args.every((arg, at) => !isAnd(arg) && args.indexOf(arg) === at)) return args;
  return nodesOf(condition, isAnd).filter((node) => !isAnd(node));
}

function isAnd(expr: Expr): boolean {
  return expr.kind === 'call' && expr.name === 'and';
}

/** An expression as it is in the first branch of each union that gives it more than a constant. */
export const inFirstBranch: (expr: Expr) => Expr = memoized((expr) => {
  const branch = expr.kind === 'one-of' ? (expr.branches.find((own) => !isConstant(own)) ?? expr.branches[0]) : undefined;
  return branch ? inFirstBranch(branch) : mapChildren(expr, inFirstBranch);
});
