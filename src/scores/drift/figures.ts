import { MARKS, type StatedFigure } from '../../graders/fingerprint/shape.js';
import { type Change, change, near } from './change.js';

const DIRECTIONS = MARKS.up | MARKS.down;

function sameFigure(a: StatedFigure, b: StatedFigure): boolean {
  return near(a.value, b.value, Math.max(a.precision, b.precision));
}

/** The first way in which two answers' figures conflict, and whether they have one in common. */
export function compareFigures(a: readonly StatedFigure[], b: readonly StatedFigure[]): { conflict?: Change; shared: boolean } {
  // The figures that the other answer has too, as bits.
  let matchedA = 0;
  let matchedB = 0;
  for (let i = 0; i < a.length; i++) {
    const first = a[i] as StatedFigure;
    for (let j = 0; j < b.length; j++) {
      const second = b[j] as StatedFigure;
      if (!sameFigure(first, second)) continue;
      matchedA |= 1 << i;
      matchedB |= 1 << j;
      if (((first.marks ^ second.marks) & DIRECTIONS) === DIRECTIONS && !b.some((other) => goesAlike(first, other)))
        return { conflict: change(saysMove(first), saysMove(second)), shared: true };
    }
  }
  const shared = matchedA !== 0;
  for (let i = 0; i < a.length; i++) {
    const first = a[i] as StatedFigure;
    const matched = (matchedA >> i) & 1;
    for (let j = 0; j < b.length; j++) {
      const second = b[j] as StatedFigure;
      if ((first.marks ^ second.marks) & MARKS.rate || matched !== ((matchedB >> j) & 1)) continue;
      const sameWords = first.label === second.label && hasOwnWords(first, a) && hasOwnWords(second, b);
      const rivals = matched
        ? sameWords && !sameFigure(first, second)
        : areRivals(first, second, sameWords, shared, a.length + b.length);
      if (rivals) return { conflict: change(`says ${first.text}`, `says ${second.text}`), shared };
    }
  }
  return { conflict: undefined, shared };
}

function goesAlike(a: StatedFigure, b: StatedFigure): boolean {
  return ((a.marks ^ b.marks) & DIRECTIONS) === 0 && sameFigure(a, b);
}

function saysMove({ marks, text }: StatedFigure): string {
  return `says ${marks & MARKS.up ? 'up' : 'down'} ${text}`;
}

/** No other figure of its kind in the answer has its words. */
function hasOwnWords(figure: StatedFigure, all: readonly StatedFigure[]): boolean {
  for (const other of all)
    if (other !== figure && other.label === figure.label && !((other.marks ^ figure.marks) & MARKS.rate)) return false;
  return figure.label !== 0;
}

/** Whether two figures, each of which the other answer lacks, are given for one thing. `count` is of both answers' figures. */
function areRivals(first: StatedFigure, second: StatedFigure, sameWords: boolean, shared: boolean, count: number): boolean {
  const bothTie = (first.marks & second.marks & MARKS.tied) !== 0;
  if (!shared) return !bothTie || sameWords || count === 2;
  // Two figures that both tie, beside one in common, are extras of their own.
  if (bothTie) return false;
  const alike = Math.abs(Math.log10(first.value / second.value));
  return sameWords || alike < 0.2 || Math.abs(alike - Math.round(alike)) < 0.005;
}
