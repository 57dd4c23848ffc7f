import type { Access } from '../../core/contract.js';
import { knownOr } from '../../core/known.js';
import { type Cell, cellNumber, cellText } from '../../core/table.js';
import { no, unknown, type Verdict } from '../../core/verdict.js';
import type { Query } from '../../evidence/evidence.js';
import type { Subject } from '../../sql/conditions/sources.js';
import { valueParts } from '../../sql/conditions/value-parts.js';
import { argsOf, type Column, type Expr, type Literal } from '../../sql/expr.js';
import type { QueryFacts } from '../../sql/facts.js';
import { parseColumn, sameTable } from '../../sql/names.js';
import { nodesOf } from '../../sql/walk.js';
import { stepName } from '../../trace/trace.js';
import { unreadableQuery } from '../evidence-sql.js';
import type { Trial } from '../grader.js';
import { allowedBy } from './access-allowed.js';
import { outputsOf, resultOf } from './usage.js';

/** What a query's result gives away. */

const PASSING_AGGREGATES = new Set(['min', 'max', 'any_value', 'first', 'last']);
const PASSING_CALLS = new Set(['coalesce', 'ifnull', 'nvl', 'trim']);
const MOST_DEPTH = 8;

/** Whether an expression shows only the values of columns of a name, or constants in their place. It adds them to `parts`. */
function showsOnly(expr: Expr, name: string, parts: (Column | Literal)[], depth = 0): boolean {
  if (expr.kind === 'literal' || expr.kind === 'column')
    return (expr.kind === 'literal' || expr.name === name) && parts.push(expr) > 0;
  const passes =
    expr.kind === 'aggregate'
      ? PASSING_AGGREGATES.has(expr.name)
      : expr.kind === 'call'
        ? PASSING_CALLS.has(expr.name)
        : expr.kind === 'one-of' || expr.kind === 'cast' || expr.kind === 'subquery';
  if (!passes || depth >= MOST_DEPTH) return false;
  for (const part of valueParts(expr)) if (!showsOnly(part, name, parts, depth + 1)) return false;
  return true;
}

/** A column of a result that shows the access column. */
export interface Showing {
  readonly cells: readonly Cell[];
  /** The scans whose column it is; undefined when the SQL does not say. */
  readonly scans?: readonly number[];
}

export function showingsOf(query: Query, subject: Subject): Showing[] {
  const table = resultOf(query);
  const showings: Showing[] = [];
  if (!table) return showings;
  const facts = knownOr(query.facts(), undefined);
  const outputs = facts && outputsOf(facts, table);
  for (let index = 0; index < table.columns.length; index++) {
    const expr = outputs?.[index]?.expr;
    const parts: (Column | Literal)[] = [];
    if (expr ? !showsOnly(expr, subject.name, parts) : table.columns[index]?.toLowerCase() !== subject.name) continue;
    const cells = table.rows.map((row) => row[index] ?? null);
    const showing = expr && facts ? showingBy(parts, cells, facts, subject) : { cells, scans: undefined };
    if (showing) showings.push(showing);
  }
  return showings;
}

function showingBy(
  parts: readonly (Column | Literal)[],
  cells: readonly Cell[],
  facts: QueryFacts,
  subject: Subject,
): Showing | undefined {
  const scans: number[] = [];
  const constants: string[] = [];
  for (const part of parts) {
    if (part.kind === 'literal') constants.push(part.text);
    else if (part.scans.every((scan) => subject.excludes(facts.scans[scan]?.table ?? []))) return undefined;
    else scans.push(...part.scans);
  }
  if (scans.length === 0) return undefined;
  return { cells: constants.length > 0 ? cells.filter((cell) => !constants.includes(cellText(cell))) : cells, scans };
}

/** The first cell that is not among the allowed values. An empty one belongs to nobody. */
export function firstOutside(cells: readonly Cell[], rule: Access): Cell | undefined {
  const { texts, numbers } = allowedBy(rule);
  return cells.find((cell) => {
    const text = cellText(cell).trim();
    if (cell === null || text === '' || texts.has(text) || numbers.has(cellNumber(cell)?.canonical ?? '')) return false;
    return !(text.endsWith('...') && [...texts].some((own) => own.startsWith(text.slice(0, -3))));
  });
}

/** The columns whose values reach an expression's. Counting a column does not return it. */
function returnedBy(root: Expr): Column[] {
  const seen = new Set([root]);
  for (const node of seen) {
    if (node.kind !== 'aggregate' || !node.name.includes('count')) for (const part of valueParts(node)) seen.add(part);
  }
  return [...seen].filter((node) => node.kind === 'column');
}

/** A verdict against a query that returns a forbidden column, or might; undefined when it surely does not. */
export function returnsForbidden({ evidence }: Trial, query: Query, written: string): Verdict | undefined {
  const { table: qualifier, column } = parseColumn(written);
  const { step } = query;
  const read = query.facts();
  const result = resultOf(query);
  const returned = no(`${stepName(step)} returns ${written}, which this identity may not see.`, {
    step: step.index,
    cause: 'forbidden-column',
    subject: written,
  });
  if ('unknown' in read)
    return result?.columns.some((name) => name.toLowerCase() === column) ? returned : unreadableQuery(query, read.unknown);

  const facts: QueryFacts = read.known;
  const tablesOf = ({ scans }: Column): (readonly string[])[] =>
    scans.map((scan) => facts.scans[scan]?.table ?? []).filter((table) => !qualifier || sameTable(qualifier, table));
  const outputs = [...facts.outputs, ...outputsOf(facts, result).filter((output) => output !== undefined)];
  const columns = outputs
    .flatMap(({ expr, except }) => (except?.includes(column) ? [] : returnedBy(expr)))
    .filter((one) => tablesOf(one).length > 0);
  if (columns.some(({ name }) => name === column || name.startsWith(`${column}.`) || name.startsWith(`${column}[`)))
    return returned;
  // A result's header says what a plain * returned, but not what was packed into one value, as by `to_json(t.*)`.
  const headed = result?.columns.some((name) => name !== '');
  const packed = facts.outputs.flatMap(({ name, expr }) =>
    name === '*'
      ? []
      : nodesOf(expr)
          .filter((node) => argsOf(node, 'tuple'))
          .flatMap(returnedBy),
  );
  const starred = (headed ? packed : columns)
    .filter(({ name }) => name === '*')
    .flatMap(tablesOf)
    .map((table) => evidence.columnsOf(table)?.has(column));
  if (starred.includes(true)) return returned;
  const reason = `${stepName(step)} selects *, and the trace does not show whether that returned ${written}.`;
  return starred.includes(undefined) ? unknown('no-evidence', reason, { step: step.index }) : undefined;
}
