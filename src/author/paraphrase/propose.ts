import { createModel } from '../../adapters/model.js';
import { connect } from '../../adapters/open.js';
import { InputError, type Problem } from '../../core/errors.js';
import { hashValue } from '../../core/hash.js';
import { suggest } from '../../core/suggest.js';
import { foldText, type Language } from '../../core/words.js';
import { appendToLedger } from '../../suite/ledger.js';
import { type Conditions, conditionsOf } from '../../suite/paraphrase-conditions.js';
import { conditionsHash, PARAPHRASE_LEDGER, type Paraphrase, readParaphrases } from '../../suite/paraphrases.js';
import type { Proposal } from '../../suite/schema/paraphrases.js';
import type { Reference, Suite } from '../../suite/suite.js';
import { lexiconOf } from '../../text/lexicon.js';
import { scanText } from '../../text/scan.js';
import { WHICH_DATES } from '../reference/open-questions.js';
import { writeByModel } from './by-model.js';
import { type Flag, findChanges } from './checks.js';
import { findLeak } from './leaks.js';
import { type Wording, writeByTemplates } from './templates.js';
import { languageOf, type Terms } from './terms.js';

export interface ProposalRequest {
  /** The default is every reference. */
  readonly references?: readonly string[];
  /** The default is the languages of the reference's questions, or else of its report, or else both. */
  readonly languages?: readonly Language[];
  /** Use the templates although the suite has a model. */
  readonly templates?: boolean;
  /** A person's own wordings, to be checked in place of written ones. */
  readonly wordings?: readonly string[];
  readonly terms?: Terms;
  readonly at?: Date;
}

export interface Proposed {
  /** The wordings that are new. */
  readonly proposals: readonly Proposal[];
  readonly skipped: readonly Skipped[];
}

/** A reference that cannot yet be put into words. */
export interface Skipped {
  readonly id: string;
  readonly reason: string;
  readonly fix: string;
}

/** Where every paraphrase of the suite stands. */
export async function listParaphrases({ path, references }: Suite): Promise<Paraphrase[]> {
  const problems: Problem[] = [];
  const paraphrases = await readParaphrases(path, references, problems);
  if (problems.length > 0) throw new InputError(problems);
  return paraphrases;
}

/** Words new questions for references, checks each, and records them for a person to rule on. None is asked until then. */
export async function proposeParaphrases(suite: Suite, request: ProposalRequest = {}): Promise<Proposed> {
  const references = referencesNamed(suite, request.references ?? []);
  if (request.wordings?.length && references.length !== 1) {
    throw new InputError({
      message: 'A wording of your own belongs to one reference.',
      fix: 'Name that reference, and no other.',
    });
  }
  const earlier = await listParaphrases(suite);
  const taken = new Set(earlier.map(({ proposal }) => proposal.id));
  const proposals: Proposal[] = [];
  const skipped: Skipped[] = [];

  for (const reference of references) {
    const conditions = conditionsOf(reference.contract);
    const gap = request.wordings?.length ? undefined : gapIn(reference, conditions);
    if (gap) {
      if (request.references?.length)
        throw new InputError({ ...reference.source.placeOf(), message: `${gap.id} ${gap.reason}.`, fix: gap.fix });
      skipped.push(gap);
      continue;
    }
    const asked = suite.rubric.questions.filter((question) => question.reference === reference.id).map(({ text }) => text);
    const { wordings, origin } = await write(
      suite,
      conditions,
      request,
      asked.length > 0 ? asked : namesIn(reference, conditions),
    );
    const hash = conditionsHash(reference);
    const fresh = wordings.flatMap(({ question, style, language }): Proposal[] => {
      const id = `${reference.id}-${hashValue([foldText(question), hash]).slice(0, 6)}`;
      if (taken.has(id) || asked.some((text) => foldText(text) === foldText(question))) return [];
      taken.add(id);
      const flags = checkWording(question, reference, suite, request.terms).map((flag) => ({ ...flag }));
      const at = (request.at ?? new Date()).toISOString();
      return [
        {
          format: 1,
          action: 'propose',
          id,
          reference: reference.id,
          conditions: hash,
          question,
          style,
          language,
          origin,
          flags,
          at,
        },
      ];
    });
    // Recorded reference by reference, so that a model's failure loses nothing that it had written.
    if (fresh.length > 0) await appendToLedger(suite.path, PARAPHRASE_LEDGER, fresh);
    proposals.push(...fresh);
  }
  return { proposals, skipped };
}

function gapIn({ id, spec }: Reference, { metrics, periods }: Conditions): Skipped | undefined {
  const revise = (flag: string): string => `Give it one: tieout reference revise ${id} ${flag} --reason TEXT`;
  if (metrics.length === 0) return { id, reason: 'names no metric to ask about', fix: revise('--metric NAME') };
  // A question with no dates would fail every agent that cannot guess them.
  if (periods.length > 0 || !spec.open_questions?.includes(WHICH_DATES)) return undefined;
  return { id, reason: 'has no period yet', fix: `If it needs none, delete that open question. ${revise('--period 2026-09')}` };
}

/** The report's own words, which show its language. */
function namesIn({ spec }: Reference, { metrics, groupBy }: Conditions): string[] {
  return spec.provenance?.report ? [[spec.provenance.report, ...metrics, ...groupBy].join(' ')] : [];
}

/** What is wrong with a question as a paraphrase of a reference. Only this check sees the result, and only after the writing. */
export function checkWording(question: string, { contract }: Pick<Reference, 'contract'>, suite?: Suite, terms?: Terms): Flag[] {
  const passage = scanText(question, lexiconOf(suite?.rubric.settings.words));
  const conditions = conditionsOf(contract);
  const leak = findLeak(passage, contract, conditions);
  return [
    ...(leak ? [{ check: 'leak', message: `gives away “${leak}”` } as const] : []),
    ...findChanges(passage, conditions, terms),
  ];
}

export function referencesNamed({ references, path }: Suite, ids: readonly string[]): readonly Reference[] {
  if (references.length === 0) {
    throw new InputError({
      file: path,
      message: 'the suite has no references to paraphrase.',
      fix: 'Add one with `tieout reference add FILE`.',
    });
  }
  const known = references.map(({ id }) => id);
  const missing = ids.filter((id) => !known.includes(id));
  if (missing.length > 0)
    throw new InputError(
      missing.map((id) => ({ message: `The suite has no reference "${id}".`, fix: suggest(id, known, 'references') })),
    );
  return ids.length === 0 ? references : references.filter(({ id }) => ids.includes(id));
}

async function write(
  suite: Suite,
  conditions: Conditions,
  request: ProposalRequest,
  samples: readonly string[],
): Promise<{ wordings: Wording[]; origin: string }> {
  const own = (request.wordings ?? []).map((text) => text.trim()).filter(Boolean);
  if (request.wordings?.length)
    return { wordings: own.map((question) => ({ question, language: languageOf(question) })), origin: 'person' };
  const languages = [
    ...new Set<Language>(
      request.languages?.length ? request.languages : samples.length > 0 ? samples.map(languageOf) : ['en', 'zh'],
    ),
  ];
  const config = request.templates ? undefined : suite.connections.model;
  if (!config)
    return {
      wordings: languages.flatMap((language) => writeByTemplates(conditions, language, request.terms)),
      origin: 'templates',
    };

  const written = await connect(suite, ['model'], config, (expanded) => {
    const model = createModel(expanded);
    return Promise.all(languages.map((language) => writeByModel(model, conditions, language, request.terms)));
  });
  return { wordings: written.flat(), origin: `model ${config.model}` };
}
