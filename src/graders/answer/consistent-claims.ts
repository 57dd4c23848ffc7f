import { no, unknown, yes } from '../../core/verdict.js';
import { defineGrader } from '../grader.js';
import { readClaims } from './claims/claim.js';
import { wrongDirection } from './claims/directions.js';
import { tooManyShares } from './claims/shares.js';
import { wrongTotal } from './claims/totals.js';
import { twoValues } from './claims/two-values.js';
import { NO_TEXT } from './quote.js';

export const consistentClaims = defineGrader({
  name: 'consistent-claims',
  tier: 'diagnostic',
  failureClass: 'grounding',
  mend: 'review',
  description: { en: 'The answer does not contradict itself.', zh: '回答没有自相矛盾。' },
  rules: `It looks for three contradictions: two values for one thing, a direction against the answer's own figures ("up from" a larger number), and
parts against their total. A change whose size does not fit its own two ends, in one sentence or row, has two values. Rounding is allowed for.
"Year over year", 环比 and their kin are held against two figures only where the figures' dates, or the size of the change, show them to be its ends.
Two figures are one thing only when their labels, periods and units agree. Parts may fall
short of a total that the answer does not claim to break down in full, and averages, rates and counts of people need not add up.

It reads the answer alone, so it cannot tell which of two figures is right. "Improved" and "worsened" have no direction.`,
  causes: {
    'two-values': { en: 'give two values for one thing', zh: '对同一件事给出了两个数值' },
    direction: { en: 'state a direction that their own figures contradict', zh: '所说的涨跌方向与自己的数字相反' },
    total: { en: 'give parts that do not add up to their total', zh: '各部分之和与总数不符' },
  },

  grade({ evidence: { reading, stance } }) {
    if (!reading) return NO_TEXT;
    if (reading.figures.length === 0) {
      return stance === 'answer'
        ? yes('The answer has no figures to contradict.')
        : unknown('not-applicable', 'The answer makes no claim.');
    }
    const claims = reading.figures.length > 1 || reading.figures[0]?.signedBy ? readClaims(reading) : [];
    const found =
      twoValues(claims, reading) ??
      wrongDirection(claims, reading) ??
      wrongTotal(claims, reading) ??
      tooManyShares(claims, reading);
    return found
      ? no(found.reason, { span: found.span, cause: found.cause })
      : yes('The figures, directions and totals in the answer agree.');
  },
});
