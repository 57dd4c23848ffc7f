import type { Reconciliation } from './reconcile/reconciliation.js';

/** The currencies that a sign may stand for. */
const SIGNS: Readonly<Record<string, string>> = {
  $: 'USD CAD AUD NZD HKD SGD TWD MXN',
  US$: 'USD',
  HK$: 'HKD',
  美元: 'USD',
  港元: 'HKD',
  '€': 'EUR',
  欧元: 'EUR',
  '£': 'GBP',
  '¥': 'CNY JPY',
  元: 'CNY',
  RMB: 'CNY',
  円: 'JPY',
  日元: 'JPY',
  '₹': 'INR',
  '₩': 'KRW',
};

/** The codes that a sign or code may stand for; none for a sign that is not known. */
export function currencyCodes(sign: string): string[] {
  return SIGNS[sign]?.split(' ') ?? (/^[A-Z]{3}$/.test(sign) ? [sign] : []);
}

type Shown = readonly { readonly name: string; readonly currency?: string }[];

/** Why two files cannot be compared, if two paired columns show different currencies. */
export function currencyClash({ columns }: Reconciliation, expected: Shown, actual: Shown): string | undefined {
  for (const pair of columns) {
    const wanted = expected.find(({ name }) => name === pair.expected)?.currency ?? '';
    const found = actual.find(({ name }) => name === pair.actual)?.currency ?? '';
    const [a, b] = [currencyCodes(wanted), currencyCodes(found)];
    if (a.length > 0 && b.length > 0 && !a.some((code) => b.includes(code))) {
      return `${pair.expected} is in ${wanted} in the expected table, and in ${found} in the actual one.`;
    }
  }
  return undefined;
}
