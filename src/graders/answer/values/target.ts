import type { ExpectedValue } from '../../../core/contract.js';
import { FAMILIES, type Family } from '../../../text/families.js';
import { isWithin, sharesAny } from '../../../text/few.js';
import type { Lexicon } from '../../../text/lexicon.js';
import { maskOf } from '../../../text/lists.js';
import { comparePeriods, type NamedPeriod } from '../../../text/periods.js';
import { type Passage, scanPhrase } from '../../../text/scan.js';
import { type Subject, speaksOfChange, subjectOfPhrase } from '../../../text/subjects.js';
import { holds, holdsAny, type Token } from '../../../text/tokens.js';
import type { ListName } from '../../../text/words/index.js';
import type { Trial } from '../../grader.js';
import { measuresOf } from './other-measures.js';
import { type Statistic, statisticOf } from './statistics.js';

/** What sort of figure can state a value. `any` is a small number, which may be a rate or an amount. */
type Kind = 'text' | 'rate' | 'amount' | 'any';

function kindOf(value: ExpectedValue): Kind {
  if (value.kind === 'text') return 'text';
  const size = Math.abs((value.kind === 'number' ? value.value : (value.max ?? value.min))?.approx ?? 0);
  return size > 0 && size < 1 ? 'rate' : size > 10 ? 'amount' : 'any';
}

/** The thing that a value's name names. */
export interface Target {
  readonly name: string;
  /** The name as it is written, in which keys are looked for. */
  readonly written: Passage;
  readonly subject: Subject;
  readonly periods: readonly NamedPeriod[];
  readonly asked: string;
  readonly question: Subject;
  /** The words of the name and the question. */
  readonly words: readonly Token[];
  readonly questionPeriods: readonly NamedPeriod[];
  /** The contract's other values. */
  readonly rivals: readonly { readonly subject: Subject; readonly kind: Kind }[];
  /** The measures that it asks for, where that is plain. */
  readonly measures: readonly ListName[];
  /** The families of which it names a member. */
  readonly families: readonly Family[];
  readonly statistic: Statistic;
  readonly isChange: boolean;
  /** It is in percentage or basis points. */
  readonly inPoints: boolean;
  /** It names no period and takes the question's, since the question has just one and the name asks nothing more. */
  readonly borrows: boolean;
  /** Its period is the earlier of those that the question compares. */
  readonly wantsEarlier: boolean;
  /** It asks for the highest or the lowest of something. */
  readonly extreme?: 'topic.highest' | 'topic.lowest';
}

export function periodsOf({ tokens }: Subject): NamedPeriod[] {
  return [...new Set(tokens.flatMap(({ period }) => period ?? []))];
}

const POINTS = maskOf('points', 'bare-points', 'basis-points');

const targets = new WeakMap<ExpectedValue, Target>();

export function targetOf(value: ExpectedValue, trial: Trial, lexicon: Lexicon): Target {
  const known = targets.get(value);
  // A reference's contract serves several questions.
  if (known?.asked === trial.question && known.written.lexicon === lexicon) return known;
  const target = readTarget(value.name, trial, lexicon);
  targets.set(value, target);
  return target;
}

function readTarget(name: string, { contract, question: asked }: Trial, lexicon: Lexicon): Target {
  const [subject, question] = [subjectOfPhrase(name, lexicon), subjectOfPhrase(asked, lexicon)];
  const [periods, questionPeriods] = [periodsOf(subject), periodsOf(question)];
  const measures = measuresOf(subject, question);
  const isChange = speaksOfChange(subject.tokens) || holds(subject.tokens, 'points');
  return {
    name,
    written: scanPhrase(name, lexicon),
    subject,
    periods,
    asked,
    question,
    words: [...subject.tokens, ...question.tokens],
    questionPeriods,
    rivals: (contract?.values ?? [])
      .filter((other) => other.name !== name)
      .map((other) => ({ subject: subjectOfPhrase(other.name, lexicon), kind: kindOf(other) })),
    measures,
    families: FAMILIES.filter(({ members }) => sharesAny(subject.topics, members)),
    statistic: statisticOf(subject, question, measures),
    isChange,
    borrows: periods.length === 0 && questionPeriods.length === 1 && !isChange && isWithin(subject.features, question.features),
    inPoints: holdsAny(subject.tokens, POINTS),
    wantsEarlier: periods.some(
      (named) =>
        named.relative === 'previous' || questionPeriods.some((other) => !other.relative && comparePeriods(named, other) < 0),
    ),
    extreme: extremeOf(subject),
  };
}

export function extremeOf({ topics }: Subject): Target['extreme'] {
  return topics.includes('topic.highest') === topics.includes('topic.lowest')
    ? undefined
    : topics.includes('topic.highest')
      ? 'topic.highest'
      : 'topic.lowest';
}
