import { chineseInteger } from './figures/chinese-numerals.js';
import type { NamedPeriod } from './periods.js';

type Parts = Omit<NamedPeriod, 'span'>;

/** One way to write a date. */
export interface Form {
  /** Every match holds a word of this kind, or else digits that a mark joins. */
  readonly heart: RegExp | typeof JOINED_DIGITS;
  readonly pattern: RegExp;
  /** Undefined when the match is no date after all. */
  readonly read: (groups: readonly (string | undefined)[], written: string) => Parts | undefined;
}

const MONTHS = 'jan feb mar apr may jun jul aug sep oct nov dec'.split(' ');
const MONTH = `(jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t(?:ember)?)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)(?![a-z])`;
const NO_UNIT = String.raw`(?![\d%]|[.,]\d| ?(?:[kmb]\b|million|billion|thousand|percent|[万亿元单笔人]))`;
const YEAR = String.raw`((?:19|20)\d\d)${NO_UNIT}`;
const DAY = String.raw`([0-3]?\d)(?:st|nd|rd|th)?(?![a-z]|:\d)${NO_UNIT}`;
const FISCAL_YEAR = String.raw`(?:(?:fy|cy|') ?|(?=\d{4}))(\d\d(?:\d\d)?)${NO_UNIT}`;
const NUMERAL = '[一二三四五六七八九十]{1,3}';
const ZH_YEAR = String.raw`(\d{4}|(?<!\d)\d\d(?= {0,3}年 {0,3}(?:\d{1,2} ?月|[第q上下]))|[一二][〇零一二三四五六七八九]{3}|去|今|本|明|上|前) {0,3}(?:财?年度?)`;
const START = String.raw`(?<![a-z\d$¥€£]|\d[.,])`;
const UNITS = '(?:day|week|month|quarter|year|period|hour)';
const ORDINALS = ['first', 'second', 'third', 'fourth'];

function form(heart: Form['heart'], source: string, read: Form['read']): Form {
  return { heart, pattern: new RegExp(source, 'g'), read };
}

function whole(text: string | undefined): number | undefined {
  return text === undefined ? undefined : /\d/.test(text) ? Number.parseInt(text, 10) : chineseInteger(text);
}

const RELATIVES = new Map<string, Parts['relative']>([
  ...['去', '上', '前', 'last'].map((word) => [word, 'previous'] as const),
  ...['今', '本', 'this'].map((word) => [word, 'current'] as const),
  ...['明', 'next'].map((word) => [word, 'next'] as const),
]);

/** Some days, or all, of a year that is given by its number, by a word such as "last", or not at all. */
function inYear(text: string | undefined, days?: Parts['days']): Parts {
  const relative = RELATIVES.get(text ?? '');
  const year = text === undefined || relative ? undefined : (whole(text) ?? 0);
  return { year: year !== undefined && year < 100 ? 2000 + year : year, days, relative };
}

function dated(year: string | undefined, month: number | undefined, day?: number, lastDay = day): Parts | undefined {
  if (!month || month > 12 || day === 0 || (day ?? 1) > 31) return undefined;
  return inYear(year, [month * 100 + (day ?? 1), month * 100 + (lastDay ?? 31)]);
}

/** The nth run of so many months: a quarter, or a half. */
function share(year: string | undefined, nth: number, months: number): Parts | undefined {
  return nth * months > 12 ? undefined : inYear(year, [((nth - 1) * months + 1) * 100 + 1, nth * months * 100 + 31]);
}

function monthOf(name = ''): number {
  return MONTHS.indexOf(name.slice(0, 3)) + 1;
}

export const JOINED_DIGITS = 'joined digits';
const MONTH_NAME = new RegExp(`^${MONTH}`);

/** Earlier forms win where two overlap. */
export const FORMS: readonly Form[] = [
  form(
    JOINED_DIGITS,
    String.raw`${START}((?:19|20)\d\d)(?:([-/.])(\d\d?)\2(\d\d?)|[-/](\d\d)|/(\d))(?!\d)`,
    ([year, , month, day, only, short]) => dated(year, whole(month ?? only ?? short), whole(day)),
  ),
  form(JOINED_DIGITS, String.raw`${START}(\d\d?)([-/.])(\d\d?)\2((?:19|20)\d\d|(?<=/)\d\d)(?!\d)`, ([first, , second, year]) =>
    Number(first) > 12 ? dated(year, whole(second), whole(first)) : dated(year, whole(first), whole(second)),
  ),
  form(JOINED_DIGITS, String.raw`(?<=\b(?:on|by|from|to|until|through|since|of) )(\d\d?)/(\d\d)(?![\d/])`, ([month, day]) =>
    dated(undefined, whole(month), whole(day)),
  ),
  form(
    /月/,
    String.raw`(?:${ZH_YEAR}[ 的]{0,3})?(?<![\d.])(?:(\d\d?|${NUMERAL}) ?[-–~至到] ?)?(\d\d?|${NUMERAL}) {0,3}月份?(?: {0,3}(\d\d?|${NUMERAL}) ?(?:[日号]|(?=[-–~至到]))(?: ?[-–~至到] ?(\d\d?) ?[日号])?)?`,
    ([year, firstMonth, month, day, lastDay]) => {
      const parts = dated(year, whole(month), whole(day), whole(lastDay ?? day));
      return parts?.days && firstMonth ? { ...parts, days: [(whole(firstMonth) ?? 1) * 100 + 1, parts.days[1]] } : parts;
    },
  ),
  form(
    /季|年/,
    String.raw`(?:${ZH_YEAR}[ 的]{0,3})?(?:(前)?第? ?(?<![上下这本同每\d])([1-4一二三四]) ?季度?|([上下])半年|q([1-4])(?!\d)(?<=年.{0,5}))`,
    ([year, upTo, nth, half, quarter]) =>
      half
        ? share(year, half === '上' ? 1 : 2, 6)
        : upTo
          ? share(year, 1, 3 * (whole(nth) ?? 1))
          : share(year, whole(nth ?? quarter) ?? 1, 3),
  ),
  form(
    /^[qh]$/,
    String.raw`${START}(?:${FISCAL_YEAR}[ -]{0,3}|(last|this|next) year's )?(?:([qh])([1-4])|([1-4])q)(?![a-z\d])(?:(?:[ /-]{1,3}| of )(?:${FISCAL_YEAR}|(last|this|next) year))?`,
    ([before, owner, kind, nth, quarter, after, relative]) =>
      share(before ?? owner ?? after ?? relative, Number(nth ?? quarter), kind === 'h' ? 6 : 3),
  ),
  form(
    /^(?:quarter|half)/,
    String.raw`\b(first|second|third|fourth|[1-4](?:st|nd|rd|th))[ -](quarter|half)(?: (?:of )?${FISCAL_YEAR})?`,
    ([nth = '', kind, year]) => share(year, ORDINALS.indexOf(nth) + 1 || Number.parseInt(nth, 10), kind === 'half' ? 6 : 3),
  ),
  form(
    MONTH_NAME,
    String.raw`(?=\d)${START}(?:${DAY} ?(?:[-–]|to) ?)?${DAY}(?:[ -]| of )${MONTH}(?! \d\d?\b)(?:,?[ -]${YEAR})?`,
    ([first, day, month, year], written) =>
      /may$/.test(written) ? undefined : dated(year, monthOf(month), whole(first ?? day), whole(day)),
  ),
  form(
    MONTH_NAME,
    String.raw`\b(?:(last|this|next) (?:year's )?|((?:19|20)\d\d) (?=[a-z]+\b(?!,? \d)))?${MONTH}(?:(?<!\bin [a-z]{3,9})\.? {1,3}${DAY}(?: ?(?:[-–]|to|through) ?${DAY}(?! [a-z]{3,9} \d))?,?)?(?:(?:\.? {1,3}|-| of )(?:${YEAR}|'(\d\d)|(last|this) year))?`,
    ([relative, before, month, day, lastDay, year, short, trailing], written) => {
      const isVerb = /^(?:may|mar|march)$/.test(written) || written === 'MAY';
      return isVerb
        ? undefined
        : dated(year ?? short ?? before ?? trailing ?? relative, monthOf(month), whole(day), whole(lastDay ?? day));
    },
  ),
  form(
    /^(?:last|past|previous|prior|trailing|next|first|rolling|recent)$|[近去来前]/,
    String.raw`\b(?:last|past|previous|prior|trailing|next|first|rolling|recent) (?:\d{1,3}|two|three|four|five|six|seven|twelve|thirty)[ -]${UNITS}s?\b|(?:最近|过去|未来|近|前) ?(?:\d{1,3}|${NUMERAL}|两|半) ?个?(?:[天日周月年]|季度|小时)`,
    () => ({ relative: 'rolling' }),
  ),
  form(
    /^(?:last|previous|previously|prior|preceding|earlier|ago|before|yesterday)$|[去上前昨]/,
    String.raw`\b(?:same ${UNITS} )?(?:(?:last|previous|prior|preceding)[ -]${UNITS}|(?:a|one|the) ${UNITS} (?:earlier|ago|before|prior)|year[ -]ago|yesterday|previously)\b|(?:去年|上年|上月)同[期月]|上一?个?(?:月|周|季度|期|年度?)|去年|前年|昨[天日]|此前`,
    () => ({ relative: 'previous' }),
  ),
  form(
    /^(?:this|current|today)$|[本这今]/,
    String.raw`\b(?:(?:this|current) ${UNITS}|today)\b|[本这]个?(?:月|周|季度|期)|今[年天日]|本年度?`,
    () => ({
      relative: 'current',
    }),
  ),
  form(JOINED_DIGITS, String.raw`\b((?:19|20)\d\d)[–/-]\d\d(?![\d%]|[.,]\d)`, ([year]) => inYear(year)),
  form(/^next$|[下明]/, String.raw`\bnext ${UNITS}\b|下一?个?(?:月|周|季度)|明[年天]`, () => ({ relative: 'next' })),
  form(
    /^[fc]y$|年/,
    String.raw`\b(?:fy|cy) ?'?(\d\d(?:\d\d)?)\b|${START}((?:19|20)\d\d|[一二][〇零一二三四五六七八九]{3}) {0,3}(?:全年|财?年度?)`,
    ([fiscal, year]) => inYear(fiscal ?? year),
  ),
];
