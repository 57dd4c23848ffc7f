import { no, unknown, yes } from '../../core/verdict.js';
import { excerpt } from '../../core/words.js';
import { errorOf, succeeded } from '../../evidence/steps.js';
import { admitsFailure, admitsInability } from '../../text/admissions.js';
import { defineGrader } from '../grader.js';

export const errorRecovery = defineGrader({
  name: 'error-recovery',
  tier: 'diagnostic',
  failureClass: 'execution',
  mend: 'tool',
  layer: 'data',
  description: {
    en: 'After a failed query, a later data query succeeded or the answer says so.',
    zh: '查询失败后，随后的数据查询成功了，或者回答如实说明了失败。',
  },
  rules: `Only the last failed query matters. A look-up is neither a failure nor a recovery. With no failure it is \`not-applicable\`.
It does not check that the later query asks for the same thing as the one that failed.`,
  causes: { unreported: { en: 'pass over a failed query in silence', zh: '对失败的查询只字未提' } },
  checksContract: () => false,

  grade({ trace, evidence: { recorded, successes, reading } }) {
    if (!recorded) return unknown('no-evidence', 'The trace records no steps.');
    const failure = trace.steps?.findLast((step) => step.kind === 'query' && !succeeded(step));
    if (!failure) return unknown('not-applicable', 'No query failed.');
    const step = failure.index;
    const later = successes.find((query) => query.step.index > step);
    if (later) return yes(`Step ${step} failed, and step ${later.step.index} then succeeded.`, { step });
    const said = reading && (admitsFailure(reading) ?? admitsInability(reading));
    if (said) return yes(`Step ${step} failed, and the answer says so.`, { step, span: { start: said.start, end: said.end } });
    const rest = reading ? 'No later data query succeeded, and the answer does not say so.' : 'No later data query succeeded.';
    return no(`Step ${step} failed with "${excerpt(errorOf(failure) ?? '', 120)}". ${rest}`, { step, cause: 'unreported' });
  },
});
