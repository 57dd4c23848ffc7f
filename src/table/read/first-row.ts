// Over figures, words are names. Over other words they may be names or data, and a wrong guess would lose a row or invent one.
import { InputError } from '../../core/errors.js';
import type { Cell } from '../../core/table.js';
import { excerpt } from '../../core/words.js';
import { findColumn } from '../column-names.js';
import { type GridRow, rowText, textOf } from './grid.js';
import { findHeader } from './header.js';
import { type Layout, layoutUnder } from './layout.js';
import { endsAsName, nameLikeness } from './name-words.js';
import type { ReadOptions } from './options.js';
import { repeatsHeader } from './row-sorter.js';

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
  if (signsOfNames(layout) + (other ? signsBeside(names, other) : 0) >= 2) return layout;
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

function bodyOf({ first, heading, columns }: Layout): (readonly Cell[])[] {
  const isBody = (row: GridRow): boolean => columns.length < 2 || !repeatsHeader(row, heading.row);
  return first
    .slice(heading.skip)
    .filter(isBody)
    .map(({ cells }) => cells);
}

/** If both tables start with the very same row, it agrees whichever it is, so taking it for names hides no difference. */
function signsBeside(names: readonly string[], { columns, unsure }: Counterpart): number {
  if (!names.some((name) => findColumn(columns, name) >= 0)) return 0;
  const same = names.length === columns.length && names.every((name) => columns.includes(name));
  return same || !unsure ? 2 : 1;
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
    const filled = body.map((row) => textOf(row[column])).filter(Boolean);
    const cells = filled.filter((text) => text !== name);
    if (cells.filter(nameLikeness).length <= cells.length / 2) signs += nameLikeness(name);
    if (cells.length === 0) continue;
    if (name === '') signs += column === 0 && isIndex(cells) ? 2 : 0;
    else if (cells.length === filled.length && isUnlike(name, cells)) signs += 1;
  }
  return signs;
}

/** Where most cells come again, as statuses and regions do, a word that never does is unlike them too. */
function isUnlike(name: string, cells: readonly string[]): boolean {
  return (
    TRAITS.some((trait) => !trait.test(name) && cells.every((text) => trait.test(text))) ||
    (endsAsName(name) && !cells.some(endsAsName)) ||
    new Set(cells).size <= cells.length / 4
  );
}

/** A data frame numbers its rows from 0 or 1, in a column with no name. */
function isIndex(cells: readonly string[]): boolean {
  return [0, 1].some((first) => cells.every((text, row) => text === String(first + row)));
}
