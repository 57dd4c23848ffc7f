import { InputError, messageOf } from '../core/errors.js';
import type { Layer, TrialGrade } from '../core/grade.js';
import { hashBytes } from '../core/hash.js';
import { knownOr } from '../core/known.js';
import type { Question, Rubric } from '../core/rubric.js';
import type { Settings } from '../core/settings.js';
import type { Trace, TraceRecord } from '../core/trace.js';
import { failed, unknown, type Verdict } from '../core/verdict.js';
import { excerpt } from '../core/words.js';
import { buildEvidence } from '../evidence/build.js';
import type { Evidence } from '../evidence/evidence.js';
import { judgeValidity } from '../evidence/validity.js';
import { loadSqlParser } from '../sql/parser.js';
import { readTrace } from '../trace/read.js';
import { fingerprintOf } from './fingerprint.js';
import type { Grader, Trial } from './grader.js';
import { firstLayer, looksRight, outcomeOf } from './outcome.js';
import { questionFinder } from './question-finder.js';
import { loadGraders } from './registry.js';
import { verdictsOf } from './verdicts.js';

export interface GradedTrial {
  readonly grade: TrialGrade;
  readonly trial: Trial;
  /** Undefined when the suite lacks the question. */
  readonly question?: Question;
}

export interface TrialGrader {
  readonly graders: readonly Grader[];
  /** Throws an InputError when the record is malformed. A crash of our own is `no-evidence`, and is counted. */
  grade(record: TraceRecord): GradedTrial;
}

const NO_EVIDENCE: Evidence = {
  recorded: false,
  stance: 'silent',
  figures: [],
  attempts: [],
  successes: [],
  queries: [],
  columnsOf: () => undefined,
};

/** Loads the parser and the graders. From then on grading is synchronous, and a pure function of the record. */
export async function createTrialGrader(rubric: Rubric, only?: readonly Grader[]): Promise<TrialGrader> {
  const [graders] = await Promise.all([only ?? loadGraders(rubric.settings), loadSqlParser()]);
  const findQuestion = questionFinder(rubric.questions);
  return { graders, grade: (record) => gradeTrial(record, findQuestion(record.question), rubric, graders) };
}

function gradeTrial(
  record: TraceRecord,
  question: Question | undefined,
  { settings }: Rubric,
  graders: readonly Grader[],
): GradedTrial {
  const crashes: string[] = [];
  const attempt = <T>(work: () => T): T | undefined => orCrash(crashes, work);
  const crashed = (): Verdict => unknown('no-evidence', `Grading crashed on this trial: ${crashes.at(-1)}`);

  const trial = examineTrial(record, question, settings, crashes);
  const { trace, contract } = trial;
  const invalid = attempt(() => judgeValidity(trial));
  const grades =
    crashes.length > 0
      ? Object.fromEntries(graders.map(({ name }) => [name, crashed()]))
      : verdictsOf(trial, graders, invalid, (work) => attempt(work) ?? crashed());
  const outcome = invalid === undefined ? outcomeOf(grades, graders, contract) : 'unknown';
  const { stance, attempts, successes, queries, recorded } = trial.evidence;

  const tables = attempt(() => queries.flatMap((query) => knownOr(query.writtenTables(), []).map((table) => table.join('.'))));
  const fingerprint = trial.evidence !== NO_EVIDENCE && invalid === undefined ? attempt(() => fingerprintOf(trial)) : undefined;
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
    tables: [...new Set(tables)].sort(),
    grades,
    contract_hash: question?.hash,
    trace_hash: hashBytes(JSON.stringify(record)).slice(0, 32),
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

/** A record's trace and evidence, with no verdicts. The parser must be loaded. A crash of our own is added to `crashes`. */
export function examineTrial(record: TraceRecord, question: Question | undefined, settings: Settings, crashes: string[]): Trial {
  const trace = readTraceOrBlank(record, settings, crashes);
  const asked = { question: question?.text ?? trace.question, trace, contract: question?.contract, settings };
  return { ...asked, evidence: orCrash(crashes, () => buildEvidence(asked)) ?? NO_EVIDENCE };
}

function orCrash<T>(crashes: string[], work: () => T): T | undefined {
  try {
    return work();
  } catch (error) {
    crashes.push(excerpt(messageOf(error), 200));
    return undefined;
  }
}

/** A malformed record is the caller's to report. Any other failure is our own, and leaves a trace that says nothing. */
function readTraceOrBlank(record: TraceRecord, settings: Settings, crashes: string[]): Trace {
  try {
    return readTrace(record, settings);
  } catch (error) {
    if (error instanceof InputError) throw error;
    crashes.push(excerpt(messageOf(error), 200));
    return readTrace({ question: record.question, agent: record.agent, repeat: record.repeat }, settings);
  }
}

function layersOf(trial: Trial, grades: TrialGrade['grades'], graders: readonly Grader[]): Layer[] {
  return graders.flatMap(({ name, tier, layer = 'output' }) => {
    const verdict = grades[name];
    if (tier !== 'primary' || !verdict || !failed(verdict)) return [];
    return typeof layer === 'function' ? layer(trial, verdict) : layer;
  });
}
