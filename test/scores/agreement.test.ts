import { expect, test } from 'vitest';
import { seededRandom } from '../../src/core/random.js';
import { measureAgreement, type Pair } from '../../src/scores/agreement.js';

const times = (count: number, truth: string, rated: string): Pair[] => Array(count).fill({ truth, rated });

test('gives the confusion matrix, kappa and the two error rates', () => {
  // They agree on 0.7 of the items, and would on 0.5 by chance.
  const pairs = [...times(20, 'yes', 'yes'), ...times(5, 'yes', 'no'), ...times(10, 'no', 'yes'), ...times(15, 'no', 'no')];
  expect(measureAgreement(pairs)).toMatchObject({
    n: 50,
    agreement: 0.7,
    kappa: 0.4,
    confusion: { yes: { yes: 20, no: 5 }, no: { yes: 10, no: 15 } },
    false_pass_rate: 0.4,
    false_alarm_rate: 0.2,
  });
});

test('one label throughout has no kappa, and a little perfect agreement is not certain', () => {
  expect(measureAgreement([])).toMatchObject({ n: 0, kappa: null, interval: null, agreement: null });
  expect(measureAgreement(times(9, 'yes', 'yes'))).toMatchObject({ kappa: null, interval: null, false_pass_rate: null });
  const { kappa, interval } = measureAgreement([...times(5, 'yes', 'yes'), ...times(5, 'no', 'no')]);
  expect([kappa, interval?.[1]]).toEqual([1, 1]);
  expect(interval?.[0]).toBeLessThan(0.6);
});

test.each([
  { clusters: 30, repeats: 1, right: 0.5, slip: 0.1 },
  { clusters: 50, repeats: 1, right: 0.8, slip: 0.03 },
  { clusters: 200, repeats: 1, right: 0.7, slip: 0.25 },
  { clusters: 25, repeats: 3, right: 0.6, slip: 0.15 },
])('the interval covers the true kappa about 95 times in 100: %o', ({ clusters, repeats, right, slip }) => {
  const random = seededRandom(clusters);
  const rated = right * (1 - slip) + (1 - right) * slip;
  const chance = right * rated + (1 - right) * (1 - rated);
  const kappa = (1 - slip - chance) / (1 - chance);
  const covered = Array.from({ length: 600 }, () => {
    const pairs = Array.from({ length: clusters }, (_, at) => {
      const [truth, slipped] = [random() < right, random() < slip];
      return Array(repeats).fill({ truth: truth ? 'yes' : 'no', rated: truth === slipped ? 'no' : 'yes', cluster: `q${at}` });
    });
    const [low, high] = measureAgreement(pairs.flat()).interval ?? [-1, 1];
    return low <= kappa && kappa <= high;
  });
  expect(covered.filter(Boolean).length / covered.length).toBeGreaterThan(0.93);
  expect(covered.filter(Boolean).length / covered.length).toBeLessThan(0.995);
});
