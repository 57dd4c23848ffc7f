import type { ReportContent } from './content.js';

/** The summary's keys, with `run`, `reviews` and every trial's grade under `trials`. */
export async function* json({ pages, summary, grades, noData }: ReportContent): AsyncGenerator<string> {
  const reviews = pages.reviews.all
    .filter(pages.shows)
    .map((override) => (noData ? { ...override, reason: '', evidence: '' } : override));
  yield `${JSON.stringify({ run: pages.run.id, ...summary, reviews }).slice(0, -1)},"trials":[`;
  let separator = '';
  for await (const { fingerprint: _fingerprint, ...grade } of grades()) {
    yield `${separator}\n${JSON.stringify(grade)}`;
    separator = ',';
  }
  yield '\n]}\n';
}
