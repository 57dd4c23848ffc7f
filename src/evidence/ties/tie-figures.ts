import type { Figure, Reading } from '../../text/reading.js';
import type { Passage } from '../../text/scan.js';
import type { TiedFigure } from '../evidence.js';
import type { Derivation } from './derivation.js';
import { type Found, findAnywhere, findCell, findInSentence } from './derived.js';
import { TELLING_DIGITS } from './digits.js';
import { anyMatch, isId, namedCell, namedSummary, onlySource } from './direct.js';
import { givenBy, givenOperands } from './given.js';
import { CopiedColumns, isStretched, nearMiss } from './misquotes.js';
import { Naming } from './naming.js';
import type { Output } from './output.js';
import type { Pool } from './pool.js';
import { Constants } from './restated.js';
import { statedAround } from './stated.js';
import { Target } from './target.js';

/** What is known of a figure before the evidence queries are chosen. */
export interface Finding {
  readonly figure: Figure;
  readonly status: TiedFigure['status'];
  /** Equally good ways to reach it, the best named first. */
  readonly derivations: readonly Derivation[];
  /** Its tie may well be a coincidence, so it points to a query only where no other figure does. */
  readonly weak: boolean;
  /** The cell that it seems to misquote. */
  readonly missed: Derivation | undefined;
}

/** A figure can rest on one that is itself worked out, to this depth. */
const PASSES = 3;

/** Finds where each figure of an answer can have come from. */
export function tieFigures(reading: Reading, question: Passage, pool: Pool): Finding[] {
  const constants = new Constants(pool);
  const { figures } = reading;
  const targets = figures.map((figure) => new Target(figure));
  const namings = Naming.ofEach(reading);
  const findings = targets.map((target, at) => {
    const { figure } = target;
    const restates = constants.restates(figure, reading.text);
    const fromQuestion = givenBy(question, target);
    const repeated = restates === 'surely' || fromQuestion !== undefined;
    const only = restates || fromQuestion ? undefined : onlySource(target, pool.outputs);
    if (only) return tied(figure, only, false);
    const direct = directly(target, pool, namings[at] as Naming);
    if (direct && !(repeated && !direct.sure))
      return tied(figure, direct.derivations, direct.weak || figure.casual || (!!restates && !direct.sure));
    if (!fromQuestion) return restates === 'surely' ? unfound(figure, 'exempt') : undefined;
    return tied(figure, [fromQuestion], true);
  });

  const misquoted = findMisquotes(targets, namings, findings, pool);

  const derivationAt = (at: number): Derivation | undefined =>
    findings[at]?.status === 'tied' && !isOfKey(findings[at].derivations[0]) ? findings[at].derivations[0] : undefined;
  for (let pass = 0, progress = true; pass < PASSES && progress; pass++) {
    progress = false;
    targets.forEach((target, at) => {
      if (findings[at]?.status === 'tied' || findings[at]?.status === 'exempt' || misquoted.has(at)) return;
      const { figure } = target;
      const stated = statedAround(at, figures, derivationAt, givenOperands(question, figure));
      const near = findInSentence(target, pool, namings[at] as Naming, stated);
      const found = near && !near.chance ? near : (findAnywhere(target, pool, stated) ?? near);
      const constant = constants.restates(figure, reading.text) !== undefined || isId(target, pool.outputs);
      // A figure that is just off the cell that its sentence names is a misquote, whatever else it happens to equal.
      const doubtful = !found || found.chance || isStretched(figure, found.matches[0] as Derivation, found === near);
      const missed =
        doubtful && !constant && target.digits > 2
          ? nearMiss(target, pool.outputs, namings[at] as Naming, stated.all)
          : undefined;
      findings[at] = missed ? unfound(figure, 'untied', missed) : settle(target, found, constant);
      progress ||= findings[at].status === 'tied';
    });
  }
  return figures.map((figure, at) => findings[at] ?? unfound(figure, 'untied'));
}

/** In a column that copies a result's, a figure that is no cell is a misquote, whatever arithmetic would give it. */
function findMisquotes(
  targets: readonly Target[],
  namings: readonly Naming[],
  findings: (Finding | undefined)[],
  pool: Pool,
): Set<number> {
  const misquoted = new Set<number>();
  let copied: CopiedColumns | undefined;
  targets.forEach((target, at) => {
    const finding = findings[at];
    if (!target.figure.sentence.header) return;
    if (finding && (finding.status !== 'tied' || finding.derivations.some(({ op }) => op === 'cell' || op === 'question')))
      return;
    copied ??= new CopiedColumns(findings.map((found, index) => found ?? unfound((targets[index] as Target).figure, 'untied')));
    const missed = copied.cellFor(target, namings[at] as Naming);
    if (!missed || findCell(target, pool)) return;
    findings[at] = unfound(target.figure, 'untied', missed);
    misquoted.add(at);
  });
  return misquoted;
}

interface Direct {
  readonly derivations: readonly Derivation[];
  /** The sentence names the cell's row, or names its column and the figure is too exact to be there by chance. */
  readonly sure: boolean;
  readonly weak: boolean;
}

/** What the outputs show as it is: one derivation for each output that holds the figure. */
function directly(target: Target, pool: Pool, naming: Naming): Direct | undefined {
  const telling = target.digits >= TELLING_DIGITS;
  const scored = new Map<Output, { derivation: Derivation; score: number }>();
  let best = 0;
  for (const output of pool.outputs) {
    const cell = namedCell(target, output, naming);
    if (cell) scored.set(output, cell);
    best = Math.max(best, cell?.score ?? 0);
  }
  for (const output of pool.outputs) {
    const derivation = scored.has(output) ? undefined : namedSummary(target, output, naming);
    if (derivation) scored.set(output, { derivation, score: 0 });
  }
  if (scored.size === 0) {
    const found = telling ? findCell(target, pool) : undefined;
    if (!found || found.chance) return undefined;
    for (const derivation of found.matches) if (derivation.output) scored.set(derivation.output, { derivation, score: 0 });
  }
  // Another query may hold the same figure under other names.
  for (const output of pool.outputs) {
    const derivation = scored.has(output) || !(telling || output.size <= 1) ? undefined : anyMatch(target, output);
    if (derivation) scored.set(output, { derivation, score: -1 });
  }
  const derivations = [...scored.values()].sort((a, b) => b.score - a.score).map(({ derivation }) => derivation);
  const weak = !telling && best < 2 && derivations.every(({ output }) => output?.isPreview);
  return { derivations, sure: best >= 2 || (best > 0 && telling && target.figure.hedge === undefined), weak };
}

function settle(target: Target, found: Found | undefined, maybeConstant: boolean): Finding {
  const { figure } = target;
  const isShort = target.digits < TELLING_DIGITS;
  const isRead = found?.matches[0]?.op === 'cell';
  if (maybeConstant && (!found || found.chance || (target.digits === 1 && !isRead))) return unfound(figure, 'exempt');
  if (figure.casual && (!found || found.chance || !isRead)) return unfound(figure, 'exempt');
  if (!found) return unfound(figure, 'untied');
  if (found.chance) return { figure, status: 'undecided', derivations: found.matches, weak: true, missed: undefined };
  return tied(figure, found.matches, maybeConstant || (isShort && found.matches.every(({ output }) => output?.isPreview)));
}

function isOfKey(derivation: Derivation | undefined): boolean {
  return derivation?.op === 'cell' && derivation.parts[0]?.series.isKey === true;
}

function tied(figure: Figure, derivations: readonly Derivation[], weak: boolean): Finding {
  return { figure, status: 'tied', derivations, weak, missed: undefined };
}

function unfound(figure: Figure, status: 'untied' | 'exempt', missed?: Derivation): Finding {
  return { figure, status, derivations: [], weak: true, missed };
}
