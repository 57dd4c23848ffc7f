import { existsSync } from 'node:fs';
import { InputError } from '../../core/errors.js';
import type { Rubric } from '../../core/rubric.js';
import { DEFAULT_SETTINGS } from '../../core/settings.js';
import { suggest } from '../../core/suggest.js';
import { DIALECTS } from '../../sql/dialects.js';
import type { StoredRun } from '../../store/stored-run.js';
import { loadSuite } from '../../suite/load.js';
import type { Suite } from '../../suite/suite.js';
import { DEFAULT_SUITE } from '../../suite/suite-path.js';
import type { RedactOptions } from '../../trace/redact.js';
import { redactionHash } from '../masks.js';
import { rubricHash } from '../new-run.js';
import { rubricOf } from '../rubric.js';

const NO_RUBRIC: Rubric = { settings: DEFAULT_SETTINGS, questions: [], gates: [], singleApproval: false, calibrated: {} };

/** What traces are graded by. */
export interface Basis {
  readonly suite?: Suite;
  readonly rubric: Rubric;
  readonly masks?: RedactOptions;
  /** The hash of the `redact` settings that the graded traces are under. */
  readonly redaction?: string;
}

/** The runs' own suite, where it still is; else the one here, unless it is another project's. */
export async function findSuite(runs: readonly StoredRun[]): Promise<Suite | undefined> {
  const own = runs.find(({ suitePath }) => suitePath)?.suitePath;
  const path = own ?? (existsSync(DEFAULT_SUITE) ? DEFAULT_SUITE : undefined);
  if (path === undefined) return undefined;
  const suite = await loadSuite(path);
  const ids = new Set(suite.rubric.questions.map(({ id }) => id));
  const before = runs.flatMap((run) => (run.rubrics().next().value as Rubric | undefined)?.questions ?? []);
  return before.length === 0 || before.some(({ id }) => ids.has(id)) ? suite : undefined;
}

export async function basisOf(suite: Suite | undefined, runs: readonly StoredRun[], dialect?: string): Promise<Basis> {
  const redaction = suite ? redactionHash(suite) : runs[0]?.manifest.hashes.redaction;
  const other = runs.find(({ manifest }) => (manifest.hashes.redaction ?? redaction) !== redaction);
  if (other) {
    const message =
      'its traces were masked under other `redact` settings or another key, so they would not match the references.';
    throw new InputError({ file: other.dir, message, fix: 'Put the settings and the key back as they were, or make a new run.' });
  }
  const { rubric, masks } = suite ? await rubricOf(suite, runs) : { rubric: storedRubric(runs), masks: undefined };
  return { suite, masks, redaction, rubric: dialect === undefined ? rubric : withDialect(rubric, dialect) };
}

function storedRubric([first, ...rest]: readonly StoredRun[]): Rubric {
  if (!first) return NO_RUBRIC;
  const other = rest.find(
    ({ rubric, manifest }) =>
      rubricHash(rubric) !== rubricHash(first.rubric) || manifest.hashes.redaction !== first.manifest.hashes.redaction,
  );
  if (!other) return first.rubric;
  throw new InputError({
    file: other.dir,
    message: `this run was graded by another suite than ${first.dir}.`,
    fix: 'Name the one to merge them by with --suite.',
  });
}

function withDialect(rubric: Rubric, written: string): Rubric {
  const dialect = written.toLowerCase();
  if (!DIALECTS.includes(dialect))
    throw new InputError({ message: `"${written}" is not a dialect.`, fix: suggest(written, DIALECTS, 'dialects') });
  return { ...rubric, settings: { ...rubric.settings, dialect } };
}
