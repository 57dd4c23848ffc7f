import type { Sentence } from '../reading.js';
import { cueOf, holds, is, type Token, touches } from '../tokens.js';

const CODE_SPAN = /`[^`\n]{1,2000}`/g;
const CODE_INSIDE =
  /[a-z_'"]\s{0,3}[=<>!*/+]|[a-z]\(|[=<>*/+]\s{0,3}[a-z_']|[a-z][_.][a-z]|\b(?:select|where|limit|between|interval|having|top|in \()/i;
const NUMERIC_NAMES = [
  String.raw`\d{1,30}@`,
  // Times of day.
  String.raw`(?<![\d.,:])\d\d?:\d\d(?::\d\d(?:\.\d{1,9})?)?(?!\d|[.,]\d)(?:[+-]\d\d:?\d\d)?|(?<![\d.,])\d\d? ?[ap]\.?m\b`,
  String.raw`(?<![\d.,])\d\d? ?[点时](?:\d\d?分?|整|半)|(?<![\d.,个])\d\d? ?(?:点(?![\d一二三四五六七八九])|[日号])|24/7|\b(?:19|20)\d0s\b|(?<=[a-z]{2}=)\d(?![\d%]|[.,]\d)`,
  // Versions, addresses and phone numbers.
  String.raw`(?<![\d.])\d{1,4}(?:\.\d{1,4}){2,5}|(?<![\d.,])\d{1,6}(?:-\d{2,8}){2,5}`,
];
const NEVER_FIGURES = new RegExp(
  [
    String.raw`(?:https?://|www\.)[^\s)>|，。]{1,2000}`,
    String.raw`\]\([^\s)]{1,2000}\)|\[\^?\d{1,2}\]`,
    String.raw`@[a-z\d.-]{1,100}|\b(?:utc|gmt) ?[+-]\d\d?`,
    // Looking ahead first spares the many tries at every other character.
    String.raw`(?=\d)(?:${NUMERIC_NAMES.join('|')})`,
    // Hashes and UUIDs.
    String.raw`(?=[\da-f]{8})(?<![\da-f])(?=\d{0,60}[a-df])[\da-f]{8,64}(?:-[\da-f]{4,12}){0,4}(?![\da-z])`,
    String.raw`\bselect\b[^\n。]{1,300}?\bfrom [a-z."]{1,80}[^\n。]{0,100}? where [^\n。;]{1,300}?(?=\. |[\n。;]|$)`,
  ].join('|'),
  'g',
);

/** Marks the characters that hold no figure whatever their sentence says: code, links, times, versions and hashes. */
export function maskNonFigures(text: string, folded: string): Uint8Array {
  const mask = new Uint8Array(text.length);
  if (text.includes('`')) {
    for (const { 0: code, index } of text.matchAll(CODE_SPAN))
      if (CODE_INSIDE.test(code)) mask.fill(1, index, index + code.length);
  }
  NEVER_FIGURES.lastIndex = 0;
  for (let match = NEVER_FIGURES.exec(folded); match; match = NEVER_FIGURES.exec(folded))
    mask.fill(1, match.index, NEVER_FIGURES.lastIndex);
  return mask;
}

/** Whether a number is joined to letters, as in `SO-558213`, `p95`, `count_2021`, `2nd` or `5-star`. */
export function isPartOfName(tokens: readonly Token[], from: number, to: number, text: string): boolean {
  const [before, first, last, after] = [tokens[from - 1], tokens[from] as Token, tokens[to - 1] as Token, tokens[to]];
  if (touches(before, first) && first.kind === 'number') {
    if (before?.kind === 'word' && !(before.text === 'x' && tokens[from - 2]?.kind === 'number')) return true;
    if (
      /^[-.]$/.test(before?.text ?? '') &&
      tokens[from - 2]?.kind === 'word' &&
      touches(tokens[from - 2], before) &&
      !tokens[from - 2]?.inFigure
    ) {
      return tokens[from - 2]?.text !== 'approx';
    }
  }
  if (text[first.start - 1] === '_' && before?.end === first.start - 1 && before.kind !== 'mark') return true;
  if (last.kind !== 'number') return false;
  if (touches(last, after) && after?.kind === 'word') return !is(after, 'measures') && after.text !== 'x';
  const hyphenated =
    after?.text === '-' && touches(last, after) && touches(after, tokens[to + 1]) && tokens[to + 1]?.kind === 'word';
  return hyphenated && last.text.length <= 3 && !last.text.includes('.');
}

/** Whether a bare whole number is a rank or an id, by the words beside it. */
export function isRankOrId(tokens: readonly Token[], from: number, to: number): boolean {
  const [before, token, after] = [tokens[from - 1], tokens[from] as Token, tokens[to]];
  if (/^0\d/.test(token.text) || is(after, 'id-endings')) return true;
  if (token.text.includes(',') || (before?.period && before.kind !== 'number')) return false;
  if (
    before?.text === '(' &&
    after?.text === ')' &&
    token.text.length === 1 &&
    (from === 1 || /^(?:[:;,]|or|and)$/.test(tokens[from - 2]?.text ?? ''))
  )
    return true;

  const lead = cueOf(before, 'ordinals') ?? cueOf(before, 'numbered');
  if (lead) {
    const determiner = tokens[lead.from - 1]?.text ?? '';
    if (/^(?:per|each|every|a|average|每|目|之|此|售|最)$/.test(determiner) && before?.text !== '第') return false;
    if (before?.kind === 'han')
      return (
        /^[第前]$/.test(before.text) ||
        (before.text === '后'
          ? /^[名位]$/.test(after?.text ?? '')
          : !is(after, 'measures') && (is(before, 'ordinals') || (touches(before, token) && after?.kind === 'han')))
      );
    return true;
  }
  if (before?.text === '(' && /^(?:codes|ids)$/.test(tokens[from - 2]?.text ?? '')) return true;
  if (before?.text === 'number') return is(tokens[from - 2], 'numbered') || is(tokens[from - 2], 'ordinals');
  const named = /^(?:[=:]|is|was|为|是)$/.test(before?.text ?? '') ? tokens[from - 2] : undefined;
  return /^(?:id|code|sku|zip|rank|version|号|码)$/.test(named?.text ?? '');
}

/** Whether a whole number from 1900 to 2099, with no unit, is a year and not a count. */
export function isYear(tokens: readonly Token[], at: number): boolean {
  const [before, token, after] = [tokens[at - 1], tokens[at] as Token, tokens[at + 1]];
  if (
    is(before, 'year-words') ||
    after?.text === "'s" ||
    (tokens[at - 2]?.period?.year !== undefined && /^(?:[-–/]|and|to|vs)$/.test(before?.text ?? ''))
  )
    return true;
  if (is(after, 'measures') || is(before, 'about')) return false;
  const stated = is(before, 'copulas') && !/^(?:to|of|至|到)$/.test(before?.text ?? '');
  if (
    after?.kind === 'word' &&
    /[^s]s$/.test(after.text) &&
    !is(after, 'fillers') &&
    after.text !== 'vs' &&
    after.text !== 'versus'
  ) {
    // "2026 sales were…" against "we shipped 2026 orders".
    const verbBefore = stated || /^(?:had|have|has|saw|sold|only|[a-z]+ed)$/.test(before?.text ?? '');
    return !verbBefore && Math.abs(Number(token.text) - 2025) <= 15;
  }
  return (
    !stated ||
    holds(
      tokens
        .slice(Math.max(at - 8, 0), at)
        .filter(({ text }) => text !== 'in' && text !== 'for')
        .filter(({ period }) => !period),
      'year-words',
    ) ||
    (after?.kind === 'word' && !is(after, 'prepositions'))
  );
}

const CONSTANTS = new Set([
  '1',
  '2',
  '4',
  '7',
  '10',
  '12',
  '24',
  '30',
  '52',
  '60',
  '100',
  '100.0',
  '1.0',
  '360',
  '365',
  '1000',
  '1,000',
  '3600',
  '10000',
  '10,000',
]);

/** Whether a number is a constant in a formula, such as the 100 of `× 100` or the 1 of `a / b − 1`. */
export function isConstant(tokens: readonly Token[], from: number, to: number): boolean {
  if (!CONSTANTS.has((tokens[from] as Token).text)) return false;
  const [before = '', after = ''] = [tokens[from - 1]?.text, tokens[to]?.text];
  if (/^[×*÷^]$/.test(before) || /^[×*÷]$/.test(after) || (before === 'x' && from > 1)) return true;
  if (before === '/')
    return !touches(tokens[from - 2], tokens[from - 1]) || !tokens[from - 2]?.inFigure || /^10+$/.test(tokens[from]?.text ?? '');
  if (/^(?:by|per|以|每)$/.test(before))
    return before === 'per' || before === '每' || /^(?:multipl|divid|乘|除)/.test(tokens[from - 2]?.text ?? '');
  if (before === 'of' && tokens[from - 2]?.text === 'out')
    return /^10+$/.test(tokens[from]?.text ?? '') && tokens[to]?.kind !== 'word';
  const spaced = !touches(tokens[from - 1], tokens[from]);
  return (
    tokens[from]?.text === '1' &&
    ((/^[-+]$/.test(before) && spaced && /^[=),×*]?$/.test(after) && from > 1) || (/^[-+]$/.test(after) && /^[(=]$/.test(before)))
  );
}

/** Whether a table's column holds ranks, ids or dates, so that its whole numbers are no figures. */
export function isKeyColumn(row: Sentence, column: number): boolean {
  const heading = row.header?.cells?.[column]?.filter(({ kind, text }) => kind !== 'mark' || text === '#') ?? [];
  const last = heading.at(-1);
  const cue = cueOf(last, 'ordinals') ?? (column === 0 ? cueOf(last, 'numbered') : undefined);
  if (last?.text === 'no' || last?.text === 'number') return column === 0 || is(heading.at(-2), 'numbered');
  if (!cue || last?.period) return false;
  return cue.to - cue.from >= heading.length || /^(?:id|code|rank|sku|zip|号|码|名)$/.test(last?.text ?? '');
}
