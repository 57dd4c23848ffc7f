import { InputError } from '../core/errors.js';
import type { Layer, TrialGrade } from '../core/grade.js';
import { hashBytes } from '../core/hash.js';
import { knownOr } from '../core/known.js';
import type { Question, Rubric } from '../core/rubric.js';
import type { Settings } from '../core/settings.js';
import type { TraceRecord } from '../core/trace.js';
import { failed } from '../core/verdict.js';
import { buildEvidence } from '../evidence/build.js';
import type { Evidence } from '../evidence/evidence.js';
import { loadSqlParser } from '../sql/parser.js';
import { readTrace } from '../trace/read.js';
import type { Trace } from '../trace/trace.js';
import { crashMessage, orCrash } from './crashes.js';
import { fingerprintOf } from './fingerprint.js';
import type { Grader, Trial } from './grader.js';
import { firstLayer, looksRight, outcomeOf } from './outcome.js';
import { questionFinder } from './question-finder.js';
import { loadGraders } from './registry.js';
import { VerdictSheet } from './verdicts.js';

export interface GradedTrial {
  readonly grade: TrialGrade;
  readonly trial: Trial;
  /** Undefined when the suite lacks the question. */
  readonly question?: Question;
}

/** A record that has been read, and so can be graded. */
export interface OpenTrial {
  readonly question: Question | undefined;
  readonly hash: string;
  readonly trace: Trace;
  /** The messages of our own crashes on it. Each is `no-evidence`, and is counted. */
  readonly crashes: string[];
}

export interface TrialGrader {
  readonly graders: readonly Grader[];
  /** `line` is the record as it is stored, to which reviews are bound. Throws an InputError when the record is malformed. */
  open(record: TraceRecord, line: string): OpenTrial;
  /** A grade does not depend on the trials beside it. Some dozens together are graded a quarter faster than one by one. */
  gradeAll(trials: readonly OpenTrial[]): GradedTrial[];
  /** Opens and grades one record. */
  grade(record: TraceRecord): GradedTrial;
}

const NO_EVIDENCE: Evidence = {
  recorded: false,
  stance: 'silent',
  figures: [],
  attempts: [],
  successes: [],
  asides: [],
  queries: [],
  columnsOf: () => undefined,
};

/** Loads the parser and the graders. From then on grading is synchronous, and a pure function of the record. */
export async function createTrialGrader(rubric: Rubric, only?: readonly Grader[]): Promise<TrialGrader> {
  const { settings } = rubric;
  const [graders] = await Promise.all([only ?? loadGraders(settings), loadSqlParser()]);
  const findQuestion = questionFinder(rubric.questions);
  const open = (record: TraceRecord, line: string): OpenTrial => {
    const crashes: string[] = [];
    const trace = readTraceOrBlank(record, settings, crashes);
    return { question: findQuestion(record.question), hash: hashBytes(line.trim()).slice(0, 32), trace, crashes };
  };
  const gradeAll = (trials: readonly OpenTrial[]): GradedTrial[] => gradeInStages(trials, settings, graders);
  return { graders, open, gradeAll, grade: (record) => gradeAll([open(record, JSON.stringify(record))])[0] as GradedTrial };
}

/** A record's trace and evidence, with no verdicts. The parser must be loaded. */
export function examineTrial(record: TraceRecord, question: Question | undefined, settings: Settings): Trial {
  return withEvidence({ question, trace: readTraceOrBlank(record, settings, []), crashes: [] }, settings);
}

/** A malformed record is the caller's to report. Any other failure is our own, and leaves a trace that says nothing. */
function readTraceOrBlank(record: TraceRecord, settings: Settings, crashes: string[]): Trace {
  try {
    return readTrace(record, settings);
  } catch (error) {
    if (error instanceof InputError) throw error;
    crashes.push(crashMessage(error));
    return readTrace({ question: record.question, agent: record.agent, repeat: record.repeat }, settings);
  }
}

function withEvidence({ question: asked, trace, crashes }: Omit<OpenTrial, 'hash'>, settings: Settings): Trial {
  const trial = { question: asked?.text ?? trace.question, trace, contract: asked?.contract, settings, evidence: NO_EVIDENCE };
  trial.evidence = orCrash(crashes, buildEvidence, trial) ?? NO_EVIDENCE;
  return trial;
}

/** Each stage runs over all the trials before the next, while its code is still in the processor's caches. */
function gradeInStages(opened: readonly OpenTrial[], settings: Settings, graders: readonly Grader[]): GradedTrial[] {
  const sheets = opened.map((open) => new VerdictSheet(withEvidence(open, settings), open.crashes));
  const tables = sheets.map(({ trial, crashes }) => orCrash(crashes, writtenTablesOf, trial) ?? []);
  for (const grader of graders) for (const sheet of sheets) sheet.add(grader);
  const fingerprints = sheets.map(({ trial, invalid, crashes }) =>
    trial.evidence !== NO_EVIDENCE && invalid === undefined ? orCrash(crashes, fingerprintOf, trial) : undefined,
  );
  return sheets.map((sheet, at) => gradedTrial(opened[at] as OpenTrial, sheet, graders, tables[at] ?? [], fingerprints[at]));
}

function gradedTrial(
  { question, hash, trace, crashes }: OpenTrial,
  { trial, invalid, verdicts: grades }: VerdictSheet,
  graders: readonly Grader[],
  tables: readonly string[],
  fingerprint: TrialGrade['fingerprint'],
): GradedTrial {
  const outcome = invalid === undefined ? outcomeOf(grades, graders, trial.contract) : 'unknown';
  const { stance, attempts, successes, recorded } = trial.evidence;
  const grade: TrialGrade = {
    question: question?.id ?? trace.question,
    agent: trace.agent,
    repeat: trace.repeat,
    valid: invalid === undefined,
    invalid_reason: invalid,
    assisted: trace.assisted || undefined,
    outcome,
    layer: outcome === 'fail' ? firstLayer(layersOf(trial, grades, graders)) : null,
    hidden_failure: outcome === 'fail' && looksRight(grades, graders),
    tables,
    grades,
    contract_hash: question?.hash,
    trace_hash: hash,
    stance,
    stop: trace.stop,
    data: !recorded ? 'unrecorded' : successes.length > 0 ? 'used' : attempts.length > 0 ? 'failed' : 'none',
    latency_ms: trace.latencyMs,
    input_tokens: trace.usage?.inputTokens,
    output_tokens: trace.usage?.outputTokens,
    cost: trace.cost,
    crashes: crashes.length || undefined,
    fingerprint,
  };
  return { grade, trial, question };
}

function writtenTablesOf({ evidence }: Trial): string[] {
  const names = new Set<string>();
  for (const query of evidence.queries) for (const table of knownOr(query.writtenTables(), [])) names.add(table.join('.'));
  return [...names].sort();
}

function layersOf(trial: Trial, grades: TrialGrade['grades'], graders: readonly Grader[]): Layer[] {
  return graders.flatMap(({ name, tier, layer = 'output' }) => {
    const verdict = grades[name];
    if (tier !== 'primary' || !verdict || !failed(verdict)) return [];
    return typeof layer === 'function' ? layer(trial, verdict) : layer;
  });
}
