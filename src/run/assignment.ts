import { resolve } from 'node:path';
import type { AgentFunction } from '../adapters/agent.js';
import { InputError } from '../core/errors.js';
import { hashValue } from '../core/hash.js';
import type { Plan, RunLink } from '../store/manifest.js';
import { refuseOccupied } from '../store/run-writer.js';
import { listRuns, openRun } from '../store/runs.js';
import type { StoredRun } from '../store/stored-run.js';
import { loadSuite } from '../suite/load.js';
import type { Suite } from '../suite/suite.js';
import { suiteFolder } from '../suite/suite-path.js';
import { retakeOf } from './failed.js';
import { prepareMasks } from './masks.js';
import { chooseAgents, planRun, suiteHash } from './plan.js';
import type { RunOptions } from './run-options.js';
import { selector } from './selection.js';

/** What a call of `run` is to do. */
export interface Assignment {
  readonly suite: Suite;
  readonly plan: Plan;
  readonly functions?: Readonly<Record<string, AgentFunction>>;
  readonly resumed?: StoredRun;
  readonly link?: RunLink;
}

export async function assignmentOf(options: RunOptions): Promise<Assignment> {
  const { resume, failed, out } = options;
  const named = isNames(options.agents) ? options.agents : undefined;
  const functions = isNames(options.agents) ? undefined : options.agents;
  if (functions && options.queue)
    throw new InputError({ message: 'An agent that is a function cannot be asked through a queue.' });
  if (resume === undefined && out !== undefined) refuseOccupied(out);

  const earlier = await earlierRun(options);
  const suite = typeof options.suite === 'object' ? options.suite : await loadSuite(options.suite ?? earlier?.suitePath);
  prepareMasks(suite, Boolean(resume ?? options.shard ?? options.queue), options.onEvent);
  const known = Object.keys(functions ?? suite.agents);
  if (earlier && resume !== undefined)
    return { suite, functions, resumed: earlier, plan: planToResume(earlier, suite, known, options) };

  const agents = chooseAgents(suite, known, named);
  if (!earlier || failed === undefined) return { suite, functions, plan: planRun(suite, agents, options) };

  const questions = new Map(suite.rubric.questions.map((question) => [question.id, question]));
  const tagged = selector(suite.rubric.questions, { where: options.where });
  const eligible = (agent: string, id: string): boolean =>
    agents.includes(agent) && questions.has(id) && tagged(questions.get(id), id);
  const retake = await retakeOf(earlier, eligible, options.controls);
  const repeats = options.repeats ?? earlier.manifest.plan?.repeats;
  const wanted = (agent: string, id: string): boolean => retake.questions.get(agent)?.has(id) === true;
  return {
    suite,
    functions,
    link: retake.link,
    plan: planRun(suite, [...retake.questions.keys()], { ...options, repeats }, wanted),
  };
}

function isNames(agents: RunOptions['agents']): agents is readonly string[] {
  return Array.isArray(agents);
}

async function earlierRun({ resume, failed, suite }: RunOptions): Promise<StoredRun | undefined> {
  if (resume !== undefined && failed !== undefined) throw new InputError({ message: 'Give --resume or --failed, not both.' });
  const suiteDir = typeof suite === 'object' ? suite.dir : suiteFolder(suite);
  const ref = resume ?? failed;
  if (ref === undefined) return undefined;
  if (resume !== true) return openRun(ref === true ? undefined : ref, suiteDir);
  const latest = (await listRuns(suiteDir)).find(({ manifest }) => manifest.command === 'run' && manifest.status !== 'finished');
  if (latest) return latest;
  throw new InputError({
    message: 'There is no unfinished run to resume.',
    fix: 'If it was written elsewhere, name its folder.',
  });
}

function planToResume({ dir, manifest }: StoredRun, suite: Suite, known: readonly string[], options: RunOptions): Plan {
  const { plan, command, hashes } = manifest;
  if (!plan || command !== 'run') {
    throw new InputError({
      file: dir,
      message: 'this run graded recorded traces, so it has nothing to ask.',
      fix: 'Use `tieout grade`.',
    });
  }
  const agents = Object.keys(plan.questions);
  // Repeating the first command with --resume added is natural, so what agrees with the run is let through.
  const same = (given: unknown, was: unknown): boolean => given === undefined || hashValue(given) === hashValue(was);
  const differing = Object.entries({
    out: same(options.out && resolve(options.out), dir),
    agent: same(isNames(options.agents) ? options.agents.toSorted() : undefined, agents.toSorted()),
    repeats: same(options.repeats, plan.repeats),
    where: same(options.where, manifest.where),
    shard: same(options.shard, manifest.shard),
  }).find(([, agrees]) => !agrees);
  if (differing) {
    throw new InputError({
      file: dir,
      message: `a resumed run keeps its plan, and --${differing[0]} would change it.`,
      fix: 'Leave it out.',
    });
  }
  if (hashes.suite !== suiteHash(suite, agents)) {
    const fix = 'Put it back as it was, or start a new run. Only concurrency, rate_limit, retries and max_cost may change.';
    throw new InputError({ file: suite.path, message: `the suite has changed since the run in ${dir} began.`, fix });
  }
  chooseAgents(suite, known, agents);
  return plan;
}
