import type { TrialGrade } from '../../core/grade.js';
import type { Tags } from '../../core/rubric.js';
import type { Language } from '../../core/words.js';
import type { Summary } from '../../scores/summary.js';
import type { StoredRun } from '../../store/stored-run.js';
import type { Overview } from '../model/overview.js';
import { gradeWithoutData, summaryWithoutData } from '../no-data.js';
import { overviewOf } from '../overview.js';
import { RunPages } from '../run-pages.js';

export interface ReportOptions {
  /** The default is the run's own. */
  readonly language?: Language;
  /** Leave out rows, literals and answers. */
  readonly noData?: boolean;
  /** Only the questions with these tags. */
  readonly where?: Tags;
}

/** What every format is written from. Under `noData`, all but `pages` have had the data taken out. */
export interface ReportContent extends Required<Omit<ReportOptions, 'where'>> {
  readonly pages: RunPages;
  readonly summary: Summary;
  readonly overview: Overview;
  grades(): AsyncGenerator<TrialGrade>;
}

export async function contentOf(
  run: StoredRun,
  { language = run.manifest.language ?? 'en', noData = false, where }: ReportOptions,
): Promise<ReportContent> {
  const pages = await RunPages.open(run, where);
  const summary = noData ? summaryWithoutData(pages.summary) : pages.summary;
  return {
    pages,
    language,
    noData,
    summary,
    overview: noData ? { ...overviewOf(run, summary, pages.rows, where), stop_reason: undefined, no_data: true } : pages.overview,
    async *grades(): AsyncGenerator<TrialGrade> {
      for await (const grade of run.grades()) if (pages.shows(grade)) yield noData ? gradeWithoutData(grade) : grade;
    },
  };
}
