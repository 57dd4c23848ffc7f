import { DIMENSIONS, isMetric } from './families.js';
import { NOTHING, sharesAny } from './few.js';
import { maskOf } from './lists.js';
import { type Known, type Phrase, plainPhrasesOf } from './plain-phrases.js';
import type { Figure } from './reading.js';
import { isAverage, isPer, isTotal, opensRate, RATES } from './statistics.js';
import { isContent } from './terms.js';
import { is, isAny, type Token, textAt, tokenAt } from './tokens.js';

/** What a figure is called beyond doubt. Many a figure in free prose is called nothing. */
export interface Wording {
  /** The words of known topics in its plain phrases. */
  readonly topics: readonly Token[];
  /** The words for its measure, if they name just one. */
  readonly measure: readonly Token[];
  /** The same, with the known words that stand straight before them: "refund costs". */
  readonly noun: readonly Token[];
  /** What makes it so much for each day or month. */
  readonly rate: Token | undefined;
  /** What makes it a mean or a median. */
  readonly average: Token | undefined;
  /** "Order", in "$5 per order". */
  readonly each: Token | undefined;
  readonly isTotal: boolean;
}

/** These may follow a measure's name and leave it the noun: "order count", 销售额均值. */
const SUFFIXES = maskOf('topic.count', 'topic.average', 'topic.median', 'topic.highest', 'topic.lowest', 'plain-words');
const NO_SALES = maskOf('topic.refunds', 'topic.tax', 'topic.discount', 'topic.cost', 'topic.profit');

export function wordingOf(figure: Figure, known: Known): Wording {
  const phrases = plainPhrasesOf(figure, known);
  const sums = phrases.flatMap(({ tokens }) => tokens.filter((token) => is(token, 'totals')));
  const isSum = sums.some(isTotal);
  const find = (test: (token: Token, phrase: Phrase) => boolean): Token | undefined =>
    phrases.flatMap((phrase) => phrase.tokens.filter((token) => test(token, phrase)))[0];
  const per = find((token, phrase) => isPer(token) && isEach(token, phrase));
  const topics = phrases.flatMap(({ tokens }) =>
    tokens.filter((token) => token.lists.topics.length > 0 && !is(token, 'plain-words')),
  );
  const measure = onlyMeasure(phrases);
  const end = topics.indexOf(measure.at(-1) as Token);
  return {
    topics,
    measure,
    noun: topics.filter(({ index }, at) => at <= end && (topics[end] as Token).index - index === end - at),
    // "Daily sales totalled $5" is a sum, unlike "a total of $5 a day".
    rate: find(
      (token, { tokens, place }) => opensRate(token, tokens) && (sums.length === 0 || place === 'after' || token.text === 'per'),
    ),
    average: isSum ? undefined : find(isAverage),
    each: per && phrases.flatMap(({ tokens }) => tokens).find(({ start }) => start >= per.end),
    isTotal: isSum,
  };
}

/** "Revenue per customer" over a list of customers, and "sales per store" anywhere before a figure, may only announce a breakdown. */
function isEach(per: Token, { tokens, place, hasKey }: Phrase): boolean {
  const at = tokens.indexOf(per) + 1;
  const thing = tokenAt(tokens, at);
  if (!thing || !endsNoun(tokens, at)) return false;
  if (place !== 'after') return place === 'before' && isMetric(thing) && (!hasKey || is(thing, 'topic.aov'));
  return isMetric(thing) || thing.lists.topics.some((topic) => DIMENSIONS.has(topic));
}

/** Whether the name at a place is a noun's last, unlike the first word of "discount stores" or "customer tickets". */
function endsNoun(tokens: readonly Token[], at: number): boolean {
  const token = tokens[at] as Token;
  const next = tokenAt(tokens, at + 1);
  if (next?.index !== token.index + 1) return true;
  return !isContent(next) || isAny(next, RATES) || isAny(next, SUFFIXES) || sharesAny(next.lists.topics, token.lists.topics);
}

function onlyMeasure(phrases: readonly Phrase[]): readonly Token[] {
  const nouns = phrases.flatMap(({ tokens }) => measuresIn(tokens));
  const [first, second] = nouns;
  if (!first || nouns.length > 2) return NOTHING;
  if (!second) return first;
  // "Sales came to $5 in refunds" gives no sales.
  const isRenamed = phrases.some(
    ({ tokens, place }) => place === 'after' && /^(?:in|的)$/.test(textAt(tokens, 0)) && tokens[1] === second[0],
  );
  return isRenamed && is(first[0], 'topic.revenue') && isAny(second[0], NO_SALES) ? second : NOTHING;
}

function measuresIn(tokens: readonly Token[]): Token[][] {
  const nouns: Token[][] = [];
  for (let from = 0, to = 1; from < tokens.length; from = to++) {
    const first = tokens[from] as Token;
    if (!isMetric(first) || is(first, 'plain-words')) continue;
    while (to < tokens.length && sharesAny((tokens[to] as Token).lists.topics, first.lists.topics)) to++;
    if (endsNoun(tokens, to - 1) && !isPer(tokenAt(tokens, from - 1))) nouns.push(tokens.slice(from, to));
  }
  return nouns;
}
