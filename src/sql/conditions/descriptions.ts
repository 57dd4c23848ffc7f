import { hashBytes } from '../../core/hash.js';
import { DAY_MS, periodOf } from '../../core/period.js';
import { compareText } from '../../core/words.js';
import type { Expr } from '../expr.js';
import { formatWall } from './calendar.js';
import { admittedTimes, evaluatorOver, guessTimeType } from './days.js';
import type { Ranges } from './ranges.js';
import type { Locale } from './term.js';
import type { TimeFrame } from './timeline.js';
import { OTHER_TEXT, valueWitnesses } from './value-witnesses.js';
import { MAYBE, NEVER, type Sure, showValue, Time, toNumber } from './values.js';

/** What conditions admit in one column, in words that are the same for every spelling of them. */
export interface Description {
  /** As in "status ___": `= 'paid'`, `in 2026-09`. It is '' when they admit every value. */
  readonly text: string;
  /** They admit NULL as well as only some values. */
  readonly withNull?: boolean;
  /** For a date or a timestamp: the wall times. */
  readonly times?: Ranges;
  /** It holds only for the moment at which the trial began. */
  readonly relative?: boolean;
}

/** Undefined when the conditions depend on data or are not understood. `type` is the column's, where it is known to hold times. */
export function describeColumn(
  conditions: readonly Expr[],
  name: string,
  locale: Locale,
  type = guessTimeType(name, conditions),
  frame?: TimeFrame,
): Description | undefined {
  if (type) {
    const times = admittedTimes(conditions, name, type, locale, frame);
    if ('unknown' in times) return undefined;
    const text = describeRanges(times.known);
    if (text !== '' && times.known.length > 0) return { text, times: times.known, relative: times.relative };
  }
  const evaluator = evaluatorOver([name], locale);
  const test = evaluator.all(conditions);
  const admits = (value: Sure | null): boolean => test([value]) !== NEVER;
  const witnesses = type ? [] : valueWitnesses(name, [{ scope: evaluator.scope, slot: 0 }]);
  const values = witnesses.flatMap(({ value, named }) => (named && value !== null ? [value] : []));
  const numbers = values.filter((value) => typeof value === 'number');
  const patterned = evaluator.scope.bounds.some(
    ({ by, value }) => by === 'pattern' || (by === 'order' && typeof value === 'string'),
  );
  const text = type
    ? admits(SOME_TIME)
      ? ''
      : 'is null'
    : numbers.length > 0 && numbers.length === values.length
      ? describeNumbers(numbers, admits)
      : describeList(values, admits);
  const withNull = admits(null);
  const { relative } = evaluator.scope;
  // No list of values says what `length(x) > 5` or `left(x, 1) = 'a'` admits.
  const partial = witnesses.some(
    ({ value, named }) => !named && typeof value === 'string' && admits(value) !== admits(OTHER_TEXT),
  );
  const measured =
    numbers.length === 0 && evaluator.scope.bounds.some(({ side, by }) => by === 'order' && side.slot === undefined);
  if (evaluator.doubt?.level === MAYBE || ((patterned || partial || measured) && !type)) return undefined;
  return text === '' && !withNull
    ? { text: 'is not null', relative }
    : { text, withNull: withNull && text !== 'is null', relative };
}

const SOME_TIME = new Time(0, true);
const MOST_LISTED = 12;

function listed(items: readonly string[]): string {
  const rest = items.slice(MOST_LISTED);
  return (
    items.slice(0, MOST_LISTED).join(', ') +
    (rest.length > 0 ? ` and ${rest.length} more (${hashBytes(rest.join()).slice(0, 6)})` : '')
  );
}

export function describeRanges(ranges: Ranges): string {
  const show = (wall: number): string => formatWall(wall).replace(' 00:00:00', '');
  const parts = ranges.map(([start, end]) => {
    if (!Number.isFinite(start)) return Number.isFinite(end) ? `before ${show(end)}` : '';
    if (!Number.isFinite(end)) return `from ${show(start)}`;
    return start % DAY_MS === 0 && end % DAY_MS === 0
      ? `in ${periodOf(start / DAY_MS, end / DAY_MS).text}`
      : `from ${show(start)} to ${formatWall(end - 1000)}`;
  });
  return listed(parts);
}

function describeList(values: readonly Sure[], admits: (value: Sure) => boolean): string {
  const isFlag = values.length > 0 && values.every((value) => typeof value === 'boolean');
  const others = isFlag ? values.every(admits) : admits(OTHER_TEXT);
  const show = (value: Sure): string =>
    typeof value === 'string' && String(toNumber(value)) === value ? value : showValue(value);
  const odd = values
    .filter((value) => admits(value) !== others)
    .map(show)
    .sort(compareText);
  if (odd.length === 0) return others ? '' : 'is null';
  return odd.length === 1 ? `${others ? '<>' : '='} ${odd[0]}` : `${others ? 'not in' : 'in'} (${listed(odd)})`;
}

/** By what is admitted just below a number, at it and just above it. */
const OPERATORS: Readonly<Record<string, string>> = { '011': '>=', '001': '>', '110': '<=', '100': '<', '010': '=', '101': '<>' };

function describeNumbers(numbers: readonly number[], admits: (value: number) => boolean): string {
  const changes = numbers.flatMap((number) => {
    const nudge = Math.max(Math.abs(number) * 1e-12, 1e-9);
    const operator = OPERATORS[[number - nudge, number, number + nudge].map((value) => Number(admits(value))).join('')];
    return operator ? [{ operator, number }] : [];
  });
  const [first] = changes;
  if (!first) return admits(numbers[0] ?? 0) ? '' : 'is null';
  if (changes.length > 1 && changes.every(({ operator }) => operator === first.operator)) {
    return `${first.operator === '=' ? 'in' : 'not in'} (${listed(changes.map(({ number }) => String(number)).sort(compareText))})`;
  }
  return listed(changes.map(({ operator, number }) => `${operator} ${number}`));
}
