import { InputError } from '../core/errors.js';
import type { ExpectedResult } from '../core/expected-result.js';
import { hashValue } from '../core/hash.js';
import type { Question, Rubric } from '../core/rubric.js';
import type { StoredRun } from '../store/stored-run.js';
import type { Suite } from '../suite/suite.js';
import { createRedactor, type RedactOptions, suiteTerms } from '../trace/redact.js';
import { masksOf, redactionHash } from './masks.js';
import { resolveReferenceSql } from './reference-sql.js';

export interface MaskedRubric {
  /** To grade by and to store. */
  readonly rubric: Rubric;
  /** What masks traces as the rubric is masked. It holds the secrets, so it is never stored. */
  readonly masks: RedactOptions;
}

/**
 * A suite's rubric, masked, and with the rows of each `result.sql`. Rows that `runs` stored are used again, since they
 * are of the same moment as those runs' traces; only SQL that is new needs the warehouse.
 */
export async function rubricOf(suite: Suite, runs: readonly StoredRun[]): Promise<MaskedRubric> {
  const masks = masksOf(suite);
  const mask = createRedactor(masks).rubric;
  const alike = runs.filter(({ manifest }) => manifest.hashes.redaction === redactionHash(suite));
  const stored = suite.rubric.questions.some(hasSql) ? storedResults(mask(suite.rubric), alike) : [];

  const resolveBeside = async (reused: readonly StoredResult[]): Promise<MaskedRubric> => {
    const results = new Map(reused);
    const resolved = await resolveReferenceSql(suite, withResults(suite.rubric, results));
    return { rubric: withResults(mask(resolved), results), masks: { ...masks, suite: suiteTerms(resolved, masks.columns) } };
  };
  // SQL that failed gets another try, if there is a warehouse to try it on.
  const sound = stored.filter(([, { expected }]) => expected.kind === 'table');
  return resolveBeside(sound).catch((error: unknown) => {
    if (error instanceof InputError && sound.length < stored.length) return resolveBeside(stored);
    throw error;
  });
}

type StoredResult = readonly [question: string, result: ExpectedResult];

function hasSql({ contract }: Question): boolean {
  return contract?.result?.sql !== undefined;
}

/** Stored rows serve an unchanged contract, and one whose SQL, and the checks made of its rows, are unchanged. */
function storedResults({ questions }: Rubric, runs: readonly StoredRun[]): StoredResult[] {
  const queryOf = ({ sql, key, order, columns, totalRows, totals }: ExpectedResult): string =>
    hashValue([sql, key, order?.by, Object.keys(columns ?? {}), totalRows, totals]);
  const known = new Map<string, ExpectedResult['expected']>();
  for (const { hash, contract } of runs.flatMap((run) => [...run.rubrics()]).flatMap((rubric) => rubric.questions)) {
    const result = contract?.result;
    for (const key of result?.sqlRan ? [hash, queryOf(result)] : []) {
      if (result && known.get(key)?.kind !== 'table') known.set(key, result.expected);
    }
  }
  return questions.flatMap(({ id, hash, contract }): StoredResult[] => {
    const result = contract?.result;
    if (result?.sql === undefined) return [];
    const expected = known.get(hash) ?? (result.expected.kind === 'pending' ? known.get(queryOf(result)) : undefined);
    return expected ? [[id, { ...result, expected, sqlRan: true }]] : [];
  });
}

function withResults(rubric: Rubric, results: ReadonlyMap<string, ExpectedResult>): Rubric {
  const questions = rubric.questions.map((question) => {
    const result = results.get(question.id);
    return result ? { ...question, contract: { ...question.contract, result } } : question;
  });
  return { ...rubric, questions };
}
