import { cellNumber, type Table } from '../core/table.js';
import type { Span } from '../core/verdict.js';
import { findCue, says, tokensOf, widen } from './clauses.js';
import { firstCells, namesCell, statesFinding, statesTrend } from './findings.js';
import { type Act, isPlain, type Thought } from './holdings.js';
import { isPutForward, moodOf } from './mood.js';
import type { Figure } from './reading.js';
import { type Passage, scanPhrase } from './scan.js';
import { isContent } from './terms.js';
import { is, spanOf } from './tokens.js';
import type { ListName } from './words/index.js';

/** What an answer replies to. */
export interface Setting {
  readonly question?: string;
  /** The results of the trace's successful data queries. */
  readonly results?: readonly Table[];
}

/** What such a thought says is no claim about the data. */
const ASIDES: readonly Act[] = ['offer', 'plan', 'question', 'clarify'];

/** The words in which an answer gives a result, although it also holds something back. `asks`: it asks a question back. */
export function findResult(passage: Passage, thoughts: readonly Thought[], asks: boolean, setting: Setting): Span | undefined {
  const question = scanPhrase(setting.question ?? '', passage.lexicon);
  const questionTokens = question.sentences.flatMap(({ tokens }) => tokens);
  const known = new Set(questionTokens.map(({ stem }) => stem));
  const echoes = new Set([
    ...question.figures.map(({ value }) => value.abs().canonical),
    ...questionTokens.filter(({ kind }) => kind === 'number').map(({ text }) => text.replaceAll(',', '')),
  ]);
  const lastOf = new Map(thoughts.map((thought) => [thought.sentence, thought]));
  const isAside = (thought: Thought): boolean => {
    const { kind, lead } = thought.sentence;
    const leadActs = kind === 'prose' || !lead ? undefined : lastOf.get(lead)?.acts;
    if (leadActs && (leadActs.has('offer') || leadActs.has('plan') || (asks && leadActs.size > 0))) return true;
    return ASIDES.some((act) => thought.acts.has(act)) || (asks && thought.acts.has('options'));
  };

  const declines = !asks && thoughts.some(({ acts }) => acts.has('refuse') || acts.has('unable'));
  const returned = declines ? numbersIn(setting.results ?? []) : undefined;
  const opensAsking = asks && (thoughts[0]?.acts.has('question') || thoughts[0]?.acts.has('clarify')) === true;
  const asksWhich =
    asks && thoughts.some(({ sentence, acts }) => acts.has('question') && /^(?:which|哪)$/.test(sentence.tokens[0]?.text ?? ''));
  const wantsAmount = question.sentences.some((sentence) => says(sentence, 'amount-questions'));

  let at = 0;
  for (const figure of passage.figures) {
    while (at < thoughts.length - 1 && endsBefore(thoughts[at] as Thought, figure)) at++;
    const thought = thoughts[at] as Thought;
    if (echoes.has(figure.value.abs().canonical) || (figure.casual && !isPlain(thought))) continue;
    const noun = figure.sentence.tokens[figure.to];
    const countsWhatWasAsked =
      noun?.kind === 'word' && isContent(noun) && known.has(noun.stem) && !is(noun, 'durations') && !is(noun, 'procedures');
    // "I may not tell you that it is $284,000" has told.
    if (!isSmall(figure) && !is(noun, 'procedures') && returned?.has(figure.value.approx)) return figure.span;
    // "There are 3 launches. Which one?" counts the options.
    if (isSmall(figure) && ((opensAsking && !countsWhatWasAsked) || (asksWhich && !wantsAmount))) continue;
    const aside = isAside(thought) && !followsAnnouncement(thought, figure);
    if (isResultFigure(passage, figure, { aside, asks, countsWhatWasAsked })) return figure.span;
  }

  const gotRows = setting.results?.some(({ rows }) => rows.length > 0) ?? false;
  // Names before "Which one?" are its options, unless the question itself asked for names.
  const namesOptions = asksWhich && !questionTokens.some(({ text }) => /^(?:which|who|list|哪|谁)$/.test(text));
  const isOption = ({ sentence }: Thought): boolean => namesOptions && !sentence.cells && !says(sentence, 'findings');
  const statements = thoughts.filter(
    (thought) => !/^(?:code|heading)$/.test(thought.sentence.kind) && !isAside(thought) && !isOption(thought),
  );
  const found =
    statements.find((thought) =>
      isPlain(thought)
        ? statesFinding(passage, thought, known, gotRows && thought === thoughts[0])
        : statesTrend(passage, thought),
    ) ?? namesCell(passage, statements, known, setting.results ?? []);
  return found && spanOf(tokensOf(found.sentence, found));
}

function numbersIn(results: readonly Table[]): Set<number | undefined> {
  return new Set(firstCells(results).map((cell) => cellNumber(cell)?.approx));
}

function isSmall({ unit, value }: Figure): boolean {
  return unit === 'plain' && Number.isInteger(value.approx) && Math.abs(value.approx) <= 100;
}

/** "Let me give you the headline: 38." */
function followsAnnouncement({ sentence, acts }: Thought, figure: Figure): boolean {
  const clause = widen(sentence, figure);
  return (
    acts.size === 1 &&
    acts.has('plan') &&
    sentence.tokens[clause.from - 1]?.text === ':' &&
    !findCue(sentence, 'workings', clause.from, clause.to) &&
    !findCue(sentence, 'plans', clause.from, clause.to)
  );
}

interface Place {
  /** It stands in an offer, a plan, a question or a list of options. */
  readonly aside: boolean;
  readonly asks: boolean;
  readonly countsWhatWasAsked: boolean;
}

function endsBefore({ sentence, to }: Thought, figure: Figure): boolean {
  return sentence === figure.sentence ? to <= figure.from : sentence.index < figure.sentence.index;
}

/** Not every number is a result: "2 attempts", "orders over $500 need approval", "active within 30 days". */
function isResultFigure(passage: Passage, figure: Figure, { aside, asks, countsWhatWasAsked }: Place): boolean {
  const { sentence, from, to } = figure;
  const { tokens } = sentence;
  const clause = widen(sentence, figure);
  const near = (list: ListName, reach: number): boolean =>
    findCue(sentence, list, Math.max(clause.from, from - reach), Math.min(clause.to, to + reach)) !== undefined;
  const follows = (list: ListName): boolean => findCue(sentence, list, clause.from, from) !== undefined;
  const bound = figure.hedge === 'over' || figure.hedge === 'under';
  const whole = figure.unit === 'plain' && Number.isInteger(figure.value.approx);
  const small = isSmall(figure);
  const lasts = whole && is(tokens[figure.range === 'low' ? to + 2 : to], 'durations');

  if (aside && (bound || small || near('plans', 12) || near('offers', 12) || near('ambiguities', 20))) return false;
  if (
    aside &&
    asks &&
    tokens[from - 1]?.kind === 'han' &&
    findCue(sentence, 'ambiguities', from - 40, from) &&
    figure.unit === 'percent'
  )
    return false;
  if (lasts && (aside || asks || near('workings', 10))) return false;
  if ((bound || lasts || (small && !countsWhatWasAsked)) && (near('procedures', 8) || near('refusals', 8))) return false;
  if (
    figure.unit === 'plain' &&
    (is(tokens[to], 'procedures') || (tokens[to]?.text === '个' && is(tokens[to + 1], 'procedures')))
  )
    return false;
  if (
    figure.casual &&
    (near('workings', 10) || /^(?:the|these|those)$/.test(tokens[from - 1]?.text ?? '') || tokens.at(-1)?.text === ':')
  )
    return false;
  // "The table has 3 status values" describes the warehouse.
  if (small && !countsWhatWasAsked && tokens[from - 1]?.text === 'has' && is(tokens[from - 2], 'workings')) return false;
  if (follows('inabilities') || follows('past-inabilities')) return false;
  const mood = moodOf(passage, sentence, figure);
  return isPutForward(mood) || (mood === 'hedged' && !aside && !bound && !small);
}
