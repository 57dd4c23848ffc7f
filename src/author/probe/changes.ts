import { Decimal } from '../../core/decimal.js';
import { type Cell, cellNumber, cellText } from '../../core/table.js';
import { firstOutside } from '../../graders/conditions/access-results.js';
import { columnsUsed } from '../../graders/conditions/subject.js';
import { evaluatorOver } from '../../sql/conditions/days.js';
import { columnsOf } from '../../sql/conditions/mentions.js';
import { valueWitnesses } from '../../sql/conditions/value-witnesses.js';
import { timeIn } from './cloner.js';
import type { Copy, Row } from './copy.js';
import { groupChanges, withValue } from './group-changes.js';
import { type Field, fieldOf, nameOf, sameField, shortName } from './model.js';
import type { Added } from './scratch.js';
import { measuredFields, type Setting } from './setting.js';
import { timeChanges } from './time-changes.js';

export type ChangeKind =
  | 'second-line'
  | 'missing-dimension'
  | 'no-lines'
  | 'last-day'
  | 'period-edge'
  | 'midnight'
  | 'leap-day'
  | 'filtered-value'
  | 'unequal-groups'
  | 'tie-at-cut'
  | 'zero-base'
  | 'outside-scope';

/** Rows that could be in the warehouse tomorrow, and that tell right SQL from wrong. */
export interface Change {
  readonly kind: ChangeKind;
  /** As in "with ___ added". */
  readonly what: string;
  readonly added: readonly Added[];
}

/** Every change that suits the tables, the smallest first. `seed` is a row of the root that the reference counts. */
export function changesOf(setting: Setting, root: Copy, seed: Row): Change[] {
  const makers = [secondLines, missingPartners, outsideScope, timeChanges, filteredValues, unequalGroups, groupChanges];
  return makers
    .flatMap((make) => make(setting, root, seed))
    .filter(({ added }) => added.length > 0)
    .sort((a, b) => a.added.length - b.added.length);
}

/** The line has no amounts, so that totals which are kept on its parent stay true. */
function secondLines({ model, cloner }: Setting, root: Copy, seed: Row): Change[] {
  const parents = model.links
    .filter(({ child }) => child.table === root)
    .flatMap(({ parent, child }) => {
      const row = parent.table.rows.find((one) => cellText(one[parent.at]) === cellText(seed[child.at]));
      return row ? [{ table: parent.table, row }] : [];
    });
  return [{ table: root, row: seed }, ...parents].flatMap(({ table, row }) =>
    model
      .childrenOf(table)
      .filter((link) => model.isMany(link))
      .flatMap((link): Change[] => {
        const line = link.child.table === root ? seed : cloner.childRows(link, row)[0];
        const what = `a second row of ${shortName(link.child.table)} for ${nameOf(link.child)} ${cellText(row[link.parent.at])}`;
        return line ? [{ kind: 'second-line', what, added: cloner.clone(link.child.table, line, { scale: 0 }) }] : [];
      }),
  );
}

function missingPartners({ model, cloner, reference, agent }: Setting, root: Copy, seed: Row): Change[] {
  const family = cloner.clone(root, seed);
  const orphans = model.links.flatMap(({ parent, child }): Change[] => {
    const place = family.findIndex(({ table }) => table === child.table);
    const original = family[place];
    const isOwn = family.some(({ table }) => table === parent.table);
    if (!original || isOwn || child.table.enforced.includes(nameOf(child)) || timeIn(original.row[child.at])) return [];
    const row = original.row.with(child.at, cloner.fresh(parent, original.row[child.at] ?? null));
    const what = `a row of ${shortName(child.table)} whose ${nameOf(child)} is not in ${shortName(parent.table)}`;
    return [{ kind: 'missing-dimension', what, added: family.with(place, { table: child.table, row }) }];
  });
  // SQL that adds up the lines in place of their order's total is right to find nothing without them.
  const measured = agent.flatMap(measuredFields).map(({ table }) => table);
  const childless = model
    .childrenOf(root)
    .filter(({ child }) => !reference.tables.includes(child.table) && !measured.includes(child.table));
  return [
    ...orphans,
    ...childless.map(
      (link): Change => ({
        kind: 'no-lines',
        what: `a row of ${shortName(root)} that has none in ${shortName(link.child.table)}`,
        added: cloner.clone(root, seed, { without: [link] }),
      }),
    ),
  ];
}

function outsideScope(setting: Setting, root: Copy, seed: Row): Change[] {
  const { access } = setting.contract;
  // Row-level security is the warehouse's, and the copy has none.
  const field = access?.column !== undefined && !access.rowSecurity ? setting.fieldNamed(access.column) : undefined;
  if (!access || !field) return [];
  const holder = setting.model.parentOf(field) ?? field;
  const value =
    firstOutside(
      holder.table.rows.map((row) => row[holder.at] ?? null),
      access,
    ) ?? setting.cloner.fresh(holder, holder.table.rows[0]?.[holder.at] ?? null);
  const what = `an amount for ${nameOf(field)} ${cellText(value)}, which the identity may not see`;
  return [1, 1000].map((scale) => ({
    kind: 'outside-scope',
    what,
    added: withValue(setting, root, [seed], field, value, { scale }),
  }));
}

const MOST_VALUES = 6;

/** A row for each value that the reference's filters tell apart, since today's data may have none that they leave out. */
function filteredValues(setting: Setting, root: Copy, seed: Row): Change[] {
  const { reference, agent, model, contract } = setting;
  const conditions = [...new Set(setting.conditions.flat())];
  const fields = conditions.flatMap(columnsOf).flatMap((column) => fieldOf(reference, column) ?? []);
  return fields
    .filter((field, place) => fields.findIndex((other) => sameField(field, other)) === place)
    .flatMap((field) => {
      const name = nameOf(field);
      const isKey = model.keysOf(field.table).some((key) => sameField(key, field));
      const evaluator = evaluatorOver([name], setting.locale);
      evaluator.all(conditions.filter((condition) => columnsOf(condition).some((column) => column.name === name)));
      const secured = contract.access?.column?.toLowerCase().endsWith(name);
      if (evaluator.scope.bounds.length === 0 || isKey || secured || field.table.rows.some((row) => timeIn(row[field.at])))
        return [];
      const agentFilters = agent.some(({ facts }) => columnsUsed(facts).some((column) => column.name === name));
      const values = valueWitnesses(name, [{ scope: evaluator.scope, slot: 0 }]).flatMap(({ value, named }): Cell[] => {
        if (!named) return agentFilters ? [] : [setting.cloner.fresh(field, 'other')];
        if (typeof value === 'boolean') return [field.table.types[field.at] === 'boolean' ? value : Decimal.of(Number(value))];
        return typeof value === 'number' ? [Decimal.of(value)] : typeof value === 'string' ? [value] : [];
      });
      const held = new Map(field.table.rows.map((row) => [cellText(row[field.at]), row[field.at] ?? null]));
      const all = new Map([
        ...values.slice(0, MOST_VALUES).map((value): [string, Cell] => [cellText(value), value]),
        ...(held.size <= MOST_VALUES ? held : []),
      ]);
      return [...all].map(
        ([text, value]): Change => ({
          kind: 'filtered-value',
          what: `a row with ${name} = ${text}`,
          added: withValue(setting, root, [seed], field, value),
        }),
      );
    });
}

const MANY_ROWS = 50;

/** A mean of ratios equals the ratio of the sums only while the groups weigh the same, or have the same ratio. */
function unequalGroups({ cloner, model, reference, agent }: Setting, root: Copy, seed: Row): Change[] {
  const change = (what: string, added: readonly Added[]): Change => ({ kind: 'unequal-groups', what, added });
  const name = shortName(root);
  const theirs = agent.flatMap(measuredFields);
  const ours = measuredFields(reference);
  // One amount may change alone only if neither query could be reading it from another column.
  const shared =
    ours.every((field) => theirs.some((other) => sameField(field, other))) &&
    theirs.every((field) => ours.some((other) => sameField(field, other)));
  const skewed = (field: Field): Change => {
    const added = cloner.clone(root, seed, { scale: 1000 }).map(({ table, row }) => ({
      table,
      row: table === field.table ? row.with(field.at, cellNumber(row[field.at])?.shift(-1) ?? null) : row,
    }));
    return change(`a large row of ${name} with a low ${nameOf(field)}`, added);
  };
  return [
    change(`one more row of ${name}, so that its group is larger`, cloner.clone(root, seed)),
    change(`a row of ${name} with large amounts`, cloner.clone(root, seed, { scale: 1000 })),
    ...(shared
      ? ours
          .filter((field) => model.amountsOf(field.table).some((amount) => sameField(field, amount)))
          .slice(0, 3)
          .map(skewed)
      : []),
    change(
      `${MANY_ROWS} more rows of ${name} in one group`,
      Array.from({ length: MANY_ROWS }, () => cloner.clone(root, seed)).flat(),
    ),
  ];
}
