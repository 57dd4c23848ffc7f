import type { Drawn } from './artifacts.js';
import type { CellRef, Tie, TiedFigure } from './evidence.js';
import { cellsOf, type Derivation } from './ties/derivation.js';
import type { Output } from './ties/output.js';
import type { Datum, Prefix } from './ties/series.js';
import type { Finding } from './ties/tie-figures.js';

type Part = Datum | Prefix;

/** The ties that hold once the outputs are chosen, and the cells that they use. */
export class Usage {
  readonly #findings: readonly Finding[];
  readonly #read: ReadonlySet<Output>;
  readonly #settled: readonly (Derivation | undefined)[];
  readonly #parts = new Map<Output, Part[]>();

  constructor(findings: readonly Finding[], artifacts: readonly (readonly Drawn[])[], read: ReadonlySet<Output>) {
    this.#findings = findings;
    this.#read = read;
    this.#settled = findings.map(({ status, derivations }) =>
      status === 'tied' ? (derivations.find(({ output }) => output && read.has(output)) ?? derivations[0]) : undefined,
    );
    const drawn = artifacts.flatMap((holders) => holders.find(({ output }) => read.has(output))?.data ?? []);
    // A figure that may be a coincidence says nothing of which cells were used, where others do.
    const firm = this.#settled.filter((_, at) => !findings[at]?.weak);
    const counted = firm.some((derivation) => derivation) ? firm : this.#settled;
    for (const part of [...counted.flatMap((derivation) => this.#partsOf(derivation)), ...drawn]) {
      const { output } = part.series;
      if (!this.#parts.get(output)?.push(part)) this.#parts.set(output, [part]);
    }
  }

  /** `unrecorded`: a query's result is missing, and may have held what is not found elsewhere. */
  figures(unrecorded: boolean): TiedFigure[] {
    return this.#findings.map(({ figure, status, missed }, at) => {
      const derivation = this.#settled[at];
      if (derivation) return { figure, status, tie: this.#tieOf(derivation) };
      if (status === 'undecided') return { figure, status, doubt: 'thick' };
      return status === 'untied' && unrecorded
        ? { figure, status: 'undecided', doubt: 'unrecorded' }
        : { figure, status, misquotes: missed?.formula() };
    });
  }

  columnsOf(output: Output): number[] | undefined {
    const columns = new Set(this.#parts.get(output)?.map(({ series }) => series.column));
    return columns.size === 0 || columns.has(-1) ? undefined : [...columns].sort((a, b) => a - b);
  }

  cellsOf(output: Output): CellRef[] {
    return cellsOf(this.#parts.get(output) ?? []);
  }

  #tieOf(derivation: Derivation): Tie {
    let cells: readonly CellRef[] | undefined;
    const parts = (): Part[] => this.#partsOf(derivation);
    return {
      op: derivation.op,
      value: derivation.value,
      step: derivation.output?.step,
      get formula() {
        return derivation.formula();
      },
      get cells() {
        cells ??= cellsOf(parts());
        return cells;
      },
    };
  }

  #partsOf(derivation: Derivation | undefined, seen = new Set<Derivation>()): Part[] {
    if (!derivation || seen.has(derivation)) return [];
    seen.add(derivation);
    const operands = (derivation.operands ?? []).flatMap((operand) =>
      typeof operand === 'number'
        ? this.#partsOf(this.#settled[operand], seen)
        : operand.parts.map((part) => this.#inChosen(part)),
    );
    return [...derivation.parts, ...operands];
  }

  /** An operand was found in one output, and another that holds it too may have been chosen. */
  #inChosen(part: Part): Part {
    if (this.#read.has(part.series.output)) return part;
    const all = [...this.#read].flatMap(({ series }) => series);
    return all.flatMap((series) => series.find(part.size) ?? [])[0] ?? part;
  }
}
