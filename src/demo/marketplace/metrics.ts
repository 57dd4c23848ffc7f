export interface Source {
  readonly table: string;
  /** The plausible table that is wrong. */
  readonly twin: string;
  readonly column: string;
  readonly type: 'date' | 'timestamp';
}

export interface Metric {
  readonly source: Source;
  /** As an answer names it. With underscores for spaces, it is also the result's column. */
  readonly label: string;
  readonly sql: string;
  readonly format: 'money' | 'count' | 'percent' | 'number';
  /** For a ratio of sums, the mean of ratios that is easily mistaken for it. */
  readonly meanOfRatios?: string;
}

const revenue: Source = { table: 'finance.revenue', twin: 'raw.payments', column: 'booked_on', type: 'date' };
const refunds: Source = { table: 'finance.refunds', twin: 'raw.refund_events', column: 'refunded_on', type: 'date' };
const requests: Source = { table: 'marketplace.requests', twin: 'raw.request_events', column: 'created_at', type: 'timestamp' };
const signups: Source = { table: 'growth.signups', twin: 'scratch.signups_v2', column: 'signed_up_on', type: 'date' };
const pros: Source = { table: 'supply.pros', twin: 'scratch.pros_backup', column: 'joined_on', type: 'date' };
const tickets: Source = { table: 'support.tickets', twin: 'raw.ticket_log', column: 'opened_at', type: 'timestamp' };

export const TABLES: readonly string[] = [revenue, refunds, requests, signups, pros, tickets].map(({ table }) => table);

function metric(source: Source, label: string, sql: string, format: Metric['format'], meanOfRatios?: string): Metric {
  return { source, label, sql, format, meanOfRatios };
}

export const METRICS = {
  revenue: metric(revenue, 'revenue', 'sum(amount)', 'money'),
  fees: metric(revenue, 'fee income', 'sum(fee)', 'money'),
  takeRate: metric(revenue, 'take rate', 'round(sum(fee) / sum(amount), 4)', 'percent', 'round(avg(fee / amount), 4)'),
  projects: metric(revenue, 'project count', 'count(distinct project_id)', 'count'),
  perProject: metric(revenue, 'revenue per project', 'round(sum(amount) / count(distinct project_id), 2)', 'money'),
  refunds: metric(refunds, 'refund total', 'sum(amount)', 'money'),
  requests: metric(requests, 'request count', 'count(*)', 'count'),
  customers: metric(requests, 'customer count', 'count(distinct customer_id)', 'count'),
  hires: metric(requests, 'hire count', 'sum(hired)', 'count'),
  hireRate: metric(requests, 'hire rate', 'round(sum(hired) / count(*), 4)', 'percent'),
  quotes: metric(requests, 'quote count', 'sum(quotes)', 'count'),
  signups: metric(signups, 'signup count', 'count(*)', 'count'),
  activation: metric(signups, 'activation rate', 'round(sum(activated) / count(*), 4)', 'percent'),
  spend: metric(signups, 'acquisition spend', 'sum(acquisition_cost)', 'money'),
  pros: metric(pros, 'new pro count', 'count(*)', 'count'),
  verified: metric(pros, 'verified share', 'round(sum(verified) / count(*), 4)', 'percent'),
  hourlyRate: metric(pros, 'average hourly rate', 'round(avg(hourly_rate), 2)', 'money'),
  tickets: metric(tickets, 'ticket count', 'count(*)', 'count'),
  reopenRate: metric(tickets, 'reopen rate', 'round(sum(reopened) / count(*), 4)', 'percent'),
  resolution: metric(tickets, 'average resolution time', 'round(avg(resolution_hours), 2)', 'number'),
} as const;

export function columnOf({ label }: Metric): string {
  return label.replaceAll(' ', '_');
}
