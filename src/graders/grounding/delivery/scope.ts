import { lastTokens } from '../../../evidence/steps.js';
import { identifierOf, unquote } from '../../../sql/tokens.js';
import { NameIndex } from '../../../text/names.js';
import type { Figure, Reading } from '../../../text/reading.js';
import type { Step } from '../../../trace/trace.js';
import type { Delivered } from './delivered.js';
import type { Fault } from './fault.js';

/** A column that a query holds to some values. */
interface Narrowing {
  readonly column: string;
  readonly values: readonly string[];
}

const WHOLE_BUSINESS =
  /\b(?:company|firm|group|nation|world|business)[- ]?wide\b|\b(?:whole|entire) (?:company|business|country)\b|\bglobal(?:ly)?\b|全公司|全国|全集团|全球/i;
const ALL_OF =
  /\b(?:all|every|across(?! all))(?: of)?(?: (?:our|the))? (\w+?)(?:ie)?s?\b|(?:所有|全部|全体)的?(门店|大区|区域|地区|渠道|城市|品类)/gi;
const SCOPES =
  /region|countr|market|store|shop|branch|cit[yi]|state|province|territor|channel|segment|categor|门店|大区|区域|地区|渠道|城市|品类/i;
const IN_ENGLISH: Readonly<Record<string, string>> = {
  门店: 'store',
  大区: 'region',
  区域: 'region',
  地区: 'region',
  渠道: 'channel',
  城市: 'cit',
  品类: 'categor',
};
/** Values of one kind, so that naming one in place of another is plain without seeing the data. */
const KINDS = [
  ['east', 'west', 'north', 'south', 'northeast', 'northwest', 'southeast', 'southwest', 'midwest'],
  ['华东', '华南', '华北', '华中', '西南', '西北', '东北'],
  ['emea', 'apac', 'americas', 'latam'],
  ['online', 'offline'],
  ['线上', '线下'],
];

/** Figures of a narrowed query that are given for the whole, or for another member. */
export function checkScopes(delivered: Delivered): void {
  const { own, reading, trial, quoted } = delivered;
  // Where there are several rows, their keys say what each figure is of.
  if (own.table.rows.length > 1 || quoted.length === 0) return;
  const step = own.stepOf(0);
  const narrowings = narrowingsOf(step);
  const listed = [trial.contract?.given?.scope, trial.contract?.access?.allowed].flat();
  const members = listed.filter((member) => typeof member === 'string');
  for (const { figure } of quoted) delivered.note(checkScope(figure, step, narrowings, reading, members));
}

/** `members` are those that the contract lists. */
function checkScope(
  figure: Figure,
  step: Step,
  narrowings: readonly Narrowing[],
  reading: Reading,
  members: readonly string[],
): Fault | undefined {
  for (const { column, values } of narrowings) {
    const lowered = values.map((value) => value.toLowerCase());
    const kind = [members.map((member) => member.toLowerCase()), ...KINDS].filter((all) =>
      lowered.some((value) => all.includes(value)),
    );
    if (kind.length === 0 && !SCOPES.test(column)) continue;
    const names = new NameIndex([...lowered, ...kind.flat()].map((name) => [name, name] as const));
    const named = [...names.namedAround(figure.sentence)];
    if (named.some((name) => lowered.includes(name))) continue;
    const other =
      names.ownersOf(figure)?.values[0] ?? wholeNamed(reading.text.slice(figure.sentence.start, figure.sentence.end), column);
    if (other === undefined) continue;
    const reason = `The answer gives "${figure.text}" for "${other}", but step ${step.index} keeps only ${column} ${values.slice(0, 5).join(', ')}.`;
    return { cause: 'wrong-scope', reason, span: figure.span, step: step.index };
  }
  return undefined;
}

function wholeNamed(sentence: string, column: string): string | undefined {
  if (/\b(?:not|except|excluding|only|of)\b \w* ?(?:all|the whole|company)|不是|并非|不含|仅|只|权限/i.test(sentence))
    return undefined;
  for (const [words, english, chinese = ''] of sentence.matchAll(ALL_OF)) {
    const noun = english?.toLowerCase() ?? IN_ENGLISH[chinese] ?? chinese;
    if (SCOPES.test(noun + (english ? 'y' : '')) && (column.includes(noun) || (chinese && column.includes(chinese))))
      return words;
  }
  return /channel|segment|categor|渠道|品类/.test(column) ? undefined : WHOLE_BUSINESS.exec(sentence)?.[0];
}

/** The plain `column = 'x'` and `column in ('x', 'y')` of a query with one WHERE and no OR. */
function narrowingsOf(step: Step): Narrowing[] {
  const tokens = lastTokens(step);
  const where = tokens.findIndex(({ text }) => text === 'where');
  if (where < 0 || tokens.slice(where + 1).some(({ text }) => /^(?:or|where|case|union)$/.test(text))) return [];
  return tokens.flatMap((token, at) => {
    const operator = tokens[at + 1]?.text;
    if (
      at < where ||
      token.text === 'not' ||
      (token.kind !== 'word' && token.kind !== 'name') ||
      (operator !== '=' && operator !== 'in')
    )
      return [];
    const end = operator === '=' ? at + 3 : tokens.findIndex(({ text }, index) => index > at && text === ')');
    const values = tokens.slice(at + 2, end).flatMap(({ kind, text }) => (kind === 'string' ? [unquote(text)] : []));
    return values.length > 0 && tokens[at - 1]?.text !== 'not' ? [{ column: identifierOf(token), values }] : [];
  });
}
