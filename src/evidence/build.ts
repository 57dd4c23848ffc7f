import type { Contract, Sources } from '../core/contract.js';
import type { Settings } from '../core/settings.js';
import type { Step, Trace } from '../core/trace.js';
import { matchesTable } from '../sql/names.js';
import { SqlSession } from '../sql/session.js';
import { readAnswer, stanceFor } from '../text/read.js';
import { scanPhrase } from '../text/scan.js';
import { artifactSources } from './artifacts.js';
import { chooseEvidence } from './choose.js';
import type { Evidence, EvidenceQuery, Query } from './evidence.js';
import { namedItems } from './named-items.js';
import { schemaOf } from './schema.js';
import { isDataQuery, isPreview, succeeded, tableOf } from './steps.js';
import { Pool } from './ties/pool.js';
import { tieFigures } from './ties/tie-figures.js';
import { Usage } from './used.js';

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
  const steps = [...trace.earlierSteps, ...(trace.steps ?? [])];
  const columnsOf = schemaOf(steps);
  const byStep = dataQueries(steps, settings, columnsOf);
  const attempts = [...byStep.values()].filter(({ step }) => !step.earlier);
  const successes = attempts.filter(({ step }) => succeeded(step));
  const known = { recorded: trace.steps !== undefined, attempts, successes, columnsOf };

  if (trace.answer === undefined) {
    const last = attempts.at(-1);
    const queries = last && succeeded(last.step) ? [{ ...last, usedCells: [] }] : [];
    return { ...known, stance: last || !known.recorded ? 'answer' : 'silent', figures: [], queries };
  }

  const pool = new Pool(steps, question);
  const results = pool.outputs.flatMap(({ step, isQuery }) => (isQuery && tableOf(step)) || []);
  const reading = readAnswer(trace.answer, settings.words, { question, results });
  const findings = tieFigures(reading, scanPhrase(question, reading.lexicon), pool);
  const artifacts = artifactSources(trace.artifacts, pool);
  const claims = { findings, artifacts, namedItems: () => namedItems(reading, question, pool.outputs) };
  const choice = chooseEvidence(claims, pool, (step) => standingOf(byStep.get(step), contract?.sources));
  const usage = new Usage(findings, artifacts, choice.read);

  const queries = choice.queries.map((output): EvidenceQuery => {
    const narrowed = !choice.indirect.has(output);
    let cells: EvidenceQuery['usedCells'] | undefined;
    return {
      ...(byStep.get(output.step) as Query),
      usedColumns: narrowed ? usage.columnsOf(output) : undefined,
      get usedCells() {
        cells ??= narrowed ? usage.cellsOf(output) : [];
        return cells;
      },
    };
  });
  // A turn that tried no query of its own may answer from the turn before.
  const fallback = attempts.length > 0 ? successes : [...byStep.values()].filter(({ step }) => succeeded(step));
  const last = fallback.findLast(({ step }) => !isPreview(step)) ?? fallback.at(-1);
  if (queries.length === 0 && last) queries.push({ ...last, usedCells: [] });

  const unrecorded = !known.recorded || pool.outputs.some(({ step, isQuery }) => isQuery && step.end.kind === 'unrecorded');
  return { ...known, reading, stance: stanceFor(reading, contract), figures: usage.figures(unrecorded), queries };
}

/** Every data query, each with the tables and views that the steps before it had created. */
function dataQueries(steps: readonly Step[], settings: Settings, columnsOf: Evidence['columnsOf']): Map<Step, Query> {
  const options = { defaultSchema: settings.defaultSchema, limits: settings.limits, columnsOf };
  const session = new SqlSession(options);
  const missing = { unknown: 'the query has no SQL' };
  const queries = new Map<Step, Query>();
  for (const step of steps) {
    const { sql, dialect } = step;
    // SQL that failed created nothing, so it stays out of the session.
    const read = sql === undefined ? undefined : (succeeded(step) ? session : new SqlSession(options)).add(sql, dialect);
    if (!isDataQuery(step)) continue;
    queries.set(step, { step, ...(read ?? { tables: () => missing, writtenTables: () => missing, facts: () => missing }) });
  }
  return queries;
}

/** How well a query keeps to the contract's sources: not at all with a forbidden table, and better with each required one. */
function standingOf(query: Query | undefined, sources: Sources | undefined): number {
  const tables = sources && query?.tables();
  if (!sources || !tables || 'unknown' in tables) return 0;
  const reads = (pattern: string): boolean => tables.known.some((table) => matchesTable(pattern, table));
  if (sources.forbidden.some(reads)) return -1;
  return sources.required.filter((alternatives) => alternatives.some(reads)).length;
}
