import { existsSync } from 'node:fs';
import { collectProblems, InputError, type Problem } from '../../core/errors.js';
import type { JsonObject } from '../../core/json.js';
import { loadSuite } from '../../suite/load.js';
import { referenceSchema } from '../../suite/schema/reference.js';
import type { Suite } from '../../suite/suite.js';
import { validate } from '../../suite/validate.js';
import { toYaml } from '../../suite/yaml-text.js';
import { currencyCodes } from '../../table/currency.js';
import { isUtf8Name } from '../../table/read/decode.js';
import type { ReadTable } from '../../table/read/read-table.js';
import type { Files } from '../scaffold.js';
import {
  type FoundExport,
  fileNameOf,
  findExports,
  RawCopies,
  REFERENCES_DIR,
  readExport,
  savedAt,
  stemOf,
  withControls,
} from './collect.js';
import { commitFiles } from './commit.js';
import { overlay, type ReferenceDetails, writtenDetails } from './details.js';
import { draftRules, withShownUnits, writtenResult } from './draft-result.js';
import { openQuestionsOf } from './open-questions.js';
import { periodNamed } from './period.js';

export interface AddOptions extends ReferenceDetails {
  /** The suite's file. It is created if there is none. */
  readonly suite: string;
  /** For a single export. The default is its file's name. */
  readonly id?: string;
  /** For a single export: questions that it answers. */
  readonly questions?: readonly string[];
  readonly dryRun?: boolean;
}

export interface Draft {
  readonly id: string;
  readonly table: ReadTable;
  readonly entry: JsonObject;
  /** The file of its entry, from the suite's folder. */
  readonly path: string;
  readonly files: Files;
}

export interface Added {
  readonly drafts: readonly Draft[];
  /** Files that were not added, and why that is no fault. */
  readonly skipped: readonly { readonly file: string; readonly reason: string }[];
  /** Exports that could not be read. The others are added all the same. */
  readonly problems: readonly Problem[];
  /** With the new references, unless this was a dry run. */
  readonly suite?: Suite;
}

/** Keeps each export with its hash, and adds a draft reference for it to the suite. */
export async function addReferences(paths: readonly string[], options: AddOptions): Promise<Added> {
  const suite = existsSync(options.suite) ? await loadSuite(options.suite) : undefined;
  const found = paths.map(findExports);
  const exports = found.flatMap((each) => each.exports);
  if (exports.length === 0) {
    const fix = "Export the report's rows as CSV or XLSX. A screenshot is evidence, not a result.";
    throw new InputError({ file: paths[0], message: 'there is no export in it.', fix });
  }
  if (exports.length > 1 && (options.id !== undefined || options.questions)) {
    throw new InputError({
      message: `--id and --question are for one export, and there are ${exports.length}.`,
      fix: 'Add them one by one.',
    });
  }
  const skipped = found.flatMap(({ passedOver }) =>
    passedOver.map((file) => ({ file, reason: 'it is no export, nor a screenshot named after one' })),
  );
  const known = [...(suite?.references ?? []), ...(suite?.supersededReferences ?? [])];
  const drafts: Draft[] = [];
  const problems: Problem[] = [];
  for (const each of exports) {
    await collectProblems(problems, async () => {
      const id = options.id?.trim() ?? fileNameOf([stemOf(each.path), options.reading?.sheet].filter(Boolean).join(' '));
      const { sha256 } = new RawCopies(id, 1).keepExport(each.path);
      const twin = known.find(
        ({ id: other, spec }) =>
          spec.contract.result?.sha256 === sha256 && (other === id || (!options.id && !options.reading?.sheet)),
      );
      if (twin)
        skipped.push({
          file: each.path,
          reason: `it is already version ${twin.version} of ${twin.id}, which \`tieout reference revise\` can change`,
        });
      else if ([...known, ...drafts].some((other) => other.id === id)) {
        const fix = `Record a new version with \`tieout reference revise ${id} FILE --reason TEXT\`, or choose another --id.`;
        throw new InputError({ file: each.path, message: `there is already a reference "${id}".`, fix });
      } else drafts.push(await draftReference(id, each, options, suite));
    });
  }
  if (options.dryRun || drafts.length === 0) return { drafts, skipped, problems };
  return {
    drafts,
    skipped,
    problems,
    suite: await commitFiles(options.suite, Object.assign({}, ...drafts.map(({ files }) => files))),
  };
}

async function draftReference(id: string, { path, evidence }: FoundExport, options: AddOptions, suite?: Suite): Promise<Draft> {
  const { reading = {}, rules: stated = {} } = options;
  const limited = { ...reading, workbookBytes: suite?.rubric.settings.limits.workbookBytes };
  const columns = withShownUnits(stated.columns, await readExport(path, limited, stated));
  const table = await readExport(path, limited, { ...stated, columns });
  const { rules, openQuestions } = draftRules(table, { ...stated, columns });

  const kept = new RawCopies(id, 1);
  const titles = table.setAside.filter(({ kind }) => kind === 'title').map(({ text }) => text);
  const period = options.given?.period ?? periodNamed([...titles, stemOf(path)]);
  const [unit, ...otherUnits] = new Set(table.readings.flatMap(({ currency }) => currencyCodes(currency ?? '')));
  const pictures = [...new Set([...evidence, ...(options.evidence ?? [])])];
  const entry = overlay(
    { id, version: 1, author: options.by },
    {
      provenance: {
        report: titles.find((title) => !/[:：]|^sep=|^```/.test(title)) ?? stemOf(path),
        collected_at: savedAt(path),
        evidence: pictures.length > 0 ? pictures.map((picture) => kept.keep(picture)) : undefined,
      },
      contract: {
        given: { period, timezone: period && suite?.rubric.settings.timezone, unit: otherUnits.length === 0 ? unit : undefined },
        result: { ...kept.keepExport(path), encoding: isUtf8Name(table.encoding) ? undefined : table.encoding, sql: options.sql },
      },
    },
    writtenDetails(options),
    { contract: { result: writtenResult(withControls(rules, table), reading) } },
    {
      open_questions: orNothing([
        ...openQuestions,
        ...openQuestionsOf({ ...options, given: { ...options.given, period } }, table),
      ]),
    },
  );
  checkEntry(entry, path);
  const name = `${fileNameOf(id)}.yaml`;
  const questions = options.questions?.map((question, at) => ({
    id: at === 0 ? id : `${id}-${at + 1}`,
    question,
    reference: id,
  }));
  const files = {
    ...kept.files,
    [`${REFERENCES_DIR}/${name}`]: toYaml(entry),
    ...(questions && { [`questions/${name}`]: toYaml(questions) }),
  };
  return { id, table, entry, path: `${REFERENCES_DIR}/${name}`, files };
}

export function orNothing(items: readonly string[]): readonly string[] | null {
  return items.length > 0 ? items : null;
}

export function checkEntry(entry: JsonObject, file: string): void {
  const problems: Problem[] = [];
  validate(referenceSchema, { value: entry, file, placeOf: () => ({}) }, problems, String(entry.id));
  if (problems.length > 0) throw new InputError(problems);
}
