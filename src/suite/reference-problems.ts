import type { Contract } from '../core/contract.js';
import type { Place } from '../core/errors.js';
import { dayOf, parsePeriod } from '../core/period.js';
import type { Question, Rubric } from '../core/rubric.js';
import type { Context } from '../core/trace.js';
import { contextGap } from '../table/context-gap.js';
import { referenceFault } from '../table/reconcile/reference-fault.js';
import type { Reference, Suite } from './suite.js';

export type ReferenceProblemKind = 'bad-reference' | 'incomparable' | 'unconfirmed' | 'expired' | 'disputed';

/** Something that keeps a reference from being judged by. It is never the agent's failure. */
export interface ReferenceProblem extends Place {
  readonly kind: ReferenceProblemKind;
  /** The reference, or the question that has the contract to itself. */
  readonly id: string;
  readonly questions: readonly string[];
  /** A sentence that starts with the id. */
  readonly message: string;
}

/**
 * The references, and the questions' own contracts, that are bad, incomparable under the contexts that `run` would stamp,
 * expired or disputed. Give the rubric from `resolveReferenceSql` to have the faults of their SQL listed too.
 */
export function referenceProblems(suite: Suite, today: Date = new Date(), rubric: Rubric = suite.rubric): ReferenceProblem[] {
  const problems = new Map<string, ReferenceProblem & { questions: string[] }>();
  const add = (id: string, place: Place, questions: readonly string[], [kind, reason]: Finding): void => {
    const message = `${id}: ${reason}`;
    const problem = problems.get(message) ?? { ...place, kind, id, questions: [], message };
    problems.set(message, problem);
    for (const question of questions) if (!problem.questions.includes(question)) problem.questions.push(question);
  };
  const users = new Map<string | undefined, string[]>();
  for (const { id, reference } of rubric.questions)
    users.set(reference, [...(reference ? (users.get(reference) ?? []) : []), id]);
  const day = dayIn(today, rubric.settings.timezone);
  for (const reference of suite.references) {
    for (const finding of ownFindings(reference, day))
      add(reference.id, reference.source.placeOf(), users.get(reference.id) ?? [], finding);
  }

  const references = new Map(suite.references.map((reference) => [reference.id, reference]));
  const entries = new Map(suite.entries.map((entry) => [entry.question.id, entry]));
  for (const question of rubric.questions) {
    const owner = references.get(question.reference ?? '');
    const place = (owner ?? entries.get(question.id))?.source.placeOf() ?? {};
    const findings = [
      ...faultOf(question.contract),
      ...contextsOf(question, suite).flatMap((context) => gapOf(question.contract, context)),
    ];
    if (question.approval === 'disputed' && owner?.approval !== 'disputed') findings.push(DISPUTED);
    for (const finding of findings) add(owner?.id ?? question.id, place, [question.id], finding);
  }
  return [...problems.values()];
}

type Finding = readonly [ReferenceProblemKind, string];

const DISPUTED: Finding = ['disputed', 'It is disputed. Settle that with `tieout approve`, or revise it.'];

function ownFindings({ spec, approval, contract }: Reference, today: number): Finding[] {
  const end = spec.valid_until === undefined ? undefined : parsePeriod(spec.valid_until)?.end;
  const expired: Finding = [
    'expired',
    `It was valid until ${spec.valid_until}. Collect it again with \`tieout reference revise\`.`,
  ];
  return [
    ...faultOf(contract),
    ...(end !== undefined && today >= end ? [expired] : []),
    ...(approval === 'disputed' ? [DISPUTED] : []),
  ];
}

function faultOf(contract: Contract | undefined): Finding[] {
  const result = contract?.result;
  if (!result || result.expected.kind === 'pending') return [];
  const fault = result.expected.kind === 'table' ? referenceFault(result.expected.table, result) : result.expected;
  return fault ? [['bad-reference', fault.reason]] : [];
}

function gapOf(contract: Contract | undefined, context: Context): Finding[] {
  const gap = contract?.result || contract?.values ? contextGap(contract.given, context) : undefined;
  return gap ? [[gap.kind, gap.reason]] : [];
}

/** The question's context under each agent. */
function contextsOf({ identity }: Question, suite: Suite): Context[] {
  const agents = Object.values(suite.agents).map(({ context }) => context);
  const own = identity === undefined ? undefined : suite.identities[identity]?.context;
  return (agents.length > 0 ? agents : [{}]).map((context) => ({ ...suite.context, ...context, ...own }));
}

function dayIn(moment: Date, timeZone: string): number {
  const parts = new Intl.DateTimeFormat('en', { timeZone, year: 'numeric', month: 'numeric', day: 'numeric' }).formatToParts(
    moment,
  );
  const part = (type: string): number => Number(parts.find((found) => found.type === type)?.value);
  return dayOf(part('year'), part('month'), part('day'));
}
