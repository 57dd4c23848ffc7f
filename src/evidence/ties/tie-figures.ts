import type { Reading } from '../../text/reading.js';
import type { Passage } from '../../text/scan.js';
import { findMiscopied } from './copied-tables.js';
import type { Derivation } from './derivation.js';
import { type Found, findAnywhere, findInSentence } from './derived.js';
import { TELLING_DIGITS } from './digits.js';
import { namedSources, onlySource } from './direct.js';
import { Finding } from './finding.js';
import { givenBy, givenOperands } from './given.js';
import { isStretched, nearMiss } from './misquotes.js';
import { isDay, isId } from './non-figures.js';
import type { Pool } from './pool.js';
import { Constants } from './restated.js';
import { Said } from './said.js';
import { statedAround } from './stated.js';

/** A figure can rest on one that is itself worked out, to this depth. */
const PASSES = 3;
/** The most figures of one answer that arithmetic is tried for. */
const MOST_WORKED_OUT = 5000;

/** Finds where each figure of an answer can have come from. */
export function tieFigures(reading: Reading, question: Passage, pool: Pool): Finding[] {
  const findings: Finding[] = [];
  if (reading.figures.length === 0) return findings;
  const constants = new Constants(pool);
  let said: Said | undefined;
  for (const figure of reading.figures) {
    if (said?.sentence !== figure.sentence) said = new Said(figure.sentence);
    const finding = new Finding(figure, constants.restates(figure, reading.text), said, reading.lexicon);
    findings.push(finding);
    const asked = givenBy(question, finding.target);
    const only = finding.restated || asked ? undefined : onlySource(finding.target, pool.outputs);
    if (only) finding.settle('tied', only, false);
    else readOff(finding, asked, pool);
  }
  findMiscopied(findings, pool.outputs);
  if (findings.some(isOpen)) workOutRest(findings, question, pool);
  return findings;
}

/** Looks for the figure as it stands in an output, in the question or in the SQL. */
function readOff(finding: Finding, asked: Derivation | undefined, pool: Pool): void {
  const { target, restated, naming } = finding;
  const direct = namedSources(target, pool.outputs, naming);
  if (direct && (direct.sure || (restated !== 'surely' && !asked))) {
    finding.settle('tied', direct.derivations, direct.weak || target.figure.casual || (restated !== undefined && !direct.sure));
  } else if (asked) finding.settle('tied', [asked]);
  else if (restated === 'surely') finding.settle('exempt');
}

function isOpen({ status, missed }: Finding): boolean {
  return status === 'untied' && !missed;
}

function workOutRest(findings: readonly Finding[], question: Passage, pool: Pool): void {
  let open = [...findings.keys()].filter((at) => isOpen(findings[at] as Finding));
  for (const at of open.splice(MOST_WORKED_OUT)) findings[at]?.settle('undecided');
  for (let pass = 0; pass < PASSES; pass++) {
    const left = open.filter((at) => !workOut(findings, at, question, pool));
    if (left.length === open.length) return;
    open = left.filter((at) => findings[at]?.status !== 'exempt');
  }
}

/** Looks for a figure in what follows from the evidence and from the other figures. True if it ties. */
function workOut(findings: readonly Finding[], at: number, question: Passage, pool: Pool): boolean {
  const finding = findings[at] as Finding;
  const { figure, target, naming } = finding;
  if (isDay(figure, pool.outputs)) {
    finding.settle('exempt');
    return false;
  }
  const stated = statedAround(at, findings, givenOperands(question, figure));
  const near = findInSentence(target, pool, naming, stated);
  const found = near && !near.chance ? near : (findAnywhere(target, pool, stated) ?? near);
  const constant = finding.restated !== undefined || isId(target, pool.outputs);
  // A figure that is just off the cell that its sentence names is a misquote, whatever else it happens to equal.
  const doubtful = !found || found.chance || isStretched(figure, found.matches[0] as Derivation, found === near);
  const missed = doubtful && !constant && target.digits > 1 ? nearMiss(target, pool.outputs, naming, stated) : undefined;
  if (missed) finding.misquote(missed);
  else conclude(finding, found, constant);
  return finding.status === 'tied';
}

function conclude(finding: Finding, found: Found | undefined, maybeConstant: boolean): void {
  const { figure, digits } = finding.target;
  const isSure = found !== undefined && !found.chance;
  const isRead = found?.matches[0]?.op === 'cell';
  if ((maybeConstant && (!isSure || (digits === 1 && !isRead))) || (figure.casual && !(isSure && isRead)))
    finding.settle('exempt');
  else if (!found) finding.settle('untied');
  else if (found.chance) finding.settle('undecided', found.matches);
  else {
    const isPeeked = digits < TELLING_DIGITS && found.matches.every(({ output }) => output?.isPreview);
    finding.settle('tied', found.matches, maybeConstant || isPeeked);
  }
}
