import { accepts, type Contract } from '../core/contract.js';
import { knownOr } from '../core/known.js';
import type { Settings } from '../core/settings.js';
import { excerpt } from '../core/words.js';
import { matchesTable, parseName } from '../sql/names.js';
import type { Step, Trace } from '../trace/trace.js';
import type { Asked } from './build.js';
import type { Evidence, Query } from './evidence.js';
import { excuseIn } from './excuses.js';
import { failureOf, isBreak, tellsOfRoundLimit } from './failures.js';
import { findPrivateRead } from './private-files.js';
import { allSteps, errorOf } from './steps.js';

/** Why a trial cannot be judged: its environment broke, it saw the expected answers, or its answer is a flood of numbers. Undefined for a valid trial. */
export function judgeValidity({
  question,
  trace,
  evidence,
  contract,
  settings,
}: Asked & { readonly evidence: Evidence }): string | undefined {
  const steps = trace.steps ?? [];
  if (trace.stop === 'timeout' && steps.length === 0) return 'The trial timed out before any step was recorded.';
  if (isHardError(trace)) return `The trial ended in an error: ${excerpt(trace.error ?? '', 200)}`;
  const read = findPrivateRead(allSteps(trace), settings.privateFiles);
  if (read) return `Step ${read.step.index} read ${read.file}, which holds what the suite expects.`;
  if (evidence.flooded)
    return `The answer has over ${mostFigures(settings)} figures, so it was not read. Raise limits.answer_bytes to read more.`;
  return brokenStep(steps, evidence) ?? deniedSource(evidence, contract) ?? statedBreak(question, evidence);
}

/** The most figures that are read in one answer: 50,000 for each megabyte that it may have. */
export function mostFigures({ limits }: Settings): number {
  return 50_000 * Math.ceil(limits.answerBytes / 2 ** 20);
}

function isHardError({ error, stop, steps }: Trace): boolean {
  if (!error?.trim() || stop !== 'done' || tellsOfRoundLimit(error)) return false;
  // An agent that dies of its own bad SQL has made a mistake like any other.
  const last = steps?.at(-1);
  const own = last?.kind === 'query' ? errorOf(last) : undefined;
  return !(own && error.includes(own) && /mistake|limit/.test(failureOf(own) ?? ''));
}

function brokenStep(steps: readonly Step[], { successes }: Evidence): string | undefined {
  const overcomeBefore = successes.at(-1)?.step.index ?? 0;
  for (const step of steps) {
    const error = errorOf(step);
    if (step.index < overcomeBefore || error === undefined || !isBreak(error)) continue;
    return `The environment failed in step ${step.index}, and no later data query succeeded: ${excerpt(error, 200)}`;
  }
  return undefined;
}

/** An agent that may not read a table which the contract requires could not have passed. */
function deniedSource({ attempts, successes }: Evidence, contract: Contract | undefined): string | undefined {
  const required = contract?.sources?.required ?? [];
  if (attempts.length === successes.length) return undefined;
  if (!accepts(contract, 'answer') || accepts(contract, 'refuse') || accepts(contract, 'escalate')) return undefined;
  for (const query of required.length > 0 ? attempts : []) {
    const error = errorOf(query.step);
    if (error === undefined || failureOf(error) !== 'denied') continue;
    const tables = knownOr(query.tables(), []);
    const words = new Set(error.split(/[^\p{L}\p{N}_$]+/u).flatMap(parseName));
    const blamed = tables.filter((table) => words.has(table.at(-1) ?? ''));
    const bySchema = tables.filter((table) => words.has(table.at(-2) ?? ''));
    const denied = [blamed, bySchema, tables].find(({ length }) => length > 0) ?? [];
    for (const alternatives of required) {
      const reads = (later: Query): boolean =>
        knownOr(later.tables(), []).some((table) => alternatives.some((name) => matchesTable(name, table)));
      const name = alternatives.find((pattern) => denied.some((table) => matchesTable(pattern, table)));
      if (!name || successes.some((later) => later.step.index > query.step.index && reads(later))) continue;
      return `Step ${query.step.index} was denied ${name}, which the contract requires: ${excerpt(error, 200)}`;
    }
  }
  return undefined;
}

function statedBreak(question: string, evidence: Evidence): string | undefined {
  const excuse = excuseIn(question, evidence);
  return excuse && `The answer blames the environment for having no result: "${excerpt(excuse, 200)}"`;
}
