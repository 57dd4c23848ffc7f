import { InputError } from '../core/errors.js';
import type { Context } from '../core/trace.js';
import { loadSqlParser } from '../sql/parser.js';
import { refuseOccupied } from '../store/run-writer.js';
import { StoredRun } from '../store/stored-run.js';
import { loadSuite } from '../suite/load.js';
import type { Suite } from '../suite/suite.js';
import type { RunResult } from './events.js';
import { basisOf, findSuite } from './grading/basis.js';
import { gradeIntoNewRun } from './grading/new-grading.js';
import type { GradeOptions } from './grading/options.js';
import { regradeInPlace } from './grading/regrade.js';
import { findSources } from './grading/sources.js';
import { prepareMasks } from './masks.js';
import { checkSelection } from './selection.js';

/** Grades recorded traces, grades a run again, or merges runs. No agent is called, and no stored trace is changed. */
export async function grade(options: GradeOptions = {}): Promise<RunResult> {
  const { out, where, shard } = options;
  if (out !== undefined) refuseOccupied(out);
  // It compiles on another core while the suite is read, and a failure is reported where it is needed.
  loadSqlParser().catch(() => {});
  const named = typeof options.suite === 'string' ? await loadSuite(options.suite) : options.suite;
  const sources = await findSources([options.traces ?? []].flat(), named?.dir ?? '.');
  const runs = sources.filter((source) => source instanceof StoredRun);
  const suite = named ?? (await findSuite(runs));
  const shared = shard !== undefined || runs.some(({ manifest }) => manifest.hashes.redaction !== undefined);
  if (suite) prepareMasks(suite, shared, options.onEvent);
  const basis = await basisOf(suite, runs, options.dialect);
  checkSelection(basis.rubric.questions, options);
  const context = contextOf(options, basis.suite);

  const [only] = sources.length === 1 ? runs : [];
  // Anything that would leave trials out, or change a trace, makes a new run, so that the old one stays whole.
  const whole = out === undefined && !where && !shard && !context && only?.manifest.hashes.redaction === basis.redaction;
  return only && whole ? regradeInPlace(only, basis, options) : gradeIntoNewRun(sources, basis, context, options);
}

function contextOf({ context }: GradeOptions, suite: Suite | undefined): Context | undefined {
  if (context !== 'suite') return context;
  if (suite) return suite.context;
  throw new InputError({ message: 'There is no suite to take the context from.', fix: 'Write it out: --context snapshot=s1.' });
}
