import type { Decimal } from '../../core/decimal.js';
import { succeeded } from '../steps.js';
import { isTelling } from './digits.js';
import { type Literal, readsNothing } from './literals.js';
import type { Output } from './output.js';
import type { Pool } from './pool.js';
import { printedNumbers } from './printed-numbers.js';
import type { Datum, Series } from './series.js';

const NONE: ReadonlySet<number> = new Set();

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
  readonly #question: string;
  #typed: Map<number, Typed> | undefined;
  #read = 0;

  constructor(pool: Pool, question: string) {
    this.#pool = pool;
    this.#question = question;
  }

  dropFrom(output: Output): void {
    if (output.series.length === 0) return;
    this.#readThrough(output.position);
    const own = output.literals;
    if (own.length > 0 && readsNothing(output.step) && !this.#usesKnown(output)) {
      output.series = [];
      output.hadEchoes = true;
    } else if (this.#typed || own.some(isSelected)) this.#sift(output);
  }

  #usesKnown({ literals, position }: Output): boolean {
    return literals.some(({ value }) => this.#wasSeen(value, position));
  }

  /** Whether the question, or an output before a position, holds a number. */
  #wasSeen(value: Decimal, before: number): boolean {
    const isAsked = printedNumbers(this.#question).some((number) => number.value.abs().eq(value));
    return isAsked || this.#pool.holdersOf(value, before).length > 0;
  }

  #sift(output: Output): void {
    const selected = output.literals.some(isSelected)
      ? new Set(output.literals.filter(isSelected).map(({ value }) => value.approx))
      : NONE;
    if (!output.series.some((series) => holdsAny(series, selected) || holdsAny(series, this.#typed ?? NONE))) return;
    output.hadEchoes = true;
    const isEcho = ({ size, value }: Datum): boolean =>
      (selected.has(size) || this.#isInvented(size, output.position)) && isTelling(value);
    output.series = output.series.flatMap((series) => {
      const kept = series.data.filter((datum) => !isEcho(datum));
      // A small count can equal a typed number by chance, so it is an echo only where the whole column is.
      if (kept.every(({ size }) => selected.has(size))) return [];
      return kept.length === series.count ? series : series.only(kept);
    });
  }

  #isInvented(size: number, position: number): boolean {
    const typed = this.#typed?.get(size);
    if (!typed || (typed.isPassing && typed.position !== position)) return false;
    typed.invented ??= !this.#wasSeen(typed.literal.value, typed.position);
    return typed.invented;
  }

  #readThrough(last: number): void {
    for (; this.#read <= last; this.#read++) {
      const step = this.#pool.steps[this.#read];
      if (!step || step.kind === 'lookup' || !succeeded(step)) continue;
      for (const literal of this.#pool.literalsAt(this.#read)) {
        if (!isTelling(literal.value) || this.#typed?.has(literal.value.approx)) continue;
        const isPassing = (step.kind === 'query' || step.sql !== undefined) && literal.role !== 'value';
        this.#typed ??= new Map();
        this.#typed.set(literal.value.approx, { literal, position: this.#read, isPassing });
      }
    }
  }
}

function isSelected({ role }: Literal): boolean {
  return role === 'value';
}

/** Whether a column has a number of any of these sizes. Whichever are fewer are looked up among the others. */
function holdsAny(series: Series, sizes: ReadonlySet<number> | ReadonlyMap<number, Typed>): boolean {
  if (sizes.size < series.count) {
    for (const size of sizes.keys()) if (series.find(size)) return true;
  } else for (const { size } of series.data) if (sizes.has(size)) return true;
  return false;
}
