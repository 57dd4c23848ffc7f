import type { Column, Expr } from './expr.js';

/** An expression's direct parts. An aggregate's keys and a subquery's conditions are context, not parts. */
export function childrenOf(expr: Expr): readonly Expr[] {
  switch (expr.kind) {
    case 'column':
    case 'literal':
      return [];
    case 'cast':
      return [expr.arg];
    case 'interval':
      return [expr.amount];
    case 'call':
    case 'opaque':
      return expr.args;
    case 'case':
      return [...expr.branches.flatMap(({ when, value }) => [when, value]), expr.otherwise];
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
      return { ...expr, arg: map(expr.arg) };
    case 'interval':
      return { ...expr, amount: map(expr.amount) };
    case 'call':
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
  const seen = new Set([root]);
  for (const node of seen) if (!enters || enters(node)) for (const child of childrenOf(node)) seen.add(child);
  return [...seen];
}

export function columnsIn(expr: Expr): Column[] {
  return nodesOf(expr).filter((node) => node.kind === 'column');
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
  return nodesOf(expr).every((node) =>
    node.kind === 'call' ? node.name !== 'generate_series' : ['literal', 'cast', 'interval', 'case'].includes(node.kind),
  );
}

/** A condition split at AND. */
export function conjunctsOf(condition: Expr): Expr[] {
  const isAnd = (expr: Expr): boolean => expr.kind === 'call' && expr.name === 'and';
  return isAnd(condition) ? nodesOf(condition, isAnd).filter((node) => !isAnd(node)) : [condition];
}

/** Wraps a recursive function of expressions so that a shared part is worked out once. */
export function memoized<T>(compute: (expr: Expr) => T): (expr: Expr) => T {
  const results = new WeakMap<Expr, T>();
  return (expr) => {
    if (!results.has(expr)) results.set(expr, compute(expr));
    return results.get(expr) as T;
  };
}

/** An expression as it is in the first branch of each union that gives it more than a constant. */
export const inFirstBranch: (expr: Expr) => Expr = memoized((expr) => {
  const branch = expr.kind === 'one-of' ? (expr.branches.find((own) => !isConstant(own)) ?? expr.branches[0]) : undefined;
  return branch ? inFirstBranch(branch) : mapChildren(expr, inFirstBranch);
});
