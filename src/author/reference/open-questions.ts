import { counted } from '../../core/words.js';
import type { ReadTable } from '../../table/read/read-table.js';
import type { ReferenceDetails } from './details.js';

export const WHICH_DATES = 'Which dates does it cover?';
const FIRST_PAGE = 'or is this only its first page?';

/** What only the collector knows, each with the detail that settles it. */
const SETTLED_BY = new Map<string, (details: ReferenceDetails) => unknown>([
  ['Who collected it?', ({ by }) => by],
  ['Which metric, and which version of it, does the report show?', ({ given }) => given?.metric],
  [WHICH_DATES, ({ given }) => given?.period],
  ['Which snapshot of the data was it exported from?', ({ given }) => given?.snapshot],
]);

/** The questions that a new export raises, and that its details do not settle. */
export function openQuestionsOf(details: ReferenceDetails, table: ReadTable): string[] {
  const controlled = (table.totalRows ?? Object.values(table.totals)[0]) !== undefined;
  const firstPage = `Does the report have ${counted(table.rows.length, 'row')} in all, ${FIRST_PAGE}`;
  return stillOpen([...SETTLED_BY.keys(), ...(controlled ? [] : [firstPage])], details);
}

/** Those of the questions that the details do not settle. The row count of an export that is replaced no longer matters. */
export function stillOpen(questions: readonly string[], details: ReferenceDetails, replaced = false): string[] {
  const counts = replaced || (details.rules?.totalRows ?? details.rules?.totals) !== undefined;
  return questions.filter((question) => !(question.endsWith(FIRST_PAGE) ? counts : SETTLED_BY.get(question)?.(details)));
}
