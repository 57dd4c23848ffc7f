import { saysAny } from '../../../text/clauses.js';
import { DIMENSIONS, familiesFor, METRICS } from '../../../text/families.js';
import { maskOf } from '../../../text/lists.js';
import type { Figure, Unit } from '../../../text/reading.js';
import { scanPhrase } from '../../../text/scan.js';
import { holds, is, isAny, type Token, tokenAt } from '../../../text/tokens.js';
import type { ListName } from '../../../text/words/index.js';
import { isAttached, isQualified } from './attached-words.js';
import type { Claim } from './claims.js';
import type { Delivered } from './delivered.js';
import type { Fault } from './fault.js';
import type { Measure } from './measures.js';

/** The families of these say which row a figure is of. */
const NOT_NAMES: readonly ListName[] = ['topic.east', 'topic.highest'];
/** Words that are used loosely: revenue is called earnings, and a median is so much "per" order. */
const LOOSE = /^(?:earnings|per|每)$/;
const MAY_BE_PROFIT = /profit|earn|income|margin|利/i;
/** Each of these is a cost. */
const COSTS: readonly string[] = ['topic.refunds', 'topic.tax', 'topic.discount'];
const RIVALLED: ReadonlySet<ListName> = new Set([...namesFor('plain'), ...namesFor('percent')].flat());
const LONGEST_LABEL = 120;
const NOUNS = maskOf(...METRICS, ...DIMENSIONS);
const MEASURES = maskOf(...METRICS);

/** A figure of one measure that is called by a rival's name: revenue as refunds, or net sales as gross. */
export function checkName(claim: Claim, measure: Measure, delivered: Delivered): Fault | undefined {
  const { labels, sentence } = claim.figure;
  if (hasOtherTopic(labels[0]?.tokens, measure)) return misnamedIn(claim.tokensAt(0), claim.figure, measure, delivered);
  // The items of a list, and the rows of a table, are named by the line that introduces them.
  const lead = sentence.kind === 'prose' ? undefined : sentence.lead;
  if (!lead || !hasOtherTopic(lead.tokens, measure) || lead.tokens.some(({ inFigure }) => inFigure)) return undefined;
  const isUnnamed = claim.bare && !claim.measuresAreOwn && !saysAny(sentence.header ?? sentence, MEASURES);
  return isUnnamed ? misnamedIn(lead.tokens, claim.figure, measure, delivered) : undefined;
}

function hasOtherTopic(tokens: readonly Token[] | undefined, measure: Measure): boolean {
  if (!tokens || tokens.length > LONGEST_LABEL) return false;
  for (let at = 0; at < tokens.length; at++) {
    const { topics } = (tokens[at] as Token).lists;
    for (let each = 0; each < topics.length; each++) {
      const topic = topics[each] as ListName;
      if (RIVALLED.has(topic) && !measure.speaksOf(topic)) return true;
    }
  }
  return false;
}

function namesFor(unit: Unit): (readonly ListName[])[] {
  return familiesFor(unit).filter((family) => !family.some((topic) => NOT_NAMES.includes(topic)));
}

function misnamedIn(tokens: readonly Token[], figure: Figure, measure: Measure, delivered: Delivered): Fault | undefined {
  const measured = measuredBy(measure, delivered);
  for (const family of namesFor(figure.unit)) {
    // An order's value is revenue too, per order.
    const right = family.filter((topic) => topic !== 'topic.aov' && measured.includes(topic));
    if (right.length === 0 || right.some((topic) => holds(tokens, topic))) continue;
    for (const topic of family) {
      const at = topic === 'topic.aov' ? -1 : tokens.findIndex((token) => is(token, topic) && !LOOSE.test(token.text));
      if (at < 0 || !isAttached(figure, tokens, at) || modifiesNoun(tokens, at, topic)) continue;
      if (mayBeCalled(topic, tokens[at] as Token, right, measure, delivered)) continue;
      const { start } = tokens[at] as Token;
      const name = delivered.reading.text.slice(start, (tokens[lastOf(tokens, at, topic)] as Token).end).toLowerCase();
      const step = measure.series.output.step.index;
      const reason = `The answer gives "${figure.text}" as ${name}, but in step ${step} it is ${measure.name}.`;
      return { cause: 'wrong-column', reason, span: figure.span, step };
    }
  }
  return undefined;
}

/** The only column of a result measures what was asked for, where its name does not say. */
function measuredBy(measure: Measure, { own, asked }: Delivered): readonly string[] {
  const isNamed = measure.meaning.some((word) => METRICS.has(word as ListName));
  return isNamed || own.paired.length > 1 ? measure.meaning : [...measure.meaning, ...asked];
}

/** Where the phrase of a topic that starts at a token ends. */
function lastOf(tokens: readonly Token[], at: number, topic: ListName): number {
  let last = at;
  while (follows(tokens, last) && is(tokens[last + 1], topic)) last++;
  return last;
}

function follows(tokens: readonly Token[], at: number): boolean {
  return tokenAt(tokens, at + 1)?.index === (tokens[at] as Token).index + 1;
}

/** "Discount stores" and "refunded orders" are kinds of store and order. */
function modifiesNoun(tokens: readonly Token[], at: number, topic: ListName): boolean {
  const last = lastOf(tokens, at, topic);
  return METRICS.has(topic) && follows(tokens, last) && isAny(tokens[last + 1], NOUNS);
}

/** A column may be ill named. What the question asks for settles it or, where that is neither, what the SQL reads. */
function mayBeCalled(topic: ListName, word: Token, right: readonly ListName[], measure: Measure, delivered: Delivered): boolean {
  const { trial, reading, asked } = delivered;
  if (topic === 'topic.cost' && right.some((some) => COSTS.includes(some))) return true;
  if (topic === 'topic.profit' && MAY_BE_PROFIT.test(trial.question)) return true;
  for (const { tokens } of scanPhrase(trial.question, reading.lexicon).sentences) {
    if (tokens.some((token, at) => is(token, topic) && !isQualified(tokens, at))) return true;
  }
  const sql = measure.series.output.step.sql?.toLowerCase();
  return !right.some((some) => asked.includes(some)) && (sql === undefined || sql.includes(word.stem));
}
