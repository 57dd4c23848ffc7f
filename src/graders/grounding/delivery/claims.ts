import { countShared, isPeriod, type Meaning, meaningOf, wordsMeaning } from '../../../evidence/meaning.js';
import type { RowLabel } from '../../../evidence/row-keys.js';
import { sentenceBefore } from '../../../text/clauses.js';
import { DIMENSIONS } from '../../../text/families.js';
import { appended, NOTHING } from '../../../text/few.js';
import type { Mention } from '../../../text/names.js';
import type { Figure, Label } from '../../../text/reading.js';
import { termsOf } from '../../../text/terms.js';
import type { Token } from '../../../text/tokens.js';
import { type Wording, wordingOf } from '../../../text/wording.js';
import { claimedRows } from './claimed-rows.js';
import type { Delivered } from './delivered.js';
import type { Measure } from './measures.js';

type Mentions = readonly Mention<RowLabel>[];

/** These say which row, and not what is measured. */
export const OF_ROWS: ReadonlySet<string> = new Set([...DIMENSIONS, 'topic.highest', 'topic.lowest']);
/** Past this many, a sentence's names are not told from its other words. */
const MOST_MENTIONS = 50;

/** Which cell of the result a figure's words say that it is. Its parts are worked out as they are asked for. */
export class Claim {
  readonly figure: Figure;
  /** Undefined when its words name no row. */
  readonly rows: readonly number[] | undefined;
  readonly #delivered: Delivered;
  readonly #mentions: Mentions;
  readonly #hasOwnName: boolean;
  #wording: Wording | undefined;
  #words: Meaning | undefined;
  #measures: readonly Measure[] | undefined;

  constructor(figure: Figure, delivered: Delivered) {
    const { own, reading } = delivered;
    const { names } = own.keys;
    const { sentence } = figure;
    const mentions = names.mentionsIn(sentence);
    // A table that is turned on its side names its rows in its header.
    const above = sentence.header ? names.mentionsIn(sentence.header) : NOTHING;
    this.figure = figure;
    this.#delivered = delivered;
    this.#mentions = above.length > 0 ? [...mentions, ...above] : mentions;
    const owners = names.ownersOf(figure, sentenceBefore(reading, sentence));
    // A name such as Plus or Total reads as grammar, and is in no label.
    const named = owners?.depth === 0 ? owners.values : touching(mentions, figure);
    this.#hasOwnName = named !== undefined;
    // "…, and the runner-up had 31,850" does not speak of the row that was named before it.
    this.rows = claimedRows(figure, named ?? (owners && this.bare ? owners.values : NOTHING), own);
  }

  /** Its own label names its rows, and not just the words before it. */
  get rowsAreOwn(): boolean {
    const isDated = this.#delivered.own.keys.periods.length > 0;
    return this.#hasOwnName || (isDated && this.figure.labels[0]?.tokens.some(({ period }) => period) === true);
  }

  /** The columns that its words name best; undefined when they name none. */
  get measures(): readonly Measure[] | undefined {
    this.#measures ??= this.#namedMeasures();
    return this.#measures.length > 0 ? this.#measures : undefined;
  }

  /** Its own label names a column. */
  get measuresAreOwn(): boolean {
    return this.#ownWords.some((word) => this.#isMeasured(word));
  }

  /** Its label speaks of something that the result does not measure, such as a target or a margin. */
  get foreign(): boolean {
    const words = this.#ownWords;
    for (let at = 0; at < words.length; at++) {
      const word = words[at] as string;
      if (!this.#isStrange(word) || !word.startsWith('topic.')) continue;
      if (word === 'topic.target' || !this.#delivered.asked.includes(word)) return true;
    }
    return false;
  }

  /** Its label holds nothing but the names of rows and columns. */
  get bare(): boolean {
    const words = this.#ownWords;
    for (let at = 0; at < words.length; at++) {
      const word = words[at] as string;
      if (!this.#isStrange(word)) continue;
      if (word === 'topic.target' || !(this.#delivered.asked.includes(word) || this.#isSynonym(word))) return false;
    }
    return true;
  }

  get wording(): Wording {
    const { own, question } = this.#delivered;
    this.#wording ??= wordingOf(this.figure, { keys: own.keys.names, asked: question.sentences.flatMap(({ tokens }) => tokens) });
    return this.#wording;
  }

  #withoutNames(tokens: readonly Token[]): readonly Token[] {
    const mentions = this.#mentions;
    if (mentions.length === 0 || mentions.length > MOST_MENTIONS) return tokens;
    let others: Token[] | undefined;
    for (let at = 0; at < tokens.length; at++)
      if (!isNamed(tokens[at] as Token, mentions)) others = appended(others, tokens[at] as Token);
    return others ?? NOTHING;
  }

  get #ownWords(): Meaning {
    this.#words ??= this.#wordsAt(0);
    return this.#words;
  }

  #wordsAt(depth: number): Meaning {
    const tokens = this.#withoutNames((this.figure.labels[depth] as Label).tokens);
    return this.#delivered.own.hasPeriodColumns ? meaningOf(tokens) : wordsMeaning(tokens);
  }

  #namedMeasures(): readonly Measure[] {
    const all = this.#delivered.own.measures;
    let named = bestNamed(all, this.#ownWords);
    if (named?.length === 1 || this.foreign) return named ?? NOTHING;
    for (let depth = 1; depth < this.figure.labels.length && named?.length !== 1; depth++) {
      named = bestNamed(named ?? all, this.#wordsAt(depth)) ?? named;
    }
    return named ?? NOTHING;
  }

  #isMeasured(word: string): boolean {
    const { measures } = this.#delivered.own;
    for (let at = 0; at < measures.length; at++) if ((measures[at] as Measure).speaksOf(word)) return true;
    return false;
  }

  #isStrange(word: string): boolean {
    return !this.#isMeasured(word) && !OF_ROWS.has(word) && word !== 'topic.count' && word !== 'topic.units' && !isPeriod(word);
  }

  /** Whether a term of its label is another word for what the result measures, as "sales" is for revenue. */
  #isSynonym(term: string): boolean {
    const tokens = this.figure.labels[0]?.tokens.filter(({ lists }) => lists.topics.some((topic) => this.#isMeasured(topic)));
    return termsOf(tokens ?? NOTHING).includes(term);
  }
}

function touching(mentions: Mentions, { from }: Figure): readonly RowLabel[] | undefined {
  if (mentions.length <= MOST_MENTIONS) for (const { to, values } of mentions) if (to === from) return values;
  return undefined;
}

function isNamed({ start, end }: Token, mentions: Mentions): boolean {
  for (let at = 0; at < mentions.length; at++) {
    const mention = mentions[at] as Mention<RowLabel>;
    if (start >= mention.start && end <= mention.end) return true;
  }
  return false;
}

/** The columns that share the most with some words; undefined when none shares any. */
function bestNamed(measures: readonly Measure[], words: Meaning): Measure[] | undefined {
  let best: Measure[] | undefined;
  let most = 1;
  for (let at = 0; words.length > 0 && at < measures.length; at++) {
    const measure = measures[at] as Measure;
    const shared = countShared(words, measure.meaning);
    if (shared >= most) best = appended(shared > most ? undefined : best, measure);
    most = Math.max(most, shared);
  }
  return best;
}
