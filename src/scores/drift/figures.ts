import { MARKS, type StatedFigure } from '../../graders/fingerprint/shape.js';
import { type Change, change, near } from './change.js';

export interface Figure {
  readonly text: string;
  readonly value: number;
  readonly precision: number;
  readonly label: number;
  readonly tied: boolean;
  readonly rate: boolean;
  readonly direction: 'up' | 'down' | undefined;
  /** No other figure of the answer has its words. */
  readonly unique: boolean;
}

export function unpackFigures(all: readonly StatedFigure[]): Figure[] {
  const kinds = all.map(([, , , label, marks]) => (marks & MARKS.rate ? -label : label));
  return all.map(([text, value, precision, label, marks], place) => ({
    text,
    value,
    precision,
    label,
    tied: (marks & MARKS.tied) !== 0,
    rate: (marks & MARKS.rate) !== 0,
    direction: marks & MARKS.up ? 'up' : marks & MARKS.down ? 'down' : undefined,
    unique: label !== 0 && kinds.every((kind, other) => other === place || kind !== kinds[place]),
  }));
}

function sameFigure(a: Figure, b: Figure): boolean {
  return near(a.value, b.value, Math.max(a.precision, b.precision));
}

/** The first way in which two answers' figures conflict, and whether they have one in common. */
export function compareFigures(a: readonly Figure[], b: readonly Figure[]): { conflict?: Change; shared: boolean } {
  const [matchedA, matchedB] = [a.map(() => false), b.map(() => false)];
  for (let i = 0; i < a.length; i++) {
    for (let j = 0; j < b.length; j++) {
      const first = a[i] as Figure;
      const second = b[j] as Figure;
      if (!sameFigure(first, second)) continue;
      matchedA[i] = matchedB[j] = true;
      const opposed = first.direction && second.direction && first.direction !== second.direction;
      if (opposed && !b.some((other) => other.direction === first.direction && sameFigure(first, other)))
        return {
          conflict: change(`says ${first.direction} ${first.text}`, `says ${second.direction} ${second.text}`),
          shared: true,
        };
    }
  }
  const shared = matchedA.includes(true);
  const areRivals = (first: Figure, second: Figure, i: number, j: number): boolean => {
    if (first.rate !== second.rate || matchedA[i] !== matchedB[j]) return false;
    const sameWords = first.label === second.label && first.unique && second.unique;
    if (matchedA[i]) return sameWords && !sameFigure(first, second);
    const bothTie = first.tied && second.tied;
    if (!shared) return !bothTie || sameWords || a.length + b.length === 2;
    // Two figures that both tie, beside one in common, are extras of their own.
    if (bothTie) return false;
    const alike = Math.abs(Math.log10(first.value / second.value));
    return sameWords || alike < 0.2 || Math.abs(alike - Math.round(alike)) < 0.005;
  };
  for (const [i, first] of a.entries()) {
    const second = b.find((other, j) => areRivals(first, other, i, j));
    if (second) return { conflict: change(`says ${first.text}`, `says ${second.text}`), shared };
  }
  return { shared };
}
