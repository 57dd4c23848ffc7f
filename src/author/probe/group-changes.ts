import { type Cell, cellText } from '../../core/table.js';
import { summarises } from '../../sql/conditions/value-parts.js';
import type { Change } from './changes.js';
import { type Edit, timeIn } from './cloner.js';
import type { Copy, Row } from './copy.js';
import { type Field, fieldOf, type Link, nameOf, sameField } from './model.js';
import type { Added } from './scratch.js';
import type { Setting } from './setting.js';

/** The link by which a row of the root gets a column's value from another table, if it does. */
function linkTo({ model }: Setting, root: Copy, field: Field): Link | undefined {
  return model.links.find(
    ({ parent, child }) => child.table === root && (parent.table === field.table || sameField(child, field)),
  );
}

/** New rows like these of the root, for which a column has this value, whether it is their own or a dimension's. */
export function withValue(
  setting: Setting,
  root: Copy,
  rows: readonly Row[],
  field: Field,
  value: Cell,
  edit: Edit = {},
): Added[] {
  const { cloner, model } = setting;
  const link = linkTo(setting, root, field);
  const cloneAll = (set: Edit['set']): Added[] => rows.flatMap((row) => cloner.clone(root, row, { ...edit, set }));
  if (!link) return field.table === root ? cloneAll([[field, value]]) : [];

  const { parent, child } = link;
  const at = field.table === root ? parent.at : field.at;
  const existing = parent.table.rows.find((row) => cellText(row[at]) === cellText(value));
  if (existing) return cloneAll([[child, existing[parent.at] ?? null]]);
  const like = parent.table.rows.find((row) => cellText(row[parent.at]) === cellText(rows[0]?.[child.at]));
  // A new store has a name of its own, as well as an id.
  const names = parent.table.columns.flatMap((_, place): [Field, Cell][] => {
    const own = { table: parent.table, at: place };
    const isName = like && parent.table.types[place] === 'varchar' && /name|title|名/.test(nameOf(own)) && model.isDistinct(own);
    return isName ? [[own, cloner.fresh(own, like[place] ?? null)]] : [];
  });
  const set: Edit['set'] = [...names, [{ table: parent.table, at }, value]];
  const [made] = like ? cloner.clone(parent.table, like, { set, without: model.childrenOf(parent.table) }) : [];
  return made ? [made, ...cloneAll([[child, made.row[parent.at] ?? null]])] : [];
}

const MOST_ROWS = 2000;

/** New groups: one that ties with the last that the reference lists, and ones with nothing to divide by. */
export function groupChanges(setting: Setting, root: Copy, seed: Row): Change[] {
  const { reference, expected, contract, cloner, window } = setting;
  const { outputs, limited } = reference.facts;
  const place = outputs.findIndex(({ expr }) => expr.kind === 'column');
  const label = outputs[place]?.expr;
  const field = label?.kind === 'column' ? fieldOf(reference, label) : undefined;
  const last = expected.rows[Math.min(contract.result?.order?.top ?? expected.rows.length, expected.rows.length) - 1]?.[place];
  if (!field || last === undefined || timeIn(last) || field.table.types[field.at] === 'boolean') return [];

  const link = linkTo(setting, root, field);
  const holder = setting.model.parentOf(field) ?? field;
  const group = (rows: readonly Row[], edit?: Edit): Added[] =>
    withValue(setting, root, rows, field, cloner.fresh(holder, last), edit);
  const isLast = (row: Row): boolean => cellText(row[field.at]) === cellText(last);
  const members =
    field.table === root
      ? root.rows.filter(isLast)
      : link
        ? field.table.rows.filter(isLast).flatMap((row) => cloner.childRows(link, row))
        : [];
  const admitted = new Set(setting.admittedRows());
  const tied = members.filter((row) => admitted.has(row));
  const name = nameOf(field);
  const changes: Change[] = [];
  if ((limited || contract.result?.order?.top !== undefined) && tied.length <= MOST_ROWS) {
    changes.push({
      kind: 'tie-at-cut',
      what: `a new ${name} that ties with ${cellText(last)} at the cut`,
      added: tied.length > 0 ? group(tied) : [],
    });
  }
  if (!outputs.some(({ expr }) => summarises(expr))) return changes;
  changes.push({ kind: 'zero-base', what: `a new ${name} whose amounts are 0`, added: group([seed], { scale: 0 }) });
  const starts = window?.field.table === root ? window.ranges.map(([start]) => start).filter(Number.isFinite) : [];
  if (window && starts.length > 1) {
    const [earlier, later] = [Math.min(...starts), Math.max(...starts)];
    const added = group([seed], { move: [window.field, later] });
    const own = added.find(({ table }) => table === root);
    const zero = own ? cloner.clone(root, own.row, { move: [window.field, earlier], scale: 0 }) : [];
    changes.push({ kind: 'zero-base', what: `a new ${name} with nothing in the earlier period`, added });
    changes.push({ kind: 'zero-base', what: `a new ${name} with 0 in the earlier period`, added: [...added, ...zero] });
  }
  return changes;
}
