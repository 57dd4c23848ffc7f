import type { Readiness } from '../core/rubric.js';
import type { Reference } from './suite.js';

export type Lack = 'conditions' | 'result' | 'provenance' | 'approval';

/** What a reference still needs before a verdict can lean on it. */
export function lacksOf({ contract, spec, approval }: Reference): Lack[] {
  const { report, collected_by, collected_at } = spec.provenance ?? {};
  const has: Record<Lack, unknown> = {
    conditions: contract.given?.metric && (contract.window ?? contract.given.period ?? contract.given.snapshot),
    result: contract.result ? contract.result.expected.kind !== 'bad-reference' : contract.values?.length,
    provenance: report && collected_by && collected_at,
    approval: approval === 'approved',
  };
  return (Object.keys(has) as Lack[]).filter((need) => !has[need]);
}

export function readinessOf(references: readonly Reference[], paraphrases: Readiness['paraphrases']): Readiness {
  const lacks = references.map(lacksOf);
  const having = (need: Lack): number => lacks.filter((list) => !list.includes(need)).length;
  return {
    references: references.length,
    with_conditions: having('conditions'),
    with_result: having('result'),
    with_provenance: having('provenance'),
    approved: having('approval'),
    ready: lacks.filter((list) => list.length === 0).length,
    paraphrases,
  };
}
