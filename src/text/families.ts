import { maskOf } from './lists.js';
import type { Unit } from './reading.js';
import { isAny, type Token } from './tokens.js';
import type { ListName } from './words/index.js';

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

const METRIC_LISTS = maskOf(...METRICS);

export function isMetric(token: Token): boolean {
  return token.lists.topics.length > 0 && !token.period && isAny(token, METRIC_LISTS);
}
