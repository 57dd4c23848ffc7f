import { METRICS } from './families.js';
import { labelOf } from './label-pieces.js';
import type { Lexicon } from './lexicon.js';
import type { Label } from './reading.js';
import { rememberingBy } from './remembering.js';
import { scanPhrase } from './scan.js';
import { isContent, termsOf, topicsOf } from './terms.js';
import { is, type Token } from './tokens.js';
import type { ListName } from './words/index.js';

/** What some words speak of: known topics, in whichever language, and their other terms, which are mostly names. */
export interface Subject {
  readonly tokens: readonly Token[];
  readonly topics: readonly ListName[];
  readonly specifics: readonly string[];
  /** Both together. */
  readonly features: readonly string[];
}

/** A word that no topic covers, which is mostly a name. */
export function isSpecific(token: Token): boolean {
  return token.lists.topics.length === 0 && isContent(token) && !is(token, 'changes');
}

export function subjectOf(label: Label): Subject {
  if (label.subject) return label.subject;
  const { tokens } = label;
  const all = topicsOf(tokens);
  // 订单数 and "order count" say no more than "orders".
  const topics = all.includes('topic.count') ? all.filter((topic) => topic !== 'topic.count') : all;
  const specifics = termsOf(tokens, isSpecific);
  const features = topics.length === 0 ? specifics : specifics.length === 0 ? topics : (topics as string[]).concat(specifics);
  label.subject = { tokens, topics, specifics, features };
  return label.subject;
}

/** The subject of a short text, such as a value's name, a column's name or a question. */
export const subjectOfPhrase = rememberingBy((text, lexicon: Lexicon): Subject => {
  const { sentences } = scanPhrase(text.replace(/(?<=[a-z]{2})(?=[A-Z][a-z])/g, ' ').replaceAll('_', ' '), lexicon);
  return subjectOf(labelOf(sentences.flatMap(({ tokens }) => tokens)));
});

/** The measures among a subject's topics. */
export function metricsOf({ topics }: Subject): ListName[] {
  return topics.filter((topic) => METRICS.has(topic));
}

export function isMovement(token: Token): boolean {
  return is(token, 'changes') || ((is(token, 'rises') || is(token, 'falls')) && !is(token, 'topic.new'));
}

export function speaksOfChange(tokens: readonly Token[]): boolean {
  return tokens.some((token) => isMovement(token) || is(token, 'comparisons'));
}
