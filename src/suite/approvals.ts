import { z } from 'zod';
import type { Problem } from '../core/errors.js';
import type { Approval } from '../core/rubric.js';
import { readLedger } from './ledger.js';

const decisionSchema = z.looseObject({
  format: z.literal(1),
  action: z.enum(['approve', 'revoke', 'dispute']),
  kind: z.enum(['question', 'reference']),
  id: z.string(),
  hash: z.string(),
  by: z.string(),
  at: z.string(),
  basis: z.string().optional(),
  dissent: z.string().optional(),
  /** The approver also wrote it, which only `approval: single` allows. */
  own_work: z.boolean().optional(),
});

/** One line of the approvals file. */
export type Decision = z.output<typeof decisionSchema>;

/** What people have decided about a suite's contracts. A decision holds only for the content that it was made on. */
export class Approvals {
  readonly #latest = new Map<string, Decision>();
  readonly #everApproved = new Set<string>();

  constructor(
    decisions: readonly Decision[],
    private readonly single: boolean,
  ) {
    for (const decision of decisions) this.#latest.set(keyOf(decision.kind, decision.id, decision.hash), decision);
    for (const { action, kind, id } of decisions) if (action === 'approve') this.#everApproved.add(keyOf(kind, id, ''));
  }

  static async read(suitePath: string, single: boolean, problems: Problem[]): Promise<Approvals> {
    return new Approvals(await readLedger(suitePath, 'approvals', decisionSchema, problems), single);
  }

  stateOf(kind: Decision['kind'], id: string, hash: string): Approval {
    const decision = this.#latest.get(keyOf(kind, id, hash));
    if (decision?.action === 'dispute') return 'disputed';
    return decision?.action === 'approve' && (this.single || !decision.own_work) ? 'approved' : 'draft';
  }

  /** The question was approved with other content, and nobody has decided on this content. */
  wasEdited(id: string, hash: string): boolean {
    return this.#everApproved.has(keyOf('question', id, '')) && !this.#latest.has(keyOf('question', id, hash));
  }
}

function keyOf(kind: string, id: string, hash: string): string {
  return `${kind} ${hash} ${id}`;
}
