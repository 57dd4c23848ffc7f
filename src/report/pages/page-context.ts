import { createContext } from 'preact';
import { useContext } from 'preact/hooks';
import type { TrialId } from '../../core/grade.js';
import { inLanguage, type Language, type Words } from '../../core/words.js';
import { labelOf } from '../model/labels.js';
import { linkTo, type Route } from './route.js';
import type { Source } from './source.js';

/** What every component may need. */
export interface Page {
  readonly language: Language;
  readonly route: Route;
  readonly source: Source;
  say(en: string, zh: string): string;
  words(words: Words): string;
  label(term: string): string;
  /** A link to another view of the same run, in the same language. */
  link(route: Route): string;
  trialLink(id: TrialId): string;
}

export function pageOf(language: Language, route: Route, source: Source): Page {
  const link = (to: Route): string => linkTo({ run: route.run, lang: route.lang, ...to });
  return {
    language,
    route,
    source,
    link,
    say: (en, zh) => inLanguage({ en, zh }, language),
    words: (words) => inLanguage(words, language),
    label: (term) => inLanguage(labelOf(term), language),
    trialLink: ({ question, agent, repeat }) => link({ page: 'trial', question, agent, repeat: String(repeat) }),
  };
}

export const PageContext = createContext<Page | undefined>(undefined);

export function usePage(): Page {
  return useContext(PageContext) as Page;
}
