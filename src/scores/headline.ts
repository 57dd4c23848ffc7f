import { inLanguage, type Language } from '../core/words.js';
import type { Finding } from './summary.js';

const IRREGULAR: Readonly<Record<string, string>> = {
  are: 'is',
  have: 'has',
  were: 'was',
  cannot: 'cannot',
  may: 'may',
  did: 'did',
};

/** "9 questions lose the last day of the period", and "1 question loses…". */
export function findingHeadline({ questions, words }: Pick<Finding, 'questions' | 'words'>, language: Language = 'en'): string {
  const cause = inLanguage(words, language);
  if (language === 'zh') return `${questions} 个问题${cause}`;
  return questions === 1
    ? `1 question ${cause.replace(/^[a-z]+/, singular)}`
    : `${questions.toLocaleString('en-US')} questions ${cause}`;
}

function singular(verb: string): string {
  return IRREGULAR[verb] ?? (/(?:s|sh|ch|x|o)$/.test(verb) ? `${verb}es` : `${verb.replace(/(?<=[^aeiou])y$/, 'ie')}s`);
}
