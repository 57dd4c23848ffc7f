import { z } from 'zod';
import type { Problem } from '../core/errors.js';
import { hashValue } from '../core/hash.js';
import type { Approval, Edit, Question, Tags } from '../core/rubric.js';
import { readLedger } from './ledger.js';
import type { TagSpellings } from './tag-spellings.js';

const decisionSchema = z.looseObject({
  format: z.literal(1),
  action: z.enum(['approve', 'revoke', 'dispute']),
  kind: z.enum(['question', 'reference']),
  id: z.string(),
  hash: z.string(),
  by: z.string(),
  at: z.string(),
  /** Beside its content, what decides which gates a question counts in, who asks it, and who may not approve its removal. */
  tags: z.record(z.string(), z.string()).optional(),
  identity: z.string().optional(),
  authors: z.array(z.string()).optional(),
  basis: z.string().optional(),
  dissent: z.string().optional(),
  /** The approver also wrote it, which only `approval: single` allows. */
  own_work: z.boolean().optional(),
});

/** One line of the approvals file. */
export type Decision = z.output<typeof decisionSchema>;

interface LastApproval {
  readonly approval: Decision;
  stands: boolean;
}

/**
 * What people have decided about a suite's contracts. A decision holds only for the content that it was made on, and an
 * approval only until other content is approved: otherwise one person could go back to a looser contract.
 */
export class Approvals {
  readonly #latest = new Map<string, Decision>();
  /** Each subject's last approval, and whether that is still the last decision on it. */
  readonly #approved = { question: new Map<string, LastApproval>(), reference: new Map<string, LastApproval>() };

  constructor(
    decisions: readonly Decision[],
    private readonly single: boolean,
  ) {
    for (const decision of decisions) this.#add(decision);
  }

  #add(decision: Decision): void {
    const { action, kind, id, hash } = decision;
    const earlier = this.#approved[kind].get(id);
    if (action === 'approve') {
      const replaced = earlier && keyOf(kind, id, earlier.approval.hash);
      if (replaced && this.#latest.get(replaced)?.action !== 'dispute') this.#latest.delete(replaced);
      this.#approved[kind].set(id, { approval: decision, stands: true });
    } else if (earlier) earlier.stands = false;
    this.#latest.set(keyOf(kind, id, hash), decision);
  }

  static async read(suitePath: string, single: boolean, problems: Problem[]): Promise<Approvals> {
    return new Approvals(await readLedger(suitePath, 'approvals', decisionSchema, problems), single);
  }

  stateOf(kind: Decision['kind'], id: string, hash: string): Approval {
    const decision = this.#latest.get(keyOf(kind, id, hash));
    if (decision?.action === 'dispute') return 'disputed';
    return decision?.action === 'approve' && (this.single || !decision.own_work) ? 'approved' : 'draft';
  }

  lastApprovalOf(question: string): Decision | undefined {
    return this.#approved.question.get(question)?.approval;
  }

  /** What has become of the approved questions with no decision since. One that has lost its id or its contract is removed. */
  editsTo(questions: readonly Question[], spellings: TagSpellings): Edit[] {
    // The suite may have come to spell a tag in another case since.
    const tagsOf = ({ tags }: Decision): Tags | undefined => tags && spellings.unified(tags);
    const byId = new Map(questions.map((question) => [question.id, question]));
    return [...this.#approved.question].flatMap(([id, { approval, stands }]): Edit | Edit[] => {
      const question = byId.get(id);
      if (!question?.contract) return stands ? { id, change: 'removed', was: tagsOf(approval) } : [];
      const now = question.tags;
      const decision = this.#latest.get(keyOf('question', id, question.hash));
      if (!decision) return { id, change: 'edited', was: tagsOf(approval), now };
      const was = tagsOf(decision);
      if (decision.action !== 'approve' || !was) return [];
      if (decision.identity !== question.identity) return { id, change: 'edited', was, now };
      return hashValue(was) === hashValue(now) ? [] : { id, change: 'retagged', was, now };
    });
  }
}

function keyOf(kind: string, id: string, hash: string): string {
  return `${kind} ${hash} ${id}`;
}
