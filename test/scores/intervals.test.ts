import { describe, expect, it } from 'vitest';
import { type Random, seededRandom } from '../../src/core/random.js';
import { compareSides } from '../../src/scores/compare.js';
import { rateInterval } from '../../src/scores/intervals.js';
import { Tally } from '../../src/scores/tally.js';
import { gradeOf, questionOf } from '../support/rubric.js';

/** A question's chance of passing. With `alike`, it is 0 or 1, so its repeats always agree. */
function chance(random: Random, rate: number, alike: number) {
  return random() < alike ? Number(random() < rate) : rate;
}

function side(outcomes: ('pass' | 'fail' | 'unknown')[][], hash = (id: string) => id) {
  const tally = new Tally([]);
  for (const [at, repeats] of outcomes.entries()) {
    const id = `q${at}`;
    for (const [repeat, outcome] of repeats.entries())
      tally.add(gradeOf(id, repeat + 1, outcome), questionOf(id, { hash: hash(id) }));
  }
  return { name: 'side', tally, finished: true, batchValid: true };
}

const asked = (chances: number[], repeats: number, random: Random) =>
  side(chances.map((rate) => Array.from({ length: repeats }, () => (random() < rate ? 'pass' : 'fail'))));
const all = (count: number, outcome: 'pass' | 'fail' | 'unknown') => Array.from({ length: count }, () => [outcome]);

describe('a pass rate', () => {
  it.each([
    [10, 3, 0.5, 0.6],
    [20, 1, 0.8, 0],
    [50, 3, 0.7, 0],
    [50, 3, 0.9, 0.6],
    [50, 5, 0.5, 1],
    [200, 3, 0.95, 0.5],
  ])('of %i questions by %i repeats at %f (%f alike) is covered about 95%% of the time', (questions, repeats, rate, alike) => {
    const random = seededRandom(`${questions} ${rate}`);
    let covered = 0;
    for (let round = 0; round < 2000; round++) {
      const clusters = Array.from({ length: questions }, () => {
        const own = chance(random, rate, alike);
        return { count: repeats, sum: Array.from({ length: repeats }).filter(() => random() < own).length };
      });
      const [low, high] = rateInterval(clusters) ?? [1, 0];
      if (low <= rate && rate <= high) covered++;
    }
    expect(covered / 2000).toBeGreaterThan(0.93);
    expect(covered / 2000).toBeLessThan(0.985);
  });

  it('gains no certainty from repeats that always agree', () => {
    const once = rateInterval(Array.from({ length: 10 }, () => ({ count: 1, sum: 1 })));
    expect(rateInterval(Array.from({ length: 10 }, () => ({ count: 50, sum: 50 })))).toEqual(once);
    expect(once?.[0]).toBeCloseTo(0.7225, 3);
  });
});

describe('a comparison', () => {
  it.each([
    [5, 1, 0.5, 0],
    [12, 3, 0.7, 0.5],
    [50, 1, 0.5, 0],
    [50, 3, 0.8, 0.5],
  ])(
    'of equal agents, on %i questions by %i repeats, finds a difference at most 5%% of the time',
    (questions, repeats, rate, alike) => {
      const random = seededRandom(`equal ${questions} ${repeats}`);
      let differing = 0;
      for (let round = 0; round < 1500; round++) {
        const chances = Array.from({ length: questions }, () => chance(random, rate, alike));
        if (compareSides(asked(chances, repeats, random), asked(chances, repeats, random)).verdict !== 'cannot-tell') differing++;
      }
      expect(differing / 1500).toBeLessThanOrEqual(0.05);
    },
  );

  it('finds a real gain of 20 points on 50 questions most of the time', () => {
    const random = seededRandom('gain');
    const verdicts = Array.from(
      { length: 200 },
      () => compareSides(asked(Array(50).fill(0.6), 3, random), asked(Array(50).fill(0.8), 3, random)).verdict,
    );
    expect(verdicts.filter((verdict) => verdict === 'better').length).toBeGreaterThan(170);
  });

  it('lists the questions that flipped', () => {
    const { verdict, outcome } = compareSides(side(all(10, 'pass')), side([...all(8, 'fail'), ...all(2, 'pass')]));
    expect([verdict, outcome.difference, outcome.regressed.length, outcome.improved.length]).toEqual(['worse', -0.8, 8, 0]);
  });

  it('cannot tell when undecided trials could reverse it', () => {
    const before = side([...all(8, 'fail'), ...all(9, 'pass')]);
    expect(compareSides(before, side([...all(8, 'pass'), ...all(9, 'unknown')]))).toMatchObject({
      verdict: 'cannot-tell',
      reason: expect.stringMatching(/reverse/),
    });
    expect(compareSides(before, side([...all(16, 'pass'), ...all(1, 'unknown')])).verdict).toBe('better');
  });

  it('leaves out what the sides do not share', () => {
    const { paired, left_out } = compareSides(
      side(all(3, 'pass')),
      side(all(2, 'pass'), (id) => (id === 'q0' ? 'edited' : id)),
    );
    expect(paired).toBe(1);
    expect(left_out).toEqual([
      { question: 'q0', why: 'contract-changed' },
      { question: 'q2', why: 'only-in-a' },
    ]);
  });
});
