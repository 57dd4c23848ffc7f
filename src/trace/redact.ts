import { randomUUID } from 'node:crypto';
import type { Rubric } from '../core/rubric.js';
import { DEFAULT_SETTINGS } from '../core/settings.js';
import type { Table } from '../core/table.js';
import type { TraceRecord } from '../core/trace.js';
import { foldText } from '../core/words.js';
import { ColumnNames } from './redaction/columns.js';
import { KnownValues } from './redaction/known-values.js';
import { Masker } from './redaction/masker.js';
import { swapInRecord } from './redaction/record.js';
import { gatherFromRubric, maskRubric } from './redaction/rubric.js';
import { secretPattern } from './redaction/secrets.js';

/** What must not be written. Plain data, so that a thread can be given it. */
export interface RedactOptions {
  /** Masked in any spelling. */
  readonly secrets?: readonly string[];
  /** Each value of these columns is swapped for a stable token, there and wherever else the same trace has it. */
  readonly columns?: readonly string[];
  /** Regular expressions, whose matches are swapped for tokens. */
  readonly patterns?: readonly string[];
  /** What tokens are made with. With none, they agree with no other redactor's. */
  readonly key?: string;
  /** The suite's own names for its agents. Its gates and plan go by them, so they are never masked. */
  readonly agents?: readonly string[];
  /** From `suiteTerms`. */
  readonly suite?: SuiteTerms;
}

/** What a suite's traces and contracts must have masked alike. */
export interface SuiteTerms {
  readonly dialect: string;
  /** The values of redacted columns that its contracts show. */
  readonly values: readonly string[];
  readonly questions: readonly { readonly id: string; readonly text: string }[];
}

export interface Redactor {
  /** False when there is nothing to mask. */
  readonly active: boolean;
  text(text: string): string;
  table(table: Table): Table;
  rubric(rubric: Rubric): Rubric;
  record(record: TraceRecord): TraceRecord;
}

/** Give it the rubric before masking, with its references' SQL already run. */
export function suiteTerms(rubric: Rubric, columns: readonly string[] = []): SuiteTerms {
  const values = new KnownValues();
  if (columns.length > 0) gatherFromRubric(rubric, new ColumnNames(columns), values);
  const { settings, questions } = rubric;
  return {
    dialect: settings.dialect,
    values: values.list(),
    questions: questions.map(({ id, text }) => ({ id, text })),
  };
}

/** Masks secrets and swaps private values for tokens, in traces and contracts alike, so that they still reconcile. */
export function createRedactor(options: RedactOptions): Redactor {
  const { secrets = [], columns = [], patterns = [], key = randomUUID(), agents = [], suite } = options;
  const rules = {
    key,
    // An agent that looks through the suite's folder may print the key.
    secrets: secretPattern(options.key === undefined ? secrets : [...secrets, key]),
    patterns: patterns.map((source) => new RegExp(source, 'g')),
    columns: new ColumnNames(columns),
  };
  const maskerOf = (terms: SuiteTerms | undefined): Masker =>
    new Masker({ ...rules, values: [new KnownValues(terms?.values)], dialect: terms?.dialect ?? DEFAULT_SETTINGS.dialect });
  const masker = maskerOf(suite);
  const active = rules.secrets !== undefined || masker.swaps;
  const safeNames = safeQuestionNames(suite, masker);
  return {
    active,
    text: (text) => masker.text(text),
    table: (table) => masker.table(table),
    rubric: (rubric) => (active ? maskRubric(rubric, maskerOf(suiteTerms(rubric, columns))) : rubric),
    record(record: TraceRecord): TraceRecord {
      if (!active) return record;
      const masked = (masker.swaps ? swapInRecord(record, masker) : masker.json(record)) as TraceRecord;
      if (masked === record) return record;
      const question = safeNames.get(record.question) ?? safeNames.get(foldText(record.question)) ?? masked.question;
      // Not by the values that this trace alone shows, or one agent would become several.
      const agent = record.agent === undefined || agents.includes(record.agent) ? record.agent : masker.text(record.agent);
      return { ...masked, question, agent };
    },
  };
}

/** A trial must still find its question: so an id is never masked, and a text with something to mask gives way to its id. */
function safeQuestionNames(suite: SuiteTerms | undefined, masker: Masker): Map<string, string> {
  const names = new Map<string, string>();
  for (const { id, text } of suite?.questions ?? []) {
    const masked = masker.text(text);
    names.set(foldText(text), masked === text || names.has(foldText(text)) ? masked : id);
  }
  for (const { id } of suite?.questions ?? []) names.set(id, id);
  return names;
}
