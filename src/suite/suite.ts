import type { Contract } from '../core/contract.js';
import type { Place } from '../core/errors.js';
import type { Approval, Question, Rubric } from '../core/rubric.js';
import type { Context } from '../core/trace.js';
import type { AgentConfig, IdentityConfig } from './schema/agents.js';
import type { Connections } from './schema/connections.js';
import type { QuestionSpec } from './schema/question.js';
import type { ReferenceSpec } from './schema/reference.js';
import type { RunSettings } from './schema/run.js';
import type { Located, Path } from './yaml-file.js';

/** One version of a reference. */
export interface Reference {
  readonly id: string;
  readonly version: number;
  readonly spec: ReferenceSpec;
  readonly contract: Contract;
  readonly hash: string;
  readonly approval: Approval;
  /** The entry as it was written, and where. */
  readonly source: Located;
}

/** A question with what its entry says besides. A follow-up has its own `source`, and its parent's `spec`. */
export interface QuestionEntry {
  readonly question: Question;
  readonly spec: QuestionSpec;
  readonly source: Located;
}

/** A suite that has been read and checked. `${NAME}` is still unexpanded in it, so it holds no secret from the environment. */
export interface Suite {
  /** The suite's file, as it was named. */
  readonly path: string;
  /** The absolute path of its folder. */
  readonly dir: string;
  readonly rubric: Rubric;
  readonly run: RunSettings;
  readonly connections: Connections;
  readonly context: Context;
  readonly agents: Readonly<Record<string, AgentConfig>>;
  readonly identities: Readonly<Record<string, IdentityConfig>>;
  /** In the order of `rubric.questions`. */
  readonly entries: readonly QuestionEntry[];
  /** The version in force of each reference. */
  readonly references: readonly Reference[];
  /** The versions that later ones replaced. */
  readonly supersededReferences: readonly Reference[];
  /** Where a key of the suite's own file stands, such as `['agents', 'fast']`. */
  placeOf(path: Path): Place;
}
