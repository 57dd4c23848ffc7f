import { countShared, meaningOf } from '../../../evidence/column-names.js';
import { split, tokensOf } from '../../../text/clauses.js';
import { isPutForward, moodOf } from '../../../text/mood.js';
import type { Reading, Sentence } from '../../../text/reading.js';
import { holds, type Token } from '../../../text/tokens.js';
import type { Fault } from './fault.js';
import type { OwnResult } from './own-result.js';

/** "Top", "best" and "worst" can mean several rows, or the other end of the scale. */
const PLAIN_SUPERLATIVE = /highest|largest|biggest|most|lowest|smallest|least|fewest|最[高大多低小少]/;
const QUALIFIED =
  /\b(?:second|third|fourth|next|one of|among|at (?:least|most)|most of|after|behind|apart|except|other|remaining|two|three)\b|第[二三四2-9]|其次|之一|除|仅次|其余|[两三]个/;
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
    if (sentence.kind === 'row' || !sentence.cues.some(({ list }) => list === 'topic.highest' || list === 'topic.lowest'))
      continue;
    for (const clause of split(sentence, ({ text }) => /^[,;:—()]$/.test(text))) {
      const tokens = tokensOf(sentence, clause);
      const mentions = own.keys.names.mentionsIn(sentence).filter(({ from, to }) => from >= clause.from && to <= clause.to);
      const [row, ...others] = mentions.flatMap(({ values }) => values.flatMap(({ rows }) => rows));
      const [high, low] = [holds(tokens, 'topic.highest'), holds(tokens, 'topic.lowest')];
      if (row === undefined || others.length > 0 || high === low) continue;

      const words = meaningOf(
        tokens.filter(({ start }) => !mentions.some((mention) => start >= mention.start && start < mention.end)),
      );
      const named = own.measures.filter(({ meaning }) => countShared(meaning, words) > 0);
      const [measure, second] = named.length > 0 ? named : own.measures;
      const [datum, best] = [measure?.series.inRow(row), measure?.series.sorted.at(high ? -1 : 0)];
      if (!measure?.paired || second || !datum || !best) continue;
      stated ||= datum.size === best.size;
      const isPlain = [...words].every(
        (word) => NEUTRAL.test(word) || measure.meaning.has(word) || asked.has(word) || PLAIN_SUPERLATIVE.test(word),
      );
      if (datum.size === best.size || measure.isChange || !isPlain || !isUnqualified(reading, sentence, tokens)) continue;
      if (!isPutForward(moodOf(reading, sentence, clause))) continue;
      const step = own.stepOf(best.row).index;
      const reason = `The answer calls ${own.keyOf(row)} the ${high ? 'highest' : 'lowest'}, but step ${step} has ${own.describe(measure, best)}.`;
      faults.push({ cause: 'wrong-rank', reason, span: { start: sentence.start, end: sentence.end }, step });
    }
  }
  return { faults, stated };
}

function isUnqualified({ text }: Reading, sentence: Sentence, clause: readonly Token[]): boolean {
  const words = text.slice(clause[0]?.start, clause.at(-1)?.end).toLowerCase();
  const moves = (['rises', 'falls', 'changes'] as const).some((list) => holds(clause, list));
  return PLAIN_SUPERLATIVE.test(words) && !moves && !QUALIFIED.test(text.slice(sentence.start, sentence.end).toLowerCase());
}
