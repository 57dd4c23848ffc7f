import type { Figure } from '../../text/reading.js';
import type { Operand } from './arithmetic.js';
import type { Derivation } from './derivation.js';

/** How far to look for operands, in figures either way. */
const REACH = 60;
const MOST_OPERANDS = 20;

/** The tied figures that another could have been worked out from, the nearest first. */
export interface Stated {
  readonly inSentence: readonly Operand[];
  readonly all: readonly Operand[];
}

export function statedAround(
  position: number,
  figures: readonly Figure[],
  derivationAt: (position: number) => Derivation | undefined,
  given: readonly Operand[],
): Stated {
  const sentence = figures[position]?.sentence.start;
  const inSentence = [...given];
  const elsewhere: Operand[] = [];
  const seen = new Set<number>();
  const take = (at: number, within: boolean): void => {
    const figure = at < 0 ? undefined : figures[at];
    const exact = figure && (figure.sentence.start === sentence) === within ? derivationAt(at)?.value : undefined;
    if (!figure || !exact) return;
    // Two figures of one sentence may be equal; further off, an equal figure is a repetition.
    if (exact.sign === 0 || (!within && seen.has(exact.approx))) return;
    seen.add(exact.approx);
    const shown = exact.sign < 0 ? figure.value.abs().neg() : figure.value.abs();
    const isRate = figure.unit === 'percent' || figure.unit === 'points';
    (within ? inSentence : elsewhere).push({ exact, shown: shown.eq(exact) ? undefined : shown, isRate, source: at });
  };
  const reach = Math.min(REACH, Math.max(position, figures.length - position));
  for (const within of [true, false]) {
    for (let distance = 1; distance <= reach && inSentence.length + elsewhere.length < MOST_OPERANDS; distance++) {
      take(position - distance, within);
      take(position + distance, within);
    }
  }
  return { inSentence, all: inSentence.concat(elsewhere) };
}
