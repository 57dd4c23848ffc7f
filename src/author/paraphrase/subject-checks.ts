import { parsePeriod } from '../../core/period.js';
import { COMPASS, METRICS } from '../../text/families.js';
import { resolvePeriod } from '../../text/periods.js';
import { scanPhrase } from '../../text/scan.js';
import { is, type Token } from '../../text/tokens.js';
import type { ListName } from '../../text/words/index.js';
import { added, type Check, first } from './comparison.js';
import { readFilter } from './filters.js';

const NARROWING: readonly ListName[] = ['topic.gross', 'topic.net', 'topic.average', 'topic.median', 'topic.target'];
const SEGMENTS: readonly ListName[] = [...COMPASS, 'topic.online', 'topic.offline', 'topic.new', 'topic.returning'];

/** Whether a question asks about the same rows and measure. */
export const SUBJECT_CHECKS: Readonly<Record<'metric' | 'scope' | 'dates' | 'filter', Check>> = {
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
};
