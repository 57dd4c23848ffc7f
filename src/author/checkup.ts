import { destinationsOf } from '../adapters/destinations.js';
import { collectProblems, type Problem } from '../core/errors.js';
import type { Edit, Readiness } from '../core/rubric.js';
import { compareText } from '../core/words.js';
import { expandEnvironment } from '../suite/environment.js';
import { type Lack, lacksOf } from '../suite/readiness.js';
import { referenceProblems } from '../suite/reference-problems.js';
import type { ResetHook } from '../suite/schema/run.js';
import type { Suite } from '../suite/suite.js';

/** How much of the bank one value of a tag has. A question that lacks the tag counts under a null value. */
export interface TagCoverage {
  readonly tag: string;
  readonly value: string | null;
  readonly questions: number;
  /** Independent questions with a contract: a reference counts once, however many wordings it has. */
  readonly independent: number;
  readonly approved: number;
  /** Too few for a pass rate to mean much. */
  readonly gap: boolean;
}

/** What is not yet ready in a suite that has no errors. */
export interface Checkup {
  readonly questions: number;
  readonly independent: number;
  readonly agents: readonly string[];
  readonly no_contract: readonly string[];
  readonly drafts: readonly string[];
  readonly disputed: readonly string[];
  readonly edits: readonly Edit[];
  /** Entries with questions that the business has yet to settle. */
  readonly unsettled: readonly string[];
  readonly readiness?: Readiness;
  readonly unready_references: readonly { readonly id: string; readonly lacks: readonly Lack[] }[];
  readonly unasked_references: readonly string[];
  readonly tags: readonly TagCoverage[];
  /** What would keep a run from starting or from judging: faulty references, and variables that are not set. */
  readonly problems: readonly Problem[];
  /** All that a run would contact or start. */
  readonly destinations: readonly { readonly for: string; readonly destination: string }[];
}

const ENOUGH = 3;
/** Only paraphrases are given these, so a question that lacks them lacks nothing. */
const PARAPHRASE_TAGS = ['wording', 'language'];

export async function checkUp(suite: Suite, today: Date = new Date()): Promise<Checkup> {
  const { rubric, references, entries } = suite;
  const { questions } = rubric;
  const inState = (state: string): string[] =>
    questions.filter(({ contract, approval }) => contract && approval === state).map(({ id }) => id);
  return {
    questions: questions.length,
    independent: new Set(questions.map(({ cluster }) => cluster)).size,
    agents: Object.keys(suite.agents),
    no_contract: questions.filter(({ contract }) => !contract).map(({ id }) => id),
    drafts: inState('draft'),
    disputed: inState('disputed'),
    edits: rubric.edits ?? [],
    unsettled: [
      ...new Set([...references, ...entries].filter(({ spec }) => spec.open_questions?.length).map(({ spec }) => spec.id)),
    ],
    readiness: rubric.readiness,
    unready_references: references
      .map((reference) => ({ id: reference.id, lacks: lacksOf(reference) }))
      .filter(({ lacks }) => lacks.length > 0),
    unasked_references: unaskedReferences(suite),
    tags: tagCoverage(suite),
    problems: [...referenceProblems(suite, today), ...(await unsetVariables(suite))],
    destinations: destinations(suite),
  };
}

export function unaskedReferences({ references, rubric }: Suite): string[] {
  const asked = new Set(rubric.questions.map(({ reference }) => reference));
  return references.map(({ id }) => id).filter((id) => !asked.has(id));
}

function tagCoverage({ rubric: { questions } }: Suite): TagCoverage[] {
  return [...new Set(questions.flatMap(({ tags }) => Object.keys(tags)))].sort(compareText).flatMap((tag) => {
    const values = new Map<string | null, { questions: number; independent: Set<string>; approved: Set<string> }>();
    for (const { tags, contract, approval, cluster } of questions) {
      const value = Object.hasOwn(tags, tag) ? (tags[tag] ?? null) : null;
      const counts = values.get(value) ?? { questions: 0, independent: new Set(), approved: new Set() };
      values.set(value, counts);
      counts.questions++;
      if (contract) counts.independent.add(cluster);
      if (contract && approval === 'approved') counts.approved.add(cluster);
    }
    return [...values].map(([value, { questions: count, independent, approved }]) => ({
      tag,
      value,
      questions: count,
      independent: independent.size,
      approved: approved.size,
      gap: value === null ? !PARAPHRASE_TAGS.includes(tag) : independent.size < ENOUGH,
    }));
  });
}

async function unsetVariables({
  agents,
  identities,
  connections: { redact, ...connections },
  run,
  placeOf,
}: Suite): Promise<Problem[]> {
  const problems: Problem[] = [];
  for (const [key, setting] of Object.entries({ agents, identities, ...connections, reset: run.reset, redact: redact?.key })) {
    await collectProblems(problems, () => expandEnvironment(setting, placeOf([key])));
  }
  return problems;
}

function destinations({ agents, connections: { warehouse, judge, model }, run }: Suite): Checkup['destinations'] {
  const hook = (reset: ResetHook | undefined): string[] =>
    reset ? destinationsOf(reset.url ? { type: 'http', url: reset.url } : { type: 'command', command: reset.command ?? [] }) : [];
  const all: [string, string[]][] = [
    ...Object.entries(agents).flatMap(([name, agent]): [string, string[]][] => [
      [`agent ${name}`, destinationsOf(agent)],
      [`reset of ${name}`, hook(agent.reset ?? run.reset)],
    ]),
    ...Object.entries({ warehouse, judge, 'paraphrase model': model }).map(([name, config]): [string, string[]] => [
      name,
      config ? destinationsOf(config) : [],
    ]),
  ];
  return all.flatMap(([name, list]) => list.map((destination) => ({ for: name, destination })));
}
