import { InputError, type Problem } from '../../core/errors.js';
import { suggest } from '../../core/suggest.js';
import { appendToLedger } from '../../suite/ledger.js';
import { PARAPHRASE_LEDGER, type Paraphrase } from '../../suite/paraphrases.js';
import type { Ruling } from '../../suite/schema/paraphrases.js';
import type { Suite } from '../../suite/suite.js';
import { checkWording, listParaphrases } from './propose.js';

export interface RulingRequest {
  /** Each a paraphrase's id. To accept, a reference's id stands for its pending paraphrases with no flag; to reject, for all that are pending. */
  readonly accept?: readonly string[];
  readonly reject?: readonly string[];
  readonly clarify?: readonly string[];
  readonly by: string;
  /** Why a flagged paraphrase is sound all the same, or any other note. */
  readonly basis?: string;
  readonly at?: Date;
}

/** Records a person's rulings on paraphrases. If any is refused, none is recorded. A later ruling replaces an earlier one. */
export async function ruleOnParaphrases(suite: Suite, request: RulingRequest): Promise<{ rulings: Ruling[]; file: string }> {
  const { basis, at = new Date() } = request;
  const by = request.by.trim();
  if (by === '') throw new InputError({ message: 'A ruling needs the name of who made it.', fix: 'Give it with --by.' });
  const all = await listParaphrases(suite);
  const ids = all.map(({ proposal }) => proposal.id);
  const problems: Problem[] = [];
  const actions = new Map<Paraphrase, Ruling['action']>();
  const named = (['accept', 'clarify', 'reject'] as const).flatMap((action) =>
    (request[action] ?? []).map((id) => ({ action, id })),
  );

  // Those named one by one come first, so that `--accept REFERENCE --reject ID` leaves that one out.
  for (const { action, id } of named.filter((item) => ids.includes(item.id))) {
    const paraphrase = all[ids.indexOf(id)] as Paraphrase;
    const problem =
      (actions.get(paraphrase) ?? action) === action
        ? obstacleTo(action, paraphrase, suite, basis)
        : { message: `${id} is given two rulings.`, fix: 'Name it once.' };
    if (problem) problems.push(problem);
    actions.set(paraphrase, action);
  }
  for (const { action, id } of named.filter((item) => !ids.includes(item.id))) {
    const pending = all.filter((item) => item.proposal.reference === id && item.state === 'pending' && !actions.has(item));
    if (!suite.references.some((reference) => reference.id === id) || action === 'clarify') {
      problems.push({
        message: `There is no paraphrase "${id}".`,
        fix: ids.length > 0 ? suggest(id, ids, 'paraphrases') : 'Write some with `tieout paraphrase`.',
      });
    }
    for (const item of pending) if (!obstacleTo(action, item, suite, undefined)) actions.set(item, action);
  }
  if (problems.length === 0 && actions.size === 0)
    problems.push({ message: 'No paraphrase is waiting for that ruling.', fix: 'See them with `tieout paraphrase --list`.' });
  if (problems.length > 0) throw new InputError(problems);

  const rulings = [...actions].map(
    ([{ proposal }, action]): Ruling => ({ format: 1, action, id: proposal.id, by, at: at.toISOString(), basis }),
  );
  return { rulings, file: await appendToLedger(suite.path, PARAPHRASE_LEDGER, rulings) };
}

function obstacleTo(
  action: Ruling['action'],
  { proposal, state }: Paraphrase,
  suite: Suite,
  basis: string | undefined,
): Problem | undefined {
  const { id, question, flags } = proposal;
  if (action === 'reject') return undefined;
  const reference = suite.references.find((candidate) => candidate.id === proposal.reference);
  if (state === 'lapsed' || !reference)
    return {
      message: `${id} was written for conditions that ${proposal.reference} no longer has.`,
      fix: 'Write new ones with `tieout paraphrase`.',
    };
  // The result may have changed since the wording was first checked.
  const leak = checkWording(question, reference, suite).find(({ check }) => check === 'leak');
  if (leak) return { message: `${id} ${leak.message}, which is part of its answer.`, fix: 'Reject it, or reword it with --add.' };
  if (action === 'clarify' || flags.length === 0 || basis?.trim()) return undefined;
  return {
    message: `${id} may ask for something else: it ${flags.map(({ message }) => message).join('; ')}.`,
    fix: 'If it means the same, say why with --basis. If an agent should ask back, use --clarify.',
  };
}
