import type { Language } from '../../core/words.js';
import type { Conditions } from '../../suite/paraphrase-conditions.js';
import { NameIndex } from '../../text/names.js';
import type { Passage } from '../../text/scan.js';
import { subjectOf, subjectOfPhrase } from '../../text/subjects.js';
import { readFilter } from './filters.js';
import { SHAPE_CHECKS } from './shape-checks.js';
import { SUBJECT_CHECKS } from './subject-checks.js';
import { spoken, type Terms } from './terms.js';

export interface Flag {
  readonly check: 'leak' | 'metric' | 'scope' | 'dates' | 'filter' | 'grouping' | 'order' | 'count' | 'unit' | 'added-ask';
  readonly message: string;
}

/** Each way in which a question asks for something other than the conditions. The checks go by words, so a person has the last say. */
export function findChanges(passage: Passage, conditions: Conditions, terms: Terms = {}): Flag[] {
  const { lexicon, sentences } = passage;
  const wordings = (name: string): string[] =>
    (['en', 'zh'] satisfies Language[]).map((language) => spoken(name, language, terms));
  const asked = subjectOf({ tokens: sentences.flatMap(({ tokens }) => tokens) });
  const { metrics, scope, scopeColumn = '', groupBy, filters } = conditions;
  const filterWords = filters.flatMap((sql) => [readFilter(sql)?.column ?? sql, ...(readFilter(sql)?.values ?? [])]);
  const known = subjectOfPhrase(
    [...metrics, ...scope, scopeColumn, ...groupBy, ...filterWords].flatMap(wordings).join(' ; '),
    lexicon,
  );

  const names = (name: string): boolean => {
    const index = new NameIndex([name, ...wordings(name)].map((wording) => [wording, true] as const));
    const byTopic = (wording: string): boolean => {
      const { features } = subjectOfPhrase(wording, lexicon);
      return features.length > 0 && features.every((feature) => asked.features.includes(feature));
    };
    return sentences.some((sentence) => index.mentionsIn(sentence).length > 0) || wordings(name).some(byTopic);
  };
  const comparison = { passage, asked, conditions, known, names };
  return Object.entries({ ...SUBJECT_CHECKS, ...SHAPE_CHECKS }).flatMap(([check, find]) => {
    const message = find(comparison);
    return message ? { check: check as Flag['check'], message } : [];
  });
}
