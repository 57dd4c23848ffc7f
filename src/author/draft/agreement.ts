import { abridged } from '../../core/words.js';
import { canonicalExpr } from '../../sql/canonical.js';
import { lowerExpression } from '../../sql/expression.js';
import { parseColumn, parseName, sameTable } from '../../sql/names.js';
import { type DraftContract, type DraftWindow, unlessEmpty } from './entry.js';

/** The contract that one trial keeps to. */
export interface Reading {
  /** Names the trial: "fast #2". */
  readonly trial: string;
  readonly contract: DraftContract;
  readonly dialect: string;
  readonly asks: readonly string[];
}

/** What all the trials of a question have in common, and a question for each field in which they differ. */
export function agreementOf(readings: readonly Reading[]): { contract?: DraftContract; disagreements: string[] } {
  const disagreements: string[] = [];
  const common = <T>(
    field: string,
    itemsOf: (contract: DraftContract) => readonly T[] | undefined,
    show: (item: T) => string,
    same: (a: T, b: T) => boolean,
  ): T[] => {
    const lists = readings.map(({ contract }) => itemsOf(contract) ?? []);
    const shared = (lists[0] ?? []).filter((item) => lists.every((list) => list.some((other) => same(item, other))));
    const ways: { items: readonly T[]; trials: string[] }[] = [];
    for (const [at, list] of lists.entries()) {
      const items = list.filter((item) => !shared.some((other) => same(item, other)));
      const way = ways.find(
        (own) => own.items.length === items.length && own.items.every((item) => items.some((other) => same(item, other))),
      );
      if (way) way.trials.push(readings[at]?.trial ?? '');
      else ways.push({ items, trials: [readings[at]?.trial ?? ''] });
    }
    if (ways.length > 1) {
      const told = ways.map(
        ({ items, trials }) =>
          `${items.map(show).join(' and ') || (shared.length > 0 ? 'no more' : 'none')} (${abridged(trials, 3)})`,
      );
      disagreements.push(`Repeats disagree on ${field}: ${told.join('; ')}. Which is right?`);
    }
    return shared;
  };
  const meaningOf = (sql: string): string => {
    const lowered = lowerExpression(sql, readings[0]?.dialect ?? 'generic');
    return 'known' in lowered ? canonicalExpr(lowered.known) : sql;
  };
  const spanOf = ({ column, periods }: DraftWindow): string =>
    `${parseColumn(column).column} in ${periods.toSorted().join(', ')}`;

  const required = common(
    'the tables',
    ({ sources }) => sources?.required,
    String,
    (a, b) => sameTable(parseName(a), parseName(b)),
  );
  const [window] = common(
    'the window',
    (own) => own.window && [own.window],
    spanOf,
    (a, b) => spanOf(a) === spanOf(b),
  );
  const filters = common(
    'the filters',
    (own) => own.filters,
    String,
    (a, b) => meaningOf(a) === meaningOf(b),
  );
  const before = disagreements.length;
  const grain = common(
    'the grain',
    (own) => own.grain,
    String,
    (a, b) => parseColumn(a).column === parseColumn(b).column,
  );
  // A grain is all of its keys, so the shared ones alone would be a grain that no trial had.
  const sameGrain = disagreements.length === before;
  const steps = common(
    'the measures',
    (own) => own.decomposition,
    ({ sql }) => sql,
    (a, b) => meaningOf(a.sql) === meaningOf(b.sql),
  );
  const contract = {
    sources: required.length > 0 ? { required } : undefined,
    window,
    filters: unlessEmpty(filters),
    grain: unlessEmpty(sameGrain ? grain : []),
    decomposition: unlessEmpty(steps),
  };
  return { contract: Object.values(contract).some(Boolean) ? contract : undefined, disagreements };
}
