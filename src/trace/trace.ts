import type { Json } from '../core/json.js';
import type { Table } from '../core/table.js';
import type { Context, StepEnd, Stop } from '../core/trace.js';
import type { Statement } from '../sql/statements.js';

export interface Step {
  /** Counts from 1. */
  readonly index: number;
  readonly round: number;
  readonly tool: string;
  /** A `query` is a data query or any other SQL that ran; a `lookup` reads only the schema. */
  readonly kind: 'query' | 'lookup' | 'code' | 'other';
  /** SQL that ran, in `dialect`. A semantic layer's query has none. */
  readonly sql?: string;
  readonly dialect: string;
  /** `sql`, split and classified. */
  readonly statements: readonly Statement[];
  readonly input?: Json;
  /** The tool's output as it was printed, where the trace has it. */
  readonly output?: string;
  readonly end: StepEnd;
  /** The step belongs to an earlier turn of the same conversation. */
  readonly earlier: boolean;
}

/** Something delivered beside the answer: a chart's data, or an attached sheet. */
export interface Artifact {
  readonly name: string;
  readonly table?: Table;
}

export interface Usage {
  readonly inputTokens: number;
  readonly outputTokens: number;
}

/** A trace as graders see it, whatever format it came in. */
export interface Trace {
  readonly question: string;
  readonly agent: string;
  readonly repeat: number;
  readonly startedAt?: string;
  readonly latencyMs?: number;
  /** Undefined when steps were not recorded, and empty when no tool ran. */
  readonly steps?: readonly Step[];
  /** Steps of the conversation's earlier turns. Their results can be evidence; they count toward no budget. */
  readonly earlierSteps: readonly Step[];
  /** Undefined for a data-only agent, and '' for one that said nothing. */
  readonly answer?: string;
  readonly artifacts: readonly Artifact[];
  readonly stop: Stop;
  readonly error?: string;
  readonly usage?: Usage;
  readonly cost?: number;
  readonly context: Context;
  /** The agent was given a hint, so the trial is never scored. */
  readonly assisted: boolean;
}

/** How a reason names a step: "Step 3". */
export function stepName({ index, earlier }: Step): string {
  return earlier ? `Step ${index} of an earlier turn` : `Step ${index}`;
}
