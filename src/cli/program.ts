import { Command } from 'commander';
import { VERSION } from '../core/package.js';
import { declareApprove } from './commands/approve.js';
import { declareAudit } from './commands/audit.js';
import { declareCalibrate } from './commands/calibrate.js';
import { declareCheck } from './commands/check.js';
import { declareCompare } from './commands/compare.js';
import { declareDemo } from './commands/demo.js';
import { declareDraft } from './commands/draft.js';
import { declareGrade } from './commands/grade.js';
import { declareInit } from './commands/init.js';
import { declareParaphrase } from './commands/paraphrase.js';
import { declareProbe } from './commands/probe.js';
import { declareReconcile } from './commands/reconcile.js';
import { declareReference } from './commands/reference.js';
import { declareReport } from './commands/report.js';
import { declareReview } from './commands/review.js';
import { declareRun } from './commands/run.js';
import { declareView } from './commands/view.js';
import { declareWorker } from './commands/worker.js';

/** Each file of commands/ declares a command's arguments, and loads its action from actions/ only when it runs. */
const COMMANDS: readonly ((program: Command) => void)[] = [
  declareDemo,
  declareInit,
  declareCheck,
  declareRun,
  declareGrade,
  declareReport,
  declareView,
  declareCompare,
  declareReview,
  declareReconcile,
  declareDraft,
  declareReference,
  declareApprove,
  declareParaphrase,
  declareAudit,
  declareProbe,
  declareCalibrate,
  declareWorker,
];

export function createProgram(): Command {
  const program = new Command('tieout')
    .description('Tells you whether your analytics agent can be trusted, by grading how each answer was reached.')
    .version(VERSION)
    .hook('preAction', async () => (await import('../run/engine-settings.js')).tuneEngine())
    .exitOverride();
  for (const declare of COMMANDS) declare(program);
  return program;
}
