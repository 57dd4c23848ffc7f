import { cellNumber } from '../../core/table.js';
import type { EvidenceQuery } from '../../evidence/evidence.js';
import { tableOf } from '../../evidence/steps.js';
import type { Expr } from '../../sql/expr.js';
import type { QueryFacts } from '../../sql/facts.js';
import { SYNONYMS, unwrapped } from '../../sql/formula/free-forms.js';
import { minus, over, plus, type Sample, sameSample, sameUpToPercent, times } from '../../sql/formula/sample.js';
import type { Sampler } from '../../sql/formula/sampler.js';
import { outputFor } from '../../sql/outputs.js';
import type { Figure } from '../../text/reading.js';
import { figureShowing } from './stated.js';

export interface SampledQuery {
  readonly query: EvidenceQuery;
  readonly facts: QueryFacts;
  readonly sampler: Sampler;
}

/** A number from a result, or worked out from some. `rows` says which row of each query it took; -1 is a column's total. */
interface Amount {
  readonly value: number;
  readonly rows: ReadonlyMap<EvidenceQuery, number>;
}

interface Part {
  readonly sample: Sample;
  readonly amounts: readonly Amount[];
}

const MAX_ROWS = 40;
const MAX_COLUMNS = 16;
const MAX_AMOUNTS = 4000;

type Operation = readonly [(a: Sample, b: Sample) => Sample, (a: number, b: number) => number];
const OPERATIONS: ReadonlyMap<string, Operation> = new Map<string, Operation>([
  ['/', [over, (a, b) => a / b]],
  ['-', [minus, (a, b) => a - b]],
  ['*', [times, (a, b) => a * b]],
  ['+', [plus, (a, b) => a + b]],
]);

/** A figure of the answer that is the formula, worked out from columns that the queries computed. */
export function workedOut(formula: Expr, queries: readonly SampledQuery[], figures: readonly Figure[]): Figure | undefined {
  const sampler = queries[0]?.sampler;
  if (!sampler || figures.length === 0) return undefined;
  const parts = queries.flatMap(partsOf).slice(0, MAX_COLUMNS);
  const amountsOf = (expr: Expr): readonly Amount[] => {
    const wanted = sampler.value(expr);
    const plain = unwrapped(expr);
    if (plain.kind === 'literal') return [{ value: wanted[0], rows: new Map() }];
    const direct = parts.flatMap(({ sample, amounts }) => (sameSample(sample, wanted) ? amounts : []));
    if (direct.length > 0) return direct;
    const operation = plain.kind === 'call' ? OPERATIONS.get(SYNONYMS.get(plain.name) ?? plain.name) : undefined;
    const [left, right] = plain.kind === 'call' ? plain.args : [];
    const spelt = operation && left && right ? combine(amountsOf(left), amountsOf(right), operation) : [];
    return spelt.length > 0 ? spelt : fromPairs(wanted, parts);
  };
  for (const { value } of amountsOf(formula)) {
    const figure =
      figureShowing(figures, value) ??
      figureShowing(
        figures.filter(({ unit }) => unit === 'percent'),
        value / 100,
      );
    if (figure) return figure;
  }
  return undefined;
}

/** The formula as one operation on two columns, however the contract spells it: a mean from a sum and a count. */
function fromPairs(wanted: Sample, parts: readonly Part[]): Amount[] {
  return parts.flatMap((a) =>
    parts.flatMap((b) =>
      [...OPERATIONS.values()].flatMap((operation) =>
        a !== b && sameUpToPercent(operation[0](a.sample, b.sample), wanted) ? combine(a.amounts, b.amounts, operation) : [],
      ),
    ),
  );
}

function combine(lefts: readonly Amount[], rights: readonly Amount[], [, apply]: Operation): Amount[] {
  const amounts: Amount[] = [];
  for (const left of lefts) {
    for (const right of rights) {
      if (amounts.length >= MAX_AMOUNTS) return amounts;
      const sameRows = [...left.rows].every(([query, row]) => (right.rows.get(query) ?? row) === row);
      if (sameRows) amounts.push({ value: apply(left.value, right.value), rows: new Map([...left.rows, ...right.rows]) });
    }
  }
  return amounts;
}

function partsOf({ query, facts, sampler }: SampledQuery): Part[] {
  const table = tableOf(query.step);
  if (!table) return [];
  const rows = [...new Set([...query.usedCells.map(({ row }) => row), ...table.rows.slice(0, MAX_ROWS).keys()])].slice(
    0,
    MAX_ROWS,
  );
  return table.columns.flatMap((name, column) => {
    const expr = outputFor(facts, column, name)?.expr;
    if (!expr) return [];
    const amount = (value: number | undefined, row: number): Amount[] =>
      value === undefined ? [] : [{ value, rows: new Map([[query, row]]) }];
    const amounts = rows.flatMap((row) => amount(cellNumber(table.rows[row]?.[column])?.approx, row));
    if (amounts.length > 1 && !table.truncated && sampler.addsUp(expr)) {
      amounts.push(
        ...amount(
          table.rows.reduce((sum, row) => sum + (cellNumber(row[column])?.approx ?? 0), 0),
          -1,
        ),
      );
    }
    return amounts.length > 0 ? [{ sample: sampler.value(expr), amounts }] : [];
  });
}
