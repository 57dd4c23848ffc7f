import type { Row } from './term.js';
import { type Level, NEVER, SURE } from './values.js';

/** How sure it is that a row with these values can make a condition come out as wanted. */
export type Test = (row: Row) => Level;

export function every(tests: readonly Test[]): Test {
  return (row) => {
    let least: Level = SURE;
    for (const test of tests) {
      const level = test(row);
      if (level === NEVER) return NEVER;
      if (level < least) least = level;
    }
    return least;
  };
}

export function some(tests: readonly Test[]): Test {
  return (row) => {
    let most: Level = NEVER;
    for (const test of tests) {
      const level = test(row);
      if (level === SURE) return SURE;
      if (level > most) most = level;
    }
    return most;
  };
}
