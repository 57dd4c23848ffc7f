import type { TrialId } from '../core/grade.js';
import { loadGraders } from '../graders/registry.js';
import { Scoreboard } from '../scores/scoreboard.js';
import type { Summary } from '../scores/summary.js';
import { gradersOf } from '../store/graders.js';
import { plannedTrials } from '../store/manifest.js';
import type { Reviews } from '../store/reviews.js';
import type { StoredRun } from '../store/stored-run.js';

/**
 * Scores from stored grades: of some of a run's trials, or of a run that is still going or was killed.
 * Opening a run never loads its suite's plugins, which are code.
 */
export async function rescore(run: StoredRun, reviews: Reviews, chosen: (trial: TrialId) => boolean): Promise<Summary> {
  const { rubric, manifest, summary: whole } = run;
  const board = new Scoreboard(rubric, whole ? gradersOf(run) : await loadGraders({ ...rubric.settings, plugins: [] }));
  for await (const grade of run.grades()) if (chosen(grade)) board.add(grade);
  if (!whole) return board.summary({ finished: false, badLines: manifest.bad_lines });
  const planned = [...plannedTrials(manifest.plan)].filter(chosen);
  const part = board.summary({ finished: whole.finished, badLines: whole.bad_lines, planned });
  // Gates name their own questions, so they stay as the whole run decided them.
  return { ...part, gates: whole.gates, reviewed: reviews.all.some(chosen) ? await reviews.scores(chosen) : undefined };
}
