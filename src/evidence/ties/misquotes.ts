import { says } from '../../text/clauses.js';
import type { Figure, Sentence } from '../../text/reading.js';
import { holds } from '../../text/tokens.js';
import type { ListName } from '../../text/words/index.js';
import type { Operand } from './arithmetic.js';
import { type Derivation, ofCell } from './derivation.js';
import { findCell } from './derived.js';
import { tenTo } from './digits.js';
import type { Finding } from './finding.js';
import type { Naming } from './naming.js';
import type { Output } from './output.js';
import { scalesOf } from './scales.js';
import type { Series } from './series.js';
import type { Target } from './target.js';

const NEAR_MISS = 0.12;
const FEW_ROWS = 12;

/** The cell that the sentence names and that the figure is close to, but not equal to: most likely it misquotes that one. */
export function nearMiss(
  target: Target,
  outputs: readonly Output[],
  naming: Naming,
  stated: readonly Operand[],
): Derivation | undefined {
  let best: { derivation: Derivation; gap: number } | undefined;
  for (const output of outputs) {
    const isSingle = output.table?.rows.length === 1;
    const rows = isSingle ? [0] : naming.rows(output);
    for (const datum of rows.length > FEW_ROWS ? [] : rows.flatMap((row) => output.measuresIn(row))) {
      if (isSingle && naming.column(datum.series) + naming.row(datum.series, 0) === 0) continue;
      for (const power of scalesOf(datum.series, target.isRate)) {
        const size = datum.size * tenTo(power);
        const gap = Math.abs(size / target.size - 1);
        if (gap > (best?.gap ?? NEAR_MISS) || stated.some(({ exact }) => Math.abs(Math.abs(exact.approx) / size - 1) < 1e-9))
          continue;
        best = { derivation: ofCell(datum, power), gap };
      }
    }
  }
  return best?.derivation;
}

/** Arithmetic that the words do not call for: on operands far away, or a sum or mean that is not said to be one. */
export function isStretched({ sentence, labels, direction }: Figure, { op }: Derivation, inSentence: boolean): boolean {
  if (op === 'cell' || op === 'total') return false;
  const said = (list: ListName): boolean => says(sentence, list) || labels.some(({ tokens }) => holds(tokens, list));
  if (op === 'mean') return !said('topic.average') && !said('topic.median');
  if (op === 'sum') return !said('totals') && !inSentence;
  return !inSentence || (op === 'difference' && !direction && !said('comparisons') && !said('changes'));
}

/** In a column that copies a result's, a figure that is no cell is a misquote, whatever arithmetic would give it. */
export function findMiscopied(findings: readonly Finding[], outputs: readonly Output[]): Set<Finding> {
  const miscopied = new Set<Finding>();
  let copied: CopiedColumns | undefined;
  for (const finding of findings) {
    const { target, naming, status, derivations } = finding;
    if (!naming || !target.figure.sentence.header || status === 'exempt') continue;
    if (derivations.some(({ op }) => op === 'cell' || op === 'question')) continue;
    copied ??= new CopiedColumns(findings);
    const missed = copied.cellFor(target, naming);
    if (!missed || findCell(target, outputs)) continue;
    finding.misquote(missed);
    miscopied.add(finding);
  }
  return miscopied;
}

/** The result column that each column of the answer's tables copies: the one that most of its figures are cells of. */
class CopiedColumns {
  readonly #counts = new Map<Sentence, { all: number; bySeries: Map<Series, number> }[]>();

  constructor(found: readonly Finding[]) {
    for (const { figure, derivations } of found) this.#add(figure, derivations);
  }

  #add({ sentence: { header }, column }: Figure, derivations: readonly Derivation[]): void {
    if (!header || column === undefined) return;
    const columns = this.#counts.get(header) ?? [];
    columns[column] ??= { all: 0, bySeries: new Map() };
    this.#counts.set(header, columns);
    const count = columns[column];
    count.all++;
    const cells = derivations.map(({ op, parts }) => (op === 'cell' ? parts[0]?.series : undefined));
    cells.forEach((series, at) => {
      if (series && cells.indexOf(series) === at) count.bySeries.set(series, (count.bySeries.get(series) ?? 0) + 1);
    });
  }

  /** The cell that a figure stands in for: that of the copied column, in the one row that the figure's row names best. */
  cellFor({ figure, size, isRate }: Target, naming: Naming): Derivation | undefined {
    const { sentence, column = -1 } = figure;
    const count = sentence.header && this.#counts.get(sentence.header)?.[column];
    if (!count || says(sentence, 'totals')) return undefined;
    for (const [series, copied] of [...count.bySeries].reverse()) {
      if (copied < 2 || copied * 2 <= count.all) continue;
      const rows = naming.rows(series.output).map((row) => ({ row, score: naming.row(series, row) }));
      const [best, next] = rows.sort((a, b) => b.score - a.score);
      const datum = best && best.score !== next?.score ? series.inRow(best.row) : undefined;
      // Further off, it is something else about that row, such as its lead over another.
      const isNear = (power: number): boolean => Math.abs(((datum?.size ?? 0) * 10 ** power) / size - 1) < 2 * NEAR_MISS;
      if (datum && scalesOf(series, isRate).some(isNear)) return ofCell(datum, 0);
    }
    return undefined;
  }
}
