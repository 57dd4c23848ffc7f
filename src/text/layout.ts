import { NOTHING } from './few.js';
import type { Lexicon } from './lexicon.js';
import { readLines } from './lines.js';
import type { Sentence } from './reading.js';
import { tokenize } from './tokenize.js';
import { type Token, textAt, tokenAt, touches } from './tokens.js';

const ABBREVIATIONS = new Set(
  'vs approx no e g i p etc inc ltd co corp mr mrs ms dr st fig est avg u s jan feb mar apr jun jul aug sep sept oct nov dec'.split(
    ' ',
  ),
);

/** A list item that later items may be nested in. */
interface Parent {
  readonly depth: number;
  readonly sentence: Sentence;
  readonly parent: Parent | undefined;
}

/** Cuts an answer into sentences, following its Markdown: headings, lists, tables and code blocks. */
export function readSentences(text: string, folded: string, lexicon: Lexicon): Sentence[] {
  const sentences: Sentence[] = [];
  let heading: Sentence | undefined;
  let lead: Sentence | undefined;
  let header: Sentence | undefined;
  let parent: Parent | undefined;
  let last: Sentence | undefined;

  for (const { kind, number, start, end, depth } of readLines(text, folded)) {
    if (kind === 'blank') continue;
    const all = tokenize(folded, start, end);
    if (all.length === 0) continue;
    const inTable = kind === 'row' || kind === 'header';
    while (kind === 'item' && parent && parent.depth >= depth) parent = parent.parent;
    const afterColon = lead !== undefined && lead === last && lead.tokens.at(-1)?.text === ':';
    const introducer =
      kind === 'heading' ? undefined : kind === 'prose' && !afterColon ? heading : (parent?.sentence ?? lead ?? heading);

    for (let from = 0; from < all.length; ) {
      const to = inTable || kind === 'code' ? all.length : sentenceEnd(all, from, text);
      const tokens = to - from === all.length ? all : all.slice(from, to);
      markCapitals(tokens, text);
      last = {
        start: (all[from] as Token).start,
        end: (all[to - 1] as Token).end,
        index: sentences.length,
        kind,
        line: number,
        tokens,
        mask: lexicon.mark(tokens),
        lead: introducer,
        cells: inTable ? splitCells(tokens) : undefined,
        header: kind === 'row' ? header : undefined,
        referents: NOTHING,
        asLabel: undefined,
      };
      sentences.push(last);
      from = to;
    }

    if (kind === 'item') parent = { depth, sentence: last as Sentence, parent };
    else if (kind === 'header') header = last;
    else if (kind === 'heading' || kind === 'prose') {
      if (kind === 'heading') heading = last;
      lead = kind === 'prose' ? last : undefined;
      header = undefined;
      parent = undefined;
    }
  }
  return sentences;
}

/** Where the sentence that starts at `from` ends, with the quotation marks and brackets that close it. */
function sentenceEnd(tokens: readonly Token[], from: number, text: string): number {
  let to = from + 1;
  while (to < tokens.length && !endsSentence(tokens, to - 1, text)) to++;
  while (to < tokens.length && touches(tokens[to - 1], tokens[to]) && '")!?.。'.includes(textAt(tokens, to))) to++;
  return to;
}

function endsSentence(tokens: readonly Token[], at: number, text: string): boolean {
  const token = tokens[at] as Token;
  if (token.kind !== 'mark') return false;
  const next = tokens[at + 1] as Token;
  if (token.text === '。') return true;
  if (token.text === '?' || token.text === '!') return next.text !== '=' && !(touches(token, next) && next.kind === 'word');
  const before = textAt(tokens, at - 1);
  if (token.text !== '.' || before === '.') return false;
  if (touches(token, next)) return next.kind === 'han' || next.text === '"' || next.text === ')';
  return !ABBREVIATIONS.has(before) || (before !== 'vs' && before !== 'g' && /[A-Z]/.test(text.charAt(next.start)));
}

function splitCells(tokens: readonly Token[]): Token[][] {
  const cells: Token[][] = [];
  let from = 0;
  for (let at = 0; at < tokens.length; at++) {
    if ((tokens[at] as Token).text !== '|') continue;
    if (at > 0) cells.push(tokens.slice(from, at));
    from = at + 1;
  }
  if (from < tokens.length) cells.push(tokens.slice(from));
  return cells;
}

function markCapitals(tokens: readonly Token[], text: string): void {
  for (let at = 0; at < tokens.length; at++) {
    const token = tokens[at] as Token;
    if (token.kind !== 'word' || token.text.length > 1) continue;
    const next = tokenAt(tokens, at + 1);
    const isArticle =
      token.text === 'a' &&
      at === 0 &&
      next !== undefined &&
      next.kind !== 'han' &&
      /^(?!had|has|was|is|and|sold|made|[:(|,])/.test(next.text);
    // Beside Chinese, a letter is a name in either case.
    token.capital = !isArticle && (/[A-ZＡ-Ｚ]/.test(text.charAt(token.start)) || tokenAt(tokens, at - 1)?.kind === 'han');
  }
}
