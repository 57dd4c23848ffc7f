import type { Contract, ExpectedValue } from '../core/contract.js';
import type { ExpectedResult } from '../core/expected-result.js';
import { cellText } from '../core/table.js';
import { formatTolerance } from '../core/tolerance.js';
import { excerpt } from '../core/words.js';

const either = (choices: readonly string[]): string => choices.join(' | ');

/** What a contract asks, in a line for each item, by the name of the grader that checks it. */
export function asksOf(contract: Contract | undefined): Record<string, string> {
  const { expect, sources, window, filters, grain, decomposition, values, mentions, forbiddenClaims, access, result, given } =
    contract ?? {};
  const asks: Record<string, readonly (string | false | undefined)[] | undefined> = {
    escalation: expect && [either(expect)],
    'required-source': sources?.required.map(either),
    'forbidden-source': sources?.forbidden,
    window: window?.periods.map(({ text }) => `${window.column}: ${text}`),
    filters,
    grain,
    decomposition: decomposition?.map(({ name, sql }) => `${name} = ${either(sql)}`),
    values: values?.map(valueLine),
    mentions: mentions?.map(either),
    'forbidden-claims': forbiddenClaims?.map(either),
    access: access && [
      access.column && `${access.column} ∈ ${access.allowed.map(cellText).join(', ')}`,
      ...access.forbiddenColumns.map((name) => `¬ ${name}`),
    ],
    result: result && [...ruleLines(result), ...Object.entries(given ?? {}).map(([name, value]) => `${name}: ${String(value)}`)],
  };
  const lines = Object.entries(asks).map(([grader, items = []]) => [
    grader,
    items
      .flatMap((item) => (item ? excerpt(item, 300) : []))
      .slice(0, 30)
      .join('\n'),
  ]);
  return Object.fromEntries(lines.filter(([, text]) => text));
}

function valueLine(expected: ExpectedValue): string {
  switch (expected.kind) {
    case 'number':
      return `${expected.name} = ${expected.value}${expected.tolerance ? ` ± ${formatTolerance(expected.tolerance)}` : ''}`;
    case 'range':
      return [expected.min, expected.name, expected.max].filter((part) => part !== undefined).join(' ≤ ');
    case 'text':
      return `${expected.name} = ${expected.value}`;
  }
}

function ruleLines({ expected, key, order }: ExpectedResult): (string | false | undefined)[] {
  return [
    expected.kind === 'table' && `${expected.table.columns.join(', ')} × ${expected.table.rows.length}`,
    key && `key: ${key.join(', ')}`,
    order && `order: ${order.by} ${order.direction}${order.top ? `, top ${order.top}` : ''}`,
  ];
}
