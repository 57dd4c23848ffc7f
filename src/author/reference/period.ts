import { periodOf } from '../../core/period.js';
import { resolvePeriod } from '../../text/periods.js';
import { scanPeriods } from '../../text/scan.js';

const EXPORT_TIME = /export|generat|print|download|导出|制表|打印/i;
const RANGE_WORD = /^\s*(?:[-–—~至到]|to|through|\.\.)?\s*$/i;

/** The absolute period that a title or a file's name states, if any does. */
export function periodNamed(texts: readonly string[]): string | undefined {
  return texts
    .filter((text) => !EXPORT_TIME.test(text))
    .map((text) => periodIn(spaced(text)))
    .find(Boolean);
}

/** A file's name has dashes and underscores where a title has spaces. */
function spaced(text: string): string {
  return text.replace(/(?<=20\d\d)_(?=\d\d(?!\d))/g, '-').replace(/_|(?<=\p{L})-|-(?=\p{L})/gu, ' ');
}

function periodIn(text: string): string | undefined {
  const named = scanPeriods(text);
  const year = named.find((period) => period.year !== undefined)?.year;
  const [first, last, ...more] = named;
  const [from, to] = [first, last].map((period) => period && resolvePeriod(period, year));
  if (!first || !from || more.length > 0) return undefined;
  // A lone day is as likely the day of the export, and a lone year may be only the year so far.
  if (!last) return first.days && from.end - from.start > 1 ? periodOf(from.start, from.end).text : undefined;
  const joined = RANGE_WORD.test(text.slice(first.span.end, last.span.start));
  return joined && to && from.end <= to.start ? periodOf(from.start, to.end).text : undefined;
}
