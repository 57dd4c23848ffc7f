import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { Decimal } from '../../src/core/decimal.js';
import { type Random, seededRandom } from '../../src/core/random.js';
import { gradeCase, ran } from '../support/grader.js';

/** Amounts of one magnitude, or rates, which is where an invented figure has the best chance. */
function resultOf(cells: number, asRates: boolean, random: Random) {
  const width = cells < 20 ? 2 : 4;
  const cell = () => (asRates ? (0.1 + 0.9 * random()).toFixed(6) : (10_000 + 90_000 * random()).toFixed(2));
  const rows = Array.from({ length: cells / width }, (_, row) => [`K${row}`, ...Array.from({ length: width }, cell)]);
  return ran('select * from t', rows, ['k', 'alpha', 'beta', 'gamma', 'omega'].slice(0, width + 1));
}

function invented(digits: number, percent: boolean, random: Random): string {
  const value = 10 + 89 * random();
  return percent ? `${value.toFixed(digits - 2)}%` : `$${value.toFixed(digits - 2)}K`;
}

describe('an invented figure', () => {
  const kinds = [
    ['amount', false, false],
    ['percent among amounts', true, false],
    ['percent among rates', true, true],
  ] as const;
  it.each([6, 24, 200, 5000].flatMap((cells) => kinds.map((kind) => [cells, ...kind] as const)))(
    'ties less than one time in twenty: %i cells, %s',
    async (cells, name, percent, asRates) => {
      const random = seededRandom(`${cells} ${name}`);
      for (let digits = 2; digits <= 8; digits++) {
        let tied = 0;
        // Most tries go to the precisions at which these cells lie neither thin nor thick.
        const close = Math.abs(digits - 1.6 - Math.log10(cells)) < 1;
        const [tables, tries] = !close ? [1, 40] : cells > 1000 ? [5, 60] : [25, 12];
        for (let table = 0; table < tables; table++) {
          const answer = Array.from({ length: tries }, () => `It stands at ${invented(digits, percent, random)}.`).join('\n\n');
          const { figures } = (await gradeCase({ steps: [resultOf(cells, asRates, random)], answer }, [])).trial.evidence;
          expect(figures).toHaveLength(tries);
          tied += figures.filter(({ status }) => status === 'tied').length;
        }
        expect(tied / (tables * tries), `${digits} digits`).toBeLessThan(0.05);
      }
    },
    60_000,
  );
});

describe('a quoted cell', () => {
  it('ties at any precision, and not when its last digit is off', async () => {
    const quotes = fc.tuple(fc.bigInt(10n ** 7n, 10n ** 24n), fc.integer({ min: 1, max: 4 }));
    await fc.assert(
      fc.asyncProperty(quotes, async ([digits, places]) => {
        const cell = Decimal.of(digits).shift(-4);
        const off = cell.plus(Decimal.of(2).shift(-places));
        const answer = `It is $${cell.toFixed(places)}.\n\nIt is $${off.toFixed(places)}.`;
        const { figures } = (await gradeCase({ steps: [ran('select sum(x) from t', [[cell.text]])], answer }, [])).trial.evidence;
        expect(figures.map(({ status }) => status)).toEqual(['tied', 'untied']);
      }),
    );
  });
});
