import { localeOf } from '../../sql/conditions/days.js';
import { describeRanges } from '../../sql/conditions/descriptions.js';
import { sameItems } from '../../sql/conditions/measured-scans.js';
import type { Measure } from '../../sql/conditions/measures.js';
import { type Ranges, unite } from '../../sql/conditions/ranges.js';
import { sourcesOf } from '../../sql/conditions/sources.js';
import type { Expr } from '../../sql/expr.js';
import { formatName } from '../../sql/names.js';
import { eachMeasure, type Usage } from '../conditions/usage.js';
import { settledWindow, storedZoneOf } from '../conditions/window-frame.js';
import type { Trial } from '../grader.js';
import { type Described, describeConditions, inBranch, sortedOnce } from './conditions.js';
import { joinsOf, ownersOf } from './joins.js';
import { quantityOf } from './quantities.js';
import { withReadOff } from './read-off.js';
import type { Basis, Condition, Join, Quantity } from './shape.js';

const MOST_BASES = 12;

interface Draft {
  readonly usage: Usage;
  readonly conditions: readonly Expr[];
  readonly where: readonly Described[];
  readonly of: Quantity[];
  readonly joins: readonly Join[] | undefined;
}

/** The rows that the answer rests on, and what it computed from each set of them. */
export function basesOf(trial: Trial, usages: readonly Usage[]): { bases: Basis[]; complete: boolean } {
  const drafts: Draft[] = [];
  for (const usage of usages) {
    for (const { measure, found } of eachMeasure(usage, (own) => draftsBehind(trial, usage, own, drafts))) {
      for (const { scan, draft } of found) {
        const quantity = quantityOf(measure, scan);
        if (!draft.of.some(({ keys }) => sameItems(keys, quantity.keys))) draft.of.push(quantity);
      }
    }
  }
  const complete = drafts.length <= MOST_BASES;
  if (!complete) drafts.length = MOST_BASES;
  return { bases: drafts.map((draft) => finish(trial, draft, drafts)), complete };
}

/** The draft for each source of a measure's rows. One that is new is added to `drafts`, until they are too many to keep. */
function draftsBehind(trial: Trial, usage: Usage, measure: Measure, drafts: Draft[]): { scan: number; draft: Draft }[] {
  const found: { scan: number; draft: Draft }[] = [];
  for (const source of sourcesOf(usage.facts, measure, [], []).sources) {
    const { scan } = source;
    const conditions = source.conditions.concat(measure.guards).map((condition) => inBranch(condition, scan, measure.choices));
    let draft = drafts.find((other) => other.usage === usage && sameItems(other.conditions, conditions));
    const where = draft || drafts.length > MOST_BASES ? undefined : describe(trial, usage, conditions);
    if (where) {
      draft = drafts.find((other) => other.usage === usage && sameItems(textsOf(other.where), textsOf(where)));
      if (!draft) {
        draft = { usage, conditions, where, of: [], joins: joinsOf(usage.facts, measure, source) };
        drafts.push(draft);
      }
    }
    if (draft) found.push({ scan, draft });
  }
  return found;
}

function textsOf(where: readonly Described[]): readonly string[] {
  return sortedOnce(where.map(({ condition }) => condition.is));
}

/** A window's column is described in the frame in which it was graded, so that it is evaluated once for both. */
function describe({ contract, settings, trace }: Trial, { query }: Usage, conditions: readonly Expr[]): Described[] | undefined {
  const window = contract?.window && settledWindow(contract.window, settings);
  const locale = localeOf(query.step.dialect, settings.timezone, trace.startedAt, storedZoneOf(contract?.window));
  return describeConditions(conditions, locale, window && { name: window.column.name, type: window.type, frame: window.times });
}

function finish(trial: Trial, draft: Draft, all: readonly Draft[]): Basis {
  const { usage, conditions, of, joins } = draft;
  const tables = sortedOnce(usage.facts.scans.map(({ table }) => formatName(table)));
  const where = draft.where.map(({ condition, description }) =>
    description?.times && all.length > 1 ? withKin(condition, draft, all) : condition,
  );
  const owners = tables.length > 1 ? ownersOf(usage.facts, conditions) : undefined;
  return { tables, where: withReadOff(trial, usage, where), of, joins, owners };
}

/** A column or a query for each period reads the same rows as one query over them all. */
function withKin(condition: Condition, draft: Draft, all: readonly Draft[]): Condition {
  const others = ({ where }: Draft): string => textsOf(where.filter((one) => one.condition.on !== condition.on)).join();
  const timesOf = ({ where }: Draft): Ranges => where.find((one) => one.condition.on === condition.on)?.description?.times ?? [];
  const kin = all.filter((other) => others(other) === others(draft));
  if (kin.length < 2) return condition;
  return { ...condition, or: [...(condition.or ?? []), `${condition.on} ${describeRanges(unite(kin.flatMap(timesOf)))}`] };
}
