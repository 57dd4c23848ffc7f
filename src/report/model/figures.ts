import type { GateResult, Interval, MoneyError } from '../../scores/summary.js';

/** Rounded outward, so that it never looks narrower than it is. */
export function formatInterval(interval: Interval | null): string {
  return interval ? `${Math.floor(interval[0] * 100)}–${Math.ceil(interval[1] * 100)}%` : '–';
}

export function formatAmount({ amount, unit }: Pick<MoneyError, 'amount' | 'unit'>): string {
  const digits = new Intl.NumberFormat('en-US', { minimumFractionDigits: 2, maximumFractionDigits: 2 }).format(
    amount as `${number}`,
  );
  return unit === undefined ? digits : /^\p{Sc}$/u.test(unit) ? unit + digits : `${digits} ${unit}`;
}

export function formatDuration(ms: number): string {
  return ms < 1000 ? `${Math.round(ms)} ms` : ms < 120_000 ? `${(ms / 1000).toFixed(1)} s` : `${Math.round(ms / 60_000)} min`;
}

/** In UTC, so that a report reads the same wherever it was made. */
export function formatMoment(iso: string): string {
  return `${iso.slice(0, 16).replace('T', ' ')} UTC`;
}

export function gateName({ gate, agent }: GateResult): string {
  return [gate.metric, ...Object.entries(gate.where).map(([tag, value]) => `${tag}=${value}`), agent].filter(Boolean).join(', ');
}
