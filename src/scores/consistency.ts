import type { Stance, TrialGrade } from '../core/grade.js';
import type { Fingerprint } from '../graders/fingerprint/shape.js';
import type { Change } from './drift/change.js';
import { unpackFigures } from './drift/figures.js';
import { interpretationChanges, interpretationKey } from './drift/interpretation.js';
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

  const prints = distinctPrints(valid);
  let hidden = valid.some(({ fingerprint }) => !fingerprint || fingerprint.gaps);
  const [readings, values] = [new Map<string, string>(), new Map<string, string>()];
  const known = new Map<number, Change[]>();
  const readingChanges = (a: Print, b: Print): Change[] => {
    const pair = a.reading * valid.length + b.reading;
    const changes = known.get(pair) ?? (a.reading === b.reading ? [] : interpretationChanges(a.print, b.print));
    known.set(pair, changes);
    return changes;
  };
  for (const [place, later] of prints.entries()) {
    for (const earlier of prints.slice(0, Math.min(place, MOST_RIVALS))) {
      const read = readingChanges(earlier, later);
      const sure = read.filter(({ weight }) => weight === 'sure');
      if (sure.length > 0) {
        note(readings, earlier, later, sure);
        break;
      }
      const { changes, compared, sameFormulas } = valueChanges(earlier, later);
      if (changes.length > 0) {
        // An aggregate that one repeat adds explains other figures only if each repeat says what its own query gave.
        const faithful = !sameFormulas && earlier.figures.concat(later.figures).every(({ tied }) => tied);
        note(
          readings,
          earlier,
          later,
          read.filter(({ weight }) => weight !== 'added' || faithful),
        );
        note(values, earlier, later, changes);
        break;
      }
      const queried = earlier.print.results.length + later.print.results.length > 0;
      hidden ||= read.some(({ weight }) => weight === 'unclear') || (queried && !compared);
    }
  }
  if (readings.size > 0)
    return { consistency: 'interpretation-unstable', changes: [...readings.values(), ...values.values()].slice(0, MOST_CHANGES) };
  if (values.size > 0) return { consistency: 'value-unstable', changes: [...values.values()].slice(0, MOST_CHANGES) };
  return { consistency: hidden ? 'unknown' : 'stable', changes: [] };
}

interface Print extends Values {
  readonly repeat: number;
  /** Repeats that read the question in just the same way have the same number, and most do. */
  readonly reading: number;
}

function distinctPrints(repeats: readonly Repeat[]): Print[] {
  const readings = new Map<string, number>();
  const prints = new Map<string, Print>();
  for (const { repeat, fingerprint } of repeats) {
    if (!fingerprint) continue;
    const print = fingerprint as Fingerprint;
    const text = interpretationKey(print);
    const reading = readings.get(text) ?? readings.size;
    readings.set(text, reading);
    const key = JSON.stringify([reading, print.results, print.figures, print.direction]);
    if (!prints.has(key)) prints.set(key, { repeat, reading, print, figures: unpackFigures(print.figures) });
  }
  return [...prints.values()];
}

/** Adds the sentences of changes that no other two repeats have shown yet. */
function note(found: Map<string, string>, earlier: Print, later: Print, changes: readonly Change[]): void {
  for (const change of changes) {
    const key = [change.first, change.second].sort().join('\n');
    if (!found.has(key)) found.set(key, sentence(earlier.repeat, later.repeat, change));
  }
}
