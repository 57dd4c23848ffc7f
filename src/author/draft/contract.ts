import { InputError } from '../../core/errors.js';
import type { Verdict } from '../../core/verdict.js';
import { excerpt } from '../../core/words.js';
import type { Trial } from '../../graders/grader.js';
import { BUILT_IN_GRADERS } from '../../graders/registry.js';
import { canonicalExpr } from '../../sql/canonical.js';
import { localeOf } from '../../sql/conditions/days.js';
import { call } from '../../sql/expr.js';
import type { QueryFacts } from '../../sql/facts.js';
import { formatName, parseColumn } from '../../sql/names.js';
import { parseContract } from '../../suite/contracts.js';
import { allOf, type ColumnConditions, literalConditions, otherConditions } from './conditions.js';
import { type DraftContract, unlessEmpty } from './entry.js';
import { decompositionSteps, grainItems } from './method.js';
import { Speller } from './spelling.js';
import { windowCandidates } from './window.js';

export interface Drafted {
  readonly contract: DraftContract;
  /** What the query does that the contract could not be made to check. */
  readonly unchecked: readonly string[];
}

const MAX_TRIES = 8;

/**
 * The contract that a query keeps to. `trial` has that query as its evidence: each item is tried on it by the real
 * grader, and one that the query itself would not pass is set aside.
 */
export async function draftContract(facts: QueryFacts, dialect: string, trial: Trial): Promise<Drafted> {
  const speller = new Speller(facts, trial.settings.dialect);
  const locale = localeOf(dialect, trial.settings.timezone);
  const holds = async (grader: string, contract: DraftContract): Promise<boolean> =>
    (await judge(grader, contract, trial))?.verdict === 'yes';
  const groups = literalConditions(facts, speller);
  const unchecked = otherConditions(facts).map((condition) => `the condition ${excerpt(speller.sql(condition), 300)}`);

  const timed = await firstThat(windowCandidates(facts, groups, speller, locale), ({ window }) => holds('window', { window }));
  const window = timed?.window;
  const windowColumn = window && parseColumn(window.column).column;

  const filters: string[] = [];
  for (const { variants } of groups.filter((candidate) => candidate !== timed?.states)) {
    const each = variants.map((variant) => speller.sql(allOf(variant)));
    const whole = variants.length === 1 ? each : unionOf(variants, speller);
    const filter = await firstThat([...new Set([...each, ...whole])], (text) => holds('filters', { window, filters: [text] }));
    if (filter) filters.push(filter);
    const left = filter !== undefined && whole.includes(filter) ? [] : each.filter((text) => text !== filter);
    unchecked.push(...left.map((text) => `the condition ${text}, which does not hold behind every column`));
  }

  const items = grainItems(facts, speller, locale);
  const apartFromPeriods = items.filter(({ columns }) => !columns.every((name) => name === windowColumn));
  const grains = [...((window?.periods.length ?? 0) > 1 ? [apartFromPeriods] : []), items].map((own) =>
    own.map(({ item }) => item),
  );
  const grain = await firstThat(grains, async (own) => {
    const verdict = await judge('grain', { window, grain: own }, trial);
    // Whether a join repeats rows shows only in a result, and none is at hand.
    return (
      verdict?.verdict === 'yes' ||
      (own === grains.at(-1) && verdict?.verdict === 'unknown' && facts.groupings.some(({ assumed }) => assumed))
    );
  });
  if (!grain && apartFromPeriods.length > 0)
    unchecked.push(`the grouping by ${items.map(({ item }) => excerpt(item, 300)).join(', ')}`);

  const steps: NonNullable<DraftContract['decomposition']>[number][] = [];
  for (const step of decompositionSteps(facts, speller, windowColumn)) {
    if (await holds('decomposition', { window, filters, decomposition: [...steps, step] })) steps.push(step);
    else unchecked.push(`the measure ${excerpt(step.sql, 300)}`);
  }

  const required = [...new Set(facts.scans.map(({ table }) => formatName(table)))];
  const contract = {
    sources: required.length > 0 ? { required } : undefined,
    window,
    filters: unlessEmpty([...new Set(filters)]),
    grain: unlessEmpty(grain ?? []),
    decomposition: unlessEmpty(steps),
  };
  return { contract, unchecked: [...new Set(unchecked)] };
}

/** All the ways in which a table is read, as one filter; nothing where one is the opposite of another, which would admit every row. */
function unionOf(variants: ColumnConditions['variants'], speller: Speller): string[] {
  const each = variants.map(allOf);
  const meanings = new Set(each.map((condition) => canonicalExpr(condition)));
  return each.some((condition) => meanings.has(canonicalExpr(call('not', condition)))) ? [] : [speller.sql(call('or', ...each))];
}

async function firstThat<T>(candidates: readonly T[], test: (candidate: T) => Promise<boolean>): Promise<T | undefined> {
  for (const candidate of candidates.slice(0, MAX_TRIES)) if (await test(candidate)) return candidate;
  return undefined;
}

/** Undefined when a suite would not accept the contract. */
async function judge(grader: string, written: DraftContract, trial: Trial): Promise<Verdict | undefined> {
  try {
    const contract = await parseContract(JSON.parse(JSON.stringify(written)));
    return BUILT_IN_GRADERS.find(({ name }) => name === grader)?.grade({ ...trial, contract });
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}
