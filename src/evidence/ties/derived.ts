import { Decimal } from '../../core/decimal.js';
import { type Operand, offerList, offerPairs, operationsFor, type Pair, PRODUCT, pairsOf } from './arithmetic.js';
import { fewNumbers, fewPairs, namedPairs } from './cell-pairs.js';
import { offerCells, offerRunningTotals, offerShares, offerSummaries } from './columns.js';
import type { Derivation } from './derivation.js';
import type { Naming } from './naming.js';
import type { Output } from './output.js';
import type { Pool } from './pool.js';
import { Search } from './search.js';
import type { Series } from './series.js';
import type { Stated } from './stated.js';
import type { Target } from './target.js';

/** `chance`: an invented figure would have been found as easily. */
export interface Found {
  readonly matches: readonly Derivation[];
  readonly chance: boolean;
}

/** Offers one class of candidates to a search. */
type Tier = (search: Search) => void;

const SMALL_RESULT = 6;
const NEAR = 6;
const WHOLE: Operand = { exact: Decimal.ONE, isRate: true };

/** Looks among the cells, wherever they are. */
export function findCell(target: Target, pool: Pool): Found | undefined {
  return firstMatch(target, cellTiers(pool));
}

/** Looks among what follows from the other figures of the sentence, and from the cells that it names. */
export function findInSentence(target: Target, pool: Pool, naming: Naming, { inSentence }: Stated): Found | undefined {
  // A sentence that shows two operands and their result has left nothing to chance.
  const shown = firstMatch(target, pairTiers(target, pairsOf(inSentence.slice(0, 2))));
  if (shown) return { ...shown, chance: false };
  function* tiers(): Generator<Tier> {
    yield* pairTiers(target, pairsOf(inSentence.slice(0, 4)));
    yield (search) => offerList(search, inSentence);
    if (target.figure.sentence.tokens.some(({ text }) => text === '×' || text === '*')) {
      yield (search) => offerPairs(search, pairsOf(inSentence.slice(0, 3)), PRODUCT);
    }
    yield* pairTiers(target, pairsOf(inSentence.slice(0, 10)));
  }
  function* named(): Generator<Tier> {
    for (const pairs of namedPairs(pool.outputs, naming, target.isRate, inSentence.slice(0, 2))) yield* pairTiers(target, pairs);
  }
  const stated = firstMatch(target, tiers());
  return stated && !stated.chance ? stated : (firstMatch(target, named()) ?? stated);
}

/** Looks among everything that the sentence does not point to. */
export function findAnywhere(target: Target, pool: Pool, { all }: Stated): Found | undefined {
  const { outputs } = pool;
  function* tiers(): Generator<Tier> {
    yield* cellTiers(pool);
    yield overSeries(outputs, offerSummaries);
    // A rise or a fall is seldom a share.
    const shares = overSeries(outputs, offerShares);
    if (!target.figure.direction) yield shares;
    yield* pairTiers(target, pairsOf(all.slice(0, 2)));
    const complements = all.filter(({ isRate }) => isRate).map((operand): Pair => [WHOLE, operand]);
    if (target.figure.unit === 'percent') yield* pairTiers(target, complements.slice(0, 2), 'difference');
    yield* pairTiers(target, pairsOf(all.slice(0, NEAR)));
    for (const pairs of fewPairs(outputs, target.isRate)) yield* pairTiers(target, pairs);
    if (target.figure.direction) yield shares;
    yield overSeries(outputs, offerRunningTotals);
    yield overSeries(pool.lookups, offerCells);
    yield* pairTiers(target, pairsOf(all));
  }
  const found = firstMatch(target, tiers());
  // Two numbers have one change and one ratio, which is too few to lie thick.
  return found?.chance && fewNumbers(outputs).length === 2 ? { ...found, chance: false } : found;
}

function firstMatch(target: Target, tiers: Iterable<Tier>): Found | undefined {
  const search = new Search(target);
  for (const offer of tiers) {
    offer(search);
    if (search.matches.length > 0) return { matches: search.matches, chance: search.thick };
  }
  return undefined;
}

/** A lone count is a likelier source than a long result, and that than a preview. */
function cellTiers({ outputs }: Pool): Tier[] {
  const rank = ({ isPreview, size }: Output): number => (isPreview ? 3 : size <= 1 ? 0 : size <= SMALL_RESULT ? 1 : 2);
  return [0, 1, 2, 3].map((wanted) =>
    overSeries(
      outputs.filter((output) => rank(output) === wanted),
      offerCells,
    ),
  );
}

function overSeries(outputs: readonly Output[], offer: (search: Search, series: Series) => void): Tier {
  return (search) => {
    for (const output of outputs) for (const series of output.series) offer(search, series);
  };
}

function pairTiers({ figure }: Target, pairs: readonly Pair[], only?: string): Tier[] {
  const operations = pairs.length === 0 ? [] : operationsFor(figure).filter(({ op }) => op === (only ?? op));
  return operations.map((operation) => (search) => offerPairs(search, pairs, operation));
}
