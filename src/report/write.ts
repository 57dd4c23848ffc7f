import { replaceFile } from '../store/replace.js';
import type { StoredRun } from '../store/stored-run.js';
import { contentOf, type ReportContent, type ReportOptions } from './formats/content.js';

type Writer = (content: ReportContent) => AsyncGenerator<string>;

const WRITERS = {
  html: async (): Promise<Writer> => (await import('./formats/html.js')).html,
  markdown: async (): Promise<Writer> => (await import('./formats/markdown.js')).markdown,
  junit: async (): Promise<Writer> => (await import('./formats/junit.js')).junit,
  csv: async (): Promise<Writer> => (await import('./formats/csv.js')).csv,
  json: async (): Promise<Writer> => (await import('./formats/json.js')).json,
};

export type ReportFormat = keyof typeof WRITERS;

/** A run's report, piece by piece. */
export async function* renderReport(run: StoredRun, format: ReportFormat, options: ReportOptions = {}): AsyncGenerator<string> {
  yield* (await WRITERS[format]())(await contentOf(run, options));
}

/** Writes the run's own report.html, and gives its path. */
export async function writeReport(run: StoredRun): Promise<string> {
  let page = '';
  for await (const piece of renderReport(run, 'html')) page += piece;
  replaceFile(run.file('report'), page);
  return run.file('report');
}
