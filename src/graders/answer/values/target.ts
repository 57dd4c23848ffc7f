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

export function targetOf(name: string, { contract, question: asked }: Trial, lexicon: Lexicon): Target {
  const [subject, question] = [subjectOfPhrase(name, lexicon), subjectOfPhrase(asked, lexicon)];
  return {
    name,
    subject,
    periods: periodsOf(subject),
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
const keyIndexes = new WeakMap<Trial, NameIndex<Key>>();

/** The keys in the results that the trace recorded. Dates and numbers are not among them. */
export function keysOf(trial: Trial): NameIndex<Key> {
  const known = keyIndexes.get(trial);
  if (known) return known;
  const keys = resultsOf(trial).flatMap(({ columns, rows }) =>
    rows.slice(0, MAX_KEY_ROWS).flatMap((cells, row) =>
      cells.flatMap((cell, at) => {
        const isKey =
          typeof cell === 'string' && cell.length <= 80 && !/^[-+\d]*[\d\s.:/TZQq+-]*$|^(?:total|all|合计|总计)$/i.test(cell);
        return isKey
          ? [[cell, { text: cell, column: columns[at] || String(at), row, hasSiblings: rows.length > 1 }] as const]
          : [];
      }),
    ),
  );
  const index = new NameIndex(keys);
  keyIndexes.set(trial, index);
  return index;
}

/** The keys that a short text names. */
export function keysNamedIn(text: string, keys: NameIndex<Key>, lexicon: Lexicon): Key[] {
  return scanPhrase(text, lexicon).sentences.flatMap((sentence) =>
    keys.mentionsIn(sentence).flatMap((mention) => mention.values),
  );
}
