import type { Decimal } from '../../core/decimal.js';
import { succeeded } from '../steps.js';
import { isTelling } from './digits.js';
import { type Literal, readsNothing } from './literals.js';
import type { Output } from './output.js';
import type { Pool } from './pool.js';
import type { Datum } from './series.js';

/** Where a number was first typed. */
interface Typed {
  readonly literal: Literal;
  readonly position: number;
  /** It is a query's threshold, which comes back from that query alone. What is stored or assigned can come back later. */
  readonly isPassing: boolean;
  invented?: boolean;
}

/** Takes out of each output the numbers that the agent had only typed in. Outputs must come in order. */
export class Echoes {
  readonly #pool: Pool;
  readonly #wasSeen: (value: Decimal, before: number) => boolean;
  readonly #typed = new Map<number, Typed>();
  #read = 0;

  /** `wasSeen` says whether the question, or an output before a position, holds a number. */
  constructor(pool: Pool, wasSeen: (value: Decimal, before: number) => boolean) {
    this.#pool = pool;
    this.#wasSeen = wasSeen;
  }

  dropFrom(output: Output): void {
    const { step, position } = output;
    if (output.series.length === 0) return;
    const own = output.literals;
    if (own.length > 0 && readsNothing(step) && !own.some(({ value }) => this.#wasSeen(value, position))) {
      output.series = [];
      output.hadEchoes = true;
      return;
    }
    this.#readThrough(position);
    const selected = new Set(own.filter(({ role }) => role === 'value').map(({ value }) => value.approx));
    const wasTyped = ({ size }: Datum): boolean => selected.has(size) || this.#typed.has(size);
    if (selected.size + this.#typed.size === 0 || !output.series.some(({ data }) => data.some(wasTyped))) return;
    output.hadEchoes = true;
    const isEcho = ({ size, value }: Datum): boolean =>
      (selected.has(size) || this.#isInvented(size, position)) && isTelling(value);
    output.series = output.series.filter((series) => {
      const kept = series.data.filter((datum) => !isEcho(datum));
      // A small count can equal a typed number by chance, so it is an echo only where the whole column is.
      if (kept.every(({ size }) => selected.has(size))) return false;
      series.data.length = 0;
      for (const datum of kept) series.data.push(datum);
      return true;
    });
  }

  #isInvented(size: number, position: number): boolean {
    const typed = this.#typed.get(size);
    if (!typed || (typed.isPassing && typed.position !== position)) return false;
    typed.invented ??= !this.#wasSeen(typed.literal.value, typed.position);
    return typed.invented;
  }

  #readThrough(last: number): void {
    for (; this.#read <= last; this.#read++) {
      const step = this.#pool.steps[this.#read];
      if (!step || step.kind === 'lookup' || !succeeded(step)) continue;
      for (const literal of this.#pool.literalsAt(this.#read)) {
        if (this.#typed.has(literal.value.approx) || !isTelling(literal.value)) continue;
        const isPassing = (step.kind === 'query' || step.sql !== undefined) && literal.role !== 'value';
        this.#typed.set(literal.value.approx, { literal, position: this.#read, isPassing });
      }
    }
  }
}
