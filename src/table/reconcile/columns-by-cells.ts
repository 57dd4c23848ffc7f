import type { ReconcileRules } from '../../core/expected-result.js';
import type { Table } from '../../core/table.js';
import { Alignment } from './alignment.js';
import { Comparer, type Side } from './comparer.js';
import { comparerFor, type ExpectedColumn } from './plan.js';
import { hashText } from './value.js';

type Pairs = ReadonlyMap<number, number>;

interface Tables {
  readonly columns: readonly ExpectedColumn[];
  readonly expected: Table;
  readonly actual: Table;
  readonly rules: ReconcileRules;
}

interface Attempt {
  readonly pairs: Pairs;
  readonly alignment: Alignment;
  /** The columns that are part of the alignment: the key's, and those that agree in every cell. */
  readonly aligned: ReadonlySet<number>;
}

/** How many second choices are tried, in all, where columns fit equally well. */
const RETRIES = 64;
const SAMPLE = 200;
/** Up to this many rows with one mark are compared cell by cell; more, by their hashes. */
const SMALL_GROUP = 24;

/** Adds to the pairs found by name those whose cells agree: the key's first, then exact twins, then the best of the rest. */
export function pairByCells(tables: Tables, named: Pairs): Pairs {
  return new CellPairing(tables).run(named);
}

class CellPairing {
  readonly #tables: Tables;
  readonly #hashes = new Map<string, Int32Array>();
  #retries = RETRIES;

  constructor(tables: Tables) {
    this.#tables = tables;
  }

  run(named: Pairs): Pairs {
    const { columns, expected, actual } = this.#tables;
    const alignment = new Alignment({
      expected: new Int32Array(expected.rows.length),
      actual: new Int32Array(actual.rows.length),
    });
    const best = this.extend({ pairs: named, alignment, aligned: new Set() });
    const free = this.free(best.pairs);
    const scored = columns
      .filter((column) => !best.pairs.has(column.index))
      .flatMap((column) => free.map((at) => ({ column, at, score: this.agreeing(best.alignment, column, at) })))
      .filter(({ score }) => score > 0)
      .sort((a, b) => b.score - a.score);
    const [pairs, taken] = [new Map(best.pairs), new Set<number>()];
    for (const { column, at } of scored) {
      if (pairs.has(column.index) || taken.has(at)) continue;
      pairs.set(column.index, at);
      taken.add(at);
    }
    return pairs;
  }

  private extend(attempt: Attempt): Attempt {
    const choice = this.nextChoice(attempt);
    if (!choice) return attempt;
    const { column, candidates } = choice;
    let best: Attempt | undefined;
    for (const at of candidates) {
      const mayChange = column.isKey || !attempt.alignment.settled;
      if (best && (!mayChange || best.aligned.size === this.#tables.columns.length || this.#retries-- <= 0)) break;
      const next = this.extend({
        pairs: new Map(attempt.pairs).set(column.index, at),
        alignment: mayChange
          ? attempt.alignment.with(this.hashes('expected', column.index), this.hashes('actual', at))
          : attempt.alignment,
        aligned: new Set(attempt.aligned).add(column.index),
      });
      if (!best || next.aligned.size > best.aligned.size) best = next;
    }
    return best ?? attempt;
  }

  /** The next column to align on, and the actual columns that fit it equally well. */
  private nextChoice({ pairs, alignment, aligned }: Attempt): { column: ExpectedColumn; candidates: number[] } | undefined {
    const free = this.free(pairs);
    const open = this.#tables.columns.filter((column) => !aligned.has(column.index));
    for (const column of open.filter(({ isKey }) => isKey)) {
      const named = pairs.get(column.index);
      if (named !== undefined) return { column, candidates: [named] };
      const scores = free.map((at) => this.agreeing(alignment, column, at));
      const top = Math.max(1, ...scores);
      if (scores.includes(top)) return { column, candidates: free.filter((_, place) => scores[place] === top) };
    }
    if (alignment.sharedRows.length === 0) return undefined;
    const sums = free.map((at) => alignment.checksum(this.hashes('actual', at), 'actual'));
    const choices = open.map((column) => {
      const sum = alignment.checksum(this.hashes('expected', column.index), 'expected');
      const named = pairs.get(column.index);
      if (named === undefined) return { column, candidates: free.filter((_, place) => sums[place] === sum) };
      return { column, candidates: alignment.checksum(this.hashes('actual', named), 'actual') === sum ? [named] : [] };
    });
    return choices.filter(({ candidates }) => candidates.length > 0).sort((a, b) => a.candidates.length - b.candidates.length)[0];
  }

  /** How many of a sample of the expected column's cells the actual column has, in rows that could be theirs. */
  private agreeing(alignment: Alignment, column: ExpectedColumn, at: number): number {
    const { expected, actual, rules } = this.#tables;
    const comparer = comparerFor(column, expected, actual, at, rules);
    const rows = alignment.sharedRows;
    let count = 0;
    for (let place = 0; place < rows.length; place += Math.ceil(rows.length / SAMPLE)) {
      const row = rows[place] ?? 0;
      const [cell, mark] = [expected.rows[row]?.[column.index] ?? null, alignment.marks.expected[row] ?? 0];
      const group = alignment.groups.get(mark) ?? [];
      const near = group.length <= SMALL_GROUP || column.rule ? group.slice(0, SAMPLE) : undefined;
      const agrees = near
        ? near.some((other) => comparer.compare(cell, actual.rows[other]?.[at] ?? null) !== 'differs')
        : alignment.holds(this.hashes('actual', at), mark, this.hashes('expected', column.index)[row] ?? 0);
      if (agrees) count++;
    }
    return count;
  }

  private free(pairs: Pairs): number[] {
    const taken = new Set(pairs.values());
    return [...this.#tables.actual.columns.keys()].filter((at) => !taken.has(at));
  }

  /** The hash of each cell's value, with an expected column's unit multiplied out. */
  private hashes(side: Side, column: number): Int32Array {
    let hashes = this.#hashes.get(side + column);
    if (!hashes) {
      const { columns, rules } = this.#tables;
      const unit = side === 'expected' ? columns[column]?.rule?.unit : undefined;
      const comparer = new Comparer({ kind: 'text', rule: { unit }, blankIsNull: rules.blankIsNull });
      hashes = Int32Array.from(this.#tables[side].rows, ({ [column]: cell }) => {
        const scaled = comparer.power === 0 ? undefined : comparer.number(cell, 'expected')?.shift(comparer.power);
        return hashText(comparer.token(scaled ?? cell, 'expected'));
      });
      this.#hashes.set(side + column, hashes);
    }
    return hashes;
  }
}
