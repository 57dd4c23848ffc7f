import { InputError } from '../../core/errors.js';
import { counted } from '../../core/words.js';
import type { Plan, RunManifest } from '../../store/manifest.js';
import type { StoredRun } from '../../store/stored-run.js';

export function planOf(questions: Plan['questions'], repeats: number, seed: number): Plan {
  return { questions, repeats, seed, trials: Object.values(questions).reduce((sum, ids) => sum + ids.length * repeats, 0) };
}

/** What the runs set out to ask between them, where they all did, and equally often. */
export function mergedPlan(runs: readonly StoredRun[], keep: (question: string) => boolean): Plan | undefined {
  const first = runs[0]?.manifest.plan;
  if (!first || runs.some(({ manifest }) => manifest.plan?.repeats !== first.repeats)) return undefined;
  const questions = new Map<string, string[]>();
  for (const [agent, ids] of runs.flatMap(({ manifest }) => Object.entries(manifest.plan?.questions ?? {}))) {
    questions.set(agent, [...new Set([...(questions.get(agent) ?? []), ...ids.filter(keep)])]);
  }
  return planOf(Object.fromEntries(questions), first.repeats, first.seed);
}

/** The lines that these runs skipped, which whatever is made from them lacks too. Shards of one input skip the same ones. */
export function badLinesOf(runs: readonly StoredRun[]): number {
  const byInput = new Map<string, number>();
  for (const { dir, manifest } of runs) {
    const input = manifest.shard && manifest.sources ? JSON.stringify(manifest.sources) : dir;
    byInput.set(input, Math.max(byInput.get(input) ?? 0, manifest.bad_lines));
  }
  return [...byInput.values()].reduce((sum, count) => sum + count, 0);
}

/** Why these runs do not make a whole: one of them is unfinished, or a shard is not among them. */
export function gapIn(runs: readonly StoredRun[]): string | undefined {
  const unfinished = runs.find(({ manifest }) => manifest.status !== 'finished');
  if (unfinished && runs.length === 1) return unfinished.manifest.stop_reason ?? 'Its process was ended before it finished.';
  if (unfinished) return `The run in ${unfinished.dir} is unfinished.`;
  const missing = missingShards(runs.map(({ manifest }) => manifest));
  return missing.length > 0 ? `The merge lacks shard ${missing.join(', ')}.` : undefined;
}

/** Says so if fewer traces were read from a run than it had scored, as when it was copied in part. */
export function lossIn(runs: readonly StoredRun[], linesRead: ReadonlyMap<string, number>): string | undefined {
  for (const run of runs) {
    try {
      const lost = run.scored - (linesRead.get(run.file('traces')) ?? 0);
      if (lost > 0) return `The run in ${run.dir} has lost ${lost} of its ${counted(run.scored, 'trace')}.`;
    } catch (error) {
      // A regrade is how a damaged summary is mended.
      if (!(error instanceof InputError)) throw error;
    }
  }
  return undefined;
}

function missingShards(manifests: readonly RunManifest[]): string[] {
  const sets = new Map<string, { count: number; present: Set<number> }>();
  for (const { shard, where, plan } of manifests) {
    if (!shard) continue;
    // A CI matrix may shard each agent, or each selection, apart.
    const key = JSON.stringify([shard.count, where, Object.keys(plan?.questions ?? {})]);
    const set = sets.get(key) ?? { count: shard.count, present: new Set() };
    sets.set(key, set);
    set.present.add(shard.index);
  }
  const missing = [...sets.values()].flatMap(({ count, present }) =>
    Array.from({ length: count }, (_, at) => at + 1).flatMap((index) => (present.has(index) ? [] : [`${index}/${count}`])),
  );
  return [...new Set(missing)];
}
