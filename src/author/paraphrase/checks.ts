import { parsePeriod } from '../../core/period.js';
import type { Language } from '../../core/words.js';
import type { Conditions } from '../../suite/paraphrase-conditions.js';
import { currencyAt, declaredMeasure } from '../../text/figures/units.js';
import { NameIndex } from '../../text/names.js';
import { resolvePeriod } from '../../text/periods.js';
import { type Passage, scanPhrase } from '../../text/scan.js';
import { COMPASS, DIMENSIONS, METRICS, type Subject, speaksOfChange, subjectOf, subjectOfPhrase } from '../../text/subjects.js';
import { holds, is, type Token } from '../../text/tokens.js';
import type { ListName } from '../../text/words/index.js';
import { readFilter } from './filters.js';
import { spoken, type Terms } from './terms.js';

export interface Flag {
  readonly check: 'leak' | 'metric' | 'scope' | 'dates' | 'filter' | 'grouping' | 'order' | 'count' | 'unit' | 'added-ask';
  readonly message: string;
}

/** A question, beside the conditions that it should ask for. */
interface Comparison {
  readonly passage: Passage;
  readonly asked: Subject;
  readonly conditions: Conditions;
  /** Everything that the conditions speak of, in either language. */
  readonly known: Subject;
  /** Whether the question speaks of a column or a value, by any of its wordings. */
  names(name: string): boolean;
}

/** Each way in which a question asks for something other than the conditions. The checks go by words, so a person has the last say. */
export function findChanges(passage: Passage, conditions: Conditions, terms: Terms = {}): Flag[] {
  const { lexicon, sentences } = passage;
  const wordings = (name: string): string[] =>
    (['en', 'zh'] satisfies Language[]).map((language) => spoken(name, language, terms));
  const asked = subjectOf({ tokens: sentences.flatMap(({ tokens }) => tokens) });
  const { metrics, scope, scopeColumn = '', groupBy, filters } = conditions;
  const filterWords = filters.flatMap((sql) => [readFilter(sql)?.column ?? sql, ...(readFilter(sql)?.values ?? [])]);
  const known = subjectOfPhrase(
    [...metrics, ...scope, scopeColumn, ...groupBy, ...filterWords].flatMap(wordings).join(' ; '),
    lexicon,
  );

  const names = (name: string): boolean => {
    const index = new NameIndex([name, ...wordings(name)].map((wording) => [wording, true] as const));
    const byTopic = (wording: string): boolean => {
      const { features } = subjectOfPhrase(wording, lexicon);
      return features.size > 0 && [...features].every((feature) => asked.features.has(feature));
    };
    return sentences.some((sentence) => index.mentionsIn(sentence).length > 0) || wordings(name).some(byTopic);
  };
  const comparison = { passage, asked, conditions, known, names };
  return Object.entries(CHECKS).flatMap(([check, find]) => {
    const message = find(comparison);
    return message ? { check: check as Flag['check'], message } : [];
  });
}

/** The first token of these lists that the question has and the conditions do not. */
function added({ asked, known, passage }: Comparison, lists: Iterable<ListName>): string | undefined {
  for (const list of lists) {
    const tokens = holds(known.tokens, list) ? [] : asked.tokens.filter((token) => is(token, list) && !token.period);
    const last = tokens.findLast(({ cues }) => cues.some((cue) => cue.list === list && tokens[0]?.cues.includes(cue)));
    if (last) return `“${passage.text.slice(tokens[0]?.start, last.end)}”`;
  }
  return undefined;
}

function first<T>(items: readonly T[], test: (item: T) => boolean, say: (item: T) => string): string | undefined {
  const found = items.find(test);
  return found === undefined ? undefined : say(found);
}

const NARROWING: readonly ListName[] = ['topic.gross', 'topic.net', 'topic.average', 'topic.median', 'topic.target'];
const SEGMENTS: readonly ListName[] = [...COMPASS, 'topic.online', 'topic.offline', 'topic.new', 'topic.returning'];

const CHECKS: Readonly<Record<Exclude<Flag['check'], 'leak'>, (comparison: Comparison) => string | undefined>> = {
  metric(comparison) {
    const { conditions, names, asked } = comparison;
    // "Per store" groups, and does not average. What follows "excluding" is a filter.
    const cut = asked.tokens.findIndex((token) => is(token, 'qualifiers'));
    const tokens = asked.tokens.slice(0, cut < 0 ? undefined : cut).filter(({ text }) => text !== 'per' && text !== '每');
    const other = added({ ...comparison, asked: { ...asked, tokens } }, [...METRICS, ...NARROWING]);
    return (
      first(
        conditions.metrics,
        (metric) => !names(metric),
        (metric) => `does not name ${metric}`,
      ) ??
      (other && `also speaks of ${other}`)
    );
  },

  scope(comparison) {
    const { conditions, names, asked, known } = comparison;
    const isId = (token: Token, at: number): boolean =>
      (token.capital || token.kind === 'number') && is(asked.tokens[at - 1], 'numbered') && !token.period && !token.inFigure;
    const id = asked.tokens.find(
      (token, at) =>
        (isId(token, at) ||
          (token.capital && token.text !== 'i' && !token.period && !token.inFigure && conditions.scope.length > 0)) &&
        !known.tokens.some(({ text }) => text === token.text),
    );
    const other = id ? `“${id.text.toUpperCase()}”` : added(comparison, SEGMENTS);
    return (
      first(
        conditions.scope,
        (item) => !names(item),
        (item) => `leaves out ${item}`,
      ) ??
      (other && `adds ${other}`)
    );
  },

  dates({ passage, conditions }) {
    const wanted = conditions.periods.flatMap((text) => parsePeriod(text) ?? []);
    if (wanted.length < conditions.periods.length) return undefined;
    const inMetrics = conditions.metrics.flatMap((metric) =>
      scanPhrase(metric, passage.lexicon).periods.map((period) => resolvePeriod(period)),
    );
    const year = passage.periods.find((period) => period.year !== undefined)?.year;
    const named = passage.periods.map((period) => ({
      words: passage.text.slice(period.span.start, period.span.end),
      days: resolvePeriod(period, year),
    }));
    const equals = (a: { start: number; end: number } | undefined, b: { start: number; end: number } | undefined): boolean =>
      a !== undefined && a.start === b?.start && a.end === b.end;
    // "January to March" names one period by its ends.
    const spanned =
      named.length === 2 && named[0]?.days && named[1]?.days ? { start: named[0].days.start, end: named[1].days.end } : undefined;
    if (wanted.length === 1 && equals(wanted[0], spanned)) return undefined;
    return (
      first(
        named,
        ({ days }) => !days,
        ({ words }) => `“${words}” depends on the day on which it is asked`,
      ) ??
      first(
        named,
        ({ days }) => ![...wanted, ...inMetrics].some((period) => equals(period, days)),
        ({ words }) => `“${words}” is another period`,
      ) ??
      first(
        wanted,
        (period) => !named.some(({ days }) => equals(period, days)),
        ({ text }) => `leaves out ${text}`,
      )
    );
  },

  filter(comparison) {
    const { conditions, names, asked, passage } = comparison;
    const excludes = asked.tokens.some((token) => is(token, 'negations') || is(token, 'exclusions'));
    const filters = conditions.filters.map((sql) => ({ sql, filter: readFilter(sql) }));
    const isKept = ({ sql, filter }: (typeof filters)[number]): boolean => {
      if (!filter) return passage.text.includes(sql);
      return (filter.values.length > 0 ? filter.values : [filter.column]).every(names) && (filter.relation !== '<>' || excludes);
    };
    const mayExclude = filters.some(({ filter }) => filter?.relation !== '=');
    const extra = mayExclude
      ? undefined
      : added(comparison, filters.length === 0 ? ['exclusions', 'qualifiers'] : ['exclusions']);
    const bound = passage.figures.find(
      ({ hedge, value }) =>
        (hedge === 'over' || hedge === 'under') && !conditions.filters.some((sql) => sql.includes(value.canonical)),
    );
    return (
      first(
        filters,
        (item) => !isKept(item),
        ({ sql }) => `does not say ${sql}`,
      ) ??
      (extra && `adds a condition: ${extra}`) ??
      (bound && `adds a bound: “${bound.text}”`)
    );
  },

  grouping(comparison) {
    const { conditions, names, asked } = comparison;
    const { groupBy, scope, scopeColumn, order } = conditions;
    const splits = holds(asked.tokens, 'groupings') || holds(asked.tokens, 'respectively') || order !== undefined;
    const isListed = (column: string): boolean => column === scopeColumn && scope.length > 1;
    const grouped = asked.tokens.filter(
      (token, at) =>
        is(token, 'time-groupings') || is(asked.tokens[at - 1], 'groupings') || is(asked.tokens[at - 2], 'groupings'),
    );
    const byTime = groupBy.some((column) => /day|date|week|month|quarter|year|[日天周月季年]|_(?:on|at)$/i.test(column));
    const extra = added(
      { ...comparison, asked: { ...asked, tokens: grouped } },
      byTime ? DIMENSIONS : [...DIMENSIONS, 'time-groupings'],
    );
    const isKept = (column: string): boolean =>
      (splits && (names(column) || isListed(column))) ||
      (byTime && groupBy.length === 1 && holds(asked.tokens, 'time-groupings') && names(column));
    return (
      first(
        groupBy,
        (column) => !isKept(column),
        (column) => `does not ask for each ${column}`,
      ) ??
      (extra && `also groups by ${extra}`)
    );
  },

  order({ conditions: { order }, asked, known }) {
    const opening = asked.tokens.find(
      (token) =>
        !token.period &&
        (['ascending', 'descending', 'topic.highest', 'topic.lowest'] as const).some(
          (list) => is(token, list) && !holds(known.tokens, list),
        ) &&
        asked.tokens[asked.tokens.indexOf(token) - 1]?.text !== 'at',
    );
    const ranked = asked.tokens.some((token, at) => token.text === '前' && !token.period && asked.tokens[at + 1]?.kind !== 'mark')
      ? 'desc'
      : undefined;
    const direction = opening ? (is(opening, 'ascending') || is(opening, 'topic.lowest') ? 'asc' : 'desc') : ranked;
    if (direction === order?.direction) return undefined;
    return !order ? 'asks for a ranking' : direction ? 'reverses the order' : 'does not ask for the order';
  },

  count({ conditions: { order }, asked }) {
    const at = asked.tokens.findIndex(
      (token, index) =>
        !token.period &&
        /^(?:top|bottom|first|best|worst|前|后)$/.test(token.text) &&
        countAt(asked.tokens, index + 1) !== undefined,
    );
    const ranks = holds(asked.tokens, 'topic.highest') || holds(asked.tokens, 'topic.lowest');
    const loose = ranks
      ? asked.tokens
          .map((token, index) => (token.period || is(asked.tokens[index - 1], 'over') ? undefined : countAt(asked.tokens, index)))
          .find((count) => count !== undefined)
      : undefined;
    const count =
      at >= 0 ? countAt(asked.tokens, at + 1) : order?.top === undefined ? undefined : (loose ?? (ranks ? 1 : undefined));
    if (count === order?.top) return undefined;
    return order?.top === undefined ? `asks for only ${count}` : `asks for ${count ?? 'all'}, and not ${order.top}`;
  },

  unit({ conditions: { unit }, asked, passage }) {
    const wanted = scanPhrase(`(${unit ?? ''})`, passage.lexicon).sentences[0]?.tokens ?? [];
    const tokens = asked.tokens.filter(({ inFigure, period }) => !inFigure && !period);
    const [currency, expected] = [tokens, wanted].map((words) => words.map((token) => currencyAt(token)?.value).find(Boolean));
    if (currency && expected && currency !== expected) return `asks for ${currency}, and not ${expected}`;
    return (declaredMeasure(tokens)?.scale ?? 0) > 0 && declaredMeasure(tokens)?.scale !== declaredMeasure(wanted)?.scale
      ? 'asks for another scale of unit'
      : undefined;
  },

  'added-ask'(comparison) {
    const { conditions, known } = comparison;
    const compares = conditions.periods.length > 1 || speaksOfChange(known.tokens);
    const extra = added(comparison, [
      'further-asks',
      'reasons',
      'recommendations',
      'topic.rate',
      ...(compares ? [] : (['changes', 'comparisons', 'rises', 'falls'] as const)),
    ]);
    return extra && `also asks about ${extra}`;
  },
};

const SMALL_NUMBERS = ['one two three four five six seven eight nine ten'.split(' '), [...'一二三四五六七八九十']];

function countAt(tokens: readonly Token[], at: number): number | undefined {
  const token = tokens[at];
  if (!token || is(token, 'idioms')) return undefined;
  return token.kind === 'number'
    ? Number(token.text)
    : token.text === '两'
      ? 2
      : SMALL_NUMBERS.map((words) => words.indexOf(token.text) + 1).find(Boolean);
}
