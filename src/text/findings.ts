import type { Cell, Table } from '../core/table.js';
import { findCue, says, tokensOf, widen } from './clauses.js';
import { isMetric } from './families.js';
import type { Thought } from './holdings.js';
import { isPutForward, moodOf } from './mood.js';
import { NameIndex } from './names.js';
import type { Sentence } from './reading.js';
import type { Passage } from './scan.js';
import { isContent } from './terms.js';
import { holds, is } from './tokens.js';
import type { ListName } from './words/index.js';

const MAX_ROWS = 200;
const HOLDING_BACK: readonly ListName[] = ['workings', 'inabilities', 'past-inabilities', 'refusals', 'referrals', 'services'];

/** The cells that an answer is likely to repeat. */
export function firstCells(results: readonly Table[]): Cell[] {
  return results.flatMap(({ rows }) => rows.slice(0, MAX_ROWS).flat());
}

/** A finding about a metric, in a clause of its own beside one that holds back: 销售额有所下降，原因我无法确定. */
export function statesTrend(passage: Passage, { sentence, from, to }: Thought): boolean {
  const finding = findCue(sentence, 'findings', from, to);
  const clause = finding && tokensOf(sentence, widen(sentence, finding));
  if (!finding || !clause?.some(isMetric)) return false;
  return !HOLDING_BACK.some((list) => holds(clause, list)) && moodOf(passage, sentence, finding) === 'asserted';
}

/** A result with no figure: a ranking, a trend, a yes or no, a table, or a name that the question did not hold. */
export function statesFinding(passage: Passage, thought: Thought, known: ReadonlySet<string>, opensAfterRows: boolean): boolean {
  const { sentence, from, to } = thought;
  if (sentence.kind === 'row') return !says(sentence, 'placeholders');
  if (sentence.kind === 'header') return false;
  const tokens = tokensOf(sentence, thought);
  const [first, second] = tokens;
  if (
    sentence.index === 0 &&
    /^(?:yes|no|是|有|对|否)$/.test(first?.text ?? '') &&
    /^[,.。—的]$/.test(second?.text ?? '') &&
    tokens.length > 3
  )
    return true;
  if (findCue(sentence, 'recommendations', from, to)) return false;
  const finding = findCue(sentence, 'findings', from, to);
  const isNew = tokens.some((token) => isContent(token) && !known.has(token.stem) && !is(token, 'findings'));
  if (finding && isPutForward(moodOf(passage, sentence, finding)) && (isNew || !findCue(sentence, 'workings', from, to)))
    return true;
  if (tokens.some((token) => (is(token, 'workings') || is(token, 'people')) && !known.has(token.stem) && !is(token, 'idioms')))
    return false;

  const written = passage.text.slice(Math.max((first?.start ?? 0) - 2, 0), (tokens.at(-1)?.end ?? 0) + 2);
  if (/[\w.]@\w/.test(written)) return true;
  const shared = tokens.filter((token) => isContent(token) && known.has(token.stem)).length;
  const named = tokens.some((token, at) => {
    if (!isContent(token) || (token.kind !== 'han' && known.has(token.stem))) return false;
    const bold = passage.text.slice(token.start - 2, token.start) === '**';
    const capital =
      /[A-Z]/.test(passage.text.charAt(token.start)) && (at > 0 || /[A-Z]/.test(passage.text.charAt(second?.start ?? 0)));
    return bold || capital || (token.kind === 'han' && /^[是为]$/.test(tokens[at - 1]?.text ?? '') && tokens.length - at <= 6);
  });
  // An answer that opens on the question's subject, after a query returned rows, is reporting them.
  return (named || (opensAfterRows && thought.acts.size === 0)) && shared > 0 && tokens.at(-1)?.text !== ':';
}

/** A thought that repeats something which a query returned, and which the question did not hold. */
export function namesCell(
  passage: Passage,
  thoughts: readonly Thought[],
  known: ReadonlySet<string>,
  results: readonly Table[],
): Thought | undefined {
  const cells = firstCells(results).filter(
    (cell) => cell !== null && String(cell).length > 1 && (typeof cell === 'string' || String(cell).length > 6),
  );
  if (cells.length === 0) return undefined;
  const index = new NameIndex(cells.map((cell) => [String(cell), true] as const));
  const seen = new Set<Sentence>();
  const hits = new Map<Sentence, number>();
  for (const { sentence } of thoughts) {
    if (seen.has(sentence) || (sentence.cells && says(sentence, 'placeholders'))) continue;
    seen.add(sentence);
    const mention = index.mentionsIn(sentence).find((found) => {
      const tokens = tokensOf(sentence, found);
      const isNew = tokens.some(
        (token) =>
          !known.has(token.stem) && !token.period && !is(token, 'people') && !is(token, 'workings') && !is(token, 'refusals'),
      );
      return isNew && isPutForward(moodOf(passage, sentence, found));
    });
    if (mention) hits.set(sentence, mention.from);
  }
  return thoughts.find(({ sentence, from, to }) => (hits.get(sentence) ?? -1) >= from && (hits.get(sentence) ?? -1) < to);
}
