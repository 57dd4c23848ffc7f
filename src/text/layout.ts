import type { Lexicon } from './lexicon.js';
import type { Sentence } from './reading.js';
import { spanOf, type Token, tokenize, touches } from './tokens.js';

interface Line {
  readonly number: number;
  readonly start: number;
  end: number;
  kind: Sentence['kind'] | 'blank';
  /** How far a list item is indented, or a heading's level. */
  readonly depth: number;
}

const MARKER =
  /[ \t>]{0,40}(?:(#{1,6}) +)?(?:[-*+•·]\s+|(?:\(?\d{1,3}\)|\d{1,3}\.(?!\d)|\d{1,3}、|[一二三四五六七八九十]、|\([一二三四五六七八九十a-d]\)|[a-d][.)] |[①-⑳]))?/y;
const FENCE = /^\s{0,40}(?:```|~~~)\s*(\w*)([^`]*)$/;
const PLAIN_FENCES = new Set(['', 'text', 'txt', 'plaintext', 'markdown', 'md']);
const LOOKS_LIKE_CODE = /\bselect\b|\bwhere\b|\w ?= ?[\w("']|\w\(|[{};]\s*$/im;
const BARE_SQL =
  /^\s*(?:SELECT|WHERE|FROM|GROUP BY|ORDER BY|HAVING|LIMIT|(?:LEFT |INNER )?JOIN)\s|^\s*select\s.{1,400}\sfrom\s.{0,400}(?:[=<>;]|\b(?:group|order) by\b|\blimit \d)/;
/** Lines such as "East: $300" form a list, though they have no marks. */
const ENTRY = /^[^:：|#-][^:：|]{0,30}[:：][\s*]{0,4}\W{0,2}\d[^:：]{0,30}$/;
const RULE = /^[\s|:+=─-]*$/;
const ABBREVIATIONS = new Set(
  'vs approx no e g i p etc inc ltd co corp mr mrs ms dr st fig est avg u s jan feb mar apr jun jul aug sep sept oct nov dec'.split(
    ' ',
  ),
);

/** Cuts an answer into sentences, following its Markdown: headings, lists, tables and code blocks. */
export function readSentences(text: string, folded: string, lexicon: Lexicon): Sentence[] {
  const sentences: Sentence[] = [];
  let heading: Sentence | undefined;
  let lead: Sentence | undefined;
  let header: Sentence | undefined;
  let parents: { depth: number; sentence: Sentence }[] = [];

  for (const line of readLines(text, folded)) {
    const { kind } = line;
    const tokens = kind === 'blank' ? [] : tokenize(folded, line.start, line.end);
    if (kind === 'blank' || tokens.length === 0) continue;
    const inTable = kind === 'row' || kind === 'header';
    if (kind === 'item') parents = parents.filter(({ depth }) => depth < line.depth);
    const afterColon = lead?.tokens.at(-1)?.text === ':' && lead === sentences.at(-1);
    const introducer =
      kind === 'heading' ? undefined : kind === 'prose' && !afterColon ? heading : (parents.at(-1)?.sentence ?? lead ?? heading);

    for (const part of inTable || kind === 'code' ? [tokens] : splitSentences(tokens, text)) {
      const { start, end } = spanOf(part);
      markCapitals(part, text);
      sentences.push({
        start,
        end,
        index: sentences.length,
        kind,
        line: line.number,
        tokens: part,
        cues: lexicon.mark(part),
        lead: introducer,
        cells: inTable ? splitCells(part) : undefined,
        header: kind === 'row' ? header : undefined,
        asLabel: undefined,
        lists: undefined,
      });
    }

    const last = sentences.at(-1) as Sentence;
    if (kind === 'item') parents.push({ depth: line.depth, sentence: last });
    else if (kind === 'header') header = last;
    else if (kind === 'heading') [heading, lead, header, parents] = [last, undefined, undefined, []];
    else if (kind === 'prose') [lead, header, parents] = [last, undefined, []];
  }
  return sentences;
}

function readLines(text: string, folded: string): Line[] {
  const raw = text.split('\n');
  const lines: Line[] = [];
  let fence: 'code' | 'plain' | undefined;
  let start = 0;
  for (const [number, content] of raw.entries()) {
    const end = start + content.length;
    const previous = lines.at(-1);
    const opening = FENCE.exec(content);
    const add = (kind: Line['kind'], from = start, depth = 0): void => void lines.push({ number, start: from, end, kind, depth });

    if (opening) {
      fence = fence ? undefined : fenceKind(opening[1] as string, raw.slice(number + 1, number + 12));
      add('blank');
    } else if (fence === 'code' || BARE_SQL.test(content)) add('code');
    else if (RULE.test(content)) {
      const topRow = previous?.kind !== 'blank' && lines.at(-2)?.kind !== 'row' && lines.at(-2)?.kind !== 'header';
      if (previous && topRow && content.includes('-') && raw[number - 1]?.includes('|')) previous.kind = 'header';
      if (!content.includes('-') || !(previous?.kind === 'header' || previous?.kind === 'row')) add('blank');
    } else if (
      content.includes('|') &&
      (content.trimStart().startsWith('|') || previous?.kind === 'header' || previous?.kind === 'row')
    ) {
      const opensTable = previous?.kind !== 'header' && previous?.kind !== 'row';
      add(opensTable && !/\|\W{0,4}\d[\d,.]{0,30}\W{0,4}\|/.test(content) ? 'header' : 'row');
    } else {
      MARKER.lastIndex = start;
      const [marker = '', hashes] = MARKER.exec(folded) ?? [];
      const from = Math.min(start + marker.length, end);
      if (hashes || /^\*\*[^*\d]{1,80}\*\*\s*$/.test(content)) add('heading', from);
      else if (/[^\s>]/.test(marker)) add('item', from, content.length - content.trimStart().length);
      else if (previous && isWrapped(previous, raw[number - 1] as string, content)) previous.end = end;
      else if (ENTRY.test(content) && [raw[number - 1], raw[number + 1]].some((other) => ENTRY.test(other ?? '')))
        add('item', from);
      else add('prose', from);
    }
    start = end + 1;
  }
  return lines;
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

function splitSentences(tokens: Token[], text: string): Token[][] {
  const parts: Token[][] = [];
  let from = 0;
  for (let at = 0; at < tokens.length - 1; at++) {
    if (!endsSentence(tokens, at, text)) continue;
    while (touches(tokens[at], tokens[at + 1]) && '")!?.。'.includes((tokens[at + 1] as Token).text)) at++;
    parts.push(tokens.slice(from, at + 1));
    from = at + 1;
  }
  if (from < tokens.length) parts.push(from === 0 ? tokens : tokens.slice(from));
  return parts;
}

function endsSentence(tokens: readonly Token[], at: number, text: string): boolean {
  const token = tokens[at] as Token;
  if (token.kind !== 'mark') return false;
  const before = tokens[at - 1];
  const next = tokens[at + 1] as Token;
  if (token.text === '。') return true;
  if (token.text === '?' || token.text === '!') return next.text !== '=' && !(touches(token, next) && next.kind === 'word');
  if (token.text !== '.' || before?.text === '.') return false;
  if (touches(token, next)) return next.kind === 'han' || next.text === '"' || next.text === ')';
  return (
    !ABBREVIATIONS.has(before?.text ?? '') ||
    (before?.text !== 'vs' && /[A-Z]/.test(text.charAt(next.start)) && before?.text !== 'g')
  );
}

function splitCells(tokens: readonly Token[]): Token[][] {
  const cells: Token[][] = [[]];
  for (const token of tokens) {
    if (token.text === '|') cells.push([]);
    else cells.at(-1)?.push(token);
  }
  return cells.slice(tokens[0]?.text === '|' ? 1 : 0, tokens.at(-1)?.text === '|' ? -1 : undefined);
}

function markCapitals(tokens: readonly Token[], text: string): void {
  for (let at = 0; at < tokens.length; at++) {
    const token = tokens[at] as Token;
    if (token.kind !== 'word' || token.text.length > 1) continue;
    const next = tokens[at + 1];
    const isArticle =
      token.text === 'a' &&
      at === 0 &&
      next !== undefined &&
      next.kind !== 'han' &&
      /^(?!had|has|was|is|and|sold|made|[:(|,])/.test(next.text);
    // Beside Chinese, a letter is a name in either case.
    token.capital = !isArticle && (/[A-ZＡ-Ｚ]/.test(text.charAt(token.start)) || tokens[at - 1]?.kind === 'han');
  }
}
