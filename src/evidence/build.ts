import type { Contract, Sources } from '../core/contract.js';
import { knownOr } from '../core/known.js';
import type { Settings } from '../core/settings.js';
import type { Table } from '../core/table.js';
import { matchesTable } from '../sql/names.js';
import { readAnswer, stanceFor } from '../text/read.js';
import { scanPhrase } from '../text/scan.js';
import type { Step, Trace } from '../trace/trace.js';
import { artifactSources } from './artifacts.js';
import { chooseEvidence } from './choose.js';
import type { CellRef, Evidence, EvidenceQuery, Query } from './evidence.js';
import { tellsOfRoundLimit } from './failures.js';
import { namedItems } from './named-items.js';
import { readQueries } from './queries.js';
import { schemaOf } from './schema.js';
import { allSteps, isPreview, succeeded } from './steps.js';
import type { Output } from './ties/output.js';
import { Pool } from './ties/pool.js';
import { tieFigures } from './ties/tie-figures.js';
import { Usage } from './used.js';
import { mostFigures } from './validity.js';

/** A trace, with what it replies to. */
export interface Asked {
  /** The question's text. */
  readonly question: string;
  readonly trace: Trace;
  readonly contract?: Contract;
  readonly settings: Settings;
}

/** Reads the answer, ties its figures to the steps' outputs, and picks the queries that it rests on. */
export function buildEvidence({ question, trace, contract, settings }: Asked): Evidence {
  const steps = allSteps(trace);
  const columnsOf = schemaOf(steps);
  const { queries: all, asides } = readQueries(steps, settings, columnsOf);
  const attempts = trace.earlierSteps.length === 0 ? all : all.filter(({ step }) => !step.earlier);
  const successes = attempts.filter(hasSucceeded);
  const recorded = trace.steps !== undefined;

  const answer = answerOf(trace);
  if (answer === undefined) {
    const last = attempts.at(-1);
    const queries = last && succeeded(last.step) ? [evidenceQuery(last)] : [];
    const stance = last || !recorded ? 'answer' : 'silent';
    return { recorded, attempts, successes, asides, columnsOf, reading: undefined, stance, figures: [], queries };
  }

  const pool = new Pool(steps, question);
  const results: Table[] = [];
  let unrecorded = !recorded;
  for (const { isQuery, table, step } of pool.outputs) {
    if (isQuery && table) results.push(table);
    unrecorded ||= isQuery && step.end.kind === 'unrecorded';
  }
  const reading = readAnswer(answer, settings.words, { question, results }, mostFigures(settings) + 1);
  if (reading.figures.length > mostFigures(settings))
    return { recorded, attempts, successes, asides, columnsOf, flooded: true, stance: 'answer', figures: [], queries: [] };
  const findings = tieFigures(reading, scanPhrase(question, reading.lexicon), pool);
  const artifacts = artifactSources(trace.artifacts, pool);
  const claims = { findings, artifacts, namedItems: () => namedItems(reading, question, pool.outputs) };
  const choice = chooseEvidence(claims, pool, (step) => shortfallOf(queryOf(step, all), contract?.sources));
  const usage = new Usage(findings, artifacts, choice.read);

  const queries: EvidenceQuery[] = [];
  for (const output of choice.queries) {
    const query = queryOf(output.step, all) as Query;
    if (choice.indirect.includes(output)) queries.push(evidenceQuery(query, output));
    else queries.push(evidenceQuery(query, output, usage.columnsOf(output), usage.cellsOf(output)));
  }
  if (queries.length === 0) {
    // A turn that tried no query of its own may answer from the turn before.
    const fallback = attempts.length > 0 ? successes : all.filter(hasSucceeded);
    const last = fallback.findLast(({ step }) => !isPreview(step)) ?? fallback.at(-1);
    if (last) queries.push(evidenceQuery(last));
  }

  const figures = usage.figures(unrecorded);
  return { recorded, attempts, successes, asides, columnsOf, reading, stance: stanceFor(reading, contract), figures, queries };
}

/** Undefined for a data-only agent. One that was cut short said nothing: its last query is only as far as it got. */
function answerOf({ answer, stop, error }: Trace): string | undefined {
  return answer ?? (stop !== 'done' || tellsOfRoundLimit(error) ? '' : undefined);
}

function hasSucceeded({ step }: Query): boolean {
  return succeeded(step);
}

function queryOf(step: Step, queries: readonly Query[]): Query | undefined {
  return queries.findLast((query) => query.step === step);
}

function evidenceQuery(
  { step, tables, writtenTables, facts }: Query,
  output?: Output,
  usedColumns?: readonly number[],
  usedCells: readonly CellRef[] = [],
): EvidenceQuery {
  return { step, tables, writtenTables, facts, output, usedColumns, usedCells };
}

/** How far a query falls short of the contract's sources: by each required table that it lacks, and furthest with a forbidden one. */
function shortfallOf(query: Query | undefined, sources: Sources | undefined): number {
  if (!sources) return 0;
  const tables = query ? knownOr(query.tables(), []) : [];
  const reads = (pattern: string): boolean => tables.some((table) => matchesTable(pattern, table));
  if (sources.forbidden.some(reads)) return sources.required.length + 1;
  return sources.required.filter((alternatives) => !alternatives.some(reads)).length;
}
