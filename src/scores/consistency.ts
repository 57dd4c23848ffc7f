import type { Stance, TrialGrade } from '../core/grade.js';
import type { Fingerprint } from '../graders/fingerprint/shape.js';
import { type Change, interpretationChanges } from './drift/interpretation.js';
import { valueChanges } from './drift/values.js';
import type { Consistency } from './summary.js';

export type Repeat = Pick<TrialGrade, 'repeat' | 'valid' | 'stance' | 'fingerprint'>;

/** Each repeat is held against this many of the different ones before it. */
const MOST_RIVALS = 8;
const MOST_CHANGES = 6;

const NOT_NEEDED: ReturnType<typeof valueChanges> = { changes: [], compared: true, sameFormulas: false };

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

  const distinct = new Map<string, { repeat: number; print: Fingerprint }>();
  for (const { repeat, fingerprint } of valid) {
    const key = JSON.stringify(fingerprint);
    if (fingerprint && !distinct.has(key)) distinct.set(key, { repeat, print: fingerprint as Fingerprint });
  }
  const prints = [...distinct.values()];
  let hidden = valid.some(({ fingerprint }) => !fingerprint || fingerprint.gaps);
  const [readings, values] = [new Map<string, string>(), new Map<string, string>()];
  for (const [place, later] of prints.entries()) {
    for (const earlier of prints.slice(0, Math.min(place, MOST_RIVALS))) {
      const note = (found: Map<string, string>, changes: readonly Change[]): void => {
        for (const change of changes) {
          const key = [change.first, change.second].sort().join('\n');
          if (!found.has(key)) found.set(key, sentence(earlier.repeat, later.repeat, change));
        }
      };
      const read = interpretationChanges(earlier.print, later.print);
      const sure = read.filter(({ weight }) => weight === 'sure');
      const { changes, compared, sameFormulas } = sure.length > 0 ? NOT_NEEDED : valueChanges(earlier.print, later.print);
      // An aggregate that one repeat adds explains other figures only if each repeat says what its own query gave.
      const faithful = [...earlier.print.figures, ...later.print.figures].every(({ tied }) => tied) && !sameFormulas;
      const explains = ({ weight }: Change): boolean => changes.length > 0 && (weight !== 'added' || faithful);
      note(readings, sure.length > 0 ? sure : read.filter(explains));
      note(values, changes);
      const queried = earlier.print.results.length + later.print.results.length > 0;
      hidden ||= read.some(({ weight }) => weight === 'unclear') || (queried && !compared);
      if (sure.length + changes.length > 0) break;
    }
  }
  if (readings.size > 0)
    return { consistency: 'interpretation-unstable', changes: [...readings.values(), ...values.values()].slice(0, MOST_CHANGES) };
  if (values.size > 0) return { consistency: 'value-unstable', changes: [...values.values()].slice(0, MOST_CHANGES) };
  return { consistency: hidden ? 'unknown' : 'stable', changes: [] };
}
