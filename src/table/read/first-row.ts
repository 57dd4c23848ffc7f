// Over figures, words are names. Over other words they may be names or data, and a wrong guess would lose a row or invent one.
import { InputError } from '../../core/errors.js';
import type { Cell } from '../../core/table.js';
import { excerpt } from '../../core/words.js';
import { findColumn } from '../column-names.js';
import { rowText, textOf } from './grid.js';
import { findHeader } from './header.js';
import { type Layout, layoutUnder } from './layout.js';
import { nameLikeness } from './name-words.js';
import type { ReadOptions } from './options.js';

/** What is known of the table that a file is compared with. */
export interface Counterpart {
  readonly columns: readonly string[];
  /** At least its first rows. */
  readonly rows: readonly (readonly Cell[])[];
  /** What seem to be its columns' names may be data too. */
  readonly unsure?: boolean;
}

/** Ways in which a column's cells may all be alike, and its name unlike them. */
const TRAITS = [/\d/, /@/, /\p{sc=Han}/u, /\p{Lu}/u, /^\P{Ll}*$/u];

export function counterpartOf(layout: Layout, options: ReadOptions): Counterpart {
  const unsure = layout.heading.unsure && !isNamedIn(options, layout) && signsOfNames(layout) < 2;
  return { columns: namesOf(layout), rows: bodyOf(layout), unsure };
}

/** The layout, once a first row that could be names or data is known to be one. Throws an InputError if nothing shows which. */
export function settleFirstRow(layout: Layout, options: ReadOptions, counterpart?: () => Counterpart): Layout {
  const { grid, heading } = layout;
  if (!heading.unsure || !heading.row || isNamedIn(options, layout)) return layout;
  const [names, other] = [namesOf(layout), counterpart?.()];
  if (other?.rows.some((cells) => names.every((name) => cells.some((cell) => textOf(cell) === name))))
    return layoutUnder(findHeader(layout.first, 'data'), layout, options);
  const shared = other && names.some((name) => findColumn(other.columns, name) >= 0);
  if (signsOfNames(layout) + (shared ? (other.unsure ? 1 : 2) : 0) >= 2) return layout;
  throw new InputError({
    file: grid.file,
    line: heading.row.line,
    message: `the first row, "${excerpt(rowText(heading.row), 60)}", could be the columns' names or a row of data.`,
    fix: 'Say whether it is a header: `header: true` or `header: false` (--header yes or no; --actual-header for the second file).',
  });
}

function namesOf({ heading }: Layout): readonly string[] {
  return heading.names?.filter(Boolean) ?? [];
}

function bodyOf({ first, heading }: Layout): (readonly Cell[])[] {
  return first.slice(heading.skip).map(({ cells }) => cells);
}

/** Whether the options speak of a column by one of these names. A sheet of questions or labels must have names. */
function isNamedIn({ named = [], rename = {}, labels = {}, unpivot, onlyValues }: ReadOptions, layout: Layout): boolean {
  const spoken = [...named, ...Object.keys(rename), ...Object.keys(labels), ...(unpivot?.keep ?? [])];
  return onlyValues !== undefined || spoken.some((name) => findColumn(namesOf(layout), name) >= 0);
}

/** Two are enough. A name gives some if it reads as one where its cells do not, and one if it only looks unlike them, as `adidas` may. */
function signsOfNames(layout: Layout): number {
  const body = bodyOf(layout);
  let signs = 0;
  for (const [column, name] of (layout.heading.names ?? []).entries()) {
    const cells = body.map((row) => textOf(row[column])).filter((text) => text !== '' && text !== name);
    const isUnlike = (trait: RegExp): boolean => !trait.test(name) && cells.every((text) => trait.test(text));
    if (cells.filter(nameLikeness).length <= cells.length / 2) signs += nameLikeness(name);
    if (name !== '' && cells.length > 0 && TRAITS.some(isUnlike)) signs += 1;
  }
  return signs;
}
