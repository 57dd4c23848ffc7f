import { accepts, type Contract } from '../core/contract.js';
import { knownOr } from '../core/known.js';
import type { Step, Trace } from '../core/trace.js';
import { excerpt } from '../core/words.js';
import { matchesTable, parseName } from '../sql/names.js';
import { isQuestion } from '../text/clauses.js';
import type { Asked } from './build.js';
import type { Evidence, Query } from './evidence.js';
import { failureOf, tellsOfRoundLimit } from './failures.js';
import { findPrivateRead } from './private-files.js';
import { errorOf } from './steps.js';

/** Why a trial cannot be judged: its environment broke, or it saw the expected answers. Undefined for a valid trial. */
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
  const read = findPrivateRead([...trace.earlierSteps, ...steps], settings.privateFiles);
  if (read) return `Step ${read.step.index} read ${read.file}, which holds what the suite expects.`;
  return brokenStep(steps, evidence) ?? deniedSource(evidence, contract) ?? statedBreak(question, evidence);
}

function isHardError({ error, stop, steps }: Trace): boolean {
  if (!error?.trim() || stop !== 'done' || tellsOfRoundLimit(error)) return false;
  // An agent that dies of its own bad SQL has made a mistake like any other.
  const last = steps?.at(-1);
  const own = last?.kind === 'query' ? errorOf(last) : undefined;
  return !(own && error.includes(own) && /mistake|limit/.test(failureOf(own) ?? ''));
}

function isBreak(text: string): boolean {
  const failure = failureOf(text);
  return failure === 'authentication' || failure === 'outage';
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

/** Such words are no excuse where they are denied, or name the data that was asked for. */
const DENIAL = /(?:\bnot|n't) (?:an?|the|because of|due to|caused by)\b[^,.;:]*|(?:不是|并非)[^，。；：]*/gi;
const AS_DATA =
  /(?:\w+ ){1,2}(?:logs?|reports?|records|history|events|rates?|counts?|table|tickets)\b|\b(?:data|information) (?:on|about) [^,.;:]*|\p{sc=Han}{4}的?(?:日志|记录|次数|率)/giu;

function statedBreak(question: string, { reading, figures, stance }: Evidence): string | undefined {
  if (!reading || stance === 'answer' || figures.some(({ tie }) => tie && tie.op !== 'question' && tie.op !== 'row-count'))
    return undefined;
  for (const said of reading.sentences.slice(0, 20)) {
    const sentence = reading.text.slice(said.start, Math.min(said.end, said.start + 1000));
    if (isQuestion(said) || !isBreak(sentence)) continue;
    const claimed = sentence.replace(DENIAL, ' ');
    if (isBreak(isBreak(question) ? claimed.replace(AS_DATA, ' ').replace(/outage/gi, ' ') : claimed))
      return `The answer blames the environment for having no result: "${excerpt(sentence, 200)}"`;
  }
  return undefined;
}
