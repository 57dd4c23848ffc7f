import type { Settings } from '../../core/settings.js';
import { unknown, type Verdict } from '../../core/verdict.js';
import { evaluatorOver, localeOf } from '../../sql/conditions/days.js';
import { jointKey, type Key, textKey } from '../../sql/conditions/keys.js';
import type { Subject } from '../../sql/conditions/sources.js';
import type { Column, Expr } from '../../sql/expr.js';
import { lowerExpression } from '../../sql/expression.js';
import { mapChildren, nodesOf } from '../../sql/walk.js';
import type { Trial } from '../grader.js';
import { perContract } from '../per-contract.js';
import { subjectOf } from './subject.js';

/** A contract's filters, read once for all its trials. */

interface Filter {
  /** Its place in the contract's list. */
  readonly item: number;
  readonly text: string;
  readonly expr: Expr;
  /** Its columns, by name. */
  readonly columns: ReadonlyMap<string, Column>;
}

/** The contract's side of a comparison. */
interface Asked {
  readonly names: readonly string[];
  readonly filters: readonly Expr[];
  /** Equal for the same filters on the same names. */
  readonly key: Key | undefined;
}

/** Filters that share columns, and so are judged together: `amount >= 10` beside `amount < 100` narrows neither. */
export interface RelatedFilters {
  readonly members: readonly Filter[];
  readonly columns: readonly Column[];
  readonly asked: Asked;
}

/** Related filters, with what their columns mean in one trial. */
export interface FilterGroup extends Asked {
  readonly subjects: readonly Subject[];
}

interface ReadFilters {
  readonly groups: readonly RelatedFilters[];
  /** For each filter, its verdict if it cannot be read. */
  readonly unreadable: readonly (Verdict | undefined)[];
}

const MOST_COLUMNS = 12;

export const readFilters = perContract((texts: readonly string[], settings: Settings): ReadFilters => {
  const readable: Filter[] = [];
  const unreadable = texts.map((text, item) => {
    const expr = lowerExpression(text, settings.dialect);
    const columns = 'known' in expr ? columnsNamed(expr.known) : undefined;
    if ('known' in expr && columns?.size && columns.size <= MOST_COLUMNS) {
      readable.push({ item, text, expr: expr.known, columns });
      return undefined;
    }
    const why = 'unknown' in expr ? expr.unknown : `it must name from 1 to ${MOST_COLUMNS} columns`;
    return unknown('bad-reference', `The contract's filter \`${text}\` cannot be judged: ${why}.`);
  });
  return { groups: groupsOf(readable).map((members) => relate(members, settings)), unreadable };
});

function columnsNamed(expr: Expr): Map<string, Column> {
  const columns = nodesOf(expr, ({ kind }) => kind !== 'subquery').filter((node) => node.kind === 'column');
  return new Map(columns.map((column) => [column.name, column]));
}

function groupsOf(all: readonly Filter[]): Filter[][] {
  let groups: Filter[][] = [];
  for (const filter of all) {
    const isShared = ({ name, table = [] }: Column): boolean =>
      filter.columns.has(name) && (filter.columns.get(name)?.table ?? []).join() === table.join();
    const related = groups.filter((group) => group.some(({ columns }) => [...columns.values()].some(isShared)));
    groups = [...groups.filter((group) => !related.includes(group)), [...related.flat(), filter]];
  }
  return groups;
}

function relate(members: readonly Filter[], settings: Settings): RelatedFilters {
  const columns = new Map(members.flatMap((filter) => [...filter.columns]));
  const filters = members.map(({ expr }) => expr);
  return { members, columns: [...columns.values()], asked: askedOf([...columns.keys()], filters, settings) };
}

function askedOf(names: readonly string[], filters: readonly Expr[], { dialect, timezone }: Settings): Asked {
  const evaluator = evaluatorOver(names, localeOf(dialect, timezone));
  let key: Key | undefined = jointKey(evaluator.key, textKey(JSON.stringify(names)));
  for (const filter of filters) key = jointKey(key, evaluator.keyOf(filter, names));
  return { names, filters, key };
}

export function groupIn(trial: Trial, { columns, asked }: RelatedFilters): FilterGroup {
  const subjects = columns.map((column) => subjectOf(trial, column));
  const nests = subjects.some(({ name }, slot) => name !== asked.names[slot]);
  const { names, filters, key } = nests ? renamed(asked, subjects, trial.settings) : asked;
  return { subjects, names, filters, key };
}

/** Where `device.os` turns out to be a part of a nested column, and not a table's column. */
function renamed({ names, filters }: Asked, subjects: readonly Subject[], settings: Settings): Asked {
  const nested = (expr: Expr): Expr => {
    const subject = expr.kind === 'column' ? subjects[names.indexOf(expr.name)] : undefined;
    return expr.kind === 'column' && subject ? { ...expr, name: subject.name } : mapChildren(expr, nested);
  };
  return askedOf(
    subjects.map(({ name }) => name),
    filters.map(nested),
    settings,
  );
}
