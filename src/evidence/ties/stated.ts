import type { Decimal } from '../../core/decimal.js';
import type { Operand } from './arithmetic.js';
import type { Finding } from './finding.js';

/** How far to look for operands, in figures either way. */
const REACH = 60;
const MOST_OPERANDS = 20;

/** The tied figures that another could have been worked out from, the nearest first. */
export interface Stated {
  readonly inSentence: readonly Operand[];
  readonly all: readonly Operand[];
}

export function statedAround(position: number, findings: readonly Finding[], given: readonly Operand[]): Stated {
  const sentence = findings[position]?.figure.sentence.start;
  const inSentence = [...given];
  const elsewhere: Operand[] = [];
  const seen = new Set<number>();
  const take = (at: number, within: boolean): void => {
    const finding = at >= 0 && at < findings.length ? findings[at] : undefined;
    const exact = finding && (finding.figure.sentence.start === sentence) === within ? measuredBy(finding) : undefined;
    if (!finding || !exact) return;
    const { figure } = finding;
    // Two figures of one sentence may be equal; further off, an equal figure is a repetition.
    if (exact.sign === 0 || (!within && seen.has(exact.approx))) return;
    seen.add(exact.approx);
    const shown = exact.sign < 0 ? figure.value.abs().neg() : figure.value.abs();
    const isRate = figure.unit === 'percent' || figure.unit === 'points';
    (within ? inSentence : elsewhere).push({ exact, shown: shown.eq(exact) ? undefined : shown, isRate, source: at });
  };
  const reach = Math.min(REACH, Math.max(position, findings.length - position));
  for (const within of [true, false]) {
    for (let distance = 1; distance <= reach && inSentence.length + elsewhere.length < MOST_OPERANDS; distance++) {
      take(position - distance, within);
      take(position + distance, within);
    }
  }
  return { inSentence, all: inSentence.concat(elsewhere) };
}

/** The exact value of a tied figure, unless it is an id or a year. */
function measuredBy({ status, derivations, series }: Finding): Decimal | undefined {
  return status === 'tied' && !series?.isKey ? derivations[0]?.value : undefined;
}
