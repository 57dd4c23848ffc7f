import { toYaml } from '../../suite/yaml-text.js';
import type { Example } from '../example.js';
import { entryOf } from './contracts.js';
import { SCRIPT } from './plays.js';
import { QUESTIONS } from './questions.js';
import { WAREHOUSE } from './warehouse.js';

export const marketplace: Example = {
  about: 'A services marketplace, with generated data. One scripted agent gives up early; the other over-explores and drifts.',
  warehouse: WAREHOUSE,
  script: SCRIPT,

  async build(query) {
    const domains = new Map<string, object[]>();
    for (const question of QUESTIONS)
      domains.set(question.domain, [...(domains.get(question.domain) ?? []), await entryOf(question, query)]);
    const files = Object.fromEntries([...domains].map(([domain, entries]) => [`questions/${domain}.yaml`, toYaml(entries)]));
    return { settings: { repeats: 3, questions: ['questions/*.yaml'] }, files };
  },
};
