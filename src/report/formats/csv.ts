import { stringify } from 'csv-stringify/sync';
import { applies } from '../../core/verdict.js';
import { printable } from '../printable.js';
import type { ReportContent } from './content.js';
import { problemsOf } from './problems.js';

// The mark lets Excel read Chinese as UTF-8.
const BYTE_ORDER_MARK = '\ufeff';

function line(cells: readonly (string | number | boolean | null | undefined)[]): string {
  const texts = cells.map((cell) => printable(String(cell ?? '')).trim());
  return stringify([texts], {
    escape_formulas: true,
    quoted_match: /[;\t]/,
    record_delimiter: 'windows',
    quote_record_delimiter: true,
  });
}

/** A row for each trial, with a column for each tag and grader. */
export async function* csv({ pages, summary, grades }: ReportContent): AsyncGenerator<string> {
  const questions = new Map(pages.run.rubric.questions.map((question) => [question.id, question]));
  const tags = [...new Set([...questions.values()].flatMap((question) => Object.keys(question.tags)))];
  const graders = summary.graders.map(({ name }) => name);
  const head = [
    'question',
    'agent',
    'repeat',
    'text',
    'valid',
    'outcome',
    'reviewed_outcome',
    'layer',
    'hidden_failure',
    'approval',
  ];
  yield BYTE_ORDER_MARK +
    line([...head, ...tags.map((tag) => `tag:${tag}`), ...graders, 'tables', 'latency_ms', 'cost', 'reasons']);
  for await (const grade of grades()) {
    const asked = questions.get(grade.question);
    const verdicts = graders
      .map((name) => grade.grades[name])
      .map((one) => (!applies(one) ? '' : one.verdict === 'unknown' ? `unknown:${one.why}` : one.verdict));
    yield line([
      ...[grade.question, grade.agent, grade.repeat, asked?.text, grade.valid, grade.outcome, pages.reviews.apply(grade).outcome],
      ...[grade.layer, grade.hidden_failure, asked?.contract && asked.approval],
      ...tags.map((tag) => (asked && Object.hasOwn(asked.tags, tag) ? asked.tags[tag] : '')),
      ...verdicts,
      ...[grade.tables.join(' '), grade.latency_ms, grade.cost, problemsOf(grade).join(' ')],
    ]);
  }
}
