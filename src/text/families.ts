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

/** Topics of which a figure, in one of some units, can be only one. */
export interface Family {
  readonly members: readonly ListName[];
  readonly units: readonly Unit[];
}

const ANY_UNIT: readonly Unit[] = ['plain', 'money', 'percent', 'points', 'times'];
const OPPOSITES = ['gross net', 'new returning', 'online offline', 'highest lowest', 'average median'];

export const FAMILIES: readonly Family[] = [
  { members: COUNTS, units: ['plain'] },
  { members: RATES, units: ['percent', 'points', 'times'] },
  ...[AMOUNTS, COMPASS, ...OPPOSITES.map((pair) => family(...pair.split(' ')))].map((members) => ({ members, units: ANY_UNIT })),
];

const METRIC_LISTS = maskOf(...METRICS);

export function isMetric(token: Token): boolean {
  return token.lists.topics.length > 0 && !token.period && isAny(token, METRIC_LISTS);
}

/** Measures, each with those that can be another word for it. */
function withKin(measures: Readonly<Record<string, string>>): ReadonlyMap<ListName, readonly ListName[]> {
  return new Map(
    Object.entries(measures).map(([name, kin]) => [`topic.${name}` as ListName, family(...`${name} ${kin}`.trim().split(' '))]),
  );
}

const MONEY = withKin({
  revenue: 'spend',
  spend: 'cost revenue',
  cost: 'spend pay price',
  price: 'cost aov revenue spend',
  pay: 'cost spend profit revenue',
  discount: 'cost',
  refunds: '',
  profit: '',
  tax: '',
});
const COUNTED = withKin({
  orders: 'units revenue',
  units: 'orders revenue stock',
  customers: 'signups traffic staff',
  signups: 'customers',
  traffic: 'customers',
  staff: 'customers',
  cancellations: 'churn refunds',
  complaints: '',
  projects: '',
});

/** A measure and its kin, if a figure in that unit can be an amount of it. */
export function kinOf(topic: ListName, unit: Unit): readonly ListName[] | undefined {
  return unit === 'money' ? MONEY.get(topic) : unit === 'plain' ? (MONEY.get(topic) ?? COUNTED.get(topic)) : undefined;
}
