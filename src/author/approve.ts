import { InputError, type Problem } from '../core/errors.js';
import { matchesTags, type Tags } from '../core/rubric.js';
import { suggest } from '../core/suggest.js';
import { foldText } from '../core/words.js';
import { checkSelection } from '../run/selection.js';
import { Approvals, type Decision } from '../suite/approvals.js';
import { appendToLedger } from '../suite/ledger.js';
import type { QuestionEntry, Reference, Suite } from '../suite/suite.js';
import type { Located } from '../suite/yaml-file.js';

export interface DecisionRequest {
  readonly action: Decision['action'];
  /** Questions and references. A reference brings the questions that point to it, and a question its follow-ups. */
  readonly ids: readonly string[];
  readonly by: string;
  readonly basis?: string;
  readonly dissent?: string;
  readonly at?: Date;
}

/** Something that can be approved, as a reviewer needs to see it. */
export interface Subject extends Pick<Decision, 'kind' | 'id' | 'hash' | 'tags' | 'identity'> {
  readonly authors: readonly string[];
  /** Undefined for an approved question that is no longer in the suite. Any decision on that agrees to its removal. */
  readonly source?: Located;
}

export interface Decided {
  readonly subjects: readonly Subject[];
  readonly decisions: readonly Decision[];
  /** The ledger that they were appended to. */
  readonly file: string;
}

/** Records a reviewer's decision on contracts as they now stand. If any part is refused, nothing is recorded. */
export async function decide(
  suite: Suite,
  { action, ids, by, basis, dissent, at = new Date() }: DecisionRequest,
): Promise<Decided> {
  if (by.trim() === '') throw new InputError({ message: 'A decision needs the name of who made it.', fix: 'Give it with --by.' });
  if (action === 'dispute' && !basis)
    throw new InputError({ message: 'A dispute needs its grounds.', fix: 'Give them with --basis.' });
  const removed = await removedSubjects(suite, ids);
  const subjects = [...subjectsOf(suite, ids, removed), ...removed];
  const ownWork = new Set(
    subjects.filter(({ authors, source }) => (action === 'approve' || !source) && authors.map(foldText).includes(foldText(by))),
  );
  if (ownWork.size > 0 && !suite.rubric.singleApproval) {
    const fix = 'Have someone else approve it. A team of one can say `approval: single` in the suite, which reports then show.';
    throw new InputError(
      [...ownWork].map(({ id, source }) => ({ ...source?.placeOf(), message: `${id} is ${by}'s own work.`, fix })),
    );
  }
  const decisions = subjects.map((subject): Decision => {
    const { kind, id, hash, tags, identity, authors, source } = subject;
    return {
      format: 1,
      action: source ? action : 'revoke',
      kind,
      id,
      hash,
      by: by.trim(),
      at: at.toISOString(),
      tags,
      identity,
      authors: [...authors],
      basis,
      dissent,
      own_work: ownWork.has(subject) || undefined,
    };
  });
  return { subjects, decisions, file: await appendToLedger(suite.path, 'approvals', decisions) };
}

/** The ids of all that is a draft, or has changed since it was approved. What is disputed is left out, since it takes a deliberate decision. */
export function draftIds({ references, rubric: { questions, edits = [] } }: Suite, where?: Tags): string[] {
  checkSelection(questions, { where });
  // A reference would bring all of its questions, whatever their tags.
  const chosen = where ? questions.filter(({ tags }) => matchesTags(tags, where)) : [...references, ...questions];
  const drafts = chosen.filter(({ approval, contract }) => contract && approval === 'draft');
  const changed = edits.filter(({ was = {}, now = {} }) => !where || matchesTags(was, where) || matchesTags(now, where));
  const disputed = new Set(questions.filter(({ approval }) => approval === 'disputed').map(({ id }) => id));
  return [...new Set([...drafts, ...changed].map(({ id }) => id))].filter((id) => !disputed.has(id));
}

async function removedSubjects({ path, rubric }: Suite, ids: readonly string[]): Promise<Subject[]> {
  const approvals = await Approvals.read(path, rubric.singleApproval, []);
  return (rubric.edits ?? []).flatMap(({ id, change }) => {
    const approval = change === 'removed' && ids.includes(id) ? approvals.lastApprovalOf(id) : undefined;
    return approval ? { kind: approval.kind, id, hash: approval.hash, authors: approval.authors ?? [] } : [];
  });
}

function subjectsOf({ references, entries }: Suite, ids: readonly string[], removed: readonly Subject[]): Subject[] {
  const wanted = new Set<string | undefined>(ids);
  const byId = new Map(references.map((reference) => [reference.id, reference]));
  const questions = entries.filter(
    ({ question }) => question.contract && [question.id, question.reference, question.follows].some((id) => wanted.has(id)),
  );
  const found = new Set([
    ...byId.keys(),
    ...removed.map(({ id }) => id),
    ...questions.flatMap(({ question }) => [question.id, question.follows]),
  ]);
  const problems = ids
    .filter((id) => !found.has(id))
    .map((id): Problem => {
      const entry = entries.find(({ question }) => question.id === id);
      if (entry)
        return {
          ...entry.source.placeOf(),
          message: `${id} has no contract to decide on.`,
          fix: 'Give it a contract or a reference.',
        };
      const known = [...byId.keys(), ...entries.map(({ question }) => question.id)];
      return { message: `The suite has no question or reference "${id}".`, fix: suggest(id, known, 'ids') };
    });
  if (problems.length > 0) throw new InputError(problems);
  return [
    ...references.filter(({ id }) => wanted.has(id)).map(referenceSubject),
    ...questions.map((entry) => questionSubject(entry, byId.get(entry.question.reference ?? ''))),
  ];
}

function referenceSubject({ id, hash, spec, source }: Reference): Subject {
  return {
    kind: 'reference',
    id,
    hash,
    authors: [spec.author, spec.provenance?.collected_by].filter((name) => name !== undefined),
    source,
  };
}

function questionSubject(
  { question: { id, hash, tags, identity }, spec, source }: QuestionEntry,
  reference: Reference | undefined,
): Subject {
  const authors = [...(spec.author ? [spec.author] : []), ...(reference ? referenceSubject(reference).authors : [])];
  return { kind: 'question', id, hash, tags, identity, authors, source };
}
