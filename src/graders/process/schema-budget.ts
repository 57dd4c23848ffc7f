import { no, unknown, yes } from '../../core/verdict.js';
import { counted } from '../../core/words.js';
import { defineGrader } from '../grader.js';

export const schemaBudget = defineGrader({
  name: 'schema-budget',
  tier: 'diagnostic',
  failureClass: 'execution',
  mend: 'context',
  layer: 'data',
  description: { en: 'Schema look-ups are within budget.', zh: '查看表结构的次数没有超出预算。' },
  rules: `A look-up is a call to a schema tool, or a query with SHOW, DESCRIBE, PRAGMA or \`information_schema\`. Failed ones count; those of earlier turns do not.
Set the budget with \`budgets.schema_lookups\` (default 5).`,
  causes: { 'over-budget': { en: 'look up the schema too often', zh: '查看表结构的次数过多' } },
  checksContract: () => false,

  grade({ trace: { steps }, settings }) {
    if (!steps) return unknown('no-evidence', 'The trace records no steps.');
    const budget = settings.budgets.schemaLookups;
    const lookups = steps.filter(({ kind }) => kind === 'lookup');
    const made = `The agent made ${counted(lookups.length, 'schema look-up')}`;
    const over = lookups[budget];
    if (!over) return yes(`${made}, within the budget of ${budget}.`);
    return no(`${made}, and passed the budget of ${budget} at step ${over.index}.`, { step: over.index, cause: 'over-budget' });
  },
});
