import type { Span } from '../../../core/verdict.js';
import { meaningOf, meaningOfName, wordsMeaning } from '../../../evidence/meaning.js';
import type { Datum } from '../../../evidence/ties/series.js';
import { type Run, saysAny, split, tokensOf } from '../../../text/clauses.js';
import { sharesAny } from '../../../text/few.js';
import { maskOf } from '../../../text/lists.js';
import { isPutForward, moodOf } from '../../../text/mood.js';
import type { Reading, Sentence } from '../../../text/reading.js';
import { holds, type Token } from '../../../text/tokens.js';
import { OF_ROWS } from './claims.js';
import type { Delivered } from './delivered.js';
import type { Fault } from './fault.js';
import type { Measure } from './measures.js';
import type { OwnResult } from './own-result.js';

/** "Top", "best" and "worst" can mean several rows, or the other end of the scale. */
const PLAIN_SUPERLATIVE = /highest|largest|biggest|most|peaked|lowest|smallest|least|fewest|最[高大多低小少]/;
/** Of sales and the like, where more is better, these too say the highest. */
const LEADS =
  /\b(?:led|leads|the leader|the top [a-z]+ (?:was|is)|(?:was|is) the top(?! (?:\d|half|tier|end))|came top)\b(?! to\b)/;
const QUALIFIED =
  /\b(?:second|third|fourth|next|one of|among|at (?:least|most)|most of|after|behind|apart|except|other|remaining|two|three|its|their|since|ever|yet|so far|to date)\b|历史|以来|第[二三四2-9]|其次|之一|除|仅次|其余|[两三]个/;
const SUPERLATIVES = maskOf('topic.highest', 'topic.lowest');

/** A clause that calls a row the highest or the lowest. */
interface Ranking {
  readonly row: number;
  readonly high: boolean;
  readonly tokens: readonly Token[];
  /** Its tokens but for the row's name. */
  readonly rest: readonly Token[];
}

/**
 * Checks each clause that calls one row the highest or lowest, where nothing in it could mean another measure.
 * True if the answer rightly names one.
 */
export function checkRanks(delivered: Delivered): boolean {
  const { own, reading } = delivered;
  let stated = false;
  if (own.table.rows.length < 2 || own.table.truncated || own.keyColumns.length !== 1) return false;
  for (const sentence of reading.sentences) {
    if (sentence.kind === 'row' || !(saysAny(sentence, SUPERLATIVES) || sentence.tokens.some(isLeading))) continue;
    for (const clause of split(sentence, partsClauses)) stated = checkClause(sentence, clause, delivered) || stated;
  }
  return stated;
}

function partsClauses({ kind, text }: Token): boolean {
  return kind === 'mark' && ',;:—()'.includes(text);
}

function checkClause(sentence: Sentence, clause: Run, delivered: Delivered): boolean {
  const ranking = rankingIn(sentence, clause, delivered.own);
  const measure = ranking && rankedMeasure(ranking, delivered);
  if (!ranking || !measure?.paired || !measure.series.inRow(ranking.row)) return false;
  if (holdsFor(ranking, measure)) return true;
  delivered.note(misranked(sentence, clause, ranking, measure, delivered));
  return false;
}

function misranked(sentence: Sentence, clause: Run, ranking: Ranking, measure: Measure, delivered: Delivered): Fault | undefined {
  const { own, reading, asked } = delivered;
  if (measure.isChange && mayGoBySize(measure)) return undefined;
  const key = meaningOfName(own.table.columns[own.keyColumns[0] ?? 0] ?? '', reading.lexicon);
  const isKnown = (word: string): boolean =>
    measure.speaksOf(word) || asked.includes(word) || key.includes(word) || isRankWord(word);
  const others = ranking.rest.filter(({ lists }) => !lists.topics.some((topic) => measure.speaksOf(topic) || OF_ROWS.has(topic)));
  if (!wordsMeaning(others).every(isKnown) || !isUnqualified(reading, sentence, ranking.tokens, measure)) return undefined;
  if (!isPutForward(moodOf(reading, sentence, clause))) return undefined;
  const { row, high } = ranking;
  const best = extremeOf(measure, high);
  const step = own.stepOf(best.row).index;
  const reason = `The answer calls ${own.keyOf(row)} the ${high ? 'highest' : 'lowest'}, but step ${step} has ${own.describe(measure, best)}.`;
  return { cause: 'wrong-rank', reason, span: { start: sentence.start, end: sentence.end }, step };
}

function isLeading({ text }: Token): boolean {
  return text === 'led' || text === 'leads' || text === 'leader' || text === 'peaked';
}

function isRankWord(word: string): boolean {
  return OF_ROWS.has(word) || PLAIN_SUPERLATIVE.test(word) || /^(?:top|led|lead|leader)$/.test(word);
}

function rankingIn(sentence: Sentence, clause: Run, own: OwnResult): Ranking | undefined {
  const tokens = tokensOf(sentence, clause);
  const high = holds(tokens, 'topic.highest') || tokens.some(isLeading);
  if (high === holds(tokens, 'topic.lowest')) return undefined;
  let rows = own.rowsNamed(sentence, clause);
  // A clause that only adds "the highest" speaks of its sentence's one row.
  if (rows.length === 0 && isAside(sentence, clause)) rows = own.rowsNamed(sentence, { from: 0, to: sentence.tokens.length });
  // "In the second half, revenue peaked in November" ranks only some of the rows.
  const isNarrowed = own.periodRows(sentence.tokens).some(({ length }) => length > 1 && length < own.table.rows.length);
  if (rows[0] === undefined || rows.length > 1 || isNarrowed) return undefined;
  const named = own.keys.names.mentionsIn(sentence);
  const mentions: readonly Span[] = sentence.referents.length > 0 ? [...named, ...sentence.referents] : named;
  const rest = tokens.filter(({ start }) => !mentions.some((mention) => start >= mention.start && start < mention.end));
  return { row: rows[0], high, tokens, rest };
}

function isAside({ tokens }: Sentence, { from }: Run): boolean {
  const opens = from > 0 && /^(?:the|which|为|是)$/.test(tokens[from]?.text ?? '');
  return opens && !tokens.slice(from).some(({ inFigure, period }) => inFigure || period);
}

/** The one column that it names or, where it names none and is true of no other, the one that was asked for. */
function rankedMeasure(ranking: Ranking, delivered: Delivered): Measure | undefined {
  const { measures, hasPeriodColumns } = delivered.own;
  if (measures.length === 1) return measures[0];
  const words = hasPeriodColumns ? meaningOf(ranking.rest) : wordsMeaning(ranking.rest);
  const named = measures.filter(({ meaning }) => sharesAny(meaning, words));
  if (named.length > 0) return named.length > 1 ? undefined : named[0];
  const [measure, second] = measures.filter(({ meaning }) => sharesAny(meaning, delivered.asked));
  if (!measure || second) return undefined;
  return holdsFor(ranking, measure) || !measures.some((other) => holdsFor(ranking, other)) ? measure : undefined;
}

function holdsFor({ row, high }: Ranking, measure: Measure): boolean {
  const datum = measure.series.inRow(row);
  if (!datum) return false;
  const { series } = measure;
  const isExtreme = datum.size === (high ? series.most : series.least);
  return (isExtreme && (!series.hasNegatives || mayGoBySize(measure))) || datum.value.eq(extremeOf(measure, high).value);
}

function extremeOf({ series }: Measure, high: boolean): Datum {
  // Sorted by size, which is by value too unless some are negative.
  if (!series.hasNegatives) return series.sorted.at(high ? -1 : 0) as Datum;
  return series.data.reduce((best, datum) => (datum.value.cmp(best.value) === (high ? 1 : -1) ? datum : best));
}

/** The largest refund or swing may be the most negative. The highest profit never is. */
function mayGoBySize(measure: Measure): boolean {
  return !measure.speaksOf('topic.profit') || measure.isNamedChange;
}

function isUnqualified({ text }: Reading, sentence: Sentence, clause: readonly Token[], measure: Measure): boolean {
  const words = text.slice(clause[0]?.start, clause.at(-1)?.end).toLowerCase();
  const moves = (['rises', 'falls', 'changes', 'losses'] as const).some((list) => holds(clause, list));
  const isPlain = PLAIN_SUPERLATIVE.test(words) || (LEADS.test(words) && measure.isGain);
  return isPlain && !moves && !QUALIFIED.test(text.slice(sentence.start, sentence.end).toLowerCase());
}
