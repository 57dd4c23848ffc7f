import type { Table } from '../../core/table.js';
import { Alignment, type Hashes, hashCells, mixHashes } from './alignment.js';
import { comparerFor, type ExpectedColumn, isKey } from './plan.js';
import type { Reference } from './reference.js';

/** For each expected column, the actual one that stands for it, or -1. */
export type Partners = readonly number[];

interface Attempt {
  readonly partners: Partners;
  readonly alignment: Alignment;
  /** The columns that are not part of the alignment, as the key's are, and those that agree in every cell. */
  readonly open: readonly ExpectedColumn[];
}

/** A column to align on, and the actual columns that fit it equally well. */
interface Choice {
  readonly column: ExpectedColumn;
  readonly candidates: readonly number[];
}

/** How many second choices are tried, in all, where columns fit equally well. */
const RETRIES = 64;
const SAMPLE = 200;
/** Up to this many rows with one mark are compared cell by cell; more, by their hashes. */
const SMALL_GROUP = 24;

/** Adds to the pairs found by name those whose cells agree: the key's first, then exact twins, then the best of the rest. */
export function pairByCells(reference: Reference, actual: Table, named: Partners): Partners {
  const pairing = new CellPairing(reference, actual);
  const { partners, alignment } = pairing.extend(pairing.start(named));
  return partners.includes(-1) ? pairing.withBestOfRest(partners, alignment) : partners;
}

/** The actual columns that stand for none yet. */
export function freeColumns({ columns }: Table, partners: Partners): number[] {
  const free: number[] = [];
  while (free.length < columns.length) free.push(free.length);
  for (const at of partners) if (at >= 0) free[at] = -1;
  return free.filter((at) => at >= 0);
}

class CellPairing {
  readonly #hashes: (Hashes | undefined)[] = [];
  #retries = RETRIES;

  constructor(
    private readonly reference: Reference,
    private readonly actual: Table,
  ) {}

  /** Rows aligned on the key's columns, as far as they pair by name. */
  start(partners: Partners): Attempt {
    const { reference } = this;
    let expected: Hashes | undefined;
    let actual: Hashes | undefined;
    const open: ExpectedColumn[] = [];
    for (const column of reference.columns) {
      const at = partners[column.index] as number;
      if (column.isKey && at >= 0 && !open.some(isKey)) {
        expected = expected ? mixHashes(expected, reference.hashes(column)) : reference.hashes(column);
        actual = actual ? mixHashes(actual, this.hashes(at)) : this.hashes(at);
      } else open.push(column);
    }
    const alignment = new Alignment(expected ?? reference.table.rows.map(() => 0), actual ?? this.actual.rows.map(() => 0));
    // Once the key has told the rows apart, the other named columns can show nothing more.
    const told = alignment.settled && !open.some(isKey);
    return { partners, alignment, open: told ? open.filter(({ index }) => partners[index] === -1) : open };
  }

  extend(attempt: Attempt): Attempt {
    const choice = attempt.open.length > 0 ? this.nextChoice(attempt) : undefined;
    if (!choice) return attempt;
    const { column, candidates } = choice;
    const mayChange = column.isKey || !attempt.alignment.settled;
    const open = attempt.open.filter((other) => other !== column);
    let best: Attempt | undefined;
    for (const at of candidates) {
      if (best && (!mayChange || best.open.length === 0 || this.#retries-- <= 0)) break;
      const partners = attempt.partners.slice();
      partners[column.index] = at;
      const alignment = mayChange ? attempt.alignment.with(this.reference.hashes(column), this.hashes(at)) : attempt.alignment;
      const next = this.extend({ partners, alignment, open });
      if (!best || next.open.length < best.open.length) best = next;
    }
    return best ?? attempt;
  }

  withBestOfRest(paired: Partners, alignment: Alignment): Partners {
    const free = freeColumns(this.actual, paired);
    const scored: { index: number; at: number; score: number }[] = [];
    for (const column of this.reference.columns) {
      if (paired[column.index] !== -1) continue;
      for (const at of free) scored.push({ index: column.index, at, score: this.agreeing(alignment, column, at) });
    }
    const partners = paired.slice();
    for (const { index, at, score } of scored.sort((a, b) => b.score - a.score))
      if (score > 0 && partners[index] === -1 && !partners.includes(at)) partners[index] = at;
    return partners;
  }

  private nextChoice({ partners, alignment, open }: Attempt): Choice | undefined {
    const free = freeColumns(this.actual, partners);
    for (const column of open) {
      if (!column.isKey) continue;
      if (partners[column.index] !== -1) return { column, candidates: [partners[column.index] as number] };
      const scores = free.map((at) => this.agreeing(alignment, column, at));
      const top = Math.max(1, ...scores);
      if (scores.includes(top)) return { column, candidates: free.filter((_, place) => scores[place] === top) };
    }
    if (alignment.sharedRows.length === 0) return undefined;
    let best: Choice | undefined;
    for (const column of open) {
      const sum = alignment.checksum('expected', column.index, this.reference.hashes(column));
      const named = partners[column.index] as number;
      const candidates: number[] = [];
      for (const at of named < 0 ? free : [named])
        if (alignment.checksum('actual', at, this.hashes(at)) === sum) candidates.push(at);
      if (candidates.length === 1) return { column, candidates };
      if (candidates.length > 0 && (!best || candidates.length < best.candidates.length)) best = { column, candidates };
    }
    return best;
  }

  /** How many of a sample of the expected column's cells the actual column has, in rows that could be theirs. */
  private agreeing(alignment: Alignment, column: ExpectedColumn, at: number): number {
    const { reference, actual } = this;
    const comparer = comparerFor(column, actual, at);
    const rows = alignment.sharedRows;
    let count = 0;
    for (let place = 0; place < rows.length; place += Math.ceil(rows.length / SAMPLE)) {
      const row = rows[place] as number;
      const cell = reference.table.rows[row]?.[column.index] ?? null;
      const group = alignment.counterparts(row);
      let agrees = false;
      if (group.length > SMALL_GROUP && !column.rule)
        agrees = alignment.holds(this.hashes(at), row, reference.hashes(column)[row] ?? 0);
      else {
        for (let next = 0; !agrees && next < Math.min(group.length, SAMPLE); next++)
          agrees = comparer.compare(cell, actual.rows[group[next] as number]?.[at] ?? null) !== 'differs';
      }
      if (agrees) count++;
    }
    return count;
  }

  private hashes(at: number): Hashes {
    this.#hashes[at] ??= hashCells(this.actual.rows, at, this.reference.rules.blankIsNull);
    return this.#hashes[at];
  }
}
