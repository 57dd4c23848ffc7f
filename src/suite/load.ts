import { dirname, resolve } from 'node:path';
import { z } from 'zod';
import { collectProblems, InputError, type Problem } from '../core/errors.js';
import { isJsonObject } from '../core/json.js';
import { compareText } from '../core/words.js';
import { JUDGE_NAMES } from '../graders/judge.js';
import { loadGraders } from '../graders/registry.js';
import { Approvals } from './approvals.js';
import { Bank } from './bank.js';
import { readCalibrated } from './calibrations.js';
import { groupsAcrossSplits, unknownGraders, unknownIdentities } from './cross-checks.js';
import { gatherEntries, readYamlFile } from './entries.js';
import { addParaphrases } from './paraphrases.js';
import { readinessOf } from './readiness.js';
import { connectionFields } from './schema/connections.js';
import { runFields } from './schema/run.js';
import { toSettings } from './schema/settings.js';
import { headSchema, type SuiteHead } from './schema/suite.js';
import type { Suite } from './suite.js';
import { SuiteFiles } from './suite-files.js';
import { existingSuite } from './suite-path.js';
import { TagSpellings } from './tag-spellings.js';
import { validate } from './validate.js';
import { child, type Located } from './yaml-file.js';

export interface LoadOptions {
  /** With false, no question, reference, approval or plugin is read, as on a worker, which must never see a contract. */
  readonly entries?: boolean;
}

/** Reads a suite, by its file or folder, and the files that it names. Throws one InputError with everything that is wrong. */
export async function loadSuite(named?: string, { entries: wanted = true }: LoadOptions = {}): Promise<Suite> {
  const path = existingSuite(named);
  const problems: Problem[] = [];
  const files = new SuiteFiles(dirname(path));
  const source = await readYamlFile(path, {}, files);
  const head = validate(headSchema, source, problems) ?? soundPart(source);
  const dir = resolve(dirname(path));
  const settings = { ...toSettings(head), plugins: head.plugins.map((file) => resolve(dir, file)) };
  files.workbookBytes = settings.limits.workbookBytes;
  const singleApproval = head.approval === 'single';

  const approvals = wanted ? await Approvals.read(path, singleApproval, problems) : new Approvals([], singleApproval);
  const spellings = new TagSpellings();
  const gates = head.gates.map((gate) => ({ ...gate, where: spellings.unified(gate.where) }));
  const bank = new Bank(settings, files, approvals, spellings, problems);
  let paraphrases = { proposed: 0, accepted: 0, rejected: 0 };
  if (wanted) {
    for (const entry of await gatherEntries(source, 'references', files, problems)) await bank.addReference(entry);
    for (const entry of await gatherEntries(source, 'questions', files, problems)) await bank.addQuestion(entry);
    paraphrases = await addParaphrases(path, bank, files, problems);
    const graders = await collectProblems(problems, () => loadGraders({ ...settings, graders: {} }));
    if (graders)
      problems.push(...unknownGraders(head, source, [...graders.map(({ name }) => name), ...(head.judge ? JUDGE_NAMES : [])]));
  }
  const calibrated = wanted ? await readCalibrated(path, head.judge, problems) : {};
  const { entries, references } = bank;
  const identities = Object.keys(child(source, 'identities').value ?? {});
  const all = [...problems, ...unknownIdentities(entries, identities), ...groupsAcrossSplits(entries, references)];
  if (all.length > 0) throw new InputError(all.sort(byPlace));

  return {
    path,
    dir,
    rubric: {
      settings: { ...settings, privateFiles: Object.keys(files.hashes) },
      questions: entries.map(({ question }) => question),
      gates,
      edits: approvals.editsTo(
        entries.map(({ question }) => question),
        spellings,
      ),
      singleApproval,
      calibrated,
      readiness: readinessOf(references, paraphrases),
    },
    run: pick(head, runFields),
    connections: pick(head, connectionFields),
    context: head.context,
    agents: head.agents,
    identities: head.identities,
    entries,
    references,
    supersededReferences: bank.superseded,
    placeOf: source.placeOf,
  };
}

/** The settings that have no fault, so that the entries can still be checked under them. */
function soundPart({ value }: Located): SuiteHead {
  const shape: Record<string, z.ZodType | undefined> = headSchema.shape;
  const written = Object.entries(isJsonObject(value) ? value : {});
  return headSchema.parse(Object.fromEntries(written.filter(([key, item]) => (shape[key] ?? z.never()).safeParse(item).success)));
}

function pick<T, K extends keyof T>(from: T, fields: Record<K, unknown>): Pick<T, K> {
  return Object.fromEntries(Object.keys(fields).map((key) => [key, from[key as K]])) as Pick<T, K>;
}

function byPlace(a: Problem, b: Problem): number {
  return compareText(a.file ?? '', b.file ?? '') || (a.line ?? 0) - (b.line ?? 0);
}
