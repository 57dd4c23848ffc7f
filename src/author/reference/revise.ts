import { readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { InputError } from '../../core/errors.js';
import { hashValue } from '../../core/hash.js';
import type { JsonObject } from '../../core/json.js';
import { readOptionsOf } from '../../suite/schema/result.js';
import type { Reference, Suite } from '../../suite/suite.js';
import { SuiteFiles } from '../../suite/suite-files.js';
import { decodeText } from '../../table/read/decode.js';
import type { Reconciliation } from '../../table/reconcile/reconciliation.js';
import { reconcileTables } from '../../table/reconcile/tables.js';
import { checkEntry, orNothing } from './add.js';
import { fileNameOf, findExports, RawCopies, REFERENCES_DIR, readExport, savedAt, withControls } from './collect.js';
import { commitFiles } from './commit.js';
import { overlay, type ReferenceDetails, writtenDetails } from './details.js';
import { writtenResult } from './draft-result.js';
import { stillOpen } from './open-questions.js';
import { findReference } from './overview.js';
import { revisedEntry } from './yaml-edit.js';

export interface ReviseOptions extends ReferenceDetails {
  readonly reason: string;
  /** A new export. */
  readonly file?: string;
}

export interface Revised {
  readonly suite: Suite;
  readonly reference: Reference;
  /** The questions whose earlier grades were judged by the old version. */
  readonly questions: readonly string[];
  /** The old version's table, as expected, against the new one's. */
  readonly change?: Reconciliation;
}

/** Adds the next version of a reference, in a file of its own. The old version and its export are not touched. */
export async function reviseReference(suite: Suite, id: string, options: ReviseOptions): Promise<Revised> {
  const old = findReference(suite, id);
  const before = old.source.value as JsonObject;
  const version = findReference(suite, old.id).version + 1;
  const kept = new RawCopies(old.id, version);
  const locate = (written: string): string => new SuiteFiles(dirname(suite.path)).locate(written, old.source.file);
  const spec = old.spec.contract.result;
  const path = options.file ?? (spec?.file === undefined ? undefined : locate(spec.file));
  const exported = path === undefined ? undefined : kept.keepExport(path);
  const fresh = path !== undefined && (options.file !== undefined || (spec?.sha256 ?? exported?.sha256) !== exported?.sha256);

  // The screenshots, row count and totals of the old export say nothing about a new one.
  const pictures = [
    ...(fresh ? (findExports(path).exports[0]?.evidence ?? []) : (old.spec.provenance?.evidence?.map(locate) ?? [])),
    ...(options.evidence ?? []),
  ];
  let rules = options.rules ?? {};
  if (fresh) {
    const units = Object.entries(spec?.columns ?? {}).map(([name, { unit }]) => [name, { unit }]);
    const columns = overlay(Object.fromEntries(units), rules.columns as JsonObject) as typeof rules.columns;
    const reading = {
      ...(spec && readOptionsOf(spec)),
      encoding: undefined,
      ...options.reading,
      workbookBytes: suite.rubric.settings.limits.workbookBytes,
    };
    rules = withControls(rules, await readExport(path, reading, { ...rules, key: rules.key ?? spec?.key, columns }));
  }
  const stale = fresh && old.contract.given?.snapshot !== undefined && options.given?.snapshot === undefined;
  const renewed: JsonObject = {
    provenance: { collected_by: null, data_updated_at: null, collected_at: fresh ? savedAt(path) : null },
    contract: { result: { rows: null, encoding: null, total_rows: null, totals: null } },
    valid_until: null,
  };
  const changes = [
    fresh ? renewed : undefined,
    writtenDetails(fresh ? options : { ...options, by: old.spec.provenance?.collected_by ?? options.by }),
    { contract: { result: { ...writtenResult(rules, options.reading ?? {}), sql: options.sql } } },
  ];
  if (
    !fresh &&
    !options.evidence &&
    old === findReference(suite, old.id) &&
    hashValue(overlay(before, ...changes)) === hashValue(before)
  ) {
    throw new InputError({
      message: `nothing about ${old.id} would change.`,
      fix: 'Give a new export, or the options to change.',
    });
  }
  const after = overlay(
    { id: before.id, version, reason: options.reason },
    { ...before, version, reason: options.reason },
    { author: options.by ?? (fresh ? null : undefined) },
    ...changes,
    {
      provenance: { evidence: orNothing([...new Set(pictures)].map((picture) => kept.keep(picture))) },
      contract: { result: exported },
    },
    {
      open_questions: orNothing([
        ...stillOpen(old.spec.open_questions ?? [], options, fresh),
        ...(stale ? ['Is the new export from the same snapshot?'] : []),
      ]),
    },
  );
  checkEntry(after, old.source.file);

  const text = revisedEntry(decodeText(readFileSync(old.source.file)), old.source.placeOf().line ?? 1, before, after);
  const next = await commitFiles(suite.path, {
    ...kept.files,
    [`${REFERENCES_DIR}/${fileNameOf(old.id)}.v${version}.yaml`]: text,
  });
  const reference = findReference(next, old.id);
  const questions = next.rubric.questions.filter((question) => question.reference === old.id).map((question) => question.id);
  return { suite: next, reference, questions, change: changeOf(old, reference) };
}

function changeOf(
  { contract: { result: old } }: Reference,
  { contract: { result: next } }: Reference,
): Reconciliation | undefined {
  if (old?.expected.kind !== 'table' || next?.expected.kind !== 'table') return undefined;
  return reconcileTables(old.expected.table, next.expected.table, { key: old.key });
}
