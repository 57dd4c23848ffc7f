import { says } from '../../text/clauses.js';
import type { Sentence } from '../../text/reading.js';
import { type Derivation, ofCell } from './derivation.js';
import { findCell } from './derived.js';
import { TELLING_DIGITS, tenTo } from './digits.js';
import type { Finding } from './finding.js';
import { NEAR_MISS } from './misquotes.js';
import type { Naming } from './naming.js';
import type { Output } from './output.js';
import { scalesOf } from './scales.js';
import type { Datum, Series } from './series.js';
import type { Target } from './target.js';

/** The most figures in a table's row that are looked across. */
const WIDEST = 20;

/** How many figures a column of the answer's table has, and how many of them are cells of each result column. */
interface Tally {
  all: number;
  readonly bySeries: Map<Series, number>;
}

/**
 * In a column that copies a result's, a figure that is no cell is a misquote, whatever arithmetic would give it.
 * So is one that only happens to be a cell, in another row and another column.
 */
export function findMiscopied(findings: readonly Finding[], outputs: readonly Output[]): void {
  let tables: CopiedTables | undefined;
  for (let at = 0; at < findings.length; at++) {
    const finding = findings[at] as Finding;
    if (!isInDoubt(finding) || keepsToColumn(findings, at)) continue;
    tables ??= new CopiedTables(findings);
    const { target, naming, derivations } = finding;
    const meant = tables.cellFor(finding);
    if (!meant) continue;
    const cells = derivations.some(isCell) ? derivations.filter(isCell) : sureCells(target, outputs);
    if (cells.some(({ parts }) => isInLine(parts[0] as Datum, meant, naming))) continue;
    finding.misquote(ofCell(meant, 0));
  }
}

/** The usual case: it is a cell of the same result column as the figure above or below it. */
function keepsToColumn(findings: readonly Finding[], at: number): boolean {
  const { figure, series } = findings[at] as Finding;
  for (let near = Math.max(0, at - WIDEST); series && near < Math.min(findings.length, at + WIDEST); near++) {
    const other = findings[near] as Finding;
    if (near !== at && other.figure.column === figure.column && other.series === series) return true;
  }
  return false;
}

/** A short figure is some cell or other by chance. */
function sureCells(target: Target, outputs: readonly Output[]): readonly Derivation[] {
  const found = target.digits < TELLING_DIGITS ? undefined : findCell(target, outputs);
  return found && !found.chance ? found.matches : [];
}

function isCell({ op }: Derivation): boolean {
  return op === 'cell';
}

function isInDoubt({ figure, status, derivations }: Finding): boolean {
  return figure.sentence.header !== undefined && status !== 'exempt' && derivations[0]?.op !== 'question';
}

/** Whether a cell shares its column or its row with the one that was meant, in any query. */
function isInLine({ series, row }: Datum, meant: Datum, naming: Naming): boolean {
  if (series.output === meant.series.output) return series === meant.series || row === meant.row;
  return series.name === meant.series.name || series.count === 1 || naming.row(series, row) > 0;
}

/** The result column that each column of the answer's tables copies: the one that most of its figures are cells of. */
class CopiedTables {
  readonly #columns = new Map<Sentence, Tally[]>();
  /** The cells that each row of a table quotes. */
  readonly #rows = new Map<Sentence, Datum[]>();

  constructor(findings: readonly Finding[]) {
    for (const finding of findings) this.#add(finding);
  }

  #add({ figure: { sentence, column }, derivations }: Finding): void {
    if (!sentence.header || column === undefined) return;
    const columns = this.#columns.get(sentence.header) ?? [];
    columns[column] ??= { all: 0, bySeries: new Map() };
    this.#columns.set(sentence.header, columns);
    const tally = columns[column];
    tally.all++;
    for (const { op, parts } of derivations) {
      if (op !== 'cell') continue;
      const datum = parts[0] as Datum;
      tally.bySeries.set(datum.series, (tally.bySeries.get(datum.series) ?? 0) + 1);
      if (!this.#rows.get(sentence)?.push(datum)) this.#rows.set(sentence, [datum]);
    }
  }

  /** The cell that a figure stands in for. */
  cellFor({ target: { figure, size, isRate }, naming }: Finding): Datum | undefined {
    const { sentence, column = -1 } = figure;
    const tally = sentence.header && this.#columns.get(sentence.header)?.[column];
    if (!tally || says(sentence, 'totals')) return undefined;
    for (const [series, copied] of [...tally.bySeries].reverse()) {
      if (copied < 2 || copied * 2 <= tally.all) continue;
      const row = this.#rowOf(sentence, series, naming);
      const datum = row === undefined ? undefined : series.inRow(row);
      // Further off, it is something else about that row, such as its lead over another.
      const isNear = (power: number): boolean => Math.abs(((datum?.size ?? 0) * tenTo(power)) / size - 1) < 2 * NEAR_MISS;
      if (datum && scalesOf(series, isRate).some(isNear)) return datum;
    }
    return undefined;
  }

  /** The one row of a result that a table's row names best, a cell that it quotes counting as a name. */
  #rowOf(sentence: Sentence, series: Series, naming: Naming): number | undefined {
    const scores = new Map(naming.rows(series.output).map((row) => [row, naming.row(series, row)]));
    for (const quoted of this.#rows.get(sentence) ?? []) {
      if (quoted.series.output === series.output) scores.set(quoted.row, (scores.get(quoted.row) ?? 0) + 0.5);
    }
    const [best, next] = [...scores].sort((a, b) => b[1] - a[1]);
    return best && best[1] !== next?.[1] ? best[0] : undefined;
  }
}
