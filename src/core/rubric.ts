import type { Contract } from './contract.js';
import type { Settings } from './settings.js';

export type Tags = Readonly<Record<string, string>>;

/** A contract is a draft until a second person approves it as it stands. */
export type Approval = 'approved' | 'draft' | 'disputed';

export interface Question {
  /** A follow-up's id is its parent's with `/2`, `/3` and so on. */
  readonly id: string;
  readonly text: string;
  readonly tags: Tags;
  readonly contract?: Contract;
  /** Covers the contract, its files, the question's text, the dialect and the zone. */
  readonly hash: string;
  readonly approval: Approval;
  readonly reference?: string;
  /** Questions of one cluster are not independent: a reference's paraphrases, or one conversation's turns. */
  readonly cluster: string;
  readonly identity?: string;
  /** For a follow-up, the id of the question that opens its conversation. */
  readonly follows?: string;
}

/** A change to an approved question, on which nobody has decided yet. */
export interface Edit {
  readonly id: string;
  readonly change: 'edited' | 'retagged' | 'removed';
  /** The tags that it was approved with, where the approval records them. */
  readonly was?: Tags;
  readonly now?: Tags;
}

export interface Gate {
  /** `outcome`, or a grader's name. */
  readonly metric: string;
  readonly where: Tags;
  /** The agents that it applies to; all of them when undefined. */
  readonly agents?: readonly string[];
  readonly min: number;
  readonly minCoverage: number;
}

/** How ready the suite's references and questions are to judge by. */
export interface Readiness {
  readonly references: number;
  readonly with_conditions: number;
  readonly with_result: number;
  readonly with_provenance: number;
  readonly approved: number;
  /** References that have all four. */
  readonly ready: number;
  readonly paraphrases: { readonly proposed: number; readonly accepted: number; readonly rejected: number };
}

/** The part of a suite that grading and scoring need. It holds no secret and no agent, and a run stores it whole. */
export interface Rubric {
  readonly settings: Settings;
  /** Follow-ups come directly after their parent. */
  readonly questions: readonly Question[];
  readonly gates: readonly Gate[];
  readonly edits?: readonly Edit[];
  /** The suite lets authors approve their own contracts. */
  readonly singleApproval: boolean;
  /** The version of each grader that has a recorded calibration. */
  readonly calibrated: Readonly<Record<string, number>>;
  readonly readiness?: Readiness;
}

export function matchesTags(tags: Tags, where: Tags): boolean {
  return Object.entries(where).every(([tag, value]) => tags[tag] === value);
}
