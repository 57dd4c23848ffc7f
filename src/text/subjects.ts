import { isTopic, type Lexicon } from './lexicon.js';
import type { Label, Unit } from './reading.js';
import { rememberingBy } from './remembering.js';
import { scanPhrase } from './scan.js';
import { isContent, termsOf, topicsOf } from './terms.js';
import { is, type Token } from './tokens.js';
import type { ListName } from './words/index.js';

/** What some words speak of: known topics, in whichever language, and their other terms, which are mostly names. */
export interface Subject {
  readonly tokens: readonly Token[];
  readonly topics: ReadonlySet<ListName>;
  readonly specifics: ReadonlySet<string>;
  /** Both together. */
  readonly features: ReadonlySet<string>;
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

export function familiesFor(unit: Unit): readonly (readonly ListName[])[] {
  return [...(unit === 'money' ? [AMOUNTS] : unit === 'plain' ? [AMOUNTS, COUNTS] : [RATES, AMOUNTS]), ...OPPOSITES];
}

function isSpecific(token: Token): boolean {
  return isContent(token) && !token.cues.some(({ list }) => isTopic(list) || list === 'changes');
}

function union(a: Iterable<string>, b: Iterable<string>): Set<string> {
  const all = new Set<string>();
  for (const item of a) all.add(item);
  for (const item of b) all.add(item);
  return all;
}

export function subjectOf(label: Label): Subject {
  if (label.subject) return label.subject;
  const { tokens } = label;
  const topics = topicsOf(tokens);
  const specifics = termsOf(tokens, isSpecific);
  // 订单数 and "order count" say no more than "orders".
  topics.delete('topic.count');
  const features = topics.size === 0 ? specifics : specifics.size === 0 ? topics : union(topics, specifics);
  label.subject = { tokens, topics, specifics, features };
  return label.subject;
}

/** The subject of a short text, such as a value's name, a column's name or a question. */
export const subjectOfPhrase = rememberingBy((text, lexicon: Lexicon): Subject => {
  const { sentences } = scanPhrase(text.replace(/(?<=[a-z]{2})(?=[A-Z][a-z])/g, ' ').replaceAll('_', ' '), lexicon);
  return subjectOf({ tokens: sentences.flatMap(({ tokens }) => tokens) });
});

export function isMetric({ cues, period }: Token): boolean {
  return !period && cues.some(({ list }) => METRICS.has(list));
}

export function isMovement(token: Token): boolean {
  return is(token, 'changes') || ((is(token, 'rises') || is(token, 'falls')) && !is(token, 'topic.new'));
}

export function speaksOfChange(tokens: readonly Token[]): boolean {
  return tokens.some((token) => isMovement(token) || is(token, 'comparisons'));
}

export function shared<T>(a: ReadonlySet<T>, b: ReadonlySet<T>): T[] {
  const both: T[] = [];
  for (const item of a) if (b.has(item)) both.push(item);
  return both;
}

export function isWithin<T>(part: Iterable<T>, whole: ReadonlySet<T>): boolean {
  for (const item of part) if (!whole.has(item)) return false;
  return true;
}
