import type { Table } from '../core/table.js';
import type { Span } from '../core/verdict.js';
import { findCue, says, tokensOf, widen } from './clauses.js';
import type { Thought } from './holdings.js';
import { isPutForward, moodOf } from './mood.js';
import { NameIndex } from './names.js';
import type { Figure, Sentence } from './reading.js';
import { type Passage, scanPhrase } from './scan.js';
import { isContent, stem } from './terms.js';
import { is, spanOf } from './tokens.js';

/** What an answer replies to. */
export interface Setting {
  readonly question?: string;
  /** The results of the trace's successful data queries. */
  readonly results?: readonly Table[];
}

const MAX_ROWS = 200;

/** The words in which an answer gives a result, although it also holds something back. */
export function findResult(passage: Passage, thoughts: readonly Thought[], asks: boolean, setting: Setting): Span | undefined {
  const question = scanPhrase(setting.question ?? '', passage.lexicon);
  const echoes = new Set(question.figures.map(({ value }) => value.abs().canonical));
  for (const { tokens } of question.sentences)
    for (const { kind, text } of tokens) if (kind === 'number') echoes.add(text.replaceAll(',', ''));
  const bySentence = new Map<Sentence, Thought[]>();
  for (const thought of thoughts) bySentence.get(thought.sentence)?.push(thought) ?? bySentence.set(thought.sentence, [thought]);

  const isAside = ({ acts, sentence }: Thought): boolean => {
    const lead = sentence.kind === 'prose' ? undefined : sentence.lead && bySentence.get(sentence.lead)?.at(-1);
    const framed = lead && (lead.acts.has('offer') || lead.acts.has('plan') || (asks && lead.acts.size > 0));
    return (
      Boolean(framed) ||
      acts.has('offer') ||
      acts.has('plan') ||
      acts.has('question') ||
      acts.has('clarify') ||
      (asks && acts.has('options'))
    );
  };

  let at = 0;
  for (const figure of passage.figures) {
    while (
      at < thoughts.length - 1 &&
      ((thoughts[at] as Thought).sentence.index < figure.sentence.index ||
        ((thoughts[at] as Thought).sentence === figure.sentence && (thoughts[at] as Thought).to <= figure.from))
    )
      at++;
    if (!echoes.has(figure.value.abs().canonical) && isResultFigure(passage, figure, isAside(thoughts[at] as Thought)))
      return figure.span;
  }

  const statements = thoughts.filter(
    (thought) => thought.sentence.kind !== 'code' && thought.sentence.kind !== 'heading' && !isAside(thought),
  );
  const plain = statements.filter(({ acts }) => acts.size === 0 || (acts.size === 1 && acts.has('options')));
  const known = new Set(question.sentences.flatMap(({ tokens }) => tokens.map(({ text }) => stem(text))));
  const found =
    plain.find((thought) => statesFinding(passage, thought, known)) ??
    namesCell(passage, statements, known, setting.results ?? []);
  return found && spanOf(tokensOf(found.sentence, found));
}

/** Not every number is a result: "2 attempts", "orders over $500 need approval", "active within 30 days". */
function isResultFigure(passage: Passage, figure: Figure, aside: boolean): boolean {
  const { sentence, from, to } = figure;
  const { tokens } = sentence;
  const clause = widen(sentence, figure);
  const near = (list: 'procedures' | 'plans' | 'offers' | 'workings', reach: number): boolean =>
    findCue(sentence, list, Math.max(clause.from, from - reach), Math.min(clause.to, to + reach)) !== undefined;
  const bound = figure.hedge === 'over' || figure.hedge === 'under';
  const small = figure.unit === 'plain' && Number.isInteger(figure.value.approx) && Math.abs(figure.value.approx) <= 100;
  const lasts =
    figure.unit === 'plain' &&
    /^(?:days?|weeks?|months?|years?|hours?|minutes?|seconds?|[天周月年秒小分]|个)$/.test(tokens[to]?.text ?? '') &&
    (tokens[to]?.text !== '个' || tokens[to + 1]?.text === '月');

  if (aside && (bound || small || lasts || near('plans', 12) || near('offers', 12) || says(sentence, 'ambiguities')))
    return false;
  if ((bound || small || lasts) && near('procedures', 8)) return false;
  if (figure.unit === 'plain' && is(tokens[to], 'procedures')) return false;
  if (small && (figure.casual || lasts) && (near('workings', 10) || near('plans', 10))) return false;
  if (figure.casual && (says(sentence, 'inabilities') || says(sentence, 'refusals') || tokens.at(-1)?.text === ':')) return false;
  if (findCue(sentence, 'inabilities', clause.from, from) || findCue(sentence, 'past-inabilities', clause.from, from))
    return false;
  const mood = moodOf(passage, sentence, figure);
  return isPutForward(mood) || (mood === 'hedged' && !aside && !bound && !small);
}

/** A result with no figure: a ranking, a trend, a yes or no, a table, or a name that the question did not hold. */
function statesFinding(passage: Passage, thought: Thought, known: ReadonlySet<string>): boolean {
  const { sentence, from, to } = thought;
  if (sentence.kind === 'row') return true;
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
  const isNew = tokens.some((token) => isContent(token) && !known.has(stem(token.text)) && !is(token, 'findings'));
  if (finding && isPutForward(moodOf(passage, sentence, finding)) && (isNew || !findCue(sentence, 'workings', from, to)))
    return true;
  if (findCue(sentence, 'workings', from, to) || findCue(sentence, 'people', from, to)) return false;

  const written = passage.text.slice(Math.max((first?.start ?? 0) - 2, 0), (tokens.at(-1)?.end ?? 0) + 2);
  if (/[\w.]@\w/.test(written)) return true;
  const shared = tokens.filter((token) => isContent(token) && known.has(stem(token.text))).length;
  const named = tokens.some((token, at) => {
    if (!isContent(token) || known.has(stem(token.text))) return false;
    const bold = passage.text.slice(token.start - 2, token.start) === '**';
    const capital =
      /[A-Z]/.test(passage.text.charAt(token.start)) && (at > 0 || /[A-Z]/.test(passage.text.charAt(second?.start ?? 0)));
    return bold || capital || (token.kind === 'han' && /^[是为]$/.test(tokens[at - 1]?.text ?? '') && tokens.length - at <= 6);
  });
  return named && shared > 0 && tokens.at(-1)?.text !== ':';
}

/** A thought that repeats something which a query returned, and which the question did not hold. */
function namesCell(
  passage: Passage,
  thoughts: readonly Thought[],
  known: ReadonlySet<string>,
  results: readonly Table[],
): Thought | undefined {
  const cells = results
    .flatMap(({ rows }) => rows.slice(0, MAX_ROWS).flat())
    .filter((cell) => cell !== null && String(cell).length > 1 && (typeof cell === 'string' || String(cell).length > 6));
  if (cells.length === 0) return undefined;
  const index = new NameIndex(cells.map((cell) => [String(cell), true] as const));
  const seen = new Set<Sentence>();
  const hits = new Map<Sentence, number>();
  for (const { sentence } of thoughts) {
    if (seen.has(sentence)) continue;
    seen.add(sentence);
    const mention = index.mentionsIn(sentence).find((found) => {
      const tokens = tokensOf(sentence, found);
      const isNew = tokens.some(
        (token) =>
          !known.has(stem(token.text)) &&
          !token.period &&
          !is(token, 'people') &&
          !is(token, 'workings') &&
          !is(token, 'refusals'),
      );
      return isNew && isPutForward(moodOf(passage, sentence, found));
    });
    if (mention) hits.set(sentence, mention.from);
  }
  return thoughts.find(({ sentence, from, to }) => (hits.get(sentence) ?? -1) >= from && (hits.get(sentence) ?? -1) < to);
}
