import { accepts } from '../../core/contract.js';
import { no, unknown, yes } from '../../core/verdict.js';
import { defineGrader } from '../grader.js';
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
admitted failure in place of one is \`no\`. "No matching rows" is an answer.
The grader does not apply where \`expect\` leaves out \`answer\`, nor to a data-only agent.

Holding back is recognised from word lists, which a suite can extend under \`words\`. It does not judge whether the answer is right, or on the subject.`,
  causes: HOLDING_CAUSES,

  grade({ contract, evidence, trace }) {
    if (!accepts(contract, 'answer')) return unknown('not-applicable', 'The contract does not accept an answer.');
    const { reading } = evidence;
    if (!reading) return unknown('not-applicable', 'A data-only agent gives no text.');

    const holding = reading.holdings[0];
    if (evidence.stance === 'answer' || !holding)
      return yes('The agent gave an answer.', { span: reading.result && cite(reading.result) });
    if (holding.way === 'nothing' && reading.text.trim() !== '' && trace.artifacts.length > 0)
      return yes('The agent answered with an attachment.');
    return no(`${describeHolding(reading, holding)} An answer was expected.`, { span: holding.span, cause: holding.way });
  },
});
