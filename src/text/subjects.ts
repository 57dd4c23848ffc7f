import { labelOf } from './label-pieces.js';
import type { Lexicon } from './lexicon.js';
import { maskOf } from './lists.js';
import type { Label, Unit } from './reading.js';
import { rememberingBy } from './remembering.js';
import { scanPhrase } from './scan.js';
import { isContent, termsOf, topicsOf } from './terms.js';
import { is, isAny, type Token } from './tokens.js';
import type { ListName } from './words/index.js';

/** What some words speak of: known topics, in whichever language, and their other terms, which are mostly names. */
export interface Subject {
  readonly tokens: readonly Token[];
  readonly topics: readonly ListName[];
  readonly specifics: readonly string[];
  /** Both together. */
  readonly features: readonly string[];
}

function family(...names: string[]): readonly ListName[] {
  return names.map((name) => `topic.${name}` as ListName);
}

const AMOUNTS = family('revenue', 'refunds', 'cost', 'profit', 'tax', 'discount', 'aov');
const COUNTS = family('orders', 'customers', 'refunds');
const RATES = family('conversion', 'churn', 'retention', 'refunds');

/** What is measured. */
export const METRICS: ReadonlySet<ListName> = new Set([
  ...AMOUNTS,
  ...COUNTS,
  ...RATES,
  ...family(
    'spend',
    'price',
    'units',
    'signups',
    'traffic',
    'cancellations',
    'stock',
    'staff',
    'pay',
    'projects',
    'complaints',
    'score',
  ),
]);

/** What a measure is broken down by. */
export const DIMENSIONS: ReadonlySet<ListName> = new Set(family('store', 'region', 'channel', 'product', 'category', 'city'));

export const COMPASS = family('east', 'west', 'north', 'south');

/** Within a family, a figure can be only one thing. */
const OPPOSITES = [
  COMPASS,
  family('gross', 'net'),
  family('new', 'returning'),
  family('online', 'offline'),
  family('highest', 'lowest'),
  family('average', 'median'),
];

const FAMILIES = { money: [AMOUNTS, ...OPPOSITES], plain: [AMOUNTS, COUNTS, ...OPPOSITES], rate: [RATES, AMOUNTS, ...OPPOSITES] };

export function familiesFor(unit: Unit): readonly (readonly ListName[])[] {
  return FAMILIES[unit === 'money' || unit === 'plain' ? unit : 'rate'];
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

const METRIC_LISTS = maskOf(...METRICS);

export function isMetric(token: Token): boolean {
  return token.lists.topics.length > 0 && !token.period && isAny(token, METRIC_LISTS);
}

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
