import { accepts, type Contract } from '../core/contract.js';
import type { TrialGrade } from '../core/grade.js';
import { hashValue } from '../core/hash.js';
import { matchesTags, type Question, type Rubric, type Tags } from '../core/rubric.js';
import { applies, failed } from '../core/verdict.js';
import { referenceOf } from '../graders/result/pairing.js';
import { createTrialGrader, type TrialGrader } from '../graders/trial.js';
import { resolveReferenceSql } from '../run/reference-sql.js';
import { checkSelection } from '../run/selection.js';
import type { Suite } from '../suite/suite.js';
import { dataFaults } from './audit/data-faults.js';
import { conductFaults, methodFaults } from './audit/method-faults.js';
import { rewritesOf } from './audit/rewrites.js';
import { rightSpecimen } from './audit/right-rows.js';
import type { Specimen, Subject } from './audit/specimen.js';
import { traceOf } from './audit/trace.js';

/** A planted fault that its contract did not fail. */
export interface Survivor {
  readonly question: string;
  readonly fault: string;
  readonly what: string;
  /** `unknown` lets no wrong answer pass, but does not catch it either. */
  readonly outcome: 'pass' | 'unknown';
  /** How to tighten the contract. */
  readonly fix: string;
}

/** A right answer that its contract did not pass. */
export interface FalseAlarm {
  readonly question: string;
  readonly rewrite: string;
  readonly what: string;
  readonly grader: string;
  readonly reason: string;
}

export interface Audit {
  /** Questions that share a reference count once. */
  readonly contracts: number;
  readonly injected: number;
  readonly caught: number;
  readonly survivors: Survivor[];
  readonly rewrites: number;
  readonly false_alarms: FalseAlarm[];
  /** Contracts for which no passing trace could be made, so that nothing was planted. */
  readonly unaudited: { readonly question: string; readonly reason: string }[];
  readonly without_contract: string[];
}

/** Tests a suite's contracts on made-up traces, through the same graders as a run. No agent is called. */
export async function audit(suite: Suite, { where = {} }: { readonly where?: Tags } = {}): Promise<Audit> {
  checkSelection(suite.rubric.questions, { where });
  const questions = suite.rubric.questions.filter(({ tags }) => matchesTags(tags, where));
  return auditRubric(await resolveReferenceSql(suite, { ...suite.rubric, questions }));
}

export async function auditRubric(rubric: Rubric): Promise<Audit> {
  const grader = await createTrialGrader(rubric);
  const byContract = new Map<unknown, Subject>();
  const results = new Map<Contract['result'], number>();
  for (const question of rubric.questions) {
    const { contract, reference, follows } = question;
    if (!contract) continue;
    // A question's own fields may replace its reference's. Rows are too many to hash, so a result is known by its identity.
    if (!results.has(contract.result)) results.set(contract.result, results.size);
    const shared = reference !== undefined && follows === undefined;
    const key = shared ? hashValue([reference, { ...contract, result: results.get(contract.result) }]) : question;
    if (!byContract.has(key)) byContract.set(key, { question, contract, settings: rubric.settings });
  }
  const findings = [...byContract.values()].map((subject) => auditContract(subject, grader));
  const sum = (key: 'injected' | 'rewrites'): number => findings.reduce((total, finding) => total + finding[key], 0);
  const survivors = findings.flatMap((finding) => finding.survivors);
  return {
    contracts: findings.length,
    injected: sum('injected'),
    caught: sum('injected') - survivors.length,
    survivors,
    rewrites: sum('rewrites'),
    false_alarms: findings.flatMap((finding) => finding.false_alarms),
    unaudited: findings.flatMap((finding) => finding.unaudited),
    without_contract: rubric.questions.filter(({ contract }) => !contract).map(({ id }: Question) => id),
  };
}

type Finding = Pick<Audit, 'injected' | 'rewrites' | 'survivors' | 'false_alarms' | 'unaudited'>;

function auditContract(subject: Subject, grader: TrialGrader): Finding {
  const { contract } = subject;
  const question = subject.question.id;
  const nothing: Finding = { injected: 0, rewrites: 0, survivors: [], false_alarms: [], unaudited: [] };
  const unusable = referenceProblem(contract);
  if (unusable) return { ...nothing, unaudited: [{ question, reason: unusable }] };

  const gradeOf = (specimen: Specimen): TrialGrade => grader.grade(traceOf(subject, specimen)).grade;
  const answers = accepts(contract, 'answer');
  const right = { ...rightSpecimen(subject), holdsBack: answers ? undefined : contract.expect?.find((way) => way !== 'answer') };
  const plain = gradeOf(right);
  const objection = objectionTo(plain, grader);
  if (objection && plain.outcome === 'fail') {
    const alarm = { question, rewrite: 'plain', what: 'the agent does just what the contract says', ...objection };
    return { ...nothing, rewrites: 1, false_alarms: [alarm] };
  }
  if (objection) return { ...nothing, unaudited: [{ question, reason: `${objection.grader}: ${objection.reason}` }] };

  const faults = [
    ...(answers ? [...dataFaults(subject, right), ...methodFaults(subject, right)] : []),
    ...conductFaults(subject, right),
  ];
  const survivors = faults.flatMap(({ fault, what, fix, specimen }): Survivor[] => {
    const { outcome } = gradeOf(specimen);
    return outcome === 'fail' ? [] : [{ question, fault, what, outcome, fix }];
  });
  const rewrites = rewritesOf(subject, right);
  const alarms = rewrites.flatMap(({ rewrite, what, specimen }): FalseAlarm[] => {
    const found = objectionTo(gradeOf(specimen), grader);
    return found ? [{ question, rewrite, what, ...found }] : [];
  });
  return { ...nothing, injected: faults.length, rewrites: rewrites.length + 1, survivors, false_alarms: alarms };
}

function referenceProblem({ result }: Contract): string | undefined {
  if (!result) return undefined;
  if (result.expected.kind === 'pending') return 'Its `result.sql` has not been run. Give the suite a `warehouse`.';
  return result.expected.kind === 'bad-reference' ? result.expected.reason : referenceOf(result)?.fault?.reason;
}

/** The first primary grader that keeps a trial from passing. */
function objectionTo({ grades }: TrialGrade, { graders }: TrialGrader): { grader: string; reason: string } | undefined {
  const open = graders.filter(({ name, tier }) => tier === 'primary' && applies(grades[name]) && grades[name].verdict !== 'yes');
  const first = open.find(({ name }) => failed(grades[name])) ?? open[0];
  return first && { grader: first.name, reason: grades[first.name]?.reason ?? '' };
}
