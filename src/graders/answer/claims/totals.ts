import { Decimal } from '../../../core/decimal.js';
import { findCue, says } from '../../../text/clauses.js';
import { samePeriod } from '../../../text/periods.js';
import type { Figure, Reading, Sentence } from '../../../text/reading.js';
import { slackOf } from '../../../text/rounding.js';
import { METRICS, shared, subjectOf } from '../../../text/subjects.js';
import { holds, is, type Token } from '../../../text/tokens.js';
import type { ListName } from '../../../text/words/index.js';
import { contains } from '../values/belonging.js';
import { type Claim, type Contradiction, groupBy, keyOf, sameUnit, scopeOf } from './claim.js';

/** A total and the figures that the answer gives as its parts. */
interface Breakdown {
  readonly total: Figure;
  readonly parts: readonly Figure[];
  /** The answer gives them as all of its parts. */
  readonly complete: boolean;
  /** The words that say what is measured. */
  readonly words: readonly Token[];
}

const NOT_ADDITIVE: readonly ListName[] = [
  'topic.average',
  'topic.median',
  'topic.price',
  'topic.aov',
  'topic.score',
  'topic.highest',
  'topic.lowest',
  'topic.target',
  'changes',
];

export function wrongTotal(claims: readonly Claim[], reading: Reading): Contradiction | undefined {
  if (claims.length < 3) return undefined;
  const bySentence = groupBy(claims, ({ figure }) => figure.sentence);
  const breakdowns = [...inTables(claims, reading), ...bySentence.flatMap(inSentence), ...inLists(bySentence, reading)];
  const mayOverlap = reading.sentences.some((sentence) => says(sentence, 'overlaps'));

  for (const { total, parts, complete, words } of breakdowns) {
    if (parts.length < 2 || parts.some(({ signedBy }) => signedBy === 'brackets' && total.value.sign < 0)) continue;
    const isShare = total.unit === 'percent' && total.value.eq(Decimal.ONE);
    if (
      !isShare &&
      ((total.unit !== 'plain' && total.unit !== 'money') ||
        holds(words, 'topic.rate') ||
        NOT_ADDITIVE.some((list) => holds(words, list)))
    )
      continue;
    const sum = Decimal.sum(parts.map(({ value }) => value));
    const gap = sum.minus(total.value).approx;
    if (Math.abs(gap) <= [total, ...parts].reduce((slack, figure) => slack + (isCount(figure) ? 0 : slackOf(figure)), 0))
      continue;
    const overlaps = total.unit === 'plain' && (mayOverlap || holds(words, 'topic.customers'));
    const isAverage =
      !words.some(({ cues }) => cues.some(({ list }) => METRICS.has(list))) &&
      parts.some(({ value }) => value.cmp(total.value) >= 0);
    if (isAverage || (gap > 0 ? overlaps : !complete)) continue;
    const shown = parts
      .slice(0, 6)
      .map(({ text }) => text)
      .join(' + ');
    const written = `${sum.shift(-total.power).canonical}${total.power === 0 ? '' : ' in the same unit'}`;
    return {
      reason: `The answer gives a total of ${total.text}, but its parts (${shown}${parts.length > 6 ? ' + …' : ''}) add up to ${written}.`,
      span: total.span,
      cause: 'total',
    };
  }
  return undefined;
}

/** Whole things, counted exactly, leave nothing to rounding. */
function isCount({ unit, power, precision, hedge, sentence, to }: Figure): boolean {
  return (
    unit === 'plain' &&
    power === 0 &&
    precision.eq(Decimal.ONE) &&
    !hedge &&
    sentence.tokens[to]?.kind === 'han' &&
    /^[单笔人个件家]$/.test(sentence.tokens[to]?.text ?? '')
  );
}

function isSample(sentence: Sentence | undefined): boolean {
  return sentence !== undefined && says(sentence, 'samples');
}

/** A row whose heading is "Total" or 合计, and nothing that makes it a measure of its own, as "Total revenue" in a statement is. */
function isTotalRow({ cells = [] }: Sentence): boolean {
  const words = cells
    .slice(0, 3)
    .filter((cell) => !cell.some(({ inFigure }) => inFigure))
    .flat();
  return (
    holds(words, 'totals') &&
    scopeOf({ tokens: words }).length === 0 &&
    shared(subjectOf({ tokens: words }).topics, METRICS).length === 0
  );
}

function inTables(claims: readonly Claim[], { sentences }: Reading): Breakdown[] {
  const cells = claims.map(({ figure }) => figure).filter(({ sentence }) => sentence.header);
  const rowsOf = new Map(groupBy(sentences, ({ header }) => header).map((rows) => [rows[0]?.header, rows]));
  return groupBy(cells, ({ sentence }) => sentence.header).flatMap((figures) => {
    const header = figures[0]?.sentence.header as Sentence;
    const rows = rowsOf.get(header) ?? [];
    const totals = rows.filter(isTotalRow);
    if (
      totals.length !== 1 ||
      rows.some((row) =>
        row.tokens.some(
          ({ text }, at) =>
            text === 'subtotal' ||
            (text === '小' && row.tokens[at + 1]?.text === '计') ||
            (text === '其' && row.tokens[at + 1]?.text === '中') ||
            text === 'which',
        ),
      )
    )
      return [];
    const gapped = rows.some((row) =>
      row.tokens.some(({ text }, at) => text === '…' || (text === '.' && row.tokens[at + 1]?.text === '.')),
    );
    const after = sentences[(rows.at(-1)?.index ?? 0) + 1];
    const complete =
      !gapped && !isSample(header.lead) && !(after && findCue(after, 'samples', 0, 40) && !says(after, 'topic.highest'));
    return groupBy(figures, ({ column }) => column).flatMap((column): Breakdown[] => {
      const total = column.find(({ sentence }) => sentence === totals[0]);
      const parts = groupBy(
        column.filter((figure) => total && figure.sentence !== totals[0] && sameUnit(figure, total)),
        ({ sentence }) => sentence,
      ).map(([first]) => first as Figure);
      const words = header.cells?.[total?.column ?? 0] ?? [];
      const named = words.some(({ cues }) => cues.some(({ list }) => METRICS.has(list)))
        ? words
        : [...words, ...(header.lead?.tokens.slice(0, 40).filter((token) => !is(token, 'changes')) ?? [])];
      return total ? [{ total, parts, complete: complete && parts.length === rows.length - 1, words: named }] : [];
    });
  });
}

/** A part has a name or a period of its own, and measures what the total does. */
function isPartOf({ figure, metric, period }: Claim, total: Claim): boolean {
  const own = figure.labels[0] ?? { tokens: [] };
  const words = scopeOf(own);
  const inside = !period || !total.period || samePeriod(period, total.period) || contains(total.period, period);
  const named =
    words.length > 0 ||
    (period !== undefined && own.tokens.some((token) => token.period) && !(total.period && samePeriod(period, total.period)));
  const measure =
    NOT_ADDITIVE.some((list) => holds(own.tokens, list)) ||
    holds(own.tokens, 'topic.net') ||
    holds(own.tokens, 'topic.gross') ||
    holds(own.tokens, 'qualifiers');
  return (
    !figure.direction &&
    !figure.baseline &&
    sameUnit(figure, total.figure) &&
    inside &&
    named &&
    !measure &&
    (metric === total.metric || metric === '' || total.metric === '')
  );
}

function breakdown(total: Claim, parts: readonly Claim[], complete: boolean): Breakdown[] {
  const distinct =
    new Set(parts.map(({ figure }) => `${keyOf(scopeOf(figure.labels[0] ?? { tokens: [] }))}|${figure.period?.span.start}`))
      .size === parts.length;
  const words = total.figure.labels
    .slice(0, total.metric && subjectOf(total.figure.labels[0] ?? { tokens: [] }).features.size > 0 ? 1 : 3)
    .flatMap(({ tokens }) => tokens);
  return distinct && !total.figure.direction && !total.figure.baseline
    ? [{ total: total.figure, parts: parts.map(({ figure }) => figure), complete, words }]
    : [];
}

/** "$97,225: $12,975 from Marketplace, …" and "East had $5 and West $6, for a total of $12". */
function inSentence(group: readonly Claim[]): Breakdown[] {
  const levels = group.filter(
    ({ figure }) => !figure.direction && !figure.baseline && (figure.unit === 'plain' || figure.unit === 'money'),
  );
  const [first, last] = [levels[0], levels.at(-1)];
  if (!first || !last || levels.length < 3 || first.figure.sentence.cells) return [];
  const { sentence } = first.figure;
  if (last.isTotal && !first.isTotal) {
    const parts = levels.slice(0, -1);
    return parts.every((part) => isPartOf(part, last))
      ? breakdown(last, parts, !isSample(sentence) && scopeOf(last.figure.labels[0] ?? { tokens: [] }).length === 0)
      : [];
  }
  const parts = levels.slice(1).filter(({ figure }) => sameUnit(figure, first.figure));
  const link = sentence.tokens.slice(first.figure.to, parts[0]?.figure.from);
  const listsAll = link.some((token) => /^[:(—]$/.test(token.text) || (is(token, 'breakdown') && token.text !== 'by'));
  const listsSome = link.some(
    (token, at) =>
      (token.text === '其' && link[at + 1]?.text === '中') ||
      token.text === 'which' ||
      token.text === 'including' ||
      token.text === 'with',
  );
  if (!(listsAll || listsSome || first.isTotal) || !parts.every((part) => isPartOf(part, first))) return [];
  return first.isTotal || scopeOf(first.figure.labels[0] ?? { tokens: [] }).every((word) => !word.startsWith('topic.'))
    ? breakdown(first, parts, listsAll && !listsSome && !isSample(sentence))
    : [];
}

/** A list or a table of parts, with its total in the line before it, in its last item or in the line after. */
function inLists(bySentence: readonly (readonly Claim[])[], { sentences }: Reading): Breakdown[] {
  const claimsOf = new Map(bySentence.map((group) => [group[0]?.figure.sentence, group]));
  const lists = groupBy(
    sentences.filter(({ kind, index, line }) => (kind === 'item' || kind === 'row') && sentences[index - 1]?.line !== line),
    ({ lead, header }) => header ?? lead,
  );
  return lists.flatMap((lines) => {
    const [top, bottom] = [lines[0] as Sentence, lines.at(-1) as Sentence];
    const totalIn = (sentence: Sentence | undefined): Claim | undefined =>
      claimsOf.get(sentence)?.find(({ isTotal, figure }) => isTotal && !figure.direction);
    const { lead } = top;
    const above =
      lead &&
      (claimsOf.has(lead)
        ? lead
        : sentences[lead.index - 1]?.kind === 'prose' && (lead.tokens.at(-1)?.text === ':' || lead.kind === 'heading')
          ? sentences[lead.index - 1]
          : undefined);
    const introduces = lead !== undefined && (lead.tokens.at(-1)?.text === ':' || says(lead, 'breakdown'));
    const inside = top.cells ? undefined : (totalIn(bottom) ?? totalIn(top));
    const below = sentences[bottom.index + 1];
    const total =
      inside ??
      totalIn(above) ??
      (below?.kind === 'prose' ? totalIn(below) : undefined) ??
      (introduces && claimsOf.get(above)?.length === 1 ? claimsOf.get(above)?.[0] : undefined);
    if (!total || lines.some((line) => line.cells && isTotalRow(line))) return [];

    const items = lines.filter((line) => line !== total.figure.sentence);
    const parts = items.flatMap((line) => {
      const alike =
        claimsOf
          .get(line)
          ?.filter(
            ({ figure }) =>
              !figure.direction &&
              !figure.baseline &&
              sameUnit(figure, total.figure) &&
              (figure.unit === total.figure.unit || line.cells),
          ) ?? [];
      const fitting = alike.filter((claim) => isPartOf(claim, total));
      return fitting.length === 1 && (line.cells || fitting[0] === alike[0]) ? fitting : [];
    });
    const partial =
      [lead, above, total.figure.sentence].some(isSample) ||
      lead?.tokens.some((token, at) => token.text === 'which' || (token.text === '其' && lead.tokens[at + 1]?.text === '中')) ||
      (below !== undefined && findCue(below, 'samples', 0, 40) !== undefined && !says(below, 'topic.highest'));
    return parts.length === items.length
      ? breakdown(total, parts, !partial && (inside !== undefined || introduces || total.figure.sentence === below))
      : [];
  });
}
