import { InputError } from '../../core/errors.js';
import type { Approval } from '../../core/rubric.js';
import { suggest } from '../../core/suggest.js';
import { type Lack, lacksOf } from '../../suite/readiness.js';
import { type ReferenceProblem, referenceProblems } from '../../suite/reference-problems.js';
import type { Reference, Suite } from '../../suite/suite.js';

/** A reference in force, as `reference list --json` prints it. */
export interface ReferenceOverview {
  readonly id: string;
  readonly version: number;
  readonly report: string | null;
  /** Null when it has no table, or its SQL has not been run. */
  readonly rows: number | null;
  readonly approval: Approval;
  readonly lacks: readonly Lack[];
  readonly questions: readonly string[];
  readonly problems: readonly ReferenceProblem[];
  readonly file?: string;
  readonly line?: number;
}

export function overviewOf(suite: Suite, today: Date = new Date()): ReferenceOverview[] {
  const problems = referenceProblems(suite, today);
  return suite.references.map((reference) => {
    const { id, version, spec, contract, approval, source } = reference;
    const expected = contract.result?.expected;
    return {
      id,
      version,
      report: spec.provenance?.report ?? null,
      rows: expected?.kind === 'table' ? expected.table.rows.length : null,
      approval,
      lacks: lacksOf(reference),
      questions: suite.rubric.questions.filter((question) => question.reference === id).map((question) => question.id),
      problems: problems.filter((problem) => problem.id === id),
      ...source.placeOf(),
    };
  });
}

/** Oldest first. */
export function versionsOf(suite: Suite, id: string): Reference[] {
  return [...suite.supersededReferences, ...suite.references]
    .filter((other) => other.id === id)
    .sort((a, b) => a.version - b.version);
}

/** `name` is an id, for the version in force, or `ID@2` for another. */
export function findReference(suite: Suite, name: string): Reference {
  const [, id = name, version] = /^(.+)@v?(\d+)$/.exec(name) ?? [];
  const found = versionsOf(suite, name).at(-1) ?? versionsOf(suite, id).find((other) => other.version === Number(version));
  if (found) return found;
  const versions = versionsOf(suite, id).map((other) => `${id}@${other.version}`);
  const fix =
    versions.length > 0
      ? `Its versions are: ${versions.join(', ')}.`
      : suggest(
          id,
          suite.references.map((other) => other.id),
          'references',
        );
  throw new InputError({ file: suite.path, message: `there is no reference "${name}".`, fix });
}
