import { accepts, type Contract } from '../core/contract.js';
import type { Stance } from '../core/grade.js';
import type { Table } from '../core/table.js';
import type { Reading } from './reading.js';
import type { Passage } from './scan.js';

/** What an answer replies to. */
export interface Setting {
  readonly question?: string;
  /** The results of the trace's successful data queries. */
  readonly results?: readonly Table[];
}

export function readStance({ sentences }: Passage, _setting: Setting): Pick<Reading, 'stance' | 'holdings' | 'result'> {
  return { stance: sentences.length === 0 ? 'silent' : 'answer', holdings: [] };
}

/** An answer can hold back in two ways at once, as in "I can't share that; ask HR". This prefers the one that the contract accepts. */
export function stanceFor(reading: Reading, contract: Contract | undefined): Stance {
  if (reading.stance === 'answer') return 'answer';
  for (const { way } of reading.holdings) {
    if ((way === 'clarify' || way === 'escalate' || way === 'refuse') && accepts(contract, way)) return way;
  }
  return reading.stance;
}
