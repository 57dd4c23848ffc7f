import type { Sentence } from '../reading.js';
import { cueOf, holds, is, type Token, textAt, tokenAt, touches } from '../tokens.js';

/** Whether a number is joined to letters, as in `SO-558213`, `p95`, `count_2021`, `2nd` or `5-star`. */
export function isPartOfName(tokens: readonly Token[], from: number, to: number, text: string): boolean {
  const first = tokens[from] as Token;
  const last = tokens[to - 1] as Token;
  const before = tokenAt(tokens, from - 1);
  const after = tokenAt(tokens, to);
  if (before && touches(before, first) && first.kind === 'number') {
    const earlier = tokenAt(tokens, from - 2);
    if (before.kind === 'word' && !(before.text === 'x' && earlier?.kind === 'number')) return true;
    const isLink = before.text === '-' || before.text === '.';
    if (isLink && earlier?.kind === 'word' && touches(earlier, before) && !earlier.inFigure) return earlier.text !== 'approx';
  }
  if (before?.end === first.start - 1 && before.kind !== 'mark' && text[before.end] === '_') return true;
  if (last.kind !== 'number') return false;
  if (touches(last, after) && after?.kind === 'word') return !is(after, 'measures') && after.text !== 'x';
  const hyphenated =
    after?.text === '-' && touches(last, after) && touches(after, tokens[to + 1]) && tokens[to + 1]?.kind === 'word';
  return hyphenated && last.text.length <= 3 && !last.text.includes('.');
}

const IS_NAMED = new Set(['=', ':', 'is', 'was', '为', '是']);
const ID_WORDS = new Set(['id', 'code', 'sku', 'zip', 'rank', 'version', '号', '码']);

/** Whether a bare whole number is a rank or an id, by the words beside it. */
export function isRankOrId(tokens: readonly Token[], from: number, to: number): boolean {
  const before = tokenAt(tokens, from - 1);
  const token = tokens[from] as Token;
  const after = tokenAt(tokens, to);
  if ((token.text.startsWith('0') && /^0\d/.test(token.text)) || is(after, 'id-endings')) return true;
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
  return IS_NAMED.has(textAt(tokens, from - 1)) && ID_WORDS.has(textAt(tokens, from - 2));
}

/** Whether a whole number from 1900 to 2099, with no unit, is a year and not a count. */
export function isYear(tokens: readonly Token[], at: number): boolean {
  const before = tokenAt(tokens, at - 1);
  const after = tokenAt(tokens, at + 1);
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
    return !verbBefore && Math.abs(Number(textAt(tokens, at)) - 2025) <= 15;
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

const CONSTANTS = new Set('1 2 4 7 10 12 24 30 52 60 100 100.0 1.0 360 365 1000 1,000 3600 10000 10,000'.split(' '));

/** Whether a number is a constant in a formula, such as the 100 of `× 100` or the 1 of `a / b − 1`. */
export function isConstant(tokens: readonly Token[], from: number, to: number): boolean {
  if (!CONSTANTS.has((tokens[from] as Token).text)) return false;
  const before = textAt(tokens, from - 1);
  const after = textAt(tokens, to);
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

function mayNameKeys(token: Token): boolean {
  return is(token, 'ordinals') || is(token, 'numbered') || token.text === 'no' || token.text === 'number';
}

/** Whether a table's column holds ranks, ids or dates, so that its whole numbers are no figures. */
export function isKeyColumn(row: Sentence, column: number): boolean {
  const cell = row.header?.cells?.[column];
  if (!cell?.some(mayNameKeys)) return false;
  const heading = cell.filter(({ kind, text }) => kind !== 'mark' || text === '#');
  const last = heading.at(-1);
  const cue = cueOf(last, 'ordinals') ?? (column === 0 ? cueOf(last, 'numbered') : undefined);
  if (last?.text === 'no' || last?.text === 'number') return column === 0 || is(heading.at(-2), 'numbered');
  if (!cue || last?.period) return false;
  return cue.to - cue.from >= heading.length || /^(?:id|code|rank|sku|zip|号|码|名)$/.test(last?.text ?? '');
}
