import { offerCells, offerEach, offerShares, offerSummaries } from './columns.js';
import type { Derivation } from './derivation.js';
import { findCell } from './derived.js';
import { TELLING_DIGITS } from './digits.js';
import type { Naming } from './naming.js';
import type { Output } from './output.js';
import { scalesOf } from './scales.js';
import { Search } from './search.js';
import type { Datum } from './series.js';
import { findSummary } from './summaries.js';
import type { Target } from './target.js';

/** A total this long is no coincidence, whatever arithmetic on the sentence's figures would give it too. */
const SURE_TOTAL_DIGITS = 6;

/** A match that the sentence points to, and how closely: a point for the column, and two for each label of the row. */
interface NamedMatch {
  readonly derivation: Derivation;
  readonly score: number;
}

export interface Direct {
  readonly derivations: readonly Derivation[];
  /** The sentence names the cell's row, or names its column and the figure is too exact to be there by chance. */
  readonly sure: boolean;
  readonly weak: boolean;
}

/** The usual case, which needs no names: one cell or total shows a long figure. Other outputs may have it in other ways. */
export function onlySource(target: Target, outputs: readonly Output[]): readonly Derivation[] | undefined {
  if (target.digits < TELLING_DIGITS + (target.isRate ? 1 : 0) || target.figure.casual) return undefined;
  const search = new Search(target);
  for (const output of outputs) offerEach(search, output, offerCells);
  if (!search.found && target.digits >= SURE_TOTAL_DIGITS) {
    for (const output of outputs) if (!output.isPreview) offerEach(search, output, offerSummaries);
  }
  if (search.matches.length !== 1 || search.thick) return undefined;
  let derivations = search.matches;
  const { op, output: source } = derivations[0] as Derivation;
  if (op === 'mean' || (target.digits === TELLING_DIGITS && source?.isPreview)) return undefined;
  for (const output of outputs) {
    const other = output === source || output.isPreview ? undefined : anyMatch(target, output);
    if (other) derivations = [...derivations, other];
  }
  return derivations;
}

/** What the outputs show as it is, by the names that the sentence gives: one derivation for each output that holds the figure. */
export function namedSources(target: Target, outputs: readonly Output[], naming: Naming): Direct | undefined {
  const telling = target.digits >= TELLING_DIGITS;
  let matches: NamedMatch[] = [];
  const isOpen = new Array<boolean>(outputs.length).fill(true);
  for (const find of [namedCell, namedSummary]) {
    for (let at = 0; at < outputs.length; at++) {
      const match = isOpen[at] ? find(target, outputs[at] as Output, naming) : undefined;
      if (match) matches.push(match);
      if (match) isOpen[at] = false;
    }
  }
  if (matches.length === 0) {
    const found = telling ? findCell(target, outputs) : undefined;
    if (!found || found.chance) return undefined;
    matches = [...new Map(found.matches.map((derivation) => [derivation.output, { derivation, score: 0 }])).values()];
    for (const { derivation } of matches) isOpen[outputs.indexOf(derivation.output as Output)] = false;
  }
  // Another query may hold the same figure under other names.
  for (let at = 0; at < outputs.length; at++) {
    const output = outputs[at] as Output;
    const derivation = isOpen[at] && (telling || output.size <= 1) ? anyMatch(target, output) : undefined;
    if (derivation) matches.push({ derivation, score: -1 });
  }
  if (matches.length > 1) matches.sort((a, b) => b.score - a.score);
  const best = (matches[0] as NamedMatch).score;
  const derivations = matches.map(({ derivation }) => derivation);
  const weak = !telling && best < 2 && derivations.every(({ output }) => output?.isPreview);
  return { derivations, sure: best >= 2 || (best > 0 && telling && target.figure.hedge === undefined), weak };
}

/** The cell of an output that shows the figure and that its sentence names best. */
function namedCell(target: Target, output: Output, naming: Naming): NamedMatch | undefined {
  const search = new Search(target);
  for (const series of output.series) search.find(series, scalesOf(series, target.isRate));
  if (!search.found) return undefined;
  if (search.capped) {
    for (const row of naming.rows(output)) {
      for (const datum of output.measuresIn(row)) search.check(datum, scalesOf(datum.series, target.isRate));
    }
  }
  let best: NamedMatch | undefined;
  for (const derivation of search.matches) {
    const { row, series } = derivation.parts[0] as Datum;
    const score = 2 * naming.row(series, row) + naming.column(series);
    if (series.isKey && naming.column(series) <= 1 && target.figure.column === undefined) continue;
    // A list of codes in one cell holds every short number.
    if (series.inText && series.column >= 0 && target.digits < TELLING_DIGITS && score < 2) continue;
    if (score > (best?.score ?? 0)) best = { derivation, score };
  }
  return best;
}

function namedSummary(target: Target, output: Output, naming: Naming): NamedMatch | undefined {
  const derivation = findSummary(target, output, naming);
  return derivation && { derivation, score: 0 };
}

/** Any way in which an output shows the figure by itself, named or not. What a peek's rows come to is no such way. */
function anyMatch(target: Target, output: Output): Derivation | undefined {
  if (output.series.length === 0) return undefined;
  const search = new Search(target);
  offerEach(search, output, offerCells);
  if (search.found || output.isPreview) return search.first;
  offerEach(search, output, offerSummaries);
  // A short count is not the total of some column that only rounds to it.
  if (search.found && isShortCount(target)) return search.matches.find(({ value }) => value.eq(target.figure.value));
  if (!search.found) offerEach(search, output, offerShares);
  return search.first;
}

function isShortCount({ figure, digits, step }: Target): boolean {
  return figure.unit === 'plain' && !figure.hedge && step === 1 && digits <= TELLING_DIGITS;
}
