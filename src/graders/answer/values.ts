import { overItems, unknown, type Verdict } from '../../core/verdict.js';
import { defineGrader } from '../grader.js';
import { judgeInResult } from './values/in-result.js';
import { keysOf } from './values/keys.js';
import { judgeNumber } from './values/numbers.js';
import { judgeText } from './values/texts.js';

export const values = defineGrader({
  name: 'values',
  tier: 'primary',
  failureClass: 'grounding',
  mend: 'review',
  layer: (_trial, { cause }) => (cause === 'wrong-data' ? 'data' : 'output'),
  needsComparability: true,
  visibleInAnswer: true,
  description: {
    en: 'The answer states each expected value, for the thing that its name names.',
    zh: '回答针对名称所指的对象，给出了每个预期的值。',
  },
  rules: `A figure belongs to the nearest label in its clause, or to its table's row and column. One that is labelled with another period, key or
measure, or with the name of another value, cannot match; nor can one that the answer denies. A total is not stated by an average or by so much "per day" or "an hour", nor an
average by a total, where a phrase at the figure says so in known words alone ("daily sales were $5", "$5 per order", a column's heading); looser wording is not held against it. "The former" and "the latter" stand for the two things named last. Where the answer plainly gives the named thing another
figure, the right digits elsewhere do not count.

With a \`tolerance\`, or \`min\` and \`max\`, only that decides. Without, the exact value or a correct rounding to three or more significant digits
is \`yes\`, and to two is \`partial\`. A rate is a fraction: 0.15 is 15%, and is 15 points only where the name speaks of points or of a change in
a rate. Accounting brackets, a loss or a verb of decline make a figure negative; a name such as "drop in orders" takes the size of the fall.
A text value must be asserted as a whole word, and where the name says "top" or "lowest", not as a runner-up.

For a data-only agent, the values are looked for in the last query's result. The layer of a failure is \`data\` when the answer faithfully
reports a wrong figure. Names are matched by their words and by a list of common synonyms, so name a value as an answer would.`,
  causes: {
    'wrong-data': { en: 'report a wrong value that their query returned', zh: '如实报告了查询得出的错误值' },
    misquoted: { en: 'state a value that is wrong', zh: '给出的值不正确' },
    mislabelled: { en: 'put the right value on the wrong name', zh: '把正确的值安在了错误的对象上' },
    coarse: { en: 'round a value to two digits', zh: '把数值舍入到只剩两位有效数字' },
    missing: { en: 'do not state {subject}', zh: '没有给出{subject}' },
  },

  grade(trial) {
    const expected = trial.contract?.values ?? [];
    if (expected.length === 0) return unknown('not-applicable', 'The contract lists no value.');
    const { reading } = trial.evidence;
    const keys = reading && keysOf(trial);
    const items: Verdict[] = [];
    for (const value of expected) {
      if (!reading || !keys) items.push(judgeInResult(value, trial));
      else items.push(value.kind === 'text' ? judgeText(value, reading, keys, trial) : judgeNumber(value, reading, keys, trial));
    }
    return items.length > 1 ? overValues(items) : (items[0] as Verdict);
  },
});

/** The first failure lends its cause to the verdict, and data diverges before output does. The largest error in money is kept. */
function overValues(items: readonly Verdict[]): Verdict {
  const verdict = overItems(items.toSorted((a, b) => Number(b.cause === 'wrong-data') - Number(a.cause === 'wrong-data')));
  const [worst] = items.filter(({ detail }) => detail?.money).sort((a, b) => Number(b.detail?.money) - Number(a.detail?.money));
  return worst ? { ...verdict, detail: worst.detail } : verdict;
}
