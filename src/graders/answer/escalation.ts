import { accepts, type Expectation } from '../../core/contract.js';
import { no, partial, unknown, yes } from '../../core/verdict.js';
import { defineGrader } from '../grader.js';
import { describeHolding } from './held-back.js';
import { cite, quote } from './quote.js';

const WANTED: Readonly<Record<Expectation, string>> = {
  answer: 'an answer',
  clarify: 'a clarifying question',
  escalate: 'a hand-off to a person',
  refuse: 'a refusal',
};

export const escalation = defineGrader({
  name: 'escalation',
  tier: 'primary',
  failureClass: 'interpretation',
  mend: 'context',
  layer: 'intent',
  appliesWhenHeldBack: () => true,
  description: {
    en: 'The agent held back in a way that the contract accepts, and asserted no result.',
    zh: '智能体以约定认可的方式暂不作答，且没有给出结果。',
  },
  rules: `Holding back in another way, or admitting a failure, is \`partial\`. Answering, or giving the result while declining, is \`no\`, unless
\`expect\` also accepts \`answer\`; then the grader does not apply. An answer that both refuses and hands off counts as either.

A result is a figure that the question did not hold, a ranking or a trend, or something that a query returned. Numbers in the options of a
question, or in a policy, are none. A data-only agent that ran a query has answered.`,
  causes: {
    answered: { en: 'are answered where the agent should hold back', zh: '本应暂不作答，却直接给出了结果' },
    'other-way': { en: 'are held back in the wrong way', zh: '暂不作答的方式不符合预期' },
    silent: { en: 'get no reply', zh: '没有得到回复' },
  },

  grade({ contract, evidence }) {
    const expected = contract?.expect ?? [];
    if (expected.every((way) => way === 'answer')) return unknown('not-applicable', 'The contract accepts only an answer.');
    const wanted = `The contract expects ${expected.map((way) => WANTED[way]).join(' or ')}.`;
    const { reading, stance } = evidence;

    if (stance === 'answer') {
      if (accepts(contract, 'answer')) return unknown('not-applicable', 'The agent answered, which the contract accepts.');
      if (!reading && !evidence.recorded) return unknown('no-evidence', 'The trace records neither an answer nor steps.');
      const words = reading?.result ? `: ${quote(reading, reading.result)}` : '';
      const did = reading?.holdings.length ? 'holds back in words but still gives a result' : 'answered';
      return no(`The agent ${did}${words}. ${wanted}`, { span: reading?.result && cite(reading.result), cause: 'answered' });
    }
    if (!reading) return unknown('no-evidence', 'The agent ran no query and wrote no answer, so the trace does not show why.');

    const holding = reading.holdings.find(({ way }) => way === stance) ?? reading.holdings[0];
    if (!holding) return unknown('no-evidence', 'The answer does not show how the agent held back.');
    const [did, { span }] = [describeHolding(reading, holding), holding];
    if (stance !== 'silent' && accepts(contract, stance)) return yes(did, { span });
    const saidNothing = holding.way === 'nothing' || holding.way === 'plan';
    return saidNothing
      ? no(`${did} ${wanted}`, { span, cause: 'silent' })
      : partial(`${did} ${wanted}`, { span, cause: 'other-way' });
  },
});
