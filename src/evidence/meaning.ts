import type { Lexicon } from '../text/lexicon.js';
import type { NamedPeriod } from '../text/periods.js';
import { rememberingBy } from '../text/remembering.js';
import { scanText } from '../text/scan.js';
import { termsOf, topicsOf } from '../text/terms.js';
import type { Token } from '../text/tokens.js';
import { periodsAmong } from './row-periods.js';

const MOST_PERIODS = 50;

/** What some words speak of: their terms, their topics in whichever language, and their periods. Each comes once. */
export type Meaning = readonly string[];

export function meaningOf(tokens: readonly Token[]): Meaning {
  let meaning = wordsMeaning(tokens);
  for (const period of periodsAmong(tokens).slice(0, MOST_PERIODS)) meaning = joined(meaning, meaningOfPeriod(period));
  return meaning;
}

/** The same without periods, which only some columns' names have. */
export function wordsMeaning(tokens: readonly Token[]): Meaning {
  const terms = termsOf(tokens);
  const topics = topicsOf(tokens);
  return topics.length === 0 ? terms : joined(terms, topics);
}

export function joined(first: Meaning, second: Meaning): Meaning {
  if (first === second || first.length === 0) return second;
  const all: string[] = [];
  for (let at = 0; at < first.length; at++) all.push(first[at] as string);
  for (let at = 0; at < second.length; at++) if (!first.includes(second[at] as string)) all.push(second[at] as string);
  return all;
}

export function isPeriod(feature: string): boolean {
  return feature.startsWith('period.');
}

/** The feature that stands for a part of the year. */
export function daysFeature(days: readonly [number, number]): string {
  return `period.${days[0]}-${days[1]}`;
}

function meaningOfPeriod({ year, relative, days }: NamedPeriod): string[] {
  const features = year === undefined ? [] : [`period.${year}`];
  if (relative) features.push(`period.${relative}`);
  if (days) features.push(daysFeature(days));
  return features;
}

/** The same for a column's name, such as `net_sales`, `OrderCount` or `y2025`. */
export const meaningOfName = rememberingBy((name: string, lexicon: Lexicon): Meaning => {
  const spaced = name.replace(/_|(?<=[a-z])(?=[A-Z]|\d{4})/g, ' ').replace(/\b(?:19|20)\d\d\b/, 'in $&');
  return meaningOf(scanText(spaced, lexicon).sentences.flatMap(({ tokens }) => tokens));
});

export function countShared(a: Meaning, b: Meaning): number {
  let shared = 0;
  for (let at = 0; at < a.length; at++) if (b.includes(a[at] as string)) shared++;
  return shared;
}
