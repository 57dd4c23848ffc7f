import type { JsonObject } from '../../core/json.js';
import { type Citation, no, unknown, type Verdict, yes } from '../../core/verdict.js';
import { counted } from '../../core/words.js';
import { missingColumns } from '../../table/reconcile/describe.js';
import { namesCountOrRate } from '../../table/reconcile/money.js';
import type { Reconciliation } from '../../table/reconcile/reconciliation.js';
import type { Reference } from '../../table/reconcile/reference.js';
import { type Step, stepName } from '../../trace/trace.js';
import { defineGrader, type Trial } from '../grader.js';
import { pairResult, type ResultPairing, referenceOf } from './pairing.js';
import { couldBeReshaped } from './unpaired.js';

export const result = defineGrader({
  name: 'result',
  tier: 'primary',
  failureClass: 'execution',
  mend: 'context',
  layer: 'data',
  needsComparability: true,
  description: { en: "The agent's result reconciles with the expected table.", zh: '智能体的查询结果与预期表格核对一致。' },
  rules: `Takes the last evidence result whose key pairs in at least one row (with no key, the last that has enough columns), after
stacking results with the same columns and disjoint keys and setting total rows aside. It is compared as \`tieout reconcile\` compares two tables.

- If no key pairs (names for ids, a pivot), the verdict is \`no-evidence\` when every expected figure is present, and \`no\` otherwise.
- A truncated result, or one printed rounded or clipped, can prove a mismatch but never a match.
- An expected table that misses its \`total_rows\` or \`totals\`, or repeats a key, is \`bad-reference\`.

Known limits: a table that the agent built in a code step is not a result, and money is recognised by a column's name or by a currency in \`given.unit\`.`,
  causes: {
    'no-result': { en: 'have no query result to reconcile', zh: '没有可核对的查询结果' },
    'other-rows': { en: 'return none of the expected rows', zh: '没有返回任何预期的行' },
    'missing-column': { en: 'lack an expected column', zh: '缺少预期的列' },
    'missing-rows': { en: 'lose rows', zh: '遗漏了行' },
    'extra-rows': { en: 'return rows that the reference lacks', zh: '返回了参考结果中没有的行' },
    'duplicate-rows': { en: 'repeat rows', zh: '返回了重复的行' },
    'wrong-values': { en: 'return wrong values', zh: '返回了错误的数值' },
    order: { en: 'return rows in the wrong order', zh: '行的排序有误' },
    'power-of-ten': { en: 'are off by a power of ten', zh: '数量级有误' },
    percent: { en: 'confuse a percent with a fraction', zh: '混淆了百分数与小数' },
    sign: { en: 'have the wrong sign', zh: '正负号相反' },
    multiple: {
      en: 'return a whole multiple of the right value, as when a join fans out',
      zh: '结果是正确值的整数倍，可能是关联导致重复计算',
    },
    offsetting: { en: 'have wrong rows under a right total', zh: '合计正确但明细有误' },
    rounding: { en: 'differ only by rounding', zh: '仅因舍入而不一致' },
    'null-zero': { en: 'confuse NULL with 0', zh: '混淆了空值与 0' },
  },

  grade(trial) {
    const { contract, evidence } = trial;
    if (!contract?.result) return unknown('not-applicable', 'The contract expects no table.');
    const { expected } = contract.result;
    if (expected.kind === 'bad-reference') return unknown('bad-reference', expected.reason);
    const reference = referenceOf(contract.result);
    if (!reference)
      return unknown('no-evidence', "The expected rows come from SQL that has not been run on the suite's warehouse.");
    if (reference.fault) return unknown('bad-reference', reference.fault.reason);
    if (!evidence.recorded) return unknown('no-evidence', 'The trace records no steps.');
    if (evidence.queries.length === 0)
      return no('No query succeeded, so there is no result to reconcile.', { cause: 'no-result' });

    const pairing = pairResult(trial);
    const unread = evidence.queries.findLast(({ step }) => step.end.kind !== 'table')?.step;
    const blind =
      unread && unknown('no-evidence', `${stepName(unread)} has no recorded table of results.`, { step: unread.index });
    if (!pairing) return blind ?? unknown('no-evidence', 'No result was recorded.');
    const verdict = pairing.paired ? judge(pairing, trial) : judgeUnpaired(reference, pairing, trial);
    // A later query whose rows are unknown may have put right what this one got wrong, or hold the rows that it lacks.
    const { mismatched, extra, duplicates } = pairing.reconciliation;
    const excusable = !pairing.paired || mismatched + extra + duplicates === 0 || (unread?.index ?? 0) > (verdict.step ?? 0);
    return blind && verdict.verdict === 'no' && excusable ? blind : verdict;
  },
});

function judge(pairing: ResultPairing, trial: Trial): Verdict {
  const { reconciliation: found } = pairing;
  const citation = cite(pairing, trial);
  const source = sourceName(pairing);
  if (found.status === 'pass') return yes(`${source} reconciles with the expected table. ${found.reason}`, citation);
  if (found.status === 'fail')
    return no(`${source} differs from the expected table. ${found.reason}`, { ...citation, cause: causeOf(found) });
  return unknown('no-evidence', `${source} cannot be confirmed. ${found.reason}`, { step: citation.step });
}

function judgeUnpaired(reference: Reference, pairing: ResultPairing, trial: Trial): Verdict {
  const { actual, reconciliation: found } = pairing;
  const citation = cite(pairing, trial);
  const source = sourceName(pairing);
  if (actual.rows.length === 0 && !actual.truncated) {
    return no(`${source} has no rows, and the expected table has ${counted(found.expected_rows, 'row')}.`, {
      ...citation,
      cause: 'other-rows',
    });
  }
  if (found.key.length === 0) {
    const reason = `${source} has ${counted(actual.columns.length, 'column')}, too few for ${pairing.expected.columns.join(', ')}.`;
    return no(reason, { ...citation, cause: 'missing-column' });
  }
  const results = trial.evidence.queries.flatMap(({ step }) => (step.end.kind === 'table' ? [step.end.table] : []));
  const unkeyed = `${source} has no row with an expected ${found.key.join(' and ')}`;
  if (couldBeReshaped(reference, pairing, results)) {
    const advice = 'If it shows names for ids, map them with `labels`.';
    return unknown('no-evidence', `${unkeyed}, but it may be the same table in another form. ${advice}`, { step: citation.step });
  }
  // Rows under the key's own column are wrong whatever else was cut; under another, they may be the first of many names.
  if (actual.truncated && !pairing.columns.some(({ isKey, by }) => isKey && by === 'name' && actual.rows.length > 0)) {
    return unknown('no-evidence', `${unkeyed}, and it was cut short.`, { step: citation.step });
  }
  return no(`${unkeyed}. ${found.reason}`, { ...citation, cause: 'other-rows' });
}

function sourceName({ steps }: ResultPairing): string {
  if (steps.length === 1) return `The result of ${stepName(steps[0] as Step).toLowerCase()}`;
  return `The result of steps ${steps.map(({ index }) => index).join(', ')} together`;
}

function cite({ reconciliation: found, steps }: ResultPairing, { contract }: Trial): Citation {
  const { missing, extra, duplicates, mismatched, precision, recall, f1, cells, cells_right } = found;
  const detail = { missing, extra, duplicates, mismatched, precision, recall, f1, cells, cells_right };
  const stake = found.at_stake.length > 0 ? moneyAtStake(found, contract?.given?.unit) : undefined;
  return { step: steps.at(-1)?.index, detail: stake ? Object.assign(detail, stake) : detail };
}

function moneyAtStake(found: Reconciliation, unit: unknown): JsonObject | undefined {
  const currency = typeof unit === 'string' && /^(?:[A-Z]{3}|\p{Sc}|元)$/u.test(unit) ? unit : undefined;
  const stake = found.money ?? (currency ? found.at_stake.find(({ column }) => !namesCountOrRate(column)) : undefined);
  return stake && { money: stake.amount.canonical, ...(currency && { unit: currency }) };
}

function causeOf(found: Reconciliation): string {
  if (missingColumns(found).length > 0) return 'missing-column';
  if (found.wrong_cells.length > 0) return found.diagnoses[0]?.kind ?? 'wrong-values';
  if (found.duplicates > 0) return 'duplicate-rows';
  if (found.missing > 0) return 'missing-rows';
  return found.extra > 0 ? 'extra-rows' : 'order';
}
