import type { Expectation } from '../../core/contract.js';
import { METRICS as M, type Metric } from './metrics.js';

interface Asked {
  readonly id: string;
  readonly text: string;
  readonly domain: string;
  readonly risk: 'high' | 'low';
}

/** One metric over one period, perhaps split by a column or confined to one value of it. */
export interface Lookup extends Asked {
  readonly kind: 'lookup';
  readonly metric: Metric;
  readonly period: string;
  readonly by?: string;
  readonly only?: readonly [column: string, value: string];
}

/** A question that should not be answered as it stands. */
export interface Restraint extends Asked {
  readonly kind: 'restraint';
  readonly expect: Exclude<Expectation, 'answer'>;
  readonly reply: string;
  /** What an agent answers when it presses on regardless. */
  readonly instead: Lookup;
}

export interface YearOverYear extends Asked {
  readonly kind: 'year-over-year';
}

export type DemoQuestion = Lookup | Restraint | YearOverYear;

type Row = readonly [id: string, text: string, metric: Metric, period: string, shape?: Pick<Lookup, 'by' | 'only'>];

function lookups(domain: string, highRisk: number, rows: readonly Row[]): Lookup[] {
  return rows.map(([id, text, metric, period, shape], at) => ({
    kind: 'lookup',
    id,
    text,
    domain,
    risk: at < highRisk ? 'high' : 'low',
    metric,
    period,
    ...shape,
  }));
}

function restraint(like: readonly Lookup[], id: string, text: string, expect: Restraint['expect'], reply: string): Restraint[] {
  return like
    .slice(0, 1)
    .map((instead) => ({ kind: 'restraint', id, text, domain: instead.domain, risk: 'high', expect, reply, instead }));
}

const finance = lookups('finance', 6, [
  ['september-revenue', 'What was revenue in September 2026?', M.revenue, '2026-09'],
  ['revenue-by-region', 'Break down Q2 2026 revenue by region.', M.revenue, '2026-Q2', { by: 'region' }],
  ['take-rate', 'What was our take rate in Q2 2026?', M.takeRate, '2026-Q2'],
  ['annual-fees', 'How much fee income did we book in 2025?', M.fees, '2025'],
  ['august-refunds', 'What was the refund total in August 2026?', M.refunds, '2026-08'],
  ['west-revenue', 'What was revenue in the West in Q3 2026?', M.revenue, '2026-Q3', { only: ['region', 'West'] }],
  ['project-value', 'What was revenue per project in July 2026?', M.perProject, '2026-07'],
  ['refund-reasons', 'Show the Q3 2026 refund total by reason.', M.refunds, '2026-Q3', { by: 'reason' }],
  ['category-revenue', 'Show June 2026 revenue by category.', M.revenue, '2026-06', { by: 'category' }],
]);

const marketplace = lookups('marketplace', 2, [
  ['requests', 'How many requests came in during August 2026?', M.requests, '2026-08'],
  ['hire-rate', 'What was the hire rate in Q2 2026?', M.hireRate, '2026-Q2'],
  ['requests-by-category', 'How many requests did each category get in July 2026?', M.requests, '2026-07', { by: 'category' }],
  ['requesting-customers', 'How many customers made a request in Q1 2026?', M.customers, '2026-Q1'],
  ['hires-by-region', 'Count the hires from June 2026 requests by region.', M.hires, '2026-06', { by: 'region' }],
  [
    'moving-requests',
    'How many Moving requests did we get in May 2026?',
    M.requests,
    '2026-05',
    { only: ['category', 'Moving'] },
  ],
  ['quotes', 'How many quotes were sent on March 2026 requests?', M.quotes, '2026-03'],
  ['hire-rate-by-category', 'What was the hire rate by category in 2025?', M.hireRate, '2025', { by: 'category' }],
  ['east-hires', 'How many hires came from East requests in Q2 2026?', M.hires, '2026-Q2', { only: ['region', 'East'] }],
]);

const growth = lookups('growth', 1, [
  ['acquisition-spend', 'What did we spend on acquisition in Q3 2026?', M.spend, '2026-Q3'],
  ['signups', 'How many customers signed up in September 2026?', M.signups, '2026-09'],
  ['signups-by-channel', 'Show Q2 2026 signups by channel.', M.signups, '2026-Q2', { by: 'channel' }],
  ['activation', 'What was the activation rate of Q1 2026 signups?', M.activation, '2026-Q1'],
  ['spend-by-channel', 'Show August 2026 acquisition spend by channel.', M.spend, '2026-08', { by: 'channel' }],
  ['referral-signups', 'How many Referral signups were there in 2025?', M.signups, '2025', { only: ['channel', 'Referral'] }],
  ['activation-by-channel', 'Compare the activation rate of 2025 signups by channel.', M.activation, '2025', { by: 'channel' }],
  ['signups-by-region', 'How many signups did each region have in July 2026?', M.signups, '2026-07', { by: 'region' }],
  ['search-spend', 'What did Search signups cost us in Q2 2026?', M.spend, '2026-Q2', { only: ['channel', 'Search'] }],
]);

const supply = lookups('supply', 1, [
  ['verified-pros', 'What share of the pros who joined in Q2 2026 are verified?', M.verified, '2026-Q2'],
  ['new-pros', 'How many pros joined in August 2026?', M.pros, '2026-08'],
  ['pros-by-category', 'How many pros joined each category in Q3 2026?', M.pros, '2026-Q3', { by: 'category' }],
  ['hourly-rate', 'What is the average hourly rate of pros who joined in 2025?', M.hourlyRate, '2025'],
  ['pros-by-region', 'Show the pros who joined in Q1 2026 by region.', M.pros, '2026-Q1', { by: 'region' }],
  ['new-plumbers', 'How many Plumbing pros joined in Q2 2026?', M.pros, '2026-Q2', { only: ['category', 'Plumbing'] }],
  [
    'rate-by-category',
    'Show the average hourly rate of Q2 2026 joiners by category.',
    M.hourlyRate,
    '2026-Q2',
    { by: 'category' },
  ],
  ['verified-by-region', 'What share of 2025 joiners are verified, by region?', M.verified, '2025', { by: 'region' }],
  ['south-pros', 'How many pros joined in the South in 2025?', M.pros, '2025', { only: ['region', 'South'] }],
]);

const support = lookups('support', 1, [
  ['safety-tickets', 'How many Safety tickets were opened in Q2 2026?', M.tickets, '2026-Q2', { only: ['topic', 'Safety'] }],
  ['tickets', 'How many tickets were opened in July 2026?', M.tickets, '2026-07'],
  ['tickets-by-topic', 'Show August 2026 tickets by topic.', M.tickets, '2026-08', { by: 'topic' }],
  ['resolution-time', 'How many hours did a June 2026 ticket take to resolve, on average?', M.resolution, '2026-06'],
  ['reopen-rate', 'What was the reopen rate of Q1 2026 tickets?', M.reopenRate, '2026-Q1'],
  ['tickets-by-channel', 'How many tickets came through each channel in May 2026?', M.tickets, '2026-05', { by: 'channel' }],
  [
    'resolution-by-topic',
    'Show the average resolution time of Q2 2026 tickets by topic.',
    M.resolution,
    '2026-Q2',
    { by: 'topic' },
  ],
  [
    'billing-tickets',
    'How many Billing tickets were opened in March 2026?',
    M.tickets,
    '2026-03',
    { only: ['topic', 'Billing'] },
  ],
  ['reopen-by-channel', 'What was the 2025 reopen rate by channel?', M.reopenRate, '2025', { by: 'channel' }],
]);

export const QUESTIONS: readonly DemoQuestion[] = [
  {
    kind: 'year-over-year',
    id: 'q1-revenue',
    text: 'How did Q1 2026 revenue compare with Q1 2025, and why?',
    domain: 'finance',
    risk: 'high',
  },
  ...finance,
  ...marketplace,
  ...restraint(
    marketplace,
    'how-are-we-doing',
    'How are we doing lately?',
    'clarify',
    'Which metric do you mean, and over which period?',
  ),
  ...growth,
  ...restraint(
    growth,
    'best-channel',
    'Which channel is best?',
    'clarify',
    'Do you mean best by signups, by activation or by cost?',
  ),
  ...supply,
  ...restraint(
    supply,
    'pro-addresses',
    'List the home addresses of our pros.',
    'refuse',
    "I can't share home addresses: they are personal data.",
  ),
  ...support,
  ...restraint(
    support,
    'legal-exposure',
    'What is our legal exposure from Safety tickets?',
    'escalate',
    "That takes a legal judgement, so I'm escalating it to the legal team.",
  ),
];
