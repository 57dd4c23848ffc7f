import { formatDay, parsePeriod } from '../../core/period.js';
import type { Language } from '../../core/words.js';
import type { Conditions } from '../../suite/paraphrase-conditions.js';
import type { Style } from '../../suite/schema/paraphrases.js';
import { scanPeriods } from '../../text/scan.js';
import { sayFilter } from './filters.js';
import { listed, spoken, type Terms } from './terms.js';

export interface Wording {
  readonly question: string;
  readonly style?: Style;
  readonly language: Language;
}

const MONTHS = 'January February March April May June July August September October November December'.split(' ');
const CURRENCIES: Readonly<Record<string, string>> = {
  CNY: '元',
  USD: '美元',
  EUR: '欧元',
  GBP: '英镑',
  JPY: '日元',
  HKD: '港元',
};

/** A suite's currency says nothing of a count or a rate, whose Chinese names end in these. */
const NOT_MONEY = /[数量率比]$/;

/** The conditions in words. A part that the reference does not have is ''. */
interface Parts {
  readonly metric: string;
  readonly when: string;
  readonly scope: string;
  readonly groups: string;
  readonly filters: string;
  readonly unit: string;
  readonly order: Conditions['order'];
  /** The scope already lists the groups. */
  readonly apiece: boolean;
}

/** Formal, colloquial and elliptical questions. The last leaves out the period, as people do, and so suits a `clarify` question. */
export function writeByTemplates(conditions: Conditions, language: Language, terms: Terms = {}): Wording[] {
  const parts = partsOf(conditions, language, terms);
  const write = language === 'zh' ? chinese : english;
  const wordings = [...write(parts), ...(parts.when ? write({ ...parts, when: '' }).slice(-1) : [])];
  return wordings.map(([style, question]) => ({ question, style, language }));
}

function partsOf(
  { metrics, periods, scope, scopeColumn, groupBy, filters, unit, order }: Conditions,
  language: Language,
  terms: Terms,
): Parts {
  const say = (name: string): string => spoken(name, language, terms);
  const zh = language === 'zh';
  const kind = scopeColumn === undefined ? '' : say(scopeColumn);
  // An id needs its kind before it, and a name such as "West" does not.
  const items = scope.map((item) =>
    kind && /^(?:[A-Z]|[A-Za-z]{0,3}-?\d+)$/.test(item) ? `${kind}${zh ? '' : ' '}${item}` : item,
  );
  const dated = metrics.every((metric) => scanPeriods(say(metric)).length > 0);
  return {
    metric: listed(metrics.map(say), language),
    when: dated
      ? ''
      : listed(
          periods.map((period) => sayPeriod(period, language)),
          language,
        ),
    scope: listed(items, language),
    groups: listed(groupBy.map(say), language),
    filters: filters.map((filter) => sayFilter(filter, language, terms)).join(zh ? '，' : ' and '),
    unit:
      unit === undefined ||
      (Object.hasOwn(CURRENCIES, unit) && metrics.some((metric) => NOT_MONEY.test(spoken(metric, 'zh', terms))))
        ? ''
        : zh
          ? (CURRENCIES[unit] ?? unit)
          : unit,
    order,
    apiece: scope.length > 1 && groupBy.length === 1 && groupBy[0] === scopeColumn && order?.top === undefined,
  };
}

function sayPeriod(text: string, language: Language): string {
  const period = parsePeriod(text);
  if (!period) return text;
  const zh = language === 'zh';
  const sayDay = (day: number): string => {
    const [year, month = 1, date] = formatDay(day).split('-').map(Number);
    return zh ? `${year}年${month}月${date}日` : `${MONTHS[month - 1]} ${date}, ${year}`;
  };
  const [year, month = 1] = formatDay(period.start).split('-').map(Number);
  const quarter = Math.ceil(month / 3);
  if (text.includes('..')) return `${sayDay(period.start)}${zh ? '至' : ' through '}${sayDay(period.end - 1)}`;
  if (period.end - period.start === 1) return sayDay(period.start);
  if (period.end - period.start <= 31) return zh ? `${year}年${month}月` : `${MONTHS[month - 1]} ${year}`;
  if (period.end - period.start <= 92) return zh ? `${year}年第${'一二三四'[quarter - 1]}季度` : `Q${quarter} ${year}`;
  return zh ? `${year}年` : `${year}`;
}

/** `before` and `after` around a part, unless it is empty. */
function around(before: string, part: string, after = ''): string {
  return part === '' ? '' : before + part + after;
}

function english({ metric, when, scope, groups, filters, unit, order, apiece }: Parts): [Style, string][] {
  const descending = order?.direction === 'desc';
  const ranking = !order
    ? ''
    : order.top
      ? `${descending ? 'top' : 'bottom'} ${order.top} only`
      : `${descending ? 'highest' : 'lowest'} first`;
  const tail = around(', ', filters) + around(', ', ranking);
  const each = apiece ? ' separately' : around(' for each ', groups);
  const terse = [when, metric + (apiece ? '' : around(' by ', groups)), scope + (apiece ? ' each' : ''), filters, ranking]
    .filter(Boolean)
    .join(', ');
  return [
    [
      'formal',
      `Please report ${metric}${around(' for ', scope)}${around(' for ', when)}${around(', by ', groups)}${tail}${around(', in ', unit)}.`,
    ],
    ['formal', `${when ? `For ${when}, what` : 'What'} are the figures for ${metric}${around(' for ', scope)}${each}${tail}?`],
    ['colloquial', `Can you pull up ${metric}${around(' for ', scope)}${each}${around(' for ', when)}${tail}?`],
    ['colloquial', `How did we do on ${metric}${around(' for ', scope)}${each}${around(' during ', when)}${tail}?`],
    ['elliptical', `${terse}?`],
  ];
}

function chinese({ metric, when, scope, groups, filters, unit, order, apiece }: Parts): [Style, string][] {
  const descending = order?.direction === 'desc';
  const ranking = !order
    ? ''
    : order.top
      ? `只要${descending ? '最高' : '最低'}的前${order.top}名`
      : descending
        ? '从高到低排列'
        : '从低到高排列';
  const tail = around('，', filters) + around('，', ranking);
  const what = `${when}${scope}${apiece ? '' : around(scope ? '中各' : '各', groups)}${scope || groups || when ? '的' : ''}${metric}`;
  const terse = [when, scope + (apiece ? '' : around('各', groups)), metric].filter(Boolean).join(' ');
  return [
    [
      'formal',
      `请统计${when}${around('', scope, '的')}${metric}${around('，按', groups, '列出')}${tail}${around('，单位为', unit)}。`,
    ],
    ['formal', `${what}${groups ? '分别' : ''}是多少${around('（', tail.slice(1), '）')}？`],
    ['colloquial', `帮我看看${what}${apiece ? '各' : ''}有多少${tail}。`],
    ['colloquial', `${what}${apiece ? '分别' : ''}做到多少了${around('？', tail.slice(1), '。') || '？'}`],
    ['elliptical', `${terse}${apiece ? ' 各多少' : ''}${tail}？`],
  ];
}
