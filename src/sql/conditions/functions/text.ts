import { PARTS, type Unit } from '../calendar.js';
import { type Builder, type Builders, constantOf, derive, type Scope, type Shape, type Term, textOf } from '../term.js';
import { type Sure, Time, toNumber, toText } from '../values.js';
import { format } from './time-terms.js';

const MOST_CHARACTERS = 10_000;

/** A value as text, where a date is spelt as the column in question seems to hold it. */
export function spelt(scope: Scope, value: Sure): string | undefined {
  return scope.packedDates && value instanceof Time && value.isDate ? String(PARTS.dateKey.of(value.wall)) : toText(value);
}

/** A function of texts. */
export function onText(compute: (...texts: string[]) => Sure | undefined, shape?: Shape): Builder {
  return (scope, args, name) => {
    const read = (...values: Sure[]): Sure | undefined => {
      const texts = values.map((value) => spelt(scope, value));
      if (texts.length < compute.length || !texts.every((text) => text !== undefined)) return undefined;
      return texts.every((text) => text.length <= MOST_CHARACTERS) ? compute(...texts) : undefined;
    };
    return derive(scope, `the function ${name}`, args, read, shape);
  };
}

/** The first characters of a time sort as it does, and change only with the last field that they hold. */
export function prefix(scope: Scope, arg: Term | undefined, length: number): Term | undefined {
  const unit: Unit | undefined =
    length <= 4 ? 'year' : length <= (scope.packedDates ? 6 : 8) ? 'month' : length <= 10 ? 'day' : undefined;
  return arg && onText((text) => text.slice(0, length), { monotone: true, unit })(scope, [arg], 'left');
}

const substring: Builder = (scope, args, name) => {
  const [start, length] = [constantOf(args[1]), constantOf(args[2])];
  const fromFirst = start === 1 || (start === 0 && ['snowflake', 'bigquery', 'spark'].includes(scope.family));
  if (fromFirst && typeof length === 'number' && length >= 0) return prefix(scope, args[0], length);
  return onText((text, from, ...[count]) => {
    // Dialects disagree on position 0 and on a negative length.
    if (Number(from) === 0 || Number(count) < 0) return undefined;
    return text
      .slice(Number(from) > 0 ? Number(from) - 1 : Number(from))
      .slice(0, count === undefined ? undefined : Number(count));
  })(scope, args, name);
};

function trimming(start: boolean, end: boolean): Builder {
  return onText((text, ...[characters = ' ']) => {
    let [from, to] = [0, text.length];
    while (start && from < to && characters.includes(text.charAt(from))) from++;
    while (end && from < to && characters.includes(text.charAt(to - 1))) to--;
    return text.slice(from, to);
  });
}

const toChar: Builder = (scope, [arg, pattern], name) => {
  if (pattern) return format(scope, arg, textOf(pattern), name);
  return arg && asText(scope, arg);
};

/** The text of a time sorts as it does; that of a number does not. */
export function asText(scope: Scope, arg: Term): Term {
  return derive(scope, 'a cast to text', [arg], (value) => spelt(scope, value), {
    monotone: !arg.whole || arg.slot !== undefined,
  });
}

/** Text with a fixed ending sorts as it did. */
export const concat: Builder = (scope, args, name) =>
  onText((...texts) => texts.join(''), { monotone: args[0]?.monotone && !args[0].whole })(scope, args, name);

function padded(text: string, length: string, fill = ' ', side: 'padStart' | 'padEnd'): string | undefined {
  const width = toNumber(length) ?? -1;
  return width >= 0 && width <= MOST_CHARACTERS ? text[side](width, fill).slice(0, width) : undefined;
}

export const TEXT_FUNCTIONS: Builders = {
  'lower lcase lowerutf8': onText((text) => text.toLowerCase()),
  'upper ucase upperutf8': onText((text) => text.toUpperCase()),
  initcap: onText((text) => text.toLowerCase().replace(/\b\p{L}/gu, (letter) => letter.toUpperCase())),
  'trim btrim trimboth': trimming(true, true),
  ltrim: trimming(true, false),
  rtrim: trimming(false, true),
  'length len char_length character_length': onText((text) => [...text].length, { whole: true }),
  'substr substring mid': substring,
  left: (scope, [arg, length]) => {
    const count = constantOf(length);
    return typeof count === 'number' ? prefix(scope, arg, count) : undefined;
  },
  right: onText((text, length) => (Number(length) === 0 ? '' : text.slice(-Number(length)))),
  'replace replaceall': onText((text, from, ...[to = '']) =>
    from === '' || to.length > 100 ? undefined : text.replaceAll(from, () => to),
  ),
  lpad: onText((text, length, ...[fill]) => padded(text, length, fill, 'padStart')),
  rpad: onText((text, length, ...[fill]) => padded(text, length, fill, 'padEnd')),
  split_part: onText(
    (text, separator, place) => text.split(separator).at(Number(place) > 0 ? Number(place) - 1 : Number(place)) ?? '',
  ),
  'strpos instr': onText((text, part) => text.indexOf(part) + 1, { whole: true }),
  'charindex locate': onText((part, text, ...more) => (more.length > 0 ? undefined : text.indexOf(part) + 1), { whole: true }),
  'concat ||': concat,
  concat_ws: onText((separator, ...texts) => texts.join(separator)),
  'to_char to_varchar tostring': toChar,
};
