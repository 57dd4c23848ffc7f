import type { Json } from '../core/json.js';
import { asNumber } from './values.js';

const TIMESTAMP = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?)\s*(Z|UTC|[+-]\d\d(?::?\d\d)?)?)?$/i;

/** Milliseconds since 1970, from ISO 8601 text (UTC where it names no zone) or a count of seconds, or of their thousandths and so on. */
export function readInstant(value: Json | undefined): number | undefined {
  let count = asNumber(value);
  if (count !== undefined) {
    if (count < 1e8 || count >= 1e20) return undefined;
    while (count >= 1e14) count /= 1000;
    return count < 1e11 ? count * 1000 : count;
  }
  const [, day, time = '00:00', zone = 'Z'] = (typeof value === 'string' && TIMESTAMP.exec(value.trim())) || [];
  const offset = /\d/.test(zone) ? `${zone.slice(0, 3)}:${zone.slice(3).replace(':', '') || '00'}` : 'Z';
  const instant = day === undefined ? Number.NaN : Date.parse(`${day}T${time}${offset}`);
  return Number.isNaN(instant) ? undefined : instant;
}

export function isoInstant(instant: number | undefined): string | undefined {
  return instant === undefined ? undefined : new Date(instant).toISOString().replace('.000Z', 'Z');
}
