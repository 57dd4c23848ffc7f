import { column, type Expr, opaque } from './expr.js';
import type { Output, QueryFacts } from './facts.js';
import { shared } from './shared.js';

/** One named column out of the expression of a `*`. */
export function columnOfStar(star: Expr, name: string): Expr {
  if (star.kind === 'column') return shared(column(star.name === '*' ? name : star.name.slice(0, -1) + name, star.scans));
  if (star.kind === 'one-of') return { ...star, branches: star.branches.map((branch) => columnOfStar(branch, name)) };
  return star.kind === 'opaque' ? opaque(star.what, star.args) : star;
}

/** The output behind a result's column: by position, or by name where a `*` hides the positions. */
export function outputFor(facts: QueryFacts, index: number, columnName: string): Output | undefined {
  const { outputs } = facts;
  if (index < outputs.length && outputs[index]?.name === columnName && columnName !== '' && !outputs.some(isStar))
    return outputs[index];
  const firstStar = outputs.findIndex(isStar);
  const name = columnName.toLowerCase();
  const named = (output: Output | undefined): boolean => name !== '' && output?.name.toLowerCase() === name;
  const placed = firstStar < 0 || index < firstStar ? outputs[index] : undefined;
  // A tool may print an index column first, or reorder columns, so a name outranks a position.
  const output = named(placed) ? placed : (outputs.find(named) ?? placed);
  if (output || name === '') return output;
  const stars = outputs.filter((star) => star.name === '*' && !star.except?.includes(name));
  const expr = mergeCandidates(stars.map((star) => columnOfStar(star.expr, name)));
  return expr && stars[0] && { name: columnName, expr, inputs: stars[0].inputs };
}

function isStar({ name }: Output): boolean {
  return name === '*';
}

/** A bare name that several tables may have, as one column that lists all their scans. */
export function mergeCandidates(candidates: readonly Expr[]): Expr | undefined {
  if (candidates.length < 2) return candidates[0];
  const leaves = candidates.flatMap((expr) => (expr.kind === 'one-of' ? expr.branches : [expr]));
  const columns = leaves.filter((expr) => expr.kind === 'column');
  // A table's own column is likelier than a field of an array that it unnests.
  const shortest = columns.toSorted((a, b) => a.name.length - b.name.length)[0];
  if (!shortest) return candidates[0];
  const scans = new Set<number>();
  for (const own of columns) if (own.name === shortest.name) for (const scan of own.scans) scans.add(scan);
  return shared(column(shortest.name, [...scans]));
}
