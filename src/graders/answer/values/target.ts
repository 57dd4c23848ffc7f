import type { ExpectedValue } from '../../../core/contract.js';
import type { Table } from '../../../core/table.js';
import { tableOf } from '../../../evidence/steps.js';
import type { Lexicon } from '../../../text/lexicon.js';
import { NameIndex } from '../../../text/names.js';
import type { NamedPeriod } from '../../../text/periods.js';
import { scanPhrase } from '../../../text/scan.js';
import { type Subject, speaksOfChange, subjectOfPhrase } from '../../../text/subjects.js';
import { holds } from '../../../text/tokens.js';
import type { Trial } from '../../grader.js';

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
  readonly subject: Subject;
  readonly periods: readonly NamedPeriod[];
  readonly asked: string;
  readonly question: Subject;
  readonly questionPeriods: readonly NamedPeriod[];
  /** The contract's other values. */
  readonly rivals: readonly { readonly subject: Subject; readonly kind: Kind }[];
  readonly isChange: boolean;
  /** It asks for the highest or the lowest of something. */
  readonly extreme?: 'topic.highest' | 'topic.lowest';
}

export function periodsOf({ tokens }: Subject): NamedPeriod[] {
  return [...new Set(tokens.flatMap(({ period }) => period ?? []))];
}

const targetsOf = new WeakMap<object, { readonly lexicon: Lexicon; readonly byName: Map<string, Target> }>();

export function targetOf(name: string, trial: Trial, lexicon: Lexicon): Target {
  const owner = trial.contract ?? lexicon;
  let targets = targetsOf.get(owner);
  if (targets?.lexicon !== lexicon) {
    targets = { lexicon, byName: new Map() };
    targetsOf.set(owner, targets);
  }
  // A reference's contract serves several questions.
  const known = targets.byName.get(name);
  if (known?.asked === trial.question) return known;
  const target = readTarget(name, trial, lexicon);
  targets.byName.set(name, target);
  return target;
}

function readTarget(name: string, { contract, question: asked }: Trial, lexicon: Lexicon): Target {
  const [subject, question] = [subjectOfPhrase(name, lexicon), subjectOfPhrase(asked, lexicon)];
  return {
    name,
    subject,
    periods: periodsOf(subject),
    asked,
    question,
    questionPeriods: periodsOf(question),
    rivals: (contract?.values ?? [])
      .filter((other) => other.name !== name)
      .map((other) => ({ subject: subjectOfPhrase(other.name, lexicon), kind: kindOf(other) })),
    isChange: speaksOfChange(subject.tokens) || holds(subject.tokens, 'points'),
    extreme: extremeOf(subject),
  };
}

export function extremeOf({ topics }: Subject): Target['extreme'] {
  return topics.has('topic.highest') === topics.has('topic.lowest')
    ? undefined
    : topics.has('topic.highest')
      ? 'topic.highest'
      : 'topic.lowest';
}

export function resultsOf({ evidence }: Trial): Table[] {
  return evidence.successes.flatMap(({ step }) => tableOf(step) ?? []);
}

/** A text cell of a result, as the key of its row. */
export interface Key {
  readonly text: string;
  /** Its column's name, or position: keys of one column are alternatives. */
  readonly column: string;
  readonly row: number;
  /** Its result has other rows. */
  readonly hasSiblings: boolean;
}

const MAX_KEY_ROWS = 500;
const NO_KEY = /^[-+\d\s.:/TZQ]*$|^(?:total|all|合计|总计)$/i;

/** The keys in the results that the trace recorded. Dates and numbers are not among them. */
export function keysOf(trial: Trial): NameIndex<Key> {
  const keys: [string, Key][] = [];
  for (const { columns, rows } of resultsOf(trial)) {
    rows.slice(0, MAX_KEY_ROWS).forEach((cells, row) => {
      cells.forEach((text, at) => {
        if (typeof text === 'string' && text.length <= 80 && !NO_KEY.test(text))
          keys.push([text, { text, column: columns[at] || String(at), row, hasSiblings: rows.length > 1 }]);
      });
    });
  }
  return new NameIndex(keys);
}

/** The keys that a short text names. */
export function keysNamedIn(text: string, keys: NameIndex<Key>, lexicon: Lexicon): Key[] {
  const named: Key[] = [];
  for (const sentence of scanPhrase(text, lexicon).sentences)
    for (const { values } of keys.mentionsIn(sentence)) for (const key of values) named.push(key);
  return named;
}
