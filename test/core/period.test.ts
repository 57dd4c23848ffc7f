import fc from 'fast-check';
import { expect, it } from 'vitest';
import { formatDay, parsePeriod, periodOf } from '../../src/core/period.js';

it.each([
  ['2026', '2026-01-01', '2026-12-31'],
  ['2026-q4', '2026-10-01', '2026-12-31'],
  ['2024-02', '2024-02-01', '2024-02-29'],
  ['2026/9/30', '2026-09-30', '2026-09-30'],
  ['2026-01-15..2026-02-14', '2026-01-15', '2026-02-14'],
  ['2026-01 .. 2026-Q2', '2026-01-01', '2026-06-30'],
])('%s runs from %s to %s', (text, first, last) => {
  const period = parsePeriod(text);
  expect(period && [formatDay(period.start), formatDay(period.end - 1)]).toEqual([first, last]);
});

it.each(['2026-13', '2025-02-29', '2026-Q5', '26-09', '2026-02..2026-01', '2026..', 'September'])('%s is no period', (text) => {
  expect(parsePeriod(text)).toBeUndefined();
});

it('reads back any span of days from its shortest spelling', () => {
  fc.assert(
    fc.property(fc.integer({ min: 0, max: 30_000 }), fc.integer({ min: 1, max: 400 }), (start, days) => {
      expect(parsePeriod(periodOf(start, start + days).text)).toMatchObject({ start, end: start + days });
    }),
  );
});

it('gives a real span or nothing for any text', () => {
  const text = fc.string({ unit: fc.constantFrom('2026', '0', '1', '9', '31', '-', '/', 'Q', '..', ' ') });
  fc.assert(
    fc.property(text, (written) => {
      const period = parsePeriod(written);
      return period === undefined || period.start < period.end;
    }),
    { numRuns: 3000 },
  );
});
