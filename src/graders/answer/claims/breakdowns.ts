import { says } from '../../../text/clauses.js';
import { isMetric } from '../../../text/families.js';
import type { Figure, Reading, Sentence } from '../../../text/reading.js';
import { holds, is, tokenAt } from '../../../text/tokens.js';
import { bySentence, type Claim, groupBy, isAmount, LARGEST_SLIP, ownLabel, sameUnit, withoutChanges } from './claim.js';
import { type Breakdown, breakdownOf, isAdditive, isExcerpt, isPartOf, isTotalRow, ownScope } from './parts.js';

export function findBreakdowns(claims: readonly Claim[], reading: Reading): Breakdown[] {
  const levels = claims.filter(({ figure }) => figure.sentence.cells || (!figure.direction && !figure.baseline));
  const groups = bySentence(levels);
  const found = says(reading, 'totals') && reading.sentences.some(isTotalRow) ? inTables(levels, reading) : [];
  const add = (breakdown: Breakdown | undefined): void => void (breakdown && found.push(breakdown));
  for (const group of groups) if (group.length > 2) add(inSentence(group));
  for (let at = 1; at < groups.length; at++) add(inNextSentence(groups[at - 1] as Claim[], groups[at] as Claim[]));

  const openers = reading.sentences.filter(opensLine);
  if (openers.length < 2) return found;
  const claimsOf: (readonly Claim[] | undefined)[] = reading.sentences.map(() => undefined);
  for (const group of groups) claimsOf[(group[0] as Claim).figure.sentence.index] = group;
  for (const lines of groupBy(openers, ({ lead, header }) => header ?? lead))
    add(inList(lines, (sentence) => sentence && claimsOf[sentence.index], reading));
  return found;
}

/** It is the first sentence of a list's item, or a table's row. */
function opensLine({ kind, index, line }: Sentence, _at: number, sentences: readonly Sentence[]): boolean {
  return (kind === 'item' || kind === 'row') && (index === 0 || sentences[index - 1]?.line !== line);
}

function inTables(claims: readonly Claim[], { sentences }: Reading): Breakdown[] {
  const cells = claims.flatMap(({ figure }) => (figure.sentence.header ? figure : []));
  const rowsOf = new Map(groupBy(sentences, ({ header }) => header).map((rows) => [rows[0]?.header, rows]));

  return groupBy(cells, ({ sentence }) => sentence.header).flatMap((figures) => {
    const header = figures[0]?.sentence.header as Sentence;
    const rows = rowsOf.get(header) ?? [];
    const [totalRow, another] = rows.filter(isTotalRow);
    if (!totalRow || another || rows.some((row) => says(row, 'subsets'))) return [];
    const excerpt = isExcerpt(header.lead, sentences[(rows.at(-1)?.index ?? 0) + 1]);
    const caption = withoutChanges(header.lead?.tokens.slice(0, 40) ?? []);

    return groupBy(figures, ({ column }) => column).flatMap((column): Breakdown[] => {
      const total = column.find(({ sentence }) => sentence === totalRow);
      if (!total) return [];
      const alike = column.filter((figure) => figure.sentence !== totalRow && sameUnit(figure, total));
      const parts = groupBy(alike, ({ sentence }) => sentence).map(([first]) => first as Figure);
      const heading = header.cells?.[total.column ?? 0] ?? [];
      const words = heading.some(isMetric) ? heading : [...heading, ...caption];
      return [{ total, parts, complete: !excerpt && parts.length === rows.length - 1, words }];
    });
  });
}

/** "$900: $400 in Oslo and $500 in Bern", and "Oslo sold $400 and Bern $500, for a total of $900". */
function inSentence(group: readonly Claim[]): Breakdown | undefined {
  const amounts = group.filter(({ figure }) => isAmount(figure));
  if (amounts.length < 3) return undefined;
  const first = amounts[0] as Claim;
  const last = amounts[amounts.length - 1] as Claim;
  const { sentence } = first.figure;
  if (sentence.cells) return undefined;
  const { tokens } = sentence;
  const whole = !isExcerpt(sentence, undefined);

  if (last.isTotal && !first.isTotal) {
    // In "42% of the $900 total", the total is not offered as their sum.
    const isShareOf = tokens.slice(last.figure.from - 2, last.figure.from).some(({ text }) => text === 'the');
    return breakdownOf(last, amounts.slice(0, -1), whole && !isShareOf && ownScope(last).length === 0);
  }
  const parts = amounts.filter(({ figure }, at) => at > 0 && figure.unit === first.figure.unit && sameUnit(figure, first.figure));
  // After "from 40 to 52:", the figures may be parts of the change.
  if (is(tokenAt(tokens, first.figure.from - 1), 'destinations') && parts.some(({ figure }) => figure.value.sign < 0))
    return undefined;
  const link = tokens.slice(first.figure.to, parts[0]?.figure.from);
  const opensList = /^[:(—]$/.test(link.find(({ kind }) => kind === 'mark')?.text ?? '');
  const listsAll = opensList || link.some((token) => is(token, 'breakdown') && token.text !== 'by');
  const isNarrowed = ownScope(first).some((word) => word.startsWith('topic.'));
  const isTotal = first.isTotal || ((listsAll || holds(link, 'subsets')) && !isNarrowed);
  return isTotal ? breakdownOf(first, parts, listsAll && whole) : undefined;
}

/** "The total was $900. Oslo sold $400, Bern $300 and Graz $350." Two figures could cut the total in different ways. */
function inNextSentence(before: readonly Claim[], parts: readonly Claim[]): Breakdown | undefined {
  const total = before[0] as Claim;
  if (!total.isTotal || before.length > 1 || parts.length < 3) return undefined;
  const { sentence } = (parts[0] as Claim).figure;
  const follows = sentence.kind === 'prose' && sentence.index === total.figure.sentence.index + 1;
  const namesKeys = parts.every(({ metric, period }) => metric === '' && !period);
  const isNear = parts.reduce((sum, { figure }) => sum + figure.value.approx, 0) < total.figure.value.approx * LARGEST_SLIP;
  return follows && namesKeys && isNear && total.figure.unit === 'money' ? breakdownOf(total, parts, false) : undefined;
}

/** A list or a table of parts, with its total in the line before it, in its first or last item, or in the line after. */
function inList(
  lines: readonly Sentence[],
  claimsOf: (sentence: Sentence | undefined) => readonly Claim[] | undefined,
  { sentences }: Reading,
): Breakdown | undefined {
  const totalIn = (sentence: Sentence | undefined): Claim | undefined => claimsOf(sentence)?.find(({ isTotal }) => isTotal);
  const top = lines[0] as Sentence;
  const bottom = lines[lines.length - 1] as Sentence;
  const { lead } = top;
  const below = sentences.at(bottom.index + 1);
  const introduces = lead !== undefined && (lead.tokens.at(-1)?.text === ':' || (says(lead, 'breakdown') && !claimsOf(lead)));
  const looksFurther = lead && lead.index > 0 && !claimsOf(lead) && (introduces || lead.kind === 'heading');
  const earlier = looksFurther ? sentences[lead.index - 1] : undefined;
  const above = earlier?.kind === 'prose' ? earlier : lead;
  const inside = top.cells ? undefined : (totalIn(bottom) ?? totalIn(top));
  const lone = introduces && claimsOf(above)?.length === 1 ? claimsOf(above)?.[0] : undefined;
  const total = inside ?? totalIn(above) ?? (below?.kind === 'prose' ? totalIn(below) : undefined) ?? lone;
  if (!total || !isAdditive(ownLabel(total.figure).tokens) || lines.some(isTotalRow)) return undefined;

  const { sentence, unit } = total.figure;
  const parts: Claim[] = [];
  for (const line of lines) {
    if (line === sentence) continue;
    const claims = claimsOf(line) ?? [];
    const fitting = claims.filter((claim) => isPartOf(claim, total));
    if (fitting.length !== 1 || (!line.cells && fitting[0] !== claims.find(({ figure }) => figure.unit === unit)))
      return undefined;
    parts.push(fitting[0] as Claim);
  }
  // The line above may hold a part of its own, as in "Oslo led with $400."
  const partAbove = claimsOf(above)?.some((claim) => claim !== total && claim.figure.unit === unit);
  const announced = inside !== undefined || introduces || sentence === below;
  return breakdownOf(total, parts, announced && !partAbove && !isExcerpt(lead, below) && !isExcerpt(sentence, undefined));
}
