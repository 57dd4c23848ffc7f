import { InputError } from '../../core/errors.js';
import type { TrialId } from '../../core/grade.js';
import { abridged, excerpt, percent } from '../../core/words.js';
import { review } from '../../report/review.js';
import type { Override } from '../../scores/overrides.js';
import { Reviews } from '../../store/reviews.js';
import { openRun } from '../../store/runs.js';
import { StoredRun } from '../../store/stored-run.js';
import { suiteFolder } from '../../suite/suite-path.js';
import { columns } from '../layout.js';
import { printResult } from '../output.js';

interface Options extends Partial<TrialId>, Partial<Pick<Override, 'kind' | 'reason' | 'evidence'>> {
  readonly grader: string;
  readonly verdict?: Override['verdict'] | 'pass' | 'fail';
  readonly by?: string;
  readonly suite?: string;
  readonly json?: boolean;
}

export async function reviewAction(ref: string | undefined, options: Options): Promise<void> {
  const opened = await openRun(ref, suiteFolder(options.suite));
  const { question, verdict, kind, by, reason, evidence, grader } = options;
  if (question && verdict && kind && by && reason && evidence) {
    const stated = verdict === 'pass' ? 'yes' : verdict === 'fail' ? 'no' : verdict;
    await review(opened.dir, {
      ...(await trialOf(opened, options)),
      grader,
      verdict: stated,
      kind,
      reviewer: by,
      reason,
      evidence,
    });
  } else {
    const needed = Object.entries({ question, verdict, kind, by, reason, evidence });
    const absent = needed.filter(([, value]) => !value).map(([name]) => `--${name}`);
    if (needed.some(([, value]) => value !== undefined))
      throw new InputError({ message: 'The override is incomplete.', fix: `Also give ${absent.join(', ')}.` });
  }
  const run = new StoredRun(opened.dir);
  const { all } = await Reviews.read(run);
  await printResult(options.json, { overrides: all, reviewed: run.summary?.reviewed ?? null }, () => formatReviews(run, all));
}

async function trialOf(run: StoredRun, { question, agent, repeat }: Options): Promise<TrialId> {
  const asked = (await run.index()).filter((entry) => entry.question === question);
  const [first, ...others] = asked.filter(
    (entry) => entry.agent === (agent ?? entry.agent) && entry.repeat === (repeat ?? entry.repeat),
  );
  if (first && others.length === 0) return first;
  const choices = asked.map((entry) => `--agent ${entry.agent} --repeat ${entry.repeat}`);
  throw new InputError({
    message: `${first ? 'More than one' : 'No'} trial of "${question}" in the run ${run.id} fits.`,
    fix: choices.length > 0 ? `Give one of: ${abridged(choices)}.` : 'Find the trial with `tieout view`.',
  });
}

function formatReviews({ id, summary }: StoredRun, overrides: readonly Override[]): string {
  if (overrides.length === 0) return `The run ${id} has no overrides.`;
  const rows = overrides.map((one) => [
    excerpt(one.question, 40),
    one.agent,
    `#${one.repeat}`,
    one.grader,
    one.verdict,
    one.kind,
    one.reviewer,
    excerpt(one.reason, 60),
  ]);
  const scores = Object.entries(summary?.reviewed?.agents ?? {}).map(([name, { outcome }]) => {
    const [before, after] = [summary?.agents[name]?.outcome, outcome].map(
      (score) => `${percent(score?.pass_rate ?? null)} at ${percent(score?.coverage ?? null)} coverage`,
    );
    return `${name} passes ${before} as graded, and ${after} after review.`;
  });
  const lapsed = summary?.reviewed?.lapsed
    ? [`${summary.reviewed.lapsed} of these lapsed when their contract or trace changed.`]
    : [];
  return [...columns(rows), '', ...scores, ...lapsed].join('\n');
}
