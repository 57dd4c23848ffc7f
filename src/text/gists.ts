import { DIMENSIONS, isMetric, METRICS } from './families.js';
import { appended, NOTHING } from './few.js';
import { labelOf } from './label-pieces.js';
import { maskOf } from './lists.js';
import type { Label } from './reading.js';
import { subjectOf } from './subjects.js';
import { termsOf } from './terms.js';
import { holds, holdsAny, isAny, type Token } from './tokens.js';
import { bitOf } from './trie.js';

/** A label in a form that can be held against another. */
export interface Gist {
  /** The words for what is measured. Synonyms stay apart: sales may not be revenue. */
  readonly metric: string;
  /** Every other word that narrows it: keys, and words such as "net" or "average". */
  readonly scope: readonly string[];
  /** A bit for each word of the scope. */
  readonly bits: number;
  /** It tells of a change or of circumstances, which bear on some figures under it and not on others. */
  readonly comments: boolean;
}

const NARROWING = maskOf('qualifiers', 'changes');
const COMMENTS = maskOf('circumstances', 'changes');

export function gistOf(label: Label): Gist {
  if (label.gist) return label.gist;
  const { tokens } = label;
  const scope = scopeOf(label);
  let bits = 0;
  for (let at = 0; at < scope.length; at++) bits |= bitOf(scope[at] as string);
  const metric = subjectOf(label).topics.length === 0 ? '' : metricOf(tokens);
  label.gist = { metric, scope, bits, comments: holdsAny(tokens, COMMENTS) };
  return label.gist;
}

export function metricOf(tokens: readonly Token[]): string {
  const terms = termsOf(tokens, isMetric);
  // The spellings of average order value are one measure, unlike sales and revenue.
  return terms.length === 0 ? '' : holds(tokens, 'topic.aov') ? 'aov' : keyOf(terms);
}

function scopeOf(label: Label): readonly string[] {
  const { specifics, topics, tokens } = subjectOf(label);
  let more: string[] | undefined;
  for (let at = 0; at < topics.length; at++) {
    const topic = topics[at] as (typeof topics)[number];
    if (METRICS.has(topic) || (topic === 'topic.average' && topics.includes('topic.aov'))) continue;
    // "Store" only says what kind of key stands beside it, unless it is the whole label, as a channel's name can be.
    if (DIMENSIONS.has(topic) && (topics.length > 1 || specifics.length > 0 || holds(tokens, 'groupings'))) continue;
    more = appended(more, topic);
  }
  for (let at = 0; at < tokens.length; at++) if (isAny(tokens[at], NARROWING)) more = appended(more, (tokens[at] as Token).text);
  return !more ? specifics : specifics.length === 0 ? more : specifics.concat(more);
}

/** What narrows the measure that some words speak of. */
export function scopeIn(tokens: readonly Token[]): readonly string[] {
  return tokens.length === 0 ? NOTHING : scopeOf(labelOf(tokens));
}

/** Whether some words bring in a measure or a scope of their own. */
export function namesSomething(tokens: readonly Token[]): boolean {
  return tokens.some(isMetric) || scopeIn(tokens).length > 0;
}

/** One spelling for some words, in whatever order they come. */
export function keyOf(words: readonly string[]): string {
  return words.length === 1 ? (words[0] as string) : words.toSorted().join(' ');
}
