import { InputError } from '../core/errors.js';
import { matchesTags, type Tags } from '../core/rubric.js';
import { suggest } from '../core/suggest.js';
import { type Comparison, compareSides, type Side } from '../scores/compare.js';
import type { Summary } from '../scores/summary.js';
import { Tally } from '../scores/tally.js';
import { findRunFolder, openRun } from '../store/runs.js';
import type { StoredRun } from '../store/stored-run.js';
import { checkSelection } from './selection.js';

export interface CompareOptions {
  /** The folder of the suite whose runs are named by id. */
  readonly suiteDir?: string;
  readonly where?: Tags;
}

interface Chosen {
  readonly run: StoredRun;
  readonly summary: Summary;
  readonly agent?: string;
}

/** B against A, each a run or `RUN:AGENT`; `:AGENT` is an agent of the latest run. */
export async function compare(a: string, b: string, { suiteDir = '.', where = {} }: CompareOptions = {}): Promise<Comparison> {
  const [first, second] = [await choose(a, suiteDir), await choose(b, suiteDir)];
  checkSelection([...first.run.rubric.questions, ...second.run.rubric.questions], { where });
  return compareSides(await sideOf(first, second, where), await sideOf(second, first, where));
}

async function choose(ref: string, suiteDir: string): Promise<Chosen> {
  // Folders and agents' names may both hold colons, so the split is at the one that leaves a run on its left.
  const colons = findRunFolder(ref, suiteDir) ? [] : [...ref.matchAll(/:/g)].map(({ index }) => index);
  const at = colons.find((index) => index > 0 && findRunFolder(ref.slice(0, index), suiteDir)) ?? colons[0];
  const run = await openRun(ref.slice(0, at) || undefined, suiteDir).catch(async (error: unknown) => {
    const latest = at === undefined ? await openRun(undefined, suiteDir).catch(() => undefined) : undefined;
    if (!Object.hasOwn(latest?.summary?.agents ?? {}, ref)) throw error;
    throw new InputError({ message: `"${ref}" is an agent, not a run.`, fix: `For that agent in the latest run, write :${ref}` });
  });
  const { summary } = run;
  if (!summary)
    throw new InputError({ message: `The run ${run.id} has no scores yet.`, fix: `Finish it: tieout run --resume ${run.dir}` });
  const agents = Object.keys(summary.agents);
  const agent = at === undefined ? (agents.length === 1 ? agents[0] : undefined) : ref.slice(at + 1);
  if (agent !== undefined && !agents.includes(agent)) {
    throw new InputError({ message: `The run ${run.id} has no agent "${agent}".`, fix: suggest(agent, agents, 'agents') });
  }
  return { run, summary, agent };
}

async function sideOf({ run, summary, agent: named }: Chosen, other: Chosen, where: Tags): Promise<Side> {
  const agent = named ?? other.agent ?? '';
  const scores = Object.hasOwn(summary.agents, agent) ? summary.agents[agent] : undefined;
  if (!scores) {
    const choices = Object.keys(summary.agents).map((name) => `${run.id}:${name}`);
    throw new InputError({
      message: `The run ${run.id} does not have exactly one agent.`,
      fix: `Name one: ${choices.slice(0, 10).join(', ')}.`,
    });
  }
  const questions = new Map(run.rubric.questions.map((question) => [question.id, question]));
  const tally = new Tally(summary.graders.map(({ name }) => name));
  for await (const grade of run.grades()) {
    const question = questions.get(grade.question);
    if (grade.agent === agent && !grade.assisted && matchesTags(question?.tags ?? {}, where)) tally.add(grade, question);
  }
  return { name: `${run.id}:${agent}`, tally, finished: summary.finished, batchValid: scores.batch_valid };
}
