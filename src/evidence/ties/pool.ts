import type { Decimal } from '../../core/decimal.js';
import type { Step } from '../../trace/trace.js';
import { isDataQuery, succeeded } from '../steps.js';
import { Echoes } from './echoes.js';
import { type Literal, literalsOf } from './literals.js';
import { Output } from './output.js';

/** Every number that the trace's queries and code gave back, less those that the agent had only typed in. */
export class Pool {
  readonly steps: readonly Step[];
  /** Of data queries and code steps that succeeded, in order. */
  readonly outputs: Output[] = [];
  #lookups: readonly Output[] | undefined;
  readonly #byPosition: (Output | undefined)[] = [];

  constructor(steps: readonly Step[], question: string) {
    this.steps = steps;
    const echoes = new Echoes(this, question);
    for (let position = 0; position < steps.length; position++) {
      const step = steps[position] as Step;
      const output = succeeded(step) && (step.kind === 'code' || isDataQuery(step)) ? new Output(step, position) : undefined;
      this.#byPosition.push(output);
      if (!output) continue;
      echoes.dropFrom(output);
      this.outputs.push(output);
    }
  }

  /** The numbers that were typed into the step at a position. */
  literalsAt(position: number): readonly Literal[] {
    return this.#byPosition[position]?.literals ?? literalsOf(this.steps[position] as Step);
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
}
