import type { Contract } from '../../core/contract.js';
import type { Decimal } from '../../core/decimal.js';
import { cellNumber } from '../../core/table.js';
import type { Conditions } from '../../suite/paraphrase-conditions.js';
import { unitPower } from '../../table/units.js';
import { NameIndex } from '../../text/names.js';
import { digitsOfRounding } from '../../text/rounding.js';
import { type Passage, scanPhrase } from '../../text/scan.js';

/** The words of a question that give away some of its answer: an expected figure, however rounded, or a name from the result. */
export function findLeak(question: Passage, contract: Contract, conditions: Conditions): string | undefined {
  const { numbers, names } = secretsOf(contract);
  const { metrics, scope, filters, groupBy, periods, order } = conditions;
  const open = scanPhrase(
    [...metrics, ...scope, ...filters, ...groupBy, ...periods, order?.top ?? ''].join('\n'),
    question.lexicon,
  );
  const openNumbers = new Set(
    open.sentences.flatMap(({ tokens }) => tokens.filter(({ kind }) => kind === 'number').map(({ text }) => Number(text))),
  );

  const figure = question.figures.find(
    (stated) =>
      !stated.casual &&
      !openNumbers.has(stated.value.approx) &&
      numbers.some((number) => number.abs().eq(stated.value.abs()) || digitsOfRounding(stated, number) >= 2),
  );
  if (figure) return figure.text;

  const index = new NameIndex(names.map((name) => [name, name] as const));
  const given = new Set(open.sentences.flatMap((sentence) => index.mentionsIn(sentence).flatMap(({ values }) => values)));
  const named = question.sentences.flatMap((sentence) =>
    index.mentionsIn(sentence).filter(({ from }) => !sentence.tokens[from]?.period),
  );
  // 门店A gives nothing away where the scope lists A.
  const isScope = (name: string): boolean =>
    given.has(name) || scope.some((item) => name.endsWith(item) && name.length - item.length <= 6);
  return named.flatMap(({ values }) => values).find((name) => !isScope(name));
}

function secretsOf({ result, values = [] }: Contract): { numbers: Decimal[]; names: string[] } {
  const cells = result?.expected.kind === 'table' ? result.expected.table.rows.flat() : [];
  const stated = values.flatMap((value) =>
    value.kind === 'number' ? [value.value] : value.kind === 'range' ? [value.min, value.max] : [],
  );
  const units = Object.values(result?.columns ?? {}).flatMap(({ unit }) => unitPower(unit ?? '') ?? []);
  const shown = [...cells.flatMap((cell) => cellNumber(cell) ?? []), ...Object.values(result?.totals ?? {})];
  return {
    numbers: [
      ...shown,
      ...units.flatMap((power) => shown.map((number) => number.shift(power))),
      ...stated.filter((number) => number !== undefined),
    ],
    names: [
      ...cells.filter((cell): cell is string => typeof cell === 'string' && !cellNumber(cell)),
      ...values.flatMap((value) => (value.kind === 'text' ? value.value : [])),
    ],
  };
}
