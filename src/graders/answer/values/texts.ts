import type { ExpectedValue } from '../../../core/contract.js';
import { no, type Span, type Verdict, yes } from '../../../core/verdict.js';
import { findCue, partsClauses, type Run, widen } from '../../../text/clauses.js';
import { COMPASS } from '../../../text/families.js';
import { isPutForward, moodOf } from '../../../text/mood.js';
import type { NameIndex } from '../../../text/names.js';
import { samePeriod } from '../../../text/periods.js';
import { findPhrases, type Occurrence } from '../../../text/phrases.js';
import type { Reading, Sentence } from '../../../text/reading.js';
import { scanPhrase } from '../../../text/scan.js';
import { holds, is, type Token, touches } from '../../../text/tokens.js';
import type { Trial } from '../../grader.js';
import { cite, quote } from '../quote.js';
import { type Key, keysNamedIn } from './keys.js';
import { extremeOf, type Target, targetOf } from './target.js';

/** Only so many places that name the value are weighed, which keeps the work linear. */
const MAX_OCCURRENCES = 50;

/** Whether the answer asserts an expected text, as a whole word, for the thing that its name names. */
export function judgeText(
  expected: ExpectedValue & { kind: 'text' },
  reading: Reading,
  keys: NameIndex<Key>,
  trial: Trial,
): Verdict {
  const { name, value } = expected;
  const named = targetOf(expected, trial, reading.lexicon);
  const target = {
    ...named,
    extreme: named.extreme ?? (named.rivals.every(({ kind }) => kind !== 'text') ? extremeOf(named.question) : undefined),
  };
  const own = keysNamedIn(scanPhrase(value, reading.lexicon), keys).filter(
    ({ text }) => text.toLowerCase() === value.toLowerCase(),
  );
  const found = [...findPhrases(reading, [value]), ...findAsPeriod(reading, value)]
    .slice(0, MAX_OCCURRENCES)
    .filter((occurrence) => {
      const longer = keys
        .mentionsIn(occurrence.sentence)
        .some(({ from, to }) => from <= occurrence.from && to >= occurrence.to && to - from > occurrence.to - occurrence.from);
      return occurrence.sentence.kind !== 'code' && !longer && !isPartOfName(occurrence, reading);
    });
  const asserted = withPointers(found, reading).filter((occurrence) =>
    isPutForward(moodOf(reading, occurrence.sentence, occurrence)),
  );

  const isRival = ({ column, text }: Key): boolean =>
    !own.some((mine) => mine.text === text) && (own.length === 0 || own.some((mine) => mine.column === column));
  const others = reading.sentences.flatMap((sentence) =>
    keys.mentionsIn(sentence).flatMap(({ values, from, to, start, end }) => {
      const key = values.find(isRival);
      return key ? [{ sentence, from, to, start, end, key }] : [];
    }),
  );
  const rivals = withPointers(others, reading).filter((rival) => isPutForward(moodOf(reading, rival.sentence, rival)));
  const rankOf = (sentence: Sentence, run: Run): Rank => rankByWords(sentence, run, target);
  const crowned = rivals.find((rival) => rankOf(rival.sentence, rival) === 'first');
  // "The former was the largest" gives the place away, whether or not a result lists that name.
  const pointsElsewhere = reading.sentences.some((sentence) =>
    sentence.referents.some(
      (referent) => rankOf(sentence, referent) === 'first' && isPutForward(moodOf(reading, sentence, referent)),
    ),
  );
  const right =
    asserted.find((occurrence) => rankOf(occurrence.sentence, occurrence) === 'first') ??
    ((crowned && own.length > 0) || pointsElsewhere || crownsAnother(reading, target, asserted)
      ? undefined
      : asserted.find(
          (occurrence) =>
            rankOf(occurrence.sentence, occurrence) === 'unranked' && !isOutranked(reading, occurrence.sentence, target),
        ));
  if (right) return yes(`The answer gives “${value}” for ${name}.`, { span: cite(right) });

  const stated: Key | undefined = (crowned ?? rivals[0])?.key;
  const faithful = stated !== undefined && stated.row === 0;
  const seen = asserted[0] ?? found[0];
  const how = seen
    ? `names “${value}”, but does not assert it as ${name}: ${quote(reading, seen.sentence)}`
    : `does not give “${value}” for ${name}`;
  const instead = faithful ? ` It gives “${stated.text}”, as its query did.` : '';
  return no(`The answer ${how}.${instead}`, {
    span: seen && cite(seen),
    cause: faithful ? 'wrong-data' : seen ? 'mislabelled' : 'missing',
    subject: name,
  });
}

/** The places that name something, and then each "the former" or "the latter" that stands for one of them. */
function withPointers<T extends Span & Run & { sentence: Sentence }>(places: readonly T[], { sentences }: Reading): T[] {
  const nearest = places.slice(0, MAX_OCCURRENCES);
  const pointers = sentences.flatMap((sentence) =>
    sentence.referents.flatMap(({ tokens, from, to, start, end }) => {
      const place = nearest.find((each) => tokens.some((token) => each.start <= token.start && token.start < each.end));
      return place ? [{ ...place, sentence, from, to, start, end }] : [];
    }),
  );
  return [...places, ...pointers];
}

/** `2026-09` is also "September 2026". */
function findAsPeriod(reading: Reading, value: string): Occurrence[] {
  const [period] = scanPhrase(value, reading.lexicon).periods;
  if (!period || period.span.end - period.span.start < value.trim().length) return [];
  return reading.sentences.flatMap((sentence) =>
    sentence.tokens.flatMap((token, from) => {
      const named = token.period;
      if (
        !named ||
        named.relative ||
        named === sentence.tokens[from - 1]?.period ||
        !samePeriod(named, period) ||
        !named.days !== !period.days
      )
        return [];
      let to = from + 1;
      while (sentence.tokens[to]?.period === named) to++;
      return [{ ...named.span, sentence, from, to, values: [value] }];
    }),
  );
}

/** "West" in "North West" or "West Virginia" is part of another name. */
function isPartOfName({ sentence: { tokens }, from, to }: Occurrence, { text }: Reading): boolean {
  const isCompass = (token: Token | undefined): boolean => token?.kind === 'word' && COMPASS.some((topic) => is(token, topic));
  const [before, first] = [tokens[from - 1], tokens[from] as Token];
  if (before?.kind === 'word' && text.slice(before.end, first.start) === '-') return true;
  return (
    (isCompass(before) && isCompass(first) && !touches(before, first)) || (isCompass(tokens[to]) && isCompass(tokens[to - 1]))
  );
}

type Rank = 'first' | 'lower' | 'unranked';

function partsRanks(token: Token): boolean {
  return (partsClauses(token) && !/^(?:[:()|—–]|and)$/.test(token.text)) || is(token, 'comparisons');
}

/** Where the words around a name place it, when the target is the highest or lowest of something. */
function rankByWords(sentence: Sentence, run: Run, { extreme }: Target): Rank {
  if (!extreme) return 'unranked';
  const opposite = extreme === 'topic.highest' ? 'topic.lowest' : 'topic.highest';
  let clause = widen(sentence, run, partsRanks);
  if (findCue(sentence, extreme, clause.from, clause.to) && findCue(sentence, opposite, clause.from, clause.to))
    clause = widen(sentence, run, (token) => partsRanks(token) || token.text === 'and');
  const outside = (list: Parameters<typeof findCue>[1]): boolean =>
    Boolean(findCue(sentence, list, clause.from, run.from) ?? findCue(sentence, list, run.to, clause.to));
  if (
    is(sentence.tokens[clause.from - 1], 'comparisons') &&
    !/^(?:behind|落|后|于|trail.*)$/.test(sentence.tokens[clause.from - 1]?.text ?? '')
  )
    return extreme === 'topic.highest' ? 'lower' : 'unranked';
  if (outside('runners-up') || outside(opposite)) return 'lower';
  const wins = extreme === 'topic.highest' && outside('winners') && !outside('cause-precedes');
  return outside(extreme) || wins ? 'first' : 'unranked';
}

/** In a list or a table, a line's figure shows its place, or else its number does. */
function isOutranked({ figures, sentences, text }: Reading, sentence: Sentence, { extreme }: Target): boolean {
  if (!extreme || (sentence.kind !== 'item' && sentence.kind !== 'row')) return false;
  const highest = extreme === 'topic.highest';
  if (highest && sentences[sentence.index - 1]?.kind !== sentence.kind) return false;
  const figure = figures.find((stated) => stated.sentence === sentence);
  if (!figure) return highest && /^\s*\d/.test(text.slice(text.lastIndexOf('\n', sentence.start) + 1, sentence.start));
  return figures.some(({ sentence: line, column, unit, value, labels }) => {
    const isSibling = line !== sentence && line.lead === sentence.lead && line.kind === sentence.kind && column === figure.column;
    return (
      isSibling &&
      unit === figure.unit &&
      value.cmp(figure.value) === (highest ? 1 : -1) &&
      !holds(labels[0]?.tokens ?? [], 'totals')
    );
  });
}

/** With no result to list the rivals, a point of the compass still shows that an earlier sentence gave the place to another. */
function crownsAnother(reading: Reading, { extreme, question }: Target, asserted: readonly Occurrence[]): boolean {
  if (!extreme) return false;
  const holding = new Set(asserted.map(({ sentence }) => sentence));
  const [first] = asserted;
  return reading.sentences.some((sentence) => {
    if (
      !first ||
      sentence.index >= first.sentence.index ||
      holding.has(sentence) ||
      sentence.kind !== 'prose' ||
      sentence.tokens.at(-1)?.text === ':'
    )
      return false;
    const cue = findCue(sentence, extreme, 0, 60);
    const rival = sentence.tokens
      .slice(0, 60)
      .some((token) => COMPASS.some((topic) => is(token, topic) && !question.topics.includes(topic)));
    return cue !== undefined && rival && isPutForward(moodOf(reading, sentence, cue));
  });
}
