import type { Drawn } from './artifacts.js';
import type { CellRef, Tie, TiedFigure } from './evidence.js';
import { cellsOf, type Derivation } from './ties/derivation.js';
import type { Finding } from './ties/finding.js';
import type { Output } from './ties/output.js';
import type { Datum, Prefix } from './ties/series.js';

type Part = Datum | Prefix;

/** How many operands one figure is followed through. Only an answer that loops has a longer chain. */
const MOST_FOLLOWED = 100;

/** The ties that hold once the outputs are chosen, and the cells that they use. */
export class Usage {
  readonly #findings: readonly Finding[];
  readonly #read: ReadonlySet<Output>;
  /** For each figure, the derivation that stands. */
  readonly #settled: (Derivation | undefined)[] = [];
  readonly #parts = new Map<Output, Part[]>();

  constructor(findings: readonly Finding[], artifacts: readonly (readonly Drawn[])[], read: ReadonlySet<Output>) {
    this.#findings = findings;
    this.#read = read;
    let hasFirm = false;
    for (const { status, derivations, weak } of findings) {
      this.#settled.push(status === 'tied' ? this.#standing(derivations) : undefined);
      hasFirm ||= status === 'tied' && !weak;
    }
    let seen: Set<Derivation> | undefined;
    for (let at = 0; at < findings.length; at++) {
      const derivation = this.#settled[at];
      // A figure that may be a coincidence says nothing of which cells were used, where others do.
      if (!derivation || (hasFirm && findings[at]?.weak)) continue;
      if (derivation.operands) seen ??= new Set();
      this.#use(seen && derivation.operands ? this.#partsThrough(derivation, seen, Number.POSITIVE_INFINITY) : derivation.parts);
    }
    for (const holders of artifacts) this.#use(holders.find(({ output }) => read.has(output))?.data ?? []);
  }

  /** `unrecorded`: a query's result is missing, and may have held what is not found elsewhere. */
  figures(unrecorded: boolean): TiedFigure[] {
    const figures: TiedFigure[] = [];
    for (const { figure, target, status, derivations, missed } of this.#findings) {
      const derivation = this.#settled[figures.length];
      const doubt = status === 'undecided' ? doubtOf(derivations) : status === 'untied' && unrecorded ? 'unrecorded' : undefined;
      const tie = derivation && new SettledTie(derivation, this);
      const misquotes = doubt ? undefined : missed?.formula();
      figures.push({ figure, target, status: doubt ? 'undecided' : status, tie, doubt, misquotes });
    }
    return figures;
  }

  columnsOf(output: Output): number[] | undefined {
    const parts = this.#parts.get(output);
    if (!parts) return undefined;
    const columns: number[] = [];
    for (const { series } of parts) if (!columns.includes(series.column)) columns.push(series.column);
    if (columns.includes(-1)) return undefined;
    return columns.length > 1 ? columns.sort((a, b) => a - b) : columns;
  }

  cellsOf(output: Output): CellRef[] {
    return cellsOf(this.#parts.get(output) ?? []);
  }

  #standing(derivations: readonly Derivation[]): Derivation | undefined {
    if (derivations.length > 1) for (const some of derivations) if (some.output && this.#read.has(some.output)) return some;
    return derivations[0];
  }

  /** The numbers behind a derivation, through the figures that it is worked out from. */
  partsOf(derivation: Derivation): readonly Part[] {
    return derivation.operands ? this.#partsThrough(derivation, new Set(), MOST_FOLLOWED) : derivation.parts;
  }

  #partsThrough(derivation: Derivation, seen: Set<Derivation>, most: number): readonly Part[] {
    const parts: Part[] = [];
    // Not by recursion: in an answer that loops, each figure may rest on the one before it.
    const pending: (Derivation | Part | undefined)[] = [derivation];
    for (let left = most; pending.length > 0 && left > 0; left--) {
      const next = pending.pop();
      if (next && 'series' in next) parts.push(next);
      else if (next && !seen.has(next)) {
        seen.add(next);
        for (const part of next.parts) parts.push(part);
        for (const operand of next.operands?.toReversed() ?? []) {
          if (typeof operand === 'number') pending.push(this.#settled[operand]);
          else for (const part of operand.parts.toReversed()) pending.push(this.#inChosen(part));
        }
      }
    }
    return parts;
  }

  #use(parts: readonly Part[]): void {
    for (const part of parts) {
      const { output } = part.series;
      if (!this.#parts.get(output)?.push(part)) this.#parts.set(output, [part]);
    }
  }

  /** An operand was found in one output, and another that holds it too may have been chosen. */
  #inChosen(part: Part): Part {
    if (this.#read.has(part.series.output)) return part;
    const all = [...this.#read].flatMap(({ series }) => series);
    return all.flatMap((series) => series.find(part.size) ?? [])[0] ?? part;
  }
}

function doubtOf(chances: readonly Derivation[]): TiedFigure['doubt'] {
  return chances.length > 0 ? 'thick' : 'untried';
}

/** Few graders read a tie's value, formula or cells, so they are worked out on first use. */
class SettledTie implements Tie {
  readonly op: Tie['op'];
  readonly step: Tie['step'];
  readonly #derivation: Derivation;
  readonly #usage: Usage;
  #cells: readonly CellRef[] | undefined;

  constructor(derivation: Derivation, usage: Usage) {
    this.op = derivation.op;
    this.step = derivation.output?.step;
    this.#derivation = derivation;
    this.#usage = usage;
  }

  get column(): number | undefined {
    const { parts } = this.#derivation;
    const series = parts[0]?.series;
    return series && parts.every((part) => part.series === series) ? series.column : undefined;
  }

  get value(): Tie['value'] {
    return this.#derivation.value;
  }

  get formula(): string {
    return this.#derivation.formula();
  }

  get cells(): readonly CellRef[] {
    this.#cells ??= cellsOf(this.#usage.partsOf(this.#derivation));
    return this.#cells;
  }
}
