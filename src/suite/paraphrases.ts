import type { Problem } from '../core/errors.js';
import { hashValue } from '../core/hash.js';
import type { Readiness } from '../core/rubric.js';
import type { Bank } from './bank.js';
import { ledgerPath, readLedger } from './ledger.js';
import { conditionsOf } from './paraphrase-conditions.js';
import { type Proposal, paraphraseLineSchema, type Ruling } from './schema/paraphrases.js';
import type { Reference } from './suite.js';
import type { SuiteFiles } from './suite-files.js';

export const PARAPHRASE_LEDGER = 'paraphrases';

export interface Paraphrase {
  readonly proposal: Proposal;
  /** The latest ruling. */
  readonly ruling?: Ruling;
  /** `lapsed`: its reference has gone, or has other conditions than those that it was written for. */
  readonly state: 'pending' | 'accepted' | 'rejected' | 'clarify' | 'lapsed';
}

const STATES = { accept: 'accepted', reject: 'rejected', clarify: 'clarify' } as const;

export function conditionsHash({ contract }: Reference): string {
  return hashValue(conditionsOf(contract)).slice(0, 16);
}

/** Every wording that has been proposed for the suite's references, and where it stands. */
export async function readParaphrases(
  suitePath: string,
  references: readonly Reference[],
  problems: Problem[],
): Promise<Paraphrase[]> {
  const lines = await readLedger(suitePath, PARAPHRASE_LEDGER, paraphraseLineSchema, problems);
  if (lines.length === 0) return [];
  const proposals = new Map<string, Proposal>();
  const rulings = new Map<string, Ruling>();
  for (const line of lines) {
    if (line.action === 'propose') proposals.set(line.id, line);
    else rulings.set(line.id, line);
  }
  const current = new Map(references.map((reference) => [reference.id, conditionsHash(reference)]));
  return [...proposals.values()].map((proposal) => {
    const ruling = rulings.get(proposal.id);
    const lapsed = current.get(proposal.reference) !== proposal.conditions;
    return { proposal, ruling, state: lapsed ? 'lapsed' : ruling ? STATES[ruling.action] : 'pending' };
  });
}

/**
 * Adds the accepted paraphrases to a bank that holds the suite's own entries, and counts them all. Each points to its reference,
 * and takes the identity, tags, group and split of the first question that does. One that became a `clarify` question counts as accepted.
 */
export async function addParaphrases(
  suitePath: string,
  bank: Bank,
  files: SuiteFiles,
  problems: Problem[],
): Promise<Readiness['paraphrases']> {
  const paraphrases = (await readParaphrases(suitePath, bank.references, problems)).filter(({ state }) => state !== 'lapsed');
  const inUse = paraphrases.filter(({ state }) => state === 'accepted' || state === 'clarify');
  const file = ledgerPath(suitePath, PARAPHRASE_LEDGER);
  if (inUse.length > 0) await files.hashOf(file, { file });

  const firsts = new Map(
    bank.entries
      .filter(({ question }) => !question.follows)
      .map(({ spec }) => [spec.reference, spec] as const)
      .reverse(),
  );
  for (const { proposal, state } of inUse) {
    const { id, question, reference, style, language, origin } = proposal;
    const { identity, group, split, tags } = firsts.get(reference) ?? {};
    const value = {
      id,
      question,
      reference,
      origin: `paraphrase by ${origin}`,
      tags: { ...tags, wording: style ?? 'paraphrase', language },
      ...(identity && { identity }),
      ...(group && { group }),
      ...(split && { split }),
      // The reference's phrases belong to an answer, which this question should not get.
      ...(state === 'clarify' && { contract: { expect: 'clarify', mentions: [] } }),
    };
    await bank.addQuestion({ value, file, placeOf: () => ({ file }) });
  }
  return {
    proposed: paraphrases.length,
    accepted: inUse.length,
    rejected: paraphrases.filter(({ state }) => state === 'rejected').length,
  };
}
