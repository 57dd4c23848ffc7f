import { DIMENSIONS } from '../../text/families.js';
import { currencyAt, declaredMeasure } from '../../text/figures/units.js';
import { scanPhrase } from '../../text/scan.js';
import { speaksOfChange } from '../../text/subjects.js';
import { holds, is, type Token } from '../../text/tokens.js';
import { added, type Check, first } from './comparison.js';

/** Whether a question asks for an answer of the same shape. */
export const SHAPE_CHECKS: Readonly<Record<'grouping' | 'order' | 'count' | 'unit' | 'added-ask', Check>> = {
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
