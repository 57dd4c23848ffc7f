import { Decimal } from '../../core/decimal.js';
import { type Operand, offerList, offerPairs, type Pair, pairsOf } from './arithmetic.js';
import { fewNumbers, fewPairs, namedPairs } from './cell-pairs.js';
import { type Offer, offerCells, offerEach, offerRunningTotals, offerShares, offerSummaries } from './columns.js';
import type { Derivation } from './derivation.js';
import type { Naming } from './naming.js';
import { DIFFERENCE, operationsFor, PRODUCT } from './operations.js';
import type { Output } from './output.js';
import type { Pool } from './pool.js';
import { Search } from './search.js';
import type { Stated } from './stated.js';
import type { Target } from './target.js';

/** `chance`: an invented figure would have been found as easily. */
export interface Found {
  readonly matches: readonly Derivation[];
  readonly chance: boolean;
}

const SMALL_RESULT = 6;
const NEAR = 6;
const FORMULA_TOKENS = 60;
const WHOLE: Operand = { exact: Decimal.ONE, isRate: true };

/** Looks among the cells, wherever they are. */
export function findCell(target: Target, outputs: readonly Output[]): Found | undefined {
  return amongCells(new Search(target), outputs);
}

/** Looks among what follows from the other figures of the sentence, and from the cells that it names. */
export function findInSentence(target: Target, pool: Pool, naming: Naming, { inSentence, all }: Stated): Found | undefined {
  // A sentence that shows two operands and their result has left nothing to chance.
  const shown = amongNearest(new Search(target), inSentence, 2) ?? amongRemainders(target, all, naming.listed);
  if (shown) return { matches: shown.matches, chance: false };
  const stated = inSentence.length < 2 ? undefined : amongStated(new Search(target), inSentence);
  if (stated && !stated.chance) return stated;
  return amongEach(new Search(target), namedPairs(pool.outputs, naming, target, inSentence.slice(0, 2))) ?? stated;
}

/** Looks among everything that the sentence does not point to, from the likeliest on. */
export function findAnywhere(target: Target, pool: Pool, stated: Stated): Found | undefined {
  const { outputs } = pool;
  const { direction, unit } = target.figure;
  const search = new Search(target);
  const found =
    amongCells(search, outputs) ??
    amongSeries(search, outputs, offerSummaries) ??
    // A rise or a fall is seldom a share.
    (direction ? undefined : amongSeries(search, outputs, offerShares)) ??
    amongNearest(search, stated.all, 2) ??
    (unit === 'percent' ? amongComplements(search, stated.all) : undefined) ??
    amongNearest(search, stated.all, NEAR) ??
    amongEach(search, fewPairs(outputs, target.isRate)) ??
    (direction ? amongSeries(search, outputs, offerShares) : undefined) ??
    amongSeries(search, outputs, offerRunningTotals) ??
    amongSeries(search, pool.lookups, offerCells) ??
    amongPairs(search, pairsOf(stated.all));
  // Two numbers have one change and one ratio, which is too few to lie thick.
  return found?.chance && fewNumbers(outputs).length === 2 ? { matches: found.matches, chance: false } : found;
}

function foundBy({ matches, thick }: Search): Found | undefined {
  return matches.length > 0 ? { matches, chance: thick } : undefined;
}

function amongStated(search: Search, operands: readonly Operand[]): Found | undefined {
  const near = amongNearest(search, operands, 4);
  if (near) return near;
  offerList(search, operands);
  return (
    foundBy(search) ??
    (writesProduct(search.target) ? amongPairs(search, pairsOf(operands.slice(0, 3)), [PRODUCT]) : undefined) ??
    (operands.length > 4 ? amongNearest(search, operands, 10) : undefined)
  );
}

function writesProduct({ figure: { sentence, from, to } }: Target): boolean {
  return sentence.tokens
    .slice(Math.max(0, from - FORMULA_TOKENS), to + FORMULA_TOKENS)
    .some(({ text }) => text === '×' || text === '*');
}

/** A lone count is a likelier source than a long result, and that than a preview. */
function amongCells(search: Search, outputs: readonly Output[]): Found | undefined {
  for (let rank = 0; rank < 4 && !search.found; rank++) {
    for (const output of outputs) {
      if (rankOf(output) === rank) offerEach(search, output, offerCells);
    }
  }
  return foundBy(search);
}

function rankOf(output: Output): number {
  return output.isPreview ? 3 : output.size <= 1 ? 0 : output.size <= SMALL_RESULT ? 1 : 2;
}

function amongSeries(search: Search, outputs: readonly Output[], offer: Offer): Found | undefined {
  for (const output of outputs) offerEach(search, output, offer);
  return foundBy(search);
}

/** What a stated count leaves once some are listed by name. */
function amongRemainders(target: Target, operands: readonly Operand[], listed: number): Found | undefined {
  if (listed === 0) return undefined;
  const named: Operand = { exact: Decimal.of(listed), isRate: false };
  return amongPairs(
    new Search(target),
    operands.slice(0, NEAR).map((whole) => [whole, named]),
    [DIFFERENCE],
  );
}

/** What a rate leaves of the whole. */
function amongComplements(search: Search, operands: readonly Operand[]): Found | undefined {
  const rates = operands.filter(({ isRate }) => isRate).slice(0, 2);
  return amongPairs(
    search,
    rates.map((rate) => [WHOLE, rate]),
    [DIFFERENCE],
  );
}

function amongNearest(search: Search, operands: readonly Operand[], count: number): Found | undefined {
  return amongPairs(search, pairsOf(operands.slice(0, count)));
}

function amongEach(search: Search, classes: readonly (readonly Pair[])[]): Found | undefined {
  for (const pairs of classes) if (amongPairs(search, pairs)) break;
  return foundBy(search);
}

function amongPairs(search: Search, pairs: readonly Pair[], operations = operationsFor(search.target.figure)): Found | undefined {
  for (const operation of operations) {
    offerPairs(search, pairs, operation);
    if (search.found) break;
  }
  return foundBy(search);
}
