import type { Span } from '../core/verdict.js';
import { cuesOf, type Run, saysAny, split } from './clauses.js';
import { isMetric } from './families.js';
import { NOTHING } from './few.js';
import { maskOf } from './lists.js';
import type { Sentence } from './reading.js';
import { isContent } from './terms.js';
import { type Cue, is, isAny, type Token, tokenAt } from './tokens.js';

/** Some words of a sentence that name a thing. */
interface Name {
  readonly tokens: readonly Token[];
  readonly source: Sentence;
}

/** "The former" or "the latter" in a sentence, with the name that it stands for. */
export interface Referent extends Name, Run, Span {}

type Pair = readonly [Name, Name];

export const POINTERS = maskOf('former', 'latter');
const LINKS = maskOf('joiners', 'comparisons');
const CLAUSE_LINKS = maskOf('joiners', 'comparisons', 'contrasts', 'successors');
const PEOPLE = maskOf('topic.customers', 'topic.staff');
/** How many sentences back, and how many tokens back in each, the pair is looked for. */
const LOOK_BACK = 3;
const MAX_TOKENS = 80;
const MAX_POINTERS = 8;

/** What a sentence's pointers stand for: the nearest two things that are named side by side, or that each have a figure. */
export function findReferents(sentence: Sentence, sentences: readonly Sentence[], text: string): readonly Referent[] {
  const { tokens, index } = sentence;
  const pointers = cuesOf(sentence, POINTERS).filter((cue) => standsAlone(tokens, cue));
  let pair = pointers[0] && pairIn(sentence, pointers[0].from, text);
  for (let at = index - 1; pointers.length > 0 && !pair && at >= Math.max(index - LOOK_BACK, 0); at--) {
    const earlier = sentences[at] as Sentence;
    const end = saysAny(earlier, POINTERS) ? (earlier.referents[0]?.from ?? 0) : earlier.tokens.length;
    pair = pairOfLines(sentences, at) ?? pairIn(earlier, end, text);
  }
  if (!pair) return NOTHING;
  const [former, latter] = pair;
  return pointers.slice(0, MAX_POINTERS).map(({ list, from, to }) => {
    const { tokens: name, source } = list === 'former' ? former : latter;
    return { tokens: name, source, from, to, start: (tokens[from] as Token).start, end: (tokens[to - 1] as Token).end };
  });
}

/** A label's words, with each pointer among them replaced by its name. */
export function resolved(tokens: readonly Token[], { referents }: Sentence): readonly Token[] {
  return tokens.flatMap((token) => {
    const referent = referents.find(({ start, end }) => start <= token.start && token.start < end);
    return !referent ? token : token.end === referent.end ? referent.tokens : [];
  });
}

/** "The former customers" and "the latter half of May" point at nothing. */
function standsAlone(tokens: readonly Token[], { to }: Cue): boolean {
  const next = tokenAt(tokens, to);
  return next?.kind !== 'word' || !(isAny(next, PEOPLE) || /^(?:half|part|stage|week|day)$/.test(next.stem));
}

function pairIn(source: Sentence, end: number, text: string): Pair | undefined {
  if (source.kind === 'code' || source.cells) return undefined;
  const tokens = source.tokens.slice(Math.max(end - MAX_TOKENS, 0), end);
  const pairs = tokens.flatMap((_, at) => sideBySide(tokens, at, text) ?? []);
  const clauses = split({ tokens }, (token) => !token.period && (/^[,;、]$/.test(token.text) || isAny(token, CLAUSE_LINKS)))
    .map(({ from, to }) => ({ tokens: tokens.slice(from, to), source }))
    .filter((clause) => clause.tokens.some(({ inFigure }) => inFigure));
  const plain = pairs.findLast(({ isPlain }) => isPlain);
  const measured = !plain && clauses.length === 2 ? subjectsOf(clauses[0] as Name, clauses[1] as Name) : undefined;
  const names = plain ?? pairs.at(-1);
  return (
    measured ??
    (names && [
      { tokens: names.left, source },
      { tokens: names.right, source },
    ])
  );
}

/** The names on either side of a link. They are plainly a pair where both are proper names, or both periods. */
function sideBySide(
  tokens: readonly Token[],
  at: number,
  text: string,
): { left: Token[]; right: Token[]; isPlain: boolean } | undefined {
  const link = tokens[at] as Token;
  const compares = /^(?:with|to)$/.test(link.text) && tokens.slice(0, at).some((token) => token.text.startsWith('compar'));
  if (link.period || !(compares || link.text === '、' || isAny(link, LINKS)) || isAny(tokenAt(tokens, at - 1), LINKS))
    return undefined;
  let next = at + 1;
  while (isAny(tokenAt(tokens, next), LINKS) || /^(?:the|in)$/.test(tokenAt(tokens, next)?.text ?? '')) next++;
  const isProper = (token: Token): boolean => isContent(token) && /[A-Z]/.test(text.charAt(token.start));
  const isPeriod = (token: Token): boolean => token.period !== undefined;
  for (const test of [isPeriod, isProper, isContent]) {
    const left = runOf(tokens.slice(0, at).reverse(), test).reverse();
    const right = runOf(tokens.slice(next), test);
    const length = Math.min(left.length, right.length);
    if (length === 0) continue;
    // Plain words run on into the verb or the measure, on one side or the other.
    return test === isContent
      ? { left: left.slice(-length), right: right.slice(0, length), isPlain: false }
      : { left, right, isPlain: true };
  }
  return undefined;
}

/** The tokens at the front that pass a test. */
function runOf(tokens: readonly Token[], test: (token: Token) => boolean): Token[] {
  const end = tokens.findIndex((token) => !test(token));
  return tokens.slice(0, end < 0 ? tokens.length : end);
}

/** A list or a table of just two lines, which ends at `last`. */
function pairOfLines(sentences: readonly Sentence[], last: number): Pair | undefined {
  const second = sentences[last] as Sentence;
  const [first, third] = [1, 2].map((back) => (last >= back ? sentences[last - back] : undefined));
  const isListed = (second.kind === 'item' || second.kind === 'row') && !saysAny(second, POINTERS);
  if (!isListed || first?.kind !== second.kind || third?.kind === second.kind) return undefined;
  const nameOf = (source: Sentence): Name => ({ tokens: source.tokens.slice(0, MAX_TOKENS), source });
  return subjectsOf(nameOf(first), nameOf(second));
}

/** What tells two clauses apart: their keys, or else their measures, or else their periods. */
function subjectsOf(first: Name, second: Name): Pair | undefined {
  const isKey = (token: Token): boolean => isContent(token) && !isMetric(token) && !is(token, 'measures');
  for (const test of [isKey, isMetric, (token: Token): boolean => token.period !== undefined]) {
    const [left, right] = [firstRun(first, test), firstRun(second, test)];
    const [one, other] = [left, right].map(({ tokens }) => tokens.map(({ stem }) => stem).join(' '));
    if (one && other && one !== other) return [left, right];
  }
  return undefined;
}

function firstRun({ tokens, source }: Name, test: (token: Token) => boolean): Name {
  const from = tokens.findIndex(test);
  return { tokens: from < 0 ? [] : runOf(tokens.slice(from), test), source };
}
