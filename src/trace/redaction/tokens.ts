import { createHmac } from 'node:crypto';
import { Decimal } from '../../core/decimal.js';

/** 64 bits, so that even among millions of keys no two share a token. */
const LETTERS = 16;
/** A token has only letters, so that it is never read as a figure. */
export const TOKEN = new RegExp(`(anon_[a-p]{${LETTERS}})`);
const WHOLE_TOKEN = new RegExp(`^${TOKEN.source}$`);

/** One spelling for each value: a number by its value, unless zeros lead it as they do a key's. */
export function plainValue(text: string): string {
  const trimmed = text.trim();
  return /^-?(?:0|[1-9]\d*)\.\d+$/.test(trimmed) ? (Decimal.parse(trimmed)?.canonical ?? trimmed) : trimmed;
}

/** Under one key a value has the same token everywhere. Without the key, trying every phone number would not find it. */
export function tokenOf(text: string, key: string): string {
  const value = plainValue(text);
  if (value === '' || WHOLE_TOKEN.test(value)) return text;
  const letters = [...createHmac('sha256', key).update(value).digest('hex').slice(0, LETTERS)].map((digit) =>
    String.fromCharCode(97 + Number.parseInt(digit, 16)),
  );
  return `anon_${letters.join('')}`;
}
