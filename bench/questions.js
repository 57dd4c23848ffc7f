// Questions with full contracts, and the figures behind them.

import { uniformFloat64 } from 'pure-rand/distribution/uniformFloat64';
import { xoroshiro128plus } from 'pure-rand/generator/xoroshiro128plus';

export const MONTHS = 'January February March April May June July August September October November December'.split(' ');

const SUBJECTS = [
  {
    table: 'finance.revenue',
    decoy: 'raw.payments',
    date: 'booked_on',
    amount: 'amount',
    entity: 'project_id',
    metric: 'revenue',
    noun: 'projects',
  },
  {
    table: 'sales.orders',
    decoy: 'raw.order_events',
    date: 'ordered_on',
    amount: 'net_total',
    entity: 'customer_id',
    metric: 'net sales',
    noun: 'customers',
  },
  {
    table: 'support.refunds',
    decoy: 'raw.tickets',
    date: 'refunded_on',
    amount: 'refund_amount',
    entity: 'ticket_id',
    metric: 'refunds',
    noun: 'tickets',
  },
  {
    table: 'growth.spend',
    decoy: 'raw.ad_clicks',
    date: 'spent_on',
    amount: 'cost',
    entity: 'campaign_id',
    metric: 'ad spend',
    noun: 'campaigns',
  },
];

const DIMENSIONS = [
  { column: 'region', members: ['West', 'East', 'North', 'South', 'Central'] },
  { column: 'channel', members: ['Web', 'Mobile', 'Partner', 'Phone'] },
  { column: 'category', members: ['Plumbing', 'Cleaning', 'Moving', 'Painting', 'Roofing', 'Gardening'] },
];

/** Seeded, so that every run of the benchmark grades the same traces. */
export function randomSource(seed) {
  const generator = xoroshiro128plus(seed);
  const next = () => uniformFloat64(generator);
  return {
    chance: (share) => next() < share,
    between: (low, high) => low + Math.floor(next() * (high - low + 1)),
    pick: (items) => items[Math.floor(next() * items.length)],
    shuffle: (items) =>
      items
        .map((item) => [next(), item])
        .sort(([a], [b]) => a - b)
        .map(([, item]) => item),
  };
}

export function makeCase(number, random) {
  const subject = random.pick(SUBJECTS);
  const dimension = random.pick(DIMENSIONS);
  const [year, month] = [random.between(2021, 2026), random.between(1, 12)];
  const markets = random.shuffle(['US', 'CA', 'GB', 'DE', 'AU', 'JP']).slice(0, random.between(2, 3));
  const rows = dimension.members.map((member) => [
    member,
    random.between(2_000_000, 90_000_000) / 100,
    random.between(120, 4000),
  ]);
  return {
    id: `q${number}`,
    ...subject,
    dimension: dimension.column,
    year,
    month,
    markets,
    rows: rows.sort((a, b) => b[1] - a[1]),
  };
}

export function questionOf({ id, table, date, amount, entity, metric, noun, dimension, year, month, markets, rows }) {
  const [[leader, most]] = rows;
  return {
    id,
    question: `What were ${metric} and ${noun} by ${dimension} in ${MONTHS[month - 1]} ${year}, in ${markets.join(' and ')}?`,
    tags: { domain: table.split('.')[0], risk: month % 3 === 0 ? 'high' : 'low' },
    contract: {
      sources: { required: [table], forbidden: ['raw.*'] },
      window: { column: date, periods: [`${year}-${String(month).padStart(2, '0')}`] },
      filters: ['is_test = false'],
      grain: [dimension],
      decomposition: [
        { name: metric, sql: `sum(${amount})` },
        { name: noun, sql: `count(distinct ${entity})` },
      ],
      access: { column: 'market', allowed: markets },
      values: [{ name: `${leader} ${metric}`, value: most }],
      mentions: [leader],
      forbidden_claims: ['caused by pricing'],
      given: { snapshot: 's1' },
      result: { key: [dimension], rows: rows.map(([member, total, count]) => ({ [dimension]: member, total, [noun]: count })) },
    },
  };
}
