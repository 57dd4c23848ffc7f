import type { Sentence } from './reading.js';

/** A line of an answer, or several that were wrapped, without its Markdown marker. */
export interface Line {
  readonly number: number;
  readonly start: number;
  end: number;
  kind: Sentence['kind'] | 'blank';
  /** How far a list item is indented. */
  readonly depth: number;
}

const MARKER =
  /[ \t>]{0,40}(?:#{1,6} +)?(?:[-*+•·]\s+|(?:\(?\d{1,3}\)|\d{1,3}\.(?!\d)|\d{1,3}、|[一二三四五六七八九十]、|\([一二三四五六七八九十a-d]\)|[a-d][.)] |[①-⑳]))?/y;
const FENCE = /^\s{0,40}(?:```|~~~)\s*(\w*)([^`]*)$/;
const PLAIN_FENCES = new Set(['', 'text', 'txt', 'plaintext', 'markdown', 'md']);
const LOOKS_LIKE_CODE = /\bselect\b|\bwhere\b|\w ?= ?[\w("']|\w\(|[{};]\s*$/im;
const BARE_SQL =
  /^\s*(?:SELECT|WHERE|FROM|GROUP BY|ORDER BY|HAVING|LIMIT|(?:LEFT |INNER )?JOIN)\s|^\s*select\s.{1,400}\sfrom\s.{0,400}(?:[=<>;]|\b(?:group|order) by\b|\blimit \d)/;
/** Lines such as "East: $300" form a list, though they have no marks. */
const ENTRY = /^[^:：|#-][^:：|]{0,30}[:：][\s*]{0,4}\W{0,2}\d[^:：]{0,30}$/;
const RULE = /^[\s|:+=─-]*$/;
const BOLD_LINE = /^\*\*[^*\d]{1,80}\*\*\s*$/;
const NUMBER_CELL = /\|\W{0,4}\d[\d,.]{0,30}\W{0,4}\|/;

export function readLines(text: string, folded: string): Line[] {
  const raw = text.split('\n');
  const lines: Line[] = [];
  let fence: 'code' | 'plain' | undefined;
  let end = -1;
  for (let number = 0; number < raw.length; number++) {
    const content = raw[number] as string;
    let start = end + 1;
    end = start + content.length;
    const previous = lines.at(-1);
    const opensCell = content.startsWith('|');
    const opening = content === '' || opensCell ? null : FENCE.exec(content);
    let kind: Line['kind'] = 'blank';
    let depth = 0;

    if (opening) fence = fence ? undefined : fenceKind(opening[1] as string, raw.slice(number + 1, number + 12));
    else if (content === '') kind = 'blank';
    else if (fence === 'code' || (!opensCell && BARE_SQL.test(content))) kind = 'code';
    else if (RULE.test(content)) {
      const underlines = previous !== undefined && content.includes('-');
      if (underlines && previous.kind !== 'blank' && !inTable(lines.at(-2)) && raw[number - 1]?.includes('|'))
        previous.kind = 'header';
      if (underlines && inTable(previous)) continue;
    } else if (opensCell || (content.includes('|') && (inTable(previous) || content.trimStart().startsWith('|')))) {
      kind = inTable(previous) || NUMBER_CELL.test(content) ? 'row' : 'header';
    } else {
      MARKER.lastIndex = start;
      MARKER.test(folded);
      const marker = folded.slice(start, MARKER.lastIndex);
      start = Math.min(MARKER.lastIndex, end);
      if (marker.includes('#') || (content.startsWith('**') && BOLD_LINE.test(content))) kind = 'heading';
      else if (marker !== '' && /[^\s>]/.test(marker)) {
        kind = 'item';
        depth = content.length - content.trimStart().length;
      } else if (previous && isWrapped(previous, raw[number - 1] as string, content)) {
        previous.end = end;
        continue;
      } else kind = isEntry(raw, number) ? 'item' : 'prose';
    }
    lines.push({ number, start, end, kind, depth });
  }
  return lines;
}

function inTable(line: Line | undefined): boolean {
  return line?.kind === 'header' || line?.kind === 'row';
}

function isEntry(raw: readonly string[], number: number): boolean {
  const above = number > 0 ? raw[number - 1] : '';
  const below = number + 1 < raw.length ? raw[number + 1] : '';
  return Boolean(above || below) && ENTRY.test(raw[number] as string) && (ENTRY.test(above ?? '') || ENTRY.test(below ?? ''));
}

/** A fence with no language often holds a printed result, whose figures are the answer. */
function fenceKind(language: string, following: readonly string[]): 'code' | 'plain' {
  const close = following.findIndex((line) => FENCE.test(line));
  const body = (close < 0 ? following : following.slice(0, close)).map((line) => line.slice(0, 200));
  return PLAIN_FENCES.has(language.toLowerCase()) && !LOOKS_LIKE_CODE.test(body.join('\n')) ? 'plain' : 'code';
}

function isWrapped(previous: Line, above: string, content: string): boolean {
  const open = (previous.kind === 'prose' || previous.kind === 'item') && above.length > 50 && /[a-z,]\r?$/.test(above);
  return open && /^\s*[a-z$\d]/.test(content);
}
