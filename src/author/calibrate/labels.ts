import { InputError, type Problem } from '../../core/errors.js';
import { suggest } from '../../core/suggest.js';
import type { Cell } from '../../core/table.js';
import { excerpt, foldText } from '../../core/words.js';
import { type Agreement, measureAgreement } from '../../scores/agreement.js';
import { type ReadTable, readTable } from '../../table/read/read-table.js';

const SPELLINGS = {
  yes: 'yes y true 1 1.0 pass passed correct right ok ✓ ✔ √ 是 对 正确 通过',
  partial: 'partial partly 0.5 部分 部分正确',
  no: 'no n false 0 0.0 fail failed incorrect wrong ✗ ✘ × 否 错 错误 不通过',
};
const VERDICTS = new Map(
  Object.entries(SPELLINGS).flatMap(([verdict, words]) => words.split(' ').map((word) => [word, verdict])),
);
const UNDECIDED = /^(?:|-|–|\?|n\/?a|nan|null|unknown(?::.*)?|unsure|not.applicable|不适用|未知|不确定)$/;
/** More labels than this are ids or free text. */
const MOST_LABELS = 20;

export type LabelSheet = ReadTable & { readonly file: string };

export async function readSheet(file: string): Promise<LabelSheet> {
  return { ...(await readTable(file, { onlyValues: [] })), file };
}

export function columnOf({ columns }: LabelSheet, name: string): number {
  return columns.findIndex((column) => foldText(column) === foldText(name));
}

export function requireColumn(sheet: LabelSheet, name: string): number {
  const at = columnOf(sheet, name);
  if (at >= 0) return at;
  const fix = suggest(name, sheet.columns, 'columns');
  throw new InputError({ file: sheet.file, line: sheet.headerLine, message: `there is no column "${name}".`, fix });
}

/** Undefined for a cell that was left undecided. */
function labelIn(cell: Cell | undefined): string | undefined {
  const label = foldText(String(cell ?? ''));
  return UNDECIDED.test(label) ? undefined : label;
}

/** A column as yes, partial, no or undefined. Any other word adds a problem. */
export function verdictsIn(sheet: LabelSheet, column: number, problems: Problem[]): (string | undefined)[] {
  return sheet.rows.map((row, at) => {
    const label = labelIn(row[column]);
    if (label === undefined || VERDICTS.has(label)) return label && VERDICTS.get(label);
    const message = `"${excerpt(String(row[column]), 40)}" under ${sheet.columns[column]} is not a verdict.`;
    problems.push({
      file: sheet.file,
      line: sheet.lines[at],
      message,
      fix: 'Write yes, partial or no, or leave the cell empty.',
    });
    return undefined;
  });
}

export interface LabelAgreement {
  readonly truth: string;
  readonly items: number;
  readonly raters: Readonly<Record<string, Agreement>>;
  /** Columns that hold something else than the truth's labels, such as ids. */
  readonly ignored: readonly string[];
}

/** How each column of labels in a sheet agrees with the column `truth`. Without `raters`, every column that holds such labels. */
export async function calibrateLabels(file: string, truth: string, raters?: readonly string[]): Promise<LabelAgreement> {
  const sheet = await readSheet(file);
  const truthAt = requireColumn(sheet, truth);
  const written = (column: number): string[] => sheet.rows.flatMap((row) => labelIn(row[column]) ?? []);
  const mostly = (column: number, fits: (label: string) => boolean): boolean =>
    written(column).filter(fits).length * 2 > written(column).length;
  const truths = new Set(written(truthAt));
  if (truths.size === 0 || truths.size > MOST_LABELS) {
    const message = `the column "${truth}" holds ${truths.size} different labels.`;
    throw new InputError({ file, message, fix: 'Name the column of true labels, such as yes and no.' });
  }
  // Scores such as 0, 1 and 2 are labels of their own, while one odd word among verdicts is a slip.
  const verdicts =
    [...truths].every((label) => VERDICTS.has(label)) || mostly(truthAt, (label) => VERDICTS.has(label) && !/\d/.test(label));
  const isRater = (column: number): boolean =>
    column !== truthAt && mostly(column, (label) => (verdicts ? VERDICTS : truths).has(label));
  const chosen = raters?.map((name) => requireColumn(sheet, name)) ?? [...sheet.columns.keys()].filter(isRater);
  if (chosen.length === 0) {
    throw new InputError({
      file,
      message: `no other column holds labels like those of "${truth}".`,
      fix: 'Give each rater a column.',
    });
  }

  const problems: Problem[] = [];
  const read = (column: number): (string | undefined)[] =>
    verdicts ? verdictsIn(sheet, column, problems) : sheet.rows.map((row) => labelIn(row[column]));
  const expected = read(truthAt);
  const measured = chosen.map((column) => {
    const pairs = read(column).flatMap((rated, at) => (rated && expected[at] ? { truth: expected[at], rated } : []));
    if (new Set(pairs.map(({ rated }) => rated)).size <= MOST_LABELS) return [sheet.columns[column], measureAgreement(pairs)];
    throw new InputError({ file, message: `the column "${sheet.columns[column]}" holds over ${MOST_LABELS} different labels.` });
  });
  if (problems.length > 0) throw new InputError(problems);
  return {
    truth: sheet.columns[truthAt] ?? truth,
    items: sheet.rows.length,
    raters: Object.fromEntries(measured),
    ignored: sheet.columns.filter((_, at) => at !== truthAt && !chosen.includes(at)),
  };
}
