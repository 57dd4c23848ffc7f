import { parse } from 'node:path';
import { InputError, type Place, type Problem } from '../../core/errors.js';
import { foldText } from '../../core/words.js';
import { columnOf, readSheet, requireColumn, verdictsIn } from './labels.js';

export type Label = 'yes' | 'no';

/** One reviewer's labels for one trial, by column: a dimension, or the name of a grader. */
export interface Review {
  readonly item: string;
  readonly reviewer: string;
  readonly place: Place;
  readonly labels: Readonly<Record<string, Label | undefined>>;
}

/** Reads filled-in sheets. A row with no `reviewer` has the sheet's only one, or else the file's name. A `partial` is a `no`. */
export async function readReviews(files: readonly string[], columns: readonly string[]): Promise<Review[]> {
  const problems: Problem[] = [];
  const reviews = new Map<string, Review>();
  for (const file of files) {
    const sheet = await readSheet(file);
    const texts = (column: number): string[] => sheet.rows.map((row) => foldText(String(row[column] ?? '')));
    const names = texts(columnOf(sheet, 'reviewer'));
    const named = [...new Set(names.filter(Boolean))];
    const verdicts = columns.map((name) => verdictsIn(sheet, columnOf(sheet, name), problems));
    for (const [at, item] of texts(requireColumn(sheet, 'item')).entries()) {
      const given = columns.flatMap((name, column) => {
        const verdict = verdicts[column]?.[at];
        return verdict ? [[name, verdict === 'yes' ? 'yes' : 'no'] as const] : [];
      });
      if (given.length === 0) continue;
      const reviewer = names[at] || (named.length === 1 && named[0]) || parse(file).name;
      const [key, place] = [`${item} ${reviewer}`, { file, line: sheet.lines[at] }];
      if (reviews.has(key))
        problems.push({
          ...place,
          message: `${reviewer} has reviewed ${item} already.`,
          fix: 'Keep one row, or fill in `reviewer`.',
        });
      reviews.set(key, { item, reviewer, place, labels: Object.fromEntries(given) });
    }
  }
  if (problems.length > 0) throw new InputError(problems);
  if (reviews.size === 0)
    throw new InputError({
      file: files[0],
      message: 'no row has a label.',
      fix: `Write yes or no under ${columns.slice(0, 4).join(', ')}.`,
    });
  return [...reviews.values()];
}

/** What most reviewers said. An even split is no label. */
export function consensus(labels: readonly (Label | undefined)[]): Label | undefined {
  const lead = labels.reduce((sum, label) => sum + (label === 'yes' ? 1 : label === 'no' ? -1 : 0), 0);
  return lead === 0 ? undefined : lead > 0 ? 'yes' : 'no';
}
