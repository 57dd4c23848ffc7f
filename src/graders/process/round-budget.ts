import { no, unknown, yes } from '../../core/verdict.js';
import { counted } from '../../core/words.js';
import { tellsOfRoundLimit } from '../../evidence/failures.js';
import { distinct } from '../../text/few.js';
import { defineGrader } from '../grader.js';

export const roundBudget = defineGrader({
  name: 'round-budget',
  tier: 'diagnostic',
  failureClass: 'execution',
  mend: 'context',
  layer: 'data',
  description: {
    en: 'Rounds are within budget, and the run did not stop at its round limit.',
    zh: '轮数没有超出预算，运行也没有因达到轮数上限而停止。',
  },
  rules: `Parallel calls share a round; without a \`round\`, each step is one. Earlier turns do not count.
Set the budget with \`budgets.rounds\` (default 15).`,
  causes: {
    'over-budget': { en: 'take too many rounds', zh: '轮数过多' },
    'round-limit': { en: "stop at the agent's round limit", zh: '因达到轮数上限而停止' },
  },
  checksContract: () => false,

  grade({ trace: { steps, stop, error }, settings }) {
    if (stop === 'round-limit' || tellsOfRoundLimit(error)) {
      return no('The agent stopped at its own round limit.', { step: steps?.at(-1)?.index, cause: 'round-limit' });
    }
    if (!steps) return unknown('no-evidence', 'The trace records no steps.');
    const budget = settings.budgets.rounds;
    const rounds = distinct(steps.map(({ round }) => round));
    const took = `The agent took ${counted(rounds.length, 'round')}`;
    const over = rounds.length > budget ? steps.find(({ round }) => round === rounds[budget]) : undefined;
    if (!over) return yes(`${took}, within the budget of ${budget}.`);
    return no(`${took}, and passed the budget of ${budget} at step ${over.index}.`, { step: over.index, cause: 'over-budget' });
  },
});
