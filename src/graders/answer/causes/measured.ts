import { cellNumber } from '../../../core/table.js';
import { isDataQuery, succeeded, tableOf } from '../../../evidence/steps.js';
import { split } from '../../../text/clauses.js';
import { METRICS } from '../../../text/families.js';
import { labelOf } from '../../../text/label-pieces.js';
import { NameIndex } from '../../../text/names.js';
import type { Figure, Reading, Sentence } from '../../../text/reading.js';
import { type Subject, subjectOf, subjectOfPhrase } from '../../../text/subjects.js';
import { holds, is, type Token } from '../../../text/tokens.js';
import type { Step } from '../../../trace/trace.js';
import type { Trial } from '../../grader.js';
import { type Cause, OUTSIDE } from './cause.js';

type Support = 'measured' | 'unclear' | 'none';

/** Words that any query has, and that measure nothing in particular. */
const SQL_WORDS = new Set(
  `select from where group order by having limit join left right inner outer on as and or not null case when then else end with distinct count sum avg min max round cast
  between like desc asc over partition filter date day week month quarter year time timestamp interval strftime trunc extract coalesce true false id name type value total
  amount dw dim fact public main topic.average topic.highest topic.lowest topic.rate topic.new`.split(/\s+/),
);

const MAX_ROWS = 500;

/** What a trial's queries measured: their columns, their rows' names, and the tables and conditions in their SQL. */
export class Measured {
  readonly #features = new Set<string>();
  readonly #cells: NameIndex<string>;
  readonly #tied = new Map<Sentence, Figure[]>();
  readonly #question: Subject;
  readonly #measures: readonly Subject[];
  readonly #hasHan: boolean;
  /** A query succeeded of which the trace shows neither SQL nor rows. */
  readonly #blind: boolean;

  constructor({ trace, evidence, question }: Trial, { lexicon }: Reading) {
    const steps = [...trace.earlierSteps, ...(trace.steps ?? [])].filter(
      (step) => succeeded(step) && (isDataQuery(step) || step.kind === 'code') && tableOf(step)?.rows.length !== 0,
    );
    const cells = textCells(steps);
    const names = new Set(cells.slice(0, 100));
    for (const step of steps) addNames(names, step);
    for (const name of names)
      for (const feature of subjectOfPhrase(name, lexicon).features) if (!SQL_WORDS.has(feature)) this.#features.add(feature);
    this.#cells = new NameIndex(cells.map((cell) => [cell, cell] as const));
    for (const { figure, tie } of evidence.figures) {
      if (tie && tie.op !== 'question')
        this.#tied.get(figure.sentence)?.push(figure) ?? this.#tied.set(figure.sentence, [figure]);
    }
    this.#question = subjectOfPhrase(question, lexicon);
    this.#measures = steps.flatMap((step) => tableOf(step)?.columns ?? []).map((column) => subjectOfPhrase(column, lexicon));
    this.#hasHan = [...names].some((name) => /\p{Script=Han}/u.test(name));
    this.#blind = steps.some((step) => step.end.kind === 'unrecorded' && step.sql === undefined && step.kind !== 'code');
  }

  /** Each of several causes joined by "and" needs support of its own. Gives the words of the weakest. */
  judge(cause: Cause): { support: Support; words: readonly Token[] } {
    const explained = this.#explained(cause);
    const parts = split(
      { tokens: cause.words },
      (token) => !cause.isGround && (token.text === '、' || is(token, 'additions') || is(token, 'joiners')),
    )
      .map(({ from, to }) => cause.words.slice(from, to))
      .map((words) => ({ words, ...this.#judgeWords(words, cause, explained) }));
    const telling = parts.filter(({ saysMore }) => saysMore);
    const judged = telling.length > 0 ? telling : parts;
    return (
      judged.find(({ support }) => support === 'none') ??
      judged.find(({ support }) => support === 'unclear') ?? { support: 'measured', words: cause.words }
    );
  }

  /** The metric being explained, which cannot be its own cause. A recommendation may rest on it. */
  #explained({ effect, isGround }: Cause): Set<string> {
    if (isGround) return new Set();
    const { features, topics } = subjectOf(labelOf(effect));
    const metric = topics.find((topic) => METRICS.has(topic)) ?? this.#question.topics.find((topic) => METRICS.has(topic));
    const own = features.filter(
      (feature) => this.#question.features.includes(feature) || (!feature.startsWith('topic.') && !metric),
    );
    return new Set([...own, ...(metric ? [metric] : this.#question.specifics)]);
  }

  #judgeWords(
    words: readonly Token[],
    { sentence, isGround }: Cause,
    explained: ReadonlySet<string>,
  ): { support: Support; saysMore: boolean } {
    const { features, topics } = subjectOf(labelOf(words));
    const own = features.filter((feature) => !explained.has(feature));
    const within = ({ start }: { start: number }): boolean => start >= (words[0]?.start ?? 0) && start < (words.at(-1)?.end ?? 0);
    const saysMore = own.length > 0;
    if (OUTSIDE.some((topic) => own.includes(topic) && !this.#features.has(topic)))
      return { support: this.#blind ? 'unclear' : 'none', saysMore };

    const namesRow = this.#cells
      .mentionsIn(sentence)
      .some(
        (mention) =>
          within(mention) &&
          [...subjectOf(labelOf(sentence.tokens.slice(mention.from, mention.to))).features].some(
            (feature) => !explained.has(feature),
          ),
      );
    const quotes =
      this.#tied.get(sentence)?.some(({ span }) => within(span)) &&
      (isGround || (saysMore && !topics.some((topic) => explained.has(topic))));
    // A finding about the metric supports advice, but not one that brings in something else: "customers dislike the new checkout".
    const named = own.filter((feature) => this.#features.has(feature));
    const isPlain =
      !isGround ||
      named.length * 2 >= own.length ||
      named.some((feature) => !this.#question.features.includes(feature)) ||
      holds(words, 'rises') ||
      holds(words, 'falls');
    if (namesRow || quotes || (named.length > 0 && isPlain) || (isGround && !saysMore)) return { support: 'measured', saysMore };

    const untranslated =
      words.some(({ kind }) => kind === 'han') && !this.#hasHan && topics.length === 0 && this.#unknownColumns(explained);
    return { support: this.#blind || untranslated ? 'unclear' : 'none', saysMore };
  }

  /** Whether some measure has an English name that no word list knows, so that a Chinese cause might be its translation. */
  #unknownColumns(explained: ReadonlySet<string>): boolean {
    return this.#measures.some(
      ({ topics, specifics }) => topics.length === 0 && specifics.some((word) => !explained.has(word) && !SQL_WORDS.has(word)),
    );
  }
}

/** The texts in some steps' results, but for numbers and dates. */
function textCells(steps: readonly Step[]): string[] {
  const cells = new Set<string>();
  for (const step of steps) {
    for (const row of tableOf(step)?.rows.slice(0, MAX_ROWS) ?? [])
      for (const cell of row) if (typeof cell === 'string' && cell.length <= 80) cells.add(cell);
  }
  return [...cells].filter((cell) => !cellNumber(cell) && !/^\d{4}\W/.test(cell));
}

/** Adds the columns of a step's result, the words of its SQL, and what a code step printed. */
function addNames(names: Set<string>, step: Step): void {
  const printed = step.end.kind === 'text' ? step.end.text : '';
  const sql =
    step.sql?.slice(0, 20_000).replace(/--.*|\b(?:order|group)\s+by\b/gi, ' ') ??
    (step.kind === 'query' ? JSON.stringify(step.input ?? '') : '');
  const words = `${sql} ${printed.slice(0, 4000)}`.match(/[\p{L}_]{2,60}/gu) ?? [];
  for (const column of tableOf(step)?.columns ?? []) names.add(column);
  for (const word of words) if (!names.has(word) && !SQL_WORDS.has(word.toLowerCase())) names.add(word);
}
