import type { Decimal } from '../../core/decimal.js';
import type { Step } from '../../core/trace.js';
import { succeeded } from '../steps.js';
import { isTelling } from './digits.js';
import { type Literal, literalsOf, readsNothing } from './literals.js';
import { Output } from './output.js';
import { printedNumbers } from './printed-numbers.js';
import type { Datum } from './series.js';

/** Every number that the trace's queries and code gave back, less those that the agent had only typed in. */
export class Pool {
  readonly steps: readonly Step[];
  /** Of data queries and code steps that succeeded, in order. */
  readonly outputs: Output[] = [];
  readonly #question: string;
  #lookups: readonly Output[] | undefined;

  constructor(steps: readonly Step[], question: string) {
    this.steps = steps;
    this.#question = question;
    steps.forEach((step, position) => {
      if (!succeeded(step) || (step.kind !== 'query' && step.kind !== 'code')) return;
      const output = new Output(step, position);
      if (!output.isQuery && step.kind === 'query') return;
      this.#dropEchoes(output);
      this.outputs.push(output);
    });
  }

  /** A look-up can show a table's size. Schemas are long and seldom quoted, so they are read only when asked for. */
  get lookups(): readonly Output[] {
    this.#lookups ??= this.steps.flatMap((step, at) => (step.kind === 'lookup' && succeeded(step) ? [new Output(step, at)] : []));
    return this.#lookups;
  }

  /** The outputs before a position that hold a number, at the precision with which it is written. */
  holdersOf(value: Decimal, before: number): Output[] {
    return this.outputs.filter(({ position, series }) => position < before && series.some((some) => some.findRounded(value)));
  }

  #wasSeen({ value }: Literal, before: number): boolean {
    const asked = printedNumbers(this.#question).some((number) => number.value.abs().eq(value));
    return asked || this.holdersOf(value, before).length > 0;
  }

  #dropEchoes(output: Output): void {
    const { step, position } = output;
    if (output.series.length === 0) return;
    const own = literalsOf(step);
    if (own.length > 0 && readsNothing(step) && !own.some((literal) => this.#wasSeen(literal, position))) {
      output.series = [];
      return;
    }
    const selected = new Set(own.filter(({ role }) => role === 'value').map(({ value }) => value.approx));
    const isEcho = ({ size, value }: Datum): boolean =>
      (selected.has(size) || this.#invented(position).get(size)?.(position) === true) && isTelling(value);
    if (selected.size === 0 && this.#invented(position).size === 0) return;
    // A small count can equal a typed number by chance, so it is an echo only where the whole column is.
    output.series = output.series.filter((series) => {
      const kept = series.data.filter((datum) => !isEcho(datum));
      if (kept.every(({ size }) => selected.has(size))) return false;
      series.data.length = 0;
      for (const datum of kept) series.data.push(datum);
      return true;
    });
  }

  readonly #typed = new Map<number, (position: number) => boolean>();
  #typedThrough = -1;

  /** The telling numbers typed so far, each with a test of whether its return at a position is an echo. */
  #invented(through: number): ReadonlyMap<number, (position: number) => boolean> {
    while (this.#typedThrough < through) {
      const at = ++this.#typedThrough;
      const step = this.steps[at];
      if (!step || step.kind === 'lookup' || !succeeded(step)) continue;
      for (const literal of literalsOf(step)) {
        if (this.#typed.has(literal.value.approx) || !isTelling(literal.value)) continue;
        let seen: boolean | undefined;
        this.#typed.set(literal.value.approx, (position) => {
          // A query's threshold comes back from that query alone; what was stored or assigned can come back later.
          if (position !== at && step.sql !== undefined && literal.role !== 'value') return false;
          seen ??= this.#wasSeen(literal, at);
          return !seen;
        });
      }
    }
    return this.#typed;
  }
}
