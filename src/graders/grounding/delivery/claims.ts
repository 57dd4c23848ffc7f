import { countShared, meaningOf } from '../../../evidence/column-names.js';
import type { RowKeys, RowLabel } from '../../../evidence/row-keys.js';
import { liesWithin } from '../../../evidence/row-periods.js';
import type { NamedPeriod } from '../../../text/periods.js';
import type { Figure, Reading } from '../../../text/reading.js';
import { termsOf } from '../../../text/terms.js';
import type { Token } from '../../../text/tokens.js';
import type { Measure, OwnResult } from './own-result.js';

/** Which cell of the result a figure's words say that it is. */
export interface Claim {
  /** Undefined when its words name no row. */
  readonly rows?: readonly number[];
  /** Its own label names them, and not just the words before it. */
  readonly rowsAreOwn: boolean;
  /** The columns that its words name best; undefined when they name none. */
  readonly measures?: readonly Measure[];
  /** Its own label names them. */
  readonly measuresAreOwn: boolean;
  /** Its label speaks of something that the result does not measure, such as a target or a margin. */
  readonly foreign: boolean;
  /** Its label holds nothing but the names of rows and columns. */
  readonly bare: boolean;
}

/** These say which row or how much, and not what is measured. */
const NEUTRAL = /^topic\.(?:highest|lowest|store|region|channel|product|category|city|count|units)$|^period\./;

/** How many tokens into a sentence its period is looked for. */
const FARTHEST = 500;

const BOUNDS_SPAN = /week of$|as of$|(?:since|starting|beginning|ending|ended|through|until)$|截 [至止]$/;

/** `asked` is what the question speaks of: an answer that echoes it speaks of the result. */
export function claimOf(figure: Figure, reading: Reading, own: OwnResult, asked: ReadonlySet<string>): Claim {
  const { names } = own.keys;
  const mentions = names.mentionsIn(figure.sentence);
  const inherited = names.ownersOf(figure, reading.sentences[figure.sentence.index - 1]);
  // A name such as Plus or Total reads as grammar, and is in no label.
  const touching = inherited?.depth === 0 || mentions.length > 50 ? undefined : mentions.find(({ to }) => to === figure.from);
  const owners = touching ? { values: touching.values, depth: 0 } : inherited;
  // A table that is turned on its side names its rows in its header.
  const { header } = figure.sentence;
  const spans = header ? mentions.concat(names.mentionsIn(header)) : mentions;
  const isName = (token: Token): boolean => spans.some(({ start, end }) => token.start >= start && token.end <= end);
  const wordsOf = (depth: number): ReadonlySet<string> => {
    const tokens = figure.labels[depth]?.tokens ?? [];
    return meaningOf(spans.length === 0 || spans.length > 50 ? tokens : tokens.filter((token) => !isName(token)));
  };

  const words = wordsOf(0);
  const isMeasured = (word: string): boolean => own.measures.some(({ meaning }) => meaning.has(word));
  let foreign = false;
  let bare = true;
  for (const word of words) {
    if (isMeasured(word) || NEUTRAL.test(word)) continue;
    foreign ||= word.startsWith('topic.') && (!asked.has(word) || word === 'topic.target');
    bare &&= !foreign && (asked.has(word) || isSynonym(word, figure, isMeasured));
  }
  // "…, and the runner-up had 31,850" does not speak of the row that was named before it.
  const labels = owners && (owners.depth === 0 || bare) ? labelsFor(figure, owners.values, own) : [];
  const isDated = own.keys.periods.length > 0;
  const rows = rowsOf(isDated ? periodOf(figure, own) : undefined, labels, own);
  const ownPeriod = isDated && figure.labels[0]?.tokens.some(({ period }) => period) === true;

  let measures = own.measures;
  let named = false;
  for (let depth = 0; depth < figure.labels.length && (!named || measures.length > 1); depth++) {
    const said = depth === 0 ? words : wordsOf(depth);
    const scores = measures.map(({ meaning }) => countShared(meaning, said));
    const best = Math.max(0, ...scores);
    if (best > 0) measures = measures.filter((_, at) => scores[at] === best);
    named ||= best > 0;
    if (foreign) break;
  }
  return {
    rows,
    rowsAreOwn: owners?.depth === 0 || ownPeriod,
    measures: named ? measures : undefined,
    measuresAreOwn: own.measures.some(({ meaning }) => countShared(meaning, words) > 0),
    foreign,
    bare,
  };
}

/** Whether a term of a figure's label is another word for what the result measures, as "sales" is for revenue. */
function isSynonym(term: string, { labels }: Figure, isMeasured: (word: string) => boolean): boolean {
  const tokens = labels[0]?.tokens.filter(({ lists }) => lists.names.some(isMeasured)) ?? [];
  return termsOf(tokens).includes(term);
}

/** The labels that the figure belongs to. With a key of several columns, the rest of it may stand in earlier words. */
function labelsFor(figure: Figure, owners: readonly RowLabel[], own: OwnResult): RowLabel[] {
  const labels = owners.filter(({ text }) => text !== figure.text);
  if (own.keyColumns.every((key) => labels.some(({ column }) => column === key))) return labels;
  const columns = new Set(labels.map(({ column }) => column));
  for (const label of figure.labels.slice(1)) {
    const more = own.keys.names.ownersOf({ ...figure, labels: [label] })?.values ?? [];
    const fresh = more.filter(({ column }) => !columns.has(column) && own.keyColumns.includes(column));
    for (const { column } of fresh) columns.add(column);
    labels.push(...fresh);
  }
  return labels;
}

/** The period that a figure is of. "The week of 21 September" is not that day, and "Lamp 2000" is no year. */
export function periodOf({ period, sentence }: Figure, { keys }: OwnResult): NamedPeriod | undefined {
  const at = period ? sentence.tokens.findIndex((token, index) => token.period === period || index === FARTHEST) : -1;
  if (!period || at < 0 || at === FARTHEST) return period;
  const before = sentence.tokens
    .slice(Math.max(0, at - 2), at)
    .map(({ text }) => text)
    .join(' ');
  const isInName = keys.periods.length === 0 && keys.names.mentionsIn(sentence).some(({ from, to }) => from <= at && at < to);
  return isInName || BOUNDS_SPAN.test(before) ? undefined : period;
}

function rowsOf(
  period: NamedPeriod | undefined,
  labels: readonly RowLabel[],
  { keys, keyColumns }: OwnResult,
): readonly number[] | undefined {
  // The key settles the row. Other columns' labels stand in only where it is not named.
  const keyed = labels.filter(({ column }) => keyColumns.includes(column));
  const used = keyed.length > 0 ? keyed : labels;
  const dated = period !== undefined && (period.year !== undefined || period.days !== undefined);
  if (!used[0]) return dated && keys.rowsWithin(period).length > 0 ? keys.rowsWithin(period) : undefined;
  const rows = used.length === 1 ? used[0].rows : rowsWithAll(used, keys);
  const inPeriod = dated ? rows.filter((row) => liesWithin(keys.periods[row], period)) : [];
  return inPeriod.length > 0 ? inPeriod : rows;
}

/** The rows that have one of the labels in each of their columns or, failing any, those of the narrowest column. */
function rowsWithAll(labels: readonly RowLabel[], keys: RowKeys): readonly number[] {
  const byColumn = [...new Set(labels.map(({ column }) => column))].map((column) =>
    labels.filter((label) => label.column === column),
  );
  const fewest = byColumn.map((same) => same.flatMap(({ rows }) => rows)).reduce((a, b) => (b.length < a.length ? b : a));
  if (byColumn.length === 1) return fewest;
  const agree = fewest.filter((row) => {
    const has = keys.labelsOf(row);
    return byColumn.every((same) => same.some((label) => has.includes(label)));
  });
  return agree.length > 0 ? agree : fewest;
}
