import { isJsonObject, type Json, stringifyJson } from '../core/json.js';
import { parsePeriod } from '../core/period.js';
import type { Context } from '../core/trace.js';
import { excerpt } from '../core/words.js';

/** Without these, equal or unequal values could both be chance. */
const MUST_BE_CONFIRMED = ['snapshot', 'scope'];

export interface ContextGap {
  readonly kind: 'incomparable' | 'unconfirmed';
  /** The first key that differs, or is not confirmed. */
  readonly key: string;
  readonly reason: string;
}

/** What stands between the conditions that a reference is given under and a result's context; undefined when nothing does. */
export function contextGap(given: Context | undefined, context: Context): ContextGap | undefined {
  const stated = Object.entries(given ?? {}).filter(([, value]) => isStated(value));
  const differing = stated.filter(
    ([key, value]) => value !== context[key] && isStated(context[key]) && meaning(key, value) !== meaning(key, context[key]),
  );
  if (differing[0]) {
    const parts = differing.map(([key, value]) => `${key} is ${show(value)} in the reference and ${show(context[key])} here`);
    return { kind: 'incomparable', key: differing[0][0], reason: `The two did not ask the same thing: ${parts.join('; ')}.` };
  }
  const open = stated.filter(([key]) => MUST_BE_CONFIRMED.includes(key) && !isStated(context[key]));
  if (!open[0]) return undefined;
  const wanted = open.map(([key, value]) => `${key} ${show(value)}`).join(' and ');
  const reason = `The reference holds for ${wanted}, which the context does not confirm. State it under \`context\`, or with --context.`;
  return { kind: 'unconfirmed', key: open[0][0], reason };
}

function isStated(value: Json | undefined): boolean {
  return value !== undefined && value !== null && value !== '';
}

/** One spelling for each value. A list is a set, and a single value is a set of one. */
function meaning(key: string, value: Json | undefined): string {
  const items = (Array.isArray(value) ? (value as readonly Json[]) : [value]).map((item) => itemMeaning(key, item));
  return JSON.stringify([...new Set(items)].sort());
}

function itemMeaning(key: string, item: Json | undefined): string {
  if (Array.isArray(item)) return meaning(key, item);
  if (isJsonObject(item)) {
    return JSON.stringify(
      Object.keys(item)
        .sort()
        .map((name) => [name, meaning(name, item[name])]),
    );
  }
  const text = String(item).trim();
  if (key === 'unit') return text.toUpperCase().replace(/^RMB$/, 'CNY');
  if (key === 'timezone') return text.toUpperCase().replace(/^(?:ETC\/)?(?:UTC|GMT|Z)$/, 'UTC');
  const period = key === 'period' ? parsePeriod(text) : undefined;
  return period ? `${period.start}..${period.end}` : text;
}

function show(value: Json | undefined): string {
  return excerpt(typeof value === 'string' ? value : stringifyJson(value));
}
