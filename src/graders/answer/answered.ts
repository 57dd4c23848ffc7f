import { accepts } from '../../core/contract.js';
import { stepName } from '../../core/trace.js';
import { no, unknown, type Verdict, yes } from '../../core/verdict.js';
import { succeeded } from '../../evidence/steps.js';
import { defineGrader, type Trial } from '../grader.js';
import { describeHolding, HOLDING_CAUSES } from './held-back.js';
import { cite } from './quote.js';

export const answered = defineGrader({
  name: 'answered',
  tier: 'primary',
  failureClass: 'interpretation',
  mend: 'context',
  layer: 'intent',
  visibleInAnswer: true,
  checksContract: (contract) => contract.expect !== undefined,
  description: { en: 'The agent gave an answer.', zh: '智能体给出了回答。' },
  rules: `A caveat, an apology or a closing question beside a result is fine. A refusal, a hand-off, a counter-question, a bare plan or an
admitted failure in place of one is \`no\`. "No matching rows" is an answer. A data-only agent has answered when its last query succeeded.
The grader does not apply where \`expect\` leaves out \`answer\`.

Holding back is recognised from word lists, which a suite can extend under \`words\`. It does not judge whether the answer is right, or on the subject.`,
  causes: HOLDING_CAUSES,

  grade(trial) {
    const { contract, evidence, trace } = trial;
    if (!accepts(contract, 'answer')) return unknown('not-applicable', 'The contract does not accept an answer.');
    const { reading } = evidence;
    if (!reading) return answeredByQuery(trial);

    const holding = reading.holdings[0];
    if (evidence.stance === 'answer' || !holding)
      return yes('The agent gave an answer.', { span: reading.result && cite(reading.result) });
    if (holding.way === 'nothing' && reading.text.trim() !== '' && trace.artifacts.length > 0)
      return yes('The agent answered with an attachment.');
    return no(`${describeHolding(reading, holding)} An answer was expected.`, { span: holding.span, cause: holding.way });
  },
});

function answeredByQuery({ evidence }: Trial): Verdict {
  if (!evidence.recorded) return unknown('no-evidence', 'The trace records neither an answer nor steps.');
  const step = evidence.attempts.at(-1)?.step;
  if (!step) return no('The agent gave no answer and ran no data query.', { cause: 'nothing' });
  return succeeded(step)
    ? yes(`${stepName(step)}, the last query, is the answer.`, { step: step.index })
    : no(`${stepName(step)}, the last query, failed, so there is no answer.`, { step: step.index, cause: 'failure' });
}
