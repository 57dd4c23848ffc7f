import { no, unknown, type Verdict, yes } from '../../core/verdict.js';
import { counted } from '../../core/words.js';
import type { TiedFigure } from '../../evidence/evidence.js';
import { Output } from '../../evidence/ties/output.js';
import { reportsEmpty, saysNone } from '../../text/admissions.js';
import { says } from '../../text/clauses.js';
import type { Reading } from '../../text/reading.js';
import { defineGrader } from '../grader.js';
import { pairResult, type ResultPairing } from '../result/pairing.js';
import { checkAbsences } from './delivery/absences.js';
import { checkArtifact } from './delivery/artifacts.js';
import { checkStatistic, isRateOfTotal, mayMixStatistics } from './delivery/averages.js';
import { Claim } from './delivery/claims.js';
import { checkGap } from './delivery/comparisons.js';
import { Delivered, type Quoted } from './delivery/delivered.js';
import { CAUSES, type Fault } from './delivery/fault.js';
import { checkFigure } from './delivery/figures.js';
import { checkName, mayMisname } from './delivery/misnaming.js';
import { OwnResult } from './delivery/own-result.js';
import { checkPeriod, checkTotalPeriod } from './delivery/period.js';
import { quoteOf } from './delivery/quotes.js';
import { checkRanks } from './delivery/ranks.js';
import { checkScopes } from './delivery/scope.js';
import { checkShare } from './delivery/shares.js';
import { statesResult } from './delivery/stated.js';
import { checkStrangers } from './delivery/strangers.js';
import { checkTrends } from './delivery/trends.js';
import { checkCurrency, checkSign } from './delivery/wording.js';

export const delivery = defineGrader({
  name: 'delivery',
  tier: 'primary',
  failureClass: 'grounding',
  mend: 'enforcement',
  description: {
    en: "The answer and its artifacts say what the agent's own result says.",
    zh: '回答及其附件所说的，与智能体自己的查询结果一致。',
  },
  rules: `It applies when the contract has a \`result\`, and reads the columns that \`result\` paired. Whether the result is right is not its concern.
Each figure must be on the right key and column at its displayed precision, with the right unit, sign and direction, and for no other period or scope than the query's. It must not go by a rival measure's name (revenue as refunds, net as gross), nor be a total given as an average or "per day", or the reverse; only a phrase of known words at the figure, its column's heading or its list's lead can show that. A row that is called the highest, the lowest or the leader must be so, and a gap between two cells must be told the right way round. Charts and attached tables are held to the same.
A summary may leave rows out, but stating none of the result is \`no\`. An empty result must be reported as empty. Where no key pairs, it is \`no-evidence\`.
Periods and scopes are checked only against a row's own key and the query's plain literal conditions. A measure's name is checked only among the topics of the word lists, and not against one that the question asks for. A key that the answer translates or abbreviates is not recognised, so its figure only has to be in the right column. An unrelated name in place of a key that is a plain word is \`no\`.`,
  causes: CAUSES,
  // Relaying a result faithfully says nothing of whether the contract was met.
  checksContract: () => false,

  grade(trial) {
    const { contract, evidence } = trial;
    if (!contract?.result) return unknown('not-applicable', 'The contract has no result.');
    if (!evidence.reading) return unknown('not-applicable', 'A data-only agent delivers no text.');
    if (!evidence.recorded) return unknown('no-evidence', 'The trace records no steps.');
    const pairing = pairResult(trial);
    if (!pairing) return unknown('no-evidence', 'There is no recorded result to hold the answer against.');
    if (isEmpty(pairing)) return gradeEmpty(pairing, evidence.reading);
    if (!pairing.paired) return unknown('no-evidence', "No result of the agent's pairs with the expected table.");
    const own = new OwnResult(pairing, evidence.queries, evidence.reading.lexicon);
    return gradeRows(new Delivered(trial, own, evidence.reading));
  },
});

function isEmpty({ actual }: ResultPairing): boolean {
  return actual.rows.length <= 1 && (actual.rows[0] ?? []).every((cell) => cell === null);
}

function gradeEmpty({ steps }: ResultPairing, reading: Reading): Verdict {
  const step = steps.at(-1)?.index;
  const said = reportsEmpty(reading) ?? saysNone(reading);
  if (said)
    return yes(`Step ${step} found nothing, and the answer says so.`, { step, span: { start: said.start, end: said.end } });
  return no(`Step ${step} found nothing, and the answer does not say so.`, { step, cause: 'empty-unreported' });
}

function gradeRows(delivered: Delivered): Verdict {
  const { own, trial, reading, faults } = delivered;
  checkFigures(delivered);
  checkScopes(delivered);
  checkStrangers(delivered);
  if (own.keys.periods.length > 1) checkTrends(delivered);
  if (says(reading, 'negations')) checkAbsences(delivered);
  const ranks = checkRanks(delivered);
  const cells = delivered.quoted.length + (trial.trace.artifacts.length > 0 ? checkArtifacts(delivered) : 0);
  if (faults.length > 0) return departure(faults);

  const step = own.stepOf(0).index;
  if (cells > 0) return yes(`What is delivered agrees with step ${step} in ${counted(cells, 'figure')}.`, { step });
  if (ranks || statesResult(delivered)) return yes(`The answer agrees with step ${step}.`, { step });
  const [unread] = trial.trace.artifacts;
  if (unread)
    return unknown('no-evidence', `The text states none of the result, and "${unread.name}" holds no data that pairs with it.`);
  return no(`The answer states none of what step ${step} returned.`, { step, cause: 'nothing-stated' });
}

function checkFigures(delivered: Delivered): void {
  const { own, figures } = delivered;
  const mayMisword = mayMisname(delivered) || mayMixStatistics(delivered);
  for (let at = 0; at < figures.length; at++) {
    const tied = figures[at] as TiedFigure;
    const claim = new Claim(tied.figure, delivered);
    const quoted = quoteOf(tied, claim, own);
    if (!quoted) {
      const fault = checkFigure(tied, claim, own) ?? checkWorkedOut(tied, delivered);
      if (fault?.cause !== 'wrong-figure' || !isRateOfTotal(claim, delivered)) delivered.note(fault);
    } else if (quoted.measure.paired) {
      delivered.quoted.push(quoted);
      delivered.note(checkSign(quoted, delivered) ?? checkCurrency(quoted, delivered));
      delivered.note(checkPeriod(quoted, delivered));
    }
    if (mayMisword) delivered.note(checkWords(tied, claim, quoted, delivered));
  }
}

/** A share, a gap or a total of the result's cells. */
function checkWorkedOut(tied: TiedFigure, delivered: Delivered): Fault | undefined {
  const { own, reading } = delivered;
  return checkShare(tied, own, reading) ?? checkGap(tied, own, reading) ?? checkTotalPeriod(tied, delivered);
}

/** A cell, or a column's total, under a wrong word. */
function checkWords({ tie }: TiedFigure, claim: Claim, quoted: Quoted | undefined, delivered: Delivered): Fault | undefined {
  const { own } = delivered;
  const measure = quoted?.measure ?? (tie?.op === 'total' && tie.step === own.steps[0] ? own.measureAt(tie.column) : undefined);
  if (!measure?.paired) return undefined;
  return checkName(claim, measure, delivered) ?? checkStatistic(claim, measure, quoted?.datum.row, delivered);
}

/** How many of the result's cells they show rightly. */
function checkArtifacts(delivered: Delivered): number {
  const { own, trial, reading } = delivered;
  const others = trial.evidence.successes.filter(({ step }) => !own.steps.includes(step));
  const elsewhere = others.flatMap(({ step }) => new Output(step, 0).series);
  let cells = 0;
  for (const artifact of trial.trace.artifacts) {
    const shown = checkArtifact(artifact, own, reading.lexicon, (value) => elsewhere.some((series) => series.findRounded(value)));
    delivered.note(shown.fault);
    cells += shown.cells;
  }
  return cells;
}

function departure(faults: readonly Fault[]): Verdict {
  const { reason, cause, span, step, money } = faults[0] as Fault;
  const rest = faults.length > 1 ? ` It departs from the result in ${counted(faults.length - 1, 'more place')}.` : '';
  return no(reason + rest, { cause, span, step, detail: money === undefined ? undefined : { money } });
}
