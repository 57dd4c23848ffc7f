import { InputError } from '../core/errors.js';
import { seededRandom, shuffled } from '../core/random.js';
import { compareText, counted } from '../core/words.js';
import type { RunLink } from '../store/manifest.js';
import type { StoredRun } from '../store/stored-run.js';

/** There is nothing to ask again, which is good news rather than bad input. */
export class NothingFailed extends InputError {
  override readonly name: string = 'NothingFailed';
}

export interface Retake {
  /** For each agent, its failed questions and their controls. */
  readonly questions: ReadonlyMap<string, ReadonlySet<string>>;
  readonly link: RunLink;
}

/**
 * The questions that failed, or were invalid, in any repeat of a run, and as controls some that passed in every repeat.
 * If the controls now fail too, something else has changed.
 */
export async function retakeOf(
  run: StoredRun,
  eligible: (agent: string, question: string) => boolean,
  controlCount?: number,
): Promise<Retake> {
  const agents = new Map<string, { failed: Set<string>; unsure: Set<string>; passed: Set<string> }>();
  for (const { agent, question, outcome, valid, assisted } of await run.index()) {
    if (assisted || !eligible(agent, question)) continue;
    const seen = agents.get(agent) ?? { failed: new Set(), unsure: new Set(), passed: new Set() };
    agents.set(agent, seen);
    (outcome === 'fail' || !valid ? seen.failed : outcome === 'pass' ? seen.passed : seen.unsure).add(question);
  }

  const questions = new Map<string, Set<string>>();
  const controls: [string, string[]][] = [];
  for (const [agent, { failed, unsure, passed }] of [...agents].sort(([a], [b]) => compareText(a, b))) {
    if (failed.size === 0) continue;
    const steady = [...passed].filter((id) => !failed.has(id) && !unsure.has(id)).sort();
    const count = controlCount ?? Math.min(Math.ceil(steady.length / 2), Math.max(3, Math.ceil(failed.size / 4)));
    const chosen = shuffled(steady, seededRandom(run.manifest.plan?.seed ?? 1))
      .slice(0, count)
      .sort();
    questions.set(agent, new Set([...failed, ...chosen]));
    controls.push([agent, chosen]);
  }
  if (questions.size > 0) return { questions, link: { id: run.id, relation: 'failed', controls: Object.fromEntries(controls) } };
  if (agents.size > 0) throw new NothingFailed({ message: `No trial of ${run.id} failed, so there is nothing to ask again.` });
  throw new InputError({
    file: run.dir,
    message: "none of this run's trials has an agent and a question that can be asked now.",
  });
}

/** For a run made by `failed`: how many of the questions that were asked again, and of their controls, now always pass. */
export async function describeRetake(run: StoredRun): Promise<string[]> {
  const link = run.manifest.links.find(({ relation }) => relation === 'failed');
  if (!link) return [];
  const index = await run.index();
  return Object.entries(link.controls ?? {}).map(([agent, controls]) => {
    const passes = new Map<string, boolean>();
    for (const { question, outcome } of index.filter((entry) => entry.agent === agent)) {
      passes.set(question, outcome === 'pass' && passes.get(question) !== false);
    }
    const share = (ids: readonly string[], noun: string): string =>
      `${ids.filter((id) => passes.get(id)).length} of ${counted(ids.length, noun)}`;
    const isControl = new Set(controls);
    const again = [...passes.keys()].filter((id) => !isControl.has(id));
    return `${agent} now passes ${share(again, 'question')} asked again, and ${share(controls, 'control')}. The failures in ${link.id} stand.`;
  });
}
