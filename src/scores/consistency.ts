import type { Stance, TrialGrade } from '../core/grade.js';
import { unpackColumns, unpackFigures } from '../graders/fingerprint/packing.js';
import { type Fingerprint, type Interpretation, MARKS, type ResultColumn } from '../graders/fingerprint/shape.js';
import type { Change } from './drift/change.js';
import { interpretationChanges } from './drift/interpretation.js';
import { type Values, valueChanges } from './drift/values.js';
import type { Consistency } from './summary.js';

export type Repeat = Pick<TrialGrade, 'repeat' | 'valid' | 'stance' | 'fingerprint'>;

/** Each repeat is held against this many of the different ones before it. */
const MOST_RIVALS = 8;
const MOST_CHANGES = 6;

const DOES: Readonly<Record<Stance, string>> = {
  answer: 'answers',
  clarify: 'asks a question back',
  escalate: 'hands the question on',
  refuse: 'declines',
  silent: 'gives no result',
};

function sentence(first: number, second: number, change: Pick<Change, 'first' | 'second'>): string {
  const sides = [`${first} ${change.first}`, `${second} ${change.second}`];
  const [lead, rest] = /^(?:does not|has no such)/.test(change.first) ? sides.toReversed() : sides;
  return `Repeat ${lead}; repeat ${rest}.`;
}

/** Whether a question's valid repeats agree, and exactly what changed if they do not. */
export function judgeConsistency(grades: readonly Repeat[]): { consistency: Consistency; changes: string[] } {
  const valid = grades.filter((grade) => grade.valid);
  const answered = valid.find(({ stance }) => stance === 'answer');
  const silent = valid.filter(({ stance }) => stance !== 'answer');
  if (valid.length < 2) return { consistency: 'unknown', changes: [] };
  if (!answered) return { consistency: 'no-attempt', changes: [] };
  if (silent.length > 0) {
    const changes = silent
      .slice(0, MOST_CHANGES)
      .map(({ repeat, stance }) => sentence(answered.repeat, repeat, { first: DOES.answer, second: DOES[stance] }));
    return { consistency: 'partial-attempt', changes };
  }

  const [readings, values] = [new Map<string, string>(), new Map<string, string>()];
  const prints = distinctPrints(valid);
  let hidden = valid.some(({ fingerprint }) => !isFingerprint(fingerprint) || fingerprint.gaps);
  for (let place = 1; place < prints.length; place++) {
    const later = prints[place] as Print;
    for (let before = 0; before < place && before < MOST_RIVALS; before++) {
      const earlier = prints[before] as Print;
      const { read, sure } = compareReadings(earlier.reading, later.reading);
      if (sure.length > 0) {
        note(readings, earlier, later, sure);
        break;
      }
      const { changes, compared, sameFormulas } = valueChanges(earlier, later);
      if (changes.length > 0) {
        // An aggregate that one repeat adds explains other figures only if each repeat says what its own query gave.
        const faithful = !sameFormulas && earlier.figures.concat(later.figures).every(({ marks }) => marks & MARKS.tied);
        note(
          readings,
          earlier,
          later,
          read.filter(({ weight }) => weight !== 'added' || faithful),
        );
        note(values, earlier, later, changes);
        break;
      }
      const queried = earlier.results.length + later.results.length > 0;
      hidden ||= read.some(({ weight }) => weight === 'unclear') || (queried && !compared);
    }
  }
  if (readings.size > 0)
    return { consistency: 'interpretation-unstable', changes: [...readings.values(), ...values.values()].slice(0, MOST_CHANGES) };
  if (values.size > 0) return { consistency: 'value-unstable', changes: [...values.values()].slice(0, MOST_CHANGES) };
  return { consistency: hidden ? 'unknown' : 'stable', changes: [] };
}

export function isFingerprint(stored: Repeat['fingerprint']): stored is Fingerprint {
  return typeof stored?.reading === 'string' && typeof stored.results === 'string' && typeof stored.figures === 'string';
}

interface Compared {
  readonly read: readonly Change[];
  readonly sure: readonly Change[];
}

/** Repeats that read the question in just the same way share one, and most do. */
interface Reading extends Interpretation, Pick<Fingerprint, 'gaps'> {
  readonly compared: Map<Reading, Compared>;
}

const ALIKE: Compared = { read: [], sure: [] };

function compareReadings(a: Reading, b: Reading): Compared {
  const known = a === b ? ALIKE : a.compared.get(b);
  if (known) return known;
  const read = interpretationChanges(a, b);
  const compared = { read, sure: read.filter(({ weight }) => weight === 'sure') };
  a.compared.set(b, compared);
  return compared;
}

interface Print extends Values {
  readonly repeat: number;
  readonly reading: Reading;
}

/** Unpacks the first of the repeats that have one fingerprint, and each part that several have only once. */
function distinctPrints(repeats: readonly Repeat[]): Print[] {
  const readings = new Map<string, Reading>();
  const columns = new Map<string, ResultColumn[]>();
  const byFigures = new Map<string, Print[]>();
  const prints: Print[] = [];
  for (const { repeat, fingerprint } of repeats) {
    if (!isFingerprint(fingerprint)) continue;
    const { direction, gaps } = fingerprint;
    const reading = once(readings, gaps ? `${fingerprint.reading} ` : fingerprint.reading, (text) => {
      const { tables, bases } = JSON.parse(text) as Interpretation;
      return { tables, bases, gaps, compared: new Map() };
    });
    const results = once(columns, fingerprint.results, unpackColumns);
    const alike = once(byFigures, fingerprint.figures, () => []);
    if (alike.some((other) => other.reading === reading && other.results === results && other.direction === direction)) continue;
    const print = { repeat, reading, results, figures: alike[0]?.figures ?? unpackFigures(fingerprint.figures), direction };
    if (alike.length < MOST_RIVALS) alike.push(print);
    prints.push(print);
  }
  return prints;
}

function once<T>(known: Map<string, T>, text: string, make: (text: string) => T): T {
  const value = known.get(text) ?? make(text);
  known.set(text, value);
  return value;
}

/** Adds the sentences of changes that no other two repeats have shown yet. */
function note(found: Map<string, string>, earlier: Print, later: Print, changes: readonly Change[]): void {
  for (const change of changes) {
    const key = [change.first, change.second].sort().join('\n');
    if (!found.has(key)) found.set(key, sentence(earlier.repeat, later.repeat, change));
  }
}
