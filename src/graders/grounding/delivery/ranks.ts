import { countShared, meaningOf } from '../../../evidence/column-names.js';
import type { RowLabel } from '../../../evidence/row-keys.js';
import type { Datum } from '../../../evidence/ties/series.js';
import { type Run, says, split, tokensOf } from '../../../text/clauses.js';
import { isPutForward, moodOf } from '../../../text/mood.js';
import type { Mention } from '../../../text/names.js';
import type { Reading, Sentence } from '../../../text/reading.js';
import { holds, type Token } from '../../../text/tokens.js';
import type { Fault } from './fault.js';
import { CHANGE_NAME, isGain, type Measure, type OwnResult } from './own-result.js';

/** "Top", "best" and "worst" can mean several rows, or the other end of the scale. */
const PLAIN_SUPERLATIVE = /highest|largest|biggest|most|lowest|smallest|least|fewest|最[高大多低小少]/;
/** Of sales and the like, where more is better, these too say the highest. */
const LEADS =
  /\b(?:led|leads|the leader|the top [a-z]+ (?:was|is)|(?:was|is) the top(?! (?:\d|half|tier|end))|came top)\b(?! to\b)/;
const LEADING_WORD = /^(?:led|leads?|leader)$/;
const QUALIFIED =
  /\b(?:second|third|fourth|next|one of|among|at (?:least|most)|most of|after|behind|apart|except|other|remaining|two|three|its|their|since|ever|yet|so far|to date)\b|历史|以来|第[二三四2-9]|其次|之一|除|仅次|其余|[两三]个/;
const NEUTRAL = /^topic\.(?:highest|lowest|store|region|channel|product|category|city)$|^period\./;

export interface Ranks {
  readonly faults: readonly Fault[];
  /** The answer rightly names the highest or lowest row. */
  readonly stated: boolean;
}

/** Checks each clause that calls one row the highest or lowest, where nothing in it could mean another measure. */
export function checkRanks(reading: Reading, own: OwnResult, asked: ReadonlySet<string>): Ranks {
  const faults: Fault[] = [];
  let stated = false;
  if (own.table.rows.length < 2 || own.table.truncated || own.keyColumns.length !== 1) return { faults, stated };
  for (const sentence of reading.sentences) {
    if (sentence.kind === 'row' || !ranksAnything(sentence)) continue;
    for (const clause of split(sentence, ({ text }) => /^[,;:—()]$/.test(text))) {
      const tokens = tokensOf(sentence, clause);
      const high = holds(tokens, 'topic.highest') || tokens.some(isLeading);
      if (high === holds(tokens, 'topic.lowest')) continue;
      const mentions = subjectsOf(sentence, clause, own);
      const [row, ...others] = mentions.flatMap(({ values }) => values.flatMap(({ rows }) => rows));
      if (row === undefined || others.length > 0) continue;

      const words = meaningOf(
        tokens.filter(({ start }) => !mentions.some((mention) => start >= mention.start && start < mention.end)),
      );
      const named = own.measures.filter(({ meaning }) => countShared(meaning, words) > 0);
      const [measure, second] =
        named.length > 0
          ? named
          : own.measures.filter(({ meaning }) => own.measures.length === 1 || countShared(meaning, asked) > 0);
      const datum = measure?.series.inRow(row);
      if (!measure?.paired || second || !datum) continue;
      const best = extremeOf(measure, high);
      const isRight =
        datum.value.eq(best.value) || (mayGoBySize(measure) && datum.size === measure.series.sorted.at(high ? -1 : 0)?.size);
      stated ||= isRight;
      const isPlain = [...words].every(
        (word) =>
          NEUTRAL.test(word) ||
          measure.meaning.has(word) ||
          asked.has(word) ||
          PLAIN_SUPERLATIVE.test(word) ||
          word === 'top' ||
          LEADING_WORD.test(word),
      );
      if (isRight || (measure.isChange && mayGoBySize(measure)) || !isPlain || !isUnqualified(reading, sentence, tokens, measure))
        continue;
      if (!isPutForward(moodOf(reading, sentence, clause))) continue;
      const step = own.stepOf(best.row).index;
      const reason = `The answer calls ${own.keyOf(row)} the ${high ? 'highest' : 'lowest'}, but step ${step} has ${own.describe(measure, best)}.`;
      faults.push({ cause: 'wrong-rank', reason, span: { start: sentence.start, end: sentence.end }, step });
    }
  }
  return { faults, stated };
}

function ranksAnything(sentence: Sentence): boolean {
  return says(sentence, 'topic.highest') || says(sentence, 'topic.lowest') || sentence.tokens.some(isLeading);
}

function isLeading({ text }: Token): boolean {
  return text === 'led' || text === 'leads' || text === 'leader';
}

/** The rows that a clause names. One that only adds "the highest" speaks of its sentence's one row. */
function subjectsOf(sentence: Sentence, clause: Run, own: OwnResult): readonly Mention<RowLabel>[] {
  const all = own.keys.names.mentionsIn(sentence);
  const within = all.filter(({ from, to }) => from >= clause.from && to <= clause.to);
  if (within.length > 0 || all.length !== 1 || (all[0]?.to ?? 0) > clause.from) return within;
  const tokens = tokensOf(sentence, clause);
  const isAside =
    /^(?:the|which|为|是)$/.test(tokens[0]?.text ?? '') &&
    !sentence.tokens.slice(clause.from).some(({ inFigure, period }) => inFigure || period);
  return isAside ? all : [];
}

function extremeOf({ series }: Measure, high: boolean): Datum {
  return series.data.reduce((best, datum) => (datum.value.cmp(best.value) === (high ? 1 : -1) ? datum : best));
}

/** The largest refund or swing may be the most negative. The highest profit never is. */
function mayGoBySize({ meaning, name }: Measure): boolean {
  return !meaning.has('topic.profit') || CHANGE_NAME.test(name);
}

function isUnqualified({ text }: Reading, sentence: Sentence, clause: readonly Token[], measure: Measure): boolean {
  const words = text.slice(clause[0]?.start, clause.at(-1)?.end).toLowerCase();
  const moves = (['rises', 'falls', 'changes', 'losses'] as const).some((list) => holds(clause, list));
  const isPlain = PLAIN_SUPERLATIVE.test(words) || (LEADS.test(words) && isGain(measure));
  return isPlain && !moves && !QUALIFIED.test(text.slice(sentence.start, sentence.end).toLowerCase());
}
