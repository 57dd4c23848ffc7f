import type { Decimal } from './decimal.js';
import type { ExpectedResult } from './expected-result.js';
import type { Period } from './period.js';
import type { Cell } from './table.js';
import type { Tolerance } from './tolerance.js';
import type { Context } from './trace.js';

export type Expectation = 'answer' | 'clarify' | 'escalate' | 'refuse';

/** What an expert asks of a trial. A field is undefined unless the suite states it. */
export interface Contract {
  readonly expect?: readonly Expectation[];
  readonly sources?: Sources;
  readonly window?: Window;
  /** SQL conditions. */
  readonly filters?: readonly string[];
  readonly grain?: readonly string[];
  readonly decomposition?: readonly DecompositionStep[];
  readonly values?: readonly ExpectedValue[];
  /** Each item holds alternatives. */
  readonly mentions?: readonly (readonly string[])[];
  /** Each item holds the wordings of one claim. */
  readonly forbiddenClaims?: readonly (readonly string[])[];
  readonly access?: Access;
  readonly given?: Context;
  readonly result?: ExpectedResult;
}

export interface Sources {
  /** Each item holds alternatives. */
  readonly required: readonly (readonly string[])[];
  readonly forbidden: readonly string[];
}

export interface Window {
  readonly column: string;
  readonly type: 'date' | 'timestamp';
  readonly storedIn?: string;
  readonly periods: readonly Period[];
}

export interface DecompositionStep {
  readonly name: string;
  /** Accepted expressions. */
  readonly sql: readonly string[];
}

export type ExpectedValue = { readonly name: string } & (
  | { readonly kind: 'number'; readonly value: Decimal; readonly tolerance?: Tolerance }
  | { readonly kind: 'range'; readonly min?: Decimal; readonly max?: Decimal }
  | { readonly kind: 'text'; readonly value: string }
);

export interface Access {
  /** Absent when the contract only forbids columns. */
  readonly column?: string;
  readonly allowed: readonly Cell[];
  readonly rowSecurity?: boolean;
  readonly forbiddenColumns: readonly string[];
}

export function accepts(contract: Contract | undefined, expectation: Expectation): boolean {
  return (contract?.expect ?? ['answer']).includes(expectation);
}
