import { InputError } from '../../core/errors.js';
import type { Verdict } from '../../core/verdict.js';
import { abridged, excerpt } from '../../core/words.js';
import type { Trial } from '../../graders/grader.js';
import { BUILT_IN_GRADERS } from '../../graders/registry.js';
import { localeOf } from '../../sql/conditions/days.js';
import type { Expr } from '../../sql/expr.js';
import type { QueryFacts } from '../../sql/facts.js';
import { formatName, parseColumn } from '../../sql/names.js';
import { parseContract } from '../../suite/contracts.js';
import { literalConditions, otherConditions } from './conditions.js';
import { type DraftContract, unlessEmpty } from './entry.js';
import { draftFilter } from './filters.js';
import { decompositionSteps, grainItems } from './method.js';
import { Speller } from './spelling.js';
import { windowCandidates } from './window.js';

export interface Drafted {
  readonly contract: DraftContract;
  /** What the query does that the contract could not be made to check. */
  readonly unchecked: readonly string[];
  /** Open questions about what was, or could not be, drafted. */
  readonly doubts: readonly string[];
}

const MAX_TRIES = 8;

/**
 * The contract that a query keeps to. `trial` has that query as its evidence: each item is tried on it by the real
 * grader, and one that the query itself would fail is set aside.
 */
export async function draftContract(facts: QueryFacts, dialect: string, trial: Trial): Promise<Drafted> {
  const speller = new Speller(facts, trial.settings.dialect);
  const locale = localeOf(dialect, trial.settings.timezone);
  const holds = async (grader: string, contract: DraftContract): Promise<boolean> =>
    (await judge(grader, contract, trial))?.verdict === 'yes';
  const groups = literalConditions(facts, speller);
  const unchecked = otherConditions(facts).map((condition) => describe(condition, speller));

  const timed = await firstThat(windowCandidates(facts, groups, speller, locale), ({ window }) => holds('window', { window }));
  const window = timed?.window;
  const windowColumn = window && parseColumn(window.column).column;

  const [filters, unconfirmed, partial]: [string[], string[], string[]] = [[], [], []];
  for (const group of groups.flatMap((own) => (own === timed?.states ? (timed.rest ?? []) : own))) {
    const drafted = await draftFilter(group, facts, speller, (text) => judge('filters', { window, filters: [text] }, trial));
    if (drafted.filter) filters.push(drafted.filter);
    if (drafted.filter && drafted.unconfirmed) unconfirmed.push(drafted.filter);
    partial.push(...drafted.partial);
  }
  unchecked.push(...partial.map((text) => `the condition ${text}, which holds for only part of the query`));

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
    unchecked.push(`the grouping by ${items.map(({ label }) => excerpt(label, 300)).join(', ')}`);

  const steps: NonNullable<DraftContract['decomposition']>[number][] = [];
  for (const step of decompositionSteps(facts, speller, windowColumn)) {
    if (await holds('decomposition', { window, filters, decomposition: [...steps, step] })) steps.push(step);
    else unchecked.push(`the measure ${excerpt(step.name, 300)}`);
  }

  const required = [...new Set(facts.scans.map(({ table }) => formatName(table)))];
  const contract = {
    sources: required.length > 0 ? { required } : undefined,
    window,
    filters: unlessEmpty([...new Set(filters)]),
    grain: unlessEmpty(grain ?? []),
    decomposition: unlessEmpty(steps),
  };
  return { contract, unchecked: [...new Set(unchecked)], doubts: doubtsAbout(partial, unconfirmed) };
}

function describe(condition: Expr, speller: Speller): string {
  if (condition.kind === 'opaque') return `the rows that ${condition.what === 'LIMIT' ? 'an inner LIMIT' : condition.what} keeps`;
  return `the condition ${excerpt(speller.sql(condition), 300)}`;
}

function doubtsAbout(partial: readonly string[], unconfirmed: readonly string[]): string[] {
  const listed = (texts: readonly string[]): string =>
    abridged(
      [...new Set(texts)].map((text) => `\`${excerpt(text)}\``),
      3,
    );
  return [
    partial.length > 0 &&
      `Scope: no filter checks ${listed(partial)}, since a filter must hold behind every figure. Is checking the result enough, or should each part be a question of its own?`,
    unconfirmed.length > 0 &&
      `Undecided: the grader cannot follow this query far enough to confirm ${listed(unconfirmed)}, so an agent that writes it the same way gets no verdict. Keep that as a filter, or leave it to the result?`,
  ].filter((doubt) => doubt !== false);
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
