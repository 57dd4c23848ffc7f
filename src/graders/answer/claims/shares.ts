import { says } from '../../../text/clauses.js';
import { gistOf } from '../../../text/gists.js';
import { labelOf } from '../../../text/label-pieces.js';
import type { Figure, Reading, Sentence } from '../../../text/reading.js';
import { slackOf } from '../../../text/rounding.js';
import { metricsOf, subjectOf } from '../../../text/subjects.js';
import { isContent } from '../../../text/terms.js';
import { holds, is } from '../../../text/tokens.js';
import { type Claim, type Contradiction, groupBy, LARGEST_SLIP } from './claim.js';

/** Shares of one whole that come to more than all of it. */
export function tooManyShares(claims: readonly Claim[], reading: Reading): Contradiction | undefined {
  if (!says(reading, 'shares') || says(reading, 'overlaps') || says(reading, 'subsets')) return undefined;
  const shares = claims.map(({ figure }) => figure).filter(isShare);
  for (const group of groupBy(shares, ({ sentence, column }) => sentence.header?.cells?.[column ?? 0] ?? sentence)) {
    const sum = group.reduce((total, { value }) => total + value.approx, 0);
    const rounding = group.reduce((total, figure) => total + slackOf(figure), 0);
    const areParts = group.every(
      ({ value, period, labels }) =>
        value.approx < 1 && period?.span === group[0]?.period?.span && !holds(labels[0]?.tokens ?? [], 'totals'),
    );
    if (group.length < 3 || !areParts || sum <= 1 + rounding || sum > LARGEST_SLIP) continue;
    const reason = `The answer gives shares of one whole that add up to ${Number((sum * 100).toFixed(2))}%, starting with ${group[0]?.text}.`;
    return { reason, span: (group[0] as Figure).span, cause: 'total' };
  }
  return undefined;
}

/** It stands under a heading that says only "share", or in a sentence about a mix or a split and no other rate. */
function isShare({ unit, direction, baseline, sentence, column }: Figure): boolean {
  if (unit !== 'percent' || direction || baseline) return false;
  const heading = sentence.header?.cells?.[column ?? 0];
  if (heading)
    return (
      !narrowsShare(sentence.lead) &&
      holds(heading, 'shares') &&
      heading.every((token) => is(token, 'shares') || !isContent(token))
    );
  const lists = ['topic.rate', 'changes', 'rises', 'falls', 'comparisons', 'contrasts'] as const;
  return says(sentence, 'shares') && !lists.some((list) => says(sentence, list));
}

/** Under "Online share by store", each row is a whole of its own. */
function narrowsShare(caption: Sentence | undefined): boolean {
  if (!caption || !says(caption, 'topic.rate')) return false;
  const label = labelOf(caption.tokens.slice(0, 40));
  return gistOf(label).scope.some((word) => word !== 'topic.rate') || metricsOf(subjectOf(label)).length > 1;
}
