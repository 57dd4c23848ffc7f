import fc from 'fast-check';
import { expect, it } from 'vitest';
import { Decimal } from '../../src/core/decimal.js';
import { ANSWER_GRADERS } from '../../src/graders/answer/index.js';
import { Lexicon } from '../../src/text/lexicon.js';
import { scanFigures } from '../../src/text/read.js';
import { tokenize } from '../../src/text/tokenize.js';
import { cueOf } from '../../src/text/tokens.js';
import { builtInEntries, expand, WORD_LISTS } from '../../src/text/words/index.js';
import { gradeCase, ran } from '../support/grader.js';

const digits = (maxLength: number) => fc.string({ unit: fc.constantFrom(...'0123456789'), maxLength });
const decimals = fc
  .tuple(fc.bigInt(0n, 10n ** 24n), digits(12))
  .map(([whole, fraction]) => (fraction ? `${whole}.${fraction}` : `${whole}`));

const grouped = (text: string, separator = ',') => text.replace(/^\d+/, (whole) => whole.replace(/\B(?=(\d{3})+$)/g, separator));
const wide = (text: string) => text.replace(/[!-~]/g, (char) => String.fromCharCode(char.charCodeAt(0) + 0xfee0));
const SPELLINGS = [
  (text: string) => text,
  grouped,
  (text: string) => grouped(text, '\u202f'),
  (text: string) => wide(grouped(text)),
];

/** Each holds the digits at `#`, with the power of ten and the sign that it gives them. */
const FRAMES: [string, number, number][] = [
  ['The total is #.', 0, 1],
  ['It came to **$#**, as expected.', 0, 1],
  ['The balance is -$#.', 0, -1],
  ['The balance is (#).', 0, -1],
  ['It fell by about €#K in May.', 3, -1],
  ['- Oslo: USD # million', 6, 1],
  ['It reached `$#bn`', 9, 1],
  ['The rate is #%.', -2, 1],
  ['It is down # pp.', -2, -1],
  ['It rose # bps.', -4, 1],
  ['| City | Sales ($ thousands) |\n|---|---|\n| Oslo | # |', 3, 1],
  ['销售额为#元。', 0, 1],
  ['销售额约 **#** 万元', 4, 1],
  ['减少了#亿', 8, -1],
  ['占比百分之#', -2, 1],
  ['| 门店 | 利润（万元） |\n|---|---|\n| 甲 | (#) |', 4, -1],
];

function readsBack(text: string, value: Decimal) {
  expect(
    scanFigures(text).map((figure) => figure.value.canonical),
    text,
  ).toEqual([value.canonical]);
}

it('reads back any decimal, in any spelling and frame, with its precision', () => {
  fc.assert(
    fc.property(decimals, fc.constantFrom(...SPELLINGS), fc.constantFrom(...FRAMES), (plain, spell, [frame, power, sign]) => {
      const text = frame.replace('#', () => spell(plain));
      readsBack(text, Decimal.of(plain).shift(power).times(Decimal.of(sign)));
      expect(scanFigures(text)[0]?.precision.canonical).toBe(Decimal.ONE.shift(power - Decimal.of(plain).places).canonical);
    }),
    { numRuns: 3000 },
  );
});

function inChinese(value: bigint): string {
  for (const [size, name] of [
    [10n ** 8n, '亿'],
    [10n ** 4n, '万'],
    [1000n, '千'],
    [100n, '百'],
    [10n, '十'],
  ] as const) {
    const rest = value % size;
    if (value >= size)
      return inChinese(value / size) + name + (rest === 0n ? '' : (rest * 10n < size ? '零' : '') + inChinese(rest));
  }
  return '零一二三四五六七八九'.charAt(Number(value));
}

const ONES =
  'zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen'.split(
    ' ',
  );
const TENS = '- - twenty thirty forty fifty sixty seventy eighty ninety'.split(' ');

function inEnglish(value: bigint): string {
  for (const [size, name] of [
    [10n ** 9n, 'billion'],
    [10n ** 6n, 'million'],
    [1000n, 'thousand'],
    [100n, 'hundred'],
  ] as const) {
    const rest = value % size;
    if (value >= size)
      return `${inEnglish(value / size)} ${name}${rest === 0n ? '' : `${rest < 100n ? ' and' : ''} ${inEnglish(rest)}`}`;
  }
  const small = Number(value);
  return small < 20 ? `${ONES[small]}` : `${TENS[Math.floor(small / 10)]}${small % 10 ? `-${ONES[small % 10]}` : ''}`;
}

it('reads back any number in words', () => {
  const sparse = fc.string({ unit: fc.constantFrom(...'00001123456789'), minLength: 1, maxLength: 12 }).map(BigInt);
  fc.assert(
    fc.property(sparse, digits(4), (whole, fraction) => {
      const value = Decimal.of(fraction ? `${whole}.${fraction}` : whole);
      const each = [...fraction].map(BigInt);
      readsBack(`金额为${inChinese(whole)}${fraction ? `点${each.map(inChinese).join('')}` : ''}元`, value);
      readsBack(`It is ${inEnglish(whole)}${fraction ? ` point ${each.map(inEnglish).join(' ')}` : ''} dollars`, value);
    }),
    { numRuns: 2000 },
  );
});

const contract = {
  expect: ['answer', 'clarify'],
  values: [
    { name: 'May revenue', value: 1200 },
    { name: 'top city', value: 'Oslo' },
    { name: 'change in margin', min: 0 },
  ],
  mentions: ['net'],
  forbidden_claims: ['due to pricing'],
};
const steps = [
  ran(
    'select city, revenue from t',
    [
      ['Oslo', 1200],
      ['Bern', 0],
    ],
    ['city', 'revenue'],
  ),
  ran('select 1 from t', []),
];

it('grades any jumble of its own words without a crash', async () => {
  const marks = [
    ...'\n\n\n||||,,..::;()**`#-?。，%$',
    '\n- ',
    '\n|---|---|\n',
    '```',
    'Oslo',
    'Bern',
    'May',
    '2026',
    '9月',
    '十',
    '三',
    '万',
    '点',
    'one',
    '\ud83d',
  ];
  const piece = fc.oneof(
    fc.constantFrom(...WORD_LISTS).chain((list) => fc.constantFrom('', ...builtInEntries(list).flatMap(expand).slice(0, 40))),
    fc.constantFrom(...marks),
    fc.oneof(fc.nat(3000).map(String), decimals, fc.constantFrom('1e999', '1e-999', '9'.repeat(100), '9'.repeat(150))),
  );
  const jumbles = fc.array(fc.tuple(piece, fc.constantFrom('', ' ', ' ')), { maxLength: 60, size: 'max' });
  await fc.assert(
    fc.asyncProperty(jumbles, async (pieces) => {
      await gradeCase({ contract, steps, answer: pieces.flat().join('') }, [...ANSWER_GRADERS]);
    }),
    { numRuns: 400 },
  );
});

it('finds every built-in phrase, whichever words it met before', () => {
  const lexicon = new Lexicon({});
  const lost = WORD_LISTS.flatMap((list) =>
    builtInEntries(list)
      .flatMap(expand)
      .filter((phrase) => {
        const tokens = tokenize(phrase);
        lexicon.mark(tokens);
        return cueOf(tokens[0], list)?.to !== tokens.length;
      }),
  );
  expect(lost).toEqual([]);
});

it('reads an answer of 1 MB to its end', () => {
  const lines = Array.from({ length: 19_000 }, (_, at) => `Sales rose from $400 to $${at + 500}, and 退款下降了 3%. `);
  expect(scanFigures(lines.join(''))).toHaveLength(lines.length * 3);
}, 60_000);

it.each(['Sales were $400. 退款下降了 3%。', 'By city:\n\n| City | Sales |\n|---|---|\n| Oslo | $400 |\n| Bern | $300 |\n\n'])(
  'reads only the first and last rounds of a loop of %j, and all that breaks it',
  (round) => {
    const loop = round.repeat(5000);
    const text = `We had 17 orders.\n\n${loop}Costs were $99.\n\n${loop}Tax was $5.`;
    const figures = scanFigures(text);
    expect(figures.length).toBeLessThan(60);
    expect(new Set(figures.map(({ span }) => text.slice(span.start, span.end)))).toEqual(
      new Set(['17', '$99', '$5', ...scanFigures(round).map((figure) => figure.text)]),
    );
  },
);

it('reads every row of a table, though all are alike', () => {
  expect(scanFigures(`| City | Sales |\n|---|---|\n${'| Oslo | $400 |\n'.repeat(3000)}| Total | $1,200,000 |`)).toHaveLength(
    3001,
  );
});

it('tells words apart, though there are more than it can remember', () => {
  const words = Array.from(
    { length: 40_000 },
    (_, at) => `q${at.toString(26).replace(/\d/g, (digit) => 'qrstuvwxyz'[Number(digit)] ?? '')}`,
  );
  expect(tokenize(`${words.join(' ')} ${words.join(' ')}`).map(({ text }) => text)).toEqual([...words, ...words]);
});

it("keeps one suite's added words from another's answers", () => {
  const directions = (words?: Record<string, string[]>) =>
    scanFigures('Sales cratered 5%.', words).map(({ direction }) => direction)[0];
  expect([directions(), directions({ falls: ['cratered'] }), directions({ rises: ['cratered'] })]).toEqual([
    undefined,
    'down',
    'up',
  ]);
});

it.each([3000, 3001, 3002, 3003])('reads what follows a loop of %i code fences as it would after a few', (rounds) => {
  const after = (count: number) => scanFigures(`${'Trying again\n```\n'.repeat(count)}Tax was $5.`).map(({ text }) => text);
  expect(after(rounds)).toEqual(after(2 + (rounds % 2)));
});
