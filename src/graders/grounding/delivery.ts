import { cellText } from '../../core/table.js';
import { no, unknown, type Verdict, yes } from '../../core/verdict.js';
import { counted } from '../../core/words.js';
import { meaningOfName } from '../../evidence/column-names.js';
import type { RowLabel } from '../../evidence/row-keys.js';
import { Output } from '../../evidence/ties/output.js';
import { reportsEmpty, saysNone } from '../../text/admissions.js';
import type { Reading } from '../../text/reading.js';
import { defineGrader, type Trial } from '../grader.js';
import { pairResult, type ResultPairing } from '../result/pairing.js';
import { checkAbsences } from './delivery/absences.js';
import { checkArtifact, type Shown } from './delivery/artifacts.js';
import { claimOf } from './delivery/claims.js';
import { checkGap } from './delivery/comparisons.js';
import { CAUSES, type Fault } from './delivery/fault.js';
import { checkFigure, type Quoted } from './delivery/figures.js';
import { OwnResult } from './delivery/own-result.js';
import { checkPeriod, checkTotalPeriod } from './delivery/period.js';
import { checkRanks } from './delivery/ranks.js';
import { checkScope } from './delivery/scope.js';
import { checkShare } from './delivery/shares.js';
import { checkStrangers } from './delivery/strangers.js';
import { checkTrends } from './delivery/trends.js';
import { checkWording } from './delivery/wording.js';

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
Each figure must be on the right key and column at its displayed precision, with the right unit, sign and direction, and for no other period or scope than the query's. A row that is called the highest, the lowest or the leader must be so, and a gap between two cells must be told the right way round. Charts and attached tables are held to the same.
A summary may leave rows out, but stating none of the result is \`no\`. An empty result must be reported as empty. Where no key pairs, it is \`no-evidence\`.
Periods and scopes are checked only against a row's own key and the query's plain literal conditions. A key that the answer translates or abbreviates is not recognised, so its figure only has to be in the right column. An unrelated name in place of a key that is a plain word is \`no\`.`,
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
    return gradeRows(trial, new OwnResult(pairing, evidence.queries, evidence.reading.lexicon), evidence.reading);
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

function gradeRows(trial: Trial, own: OwnResult, reading: Reading): Verdict {
  const { question, contract, evidence, trace } = trial;
  const asked = meaningOfName(question, reading.lexicon);
  const unit = String(contract?.given?.unit ?? trace.context.unit ?? '');
  const members = ([] as unknown[])
    .concat(contract?.given?.scope, contract?.access?.allowed)
    .filter((member) => typeof member === 'string');

  const faults: (Fault | undefined)[] = [];
  const quoted: Quoted[] = [];
  const unnamed: Quoted[] = [];
  for (const tied of evidence.figures) {
    const claim = claimOf(tied.figure, reading, own, asked);
    const found = checkFigure(tied, claim, own);
    if (!found)
      faults.push(checkShare(tied, own, reading), checkGap(tied, own, reading), checkTotalPeriod(tied, own, reading, asked));
    else if ('cause' in found) faults.push(found);
    else if (found.measure.paired) {
      quoted.push(found);
      if (!claim.rows) unnamed.push(found);
      faults.push(
        checkWording(found, own, unit, question),
        checkPeriod(found, own, reading),
        checkScope(found, own, reading, members),
      );
    }
  }
  const ranks = checkRanks(reading, own, asked);
  const shown = trace.artifacts.length === 0 ? [] : checkArtifacts(trial, own, reading);
  const all = faults
    .concat(
      checkStrangers(unnamed, unnamed.length < quoted.length, own, reading, question),
      checkTrends(evidence.figures, quoted, own, reading),
      checkAbsences(reading, own),
      ranks.faults,
      shown.map(({ fault }) => fault),
    )
    .filter((fault) => fault !== undefined);
  const first = all[0];
  if (first) {
    const { reason, cause, span, step, money } = first;
    const rest = all.length > 1 ? ` It departs from the result in ${counted(all.length - 1, 'more place')}.` : '';
    return no(reason + rest, { cause, span, step, detail: money === undefined ? undefined : { money } });
  }

  const step = own.stepOf(0).index;
  const cells = quoted.length + shown.reduce((sum, artifact) => sum + artifact.cells, 0);
  if (cells > 0) return yes(`What is delivered agrees with step ${step} in ${counted(cells, 'figure')}.`, { step });
  if (ranks.stated || summarises(trial, own) || namesItems(reading, own))
    return yes(`The answer agrees with step ${step}.`, { step });
  const [unread] = trace.artifacts;
  if (unread)
    return unknown('no-evidence', `The text states none of the result, and "${unread.name}" holds no data that pairs with it.`);
  return no(`The answer states none of what step ${step} returned.`, { step, cause: 'nothing-stated' });
}

function checkArtifacts({ evidence, trace }: Trial, own: OwnResult, { lexicon }: Reading): Shown[] {
  const others = evidence.successes.filter(({ step }) => !own.steps.includes(step));
  const elsewhere = others.flatMap(({ step }) => new Output(step, 0).series);
  return trace.artifacts.map((artifact) =>
    checkArtifact(artifact, own, lexicon, (value) => elsewhere.some((series) => series.findRounded(value))),
  );
}

/** It gives a total, a share or a change that is worked out from the paired columns, or counts a list of items. */
function summarises({ evidence }: Trial, own: OwnResult): boolean {
  const columns = new Set(own.measures.filter(({ paired }) => paired).map(({ series }) => series.column));
  return evidence.figures.some(({ tie }) => {
    if (tie?.op === 'row-count') return columns.size === 0 && own.steps.some((step) => step === tie.step);
    return tie?.cells.some(({ step, column }) => columns.has(column) && own.steps.includes(step));
  });
}

/** Where the result is a list of items, or one row, naming them states it. A lone 0 or truth value can be put in words. */
function namesItems(reading: Reading, own: OwnResult): boolean {
  const paired = own.measures.filter((measure) => measure.paired);
  const { rows } = own.table;
  if (rows.length === 1 && paired.length > 0 && paired.every(({ series }) => series.data[0]?.size === 0)) {
    if (saysNone(reading) ?? reportsEmpty(reading)) return true;
  }
  if (rows.length === 1 && own.textColumns.some((column) => /^(?:true|false)$/i.test(cellText(rows[0]?.[column])))) {
    return (
      reading.stance === 'answer' &&
      reading.sentences.some(({ tokens }) => tokens.length > 2 || /^(?:yes|no|是|否)$/.test(tokens[0]?.text ?? ''))
    );
  }
  const ranked = rows.length === 1 || own.steps.some(({ sql = '' }) => /\b(?:limit|top|fetch|qualify|having)\b/i.test(sql));
  if (paired.length > 0 && !ranked) return false;
  const given = own.steps.map(({ sql = '' }) => sql.toLowerCase()).join('\n');
  // Of a ranking with figures, only the first name is a finding by itself.
  const isFound = ({ text, rows: named }: RowLabel): boolean =>
    paired.length === 0 || (!given.includes(`'${text.toLowerCase()}'`) && (named[0] === 0 || !given.includes('order by')));
  return (
    reading.sentences.some((sentence) => own.keys.names.mentionsIn(sentence).some(({ values }) => values.some(isFound))) ||
    (own.keys.periods.length > 0 &&
      reading.periods.some((period) => own.keys.rowsWithin(period).length === 1 && period.days !== undefined))
  );
}
