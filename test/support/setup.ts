import fc from 'fast-check';
import { expect } from 'vitest';
import { Decimal } from '../../src/core/decimal.js';

fc.configureGlobal({ seed: Number(process.env.TIEOUT_TEST_SEED ?? 20270102) });

// Left to itself, toMatchObject takes a regular expression for an object with no keys, which anything matches.
expect.addEqualityTesters([
  (actual, expected) =>
    expected instanceof RegExp && !(actual instanceof RegExp) ? typeof actual === 'string' && expected.test(actual) : undefined,
  // A Decimal keeps its digits in a private field.
  (actual, expected) =>
    actual instanceof Decimal && expected instanceof Decimal
      ? actual.text === expected.text && actual.rounded === expected.rounded
      : undefined,
]);
