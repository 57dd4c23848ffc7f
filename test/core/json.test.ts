import fc from 'fast-check';
import { parse } from 'lossless-json';
import { expect, test } from 'vitest';
import { parseJson, readNumber, stringifyJson } from '../../src/core/json.js';

test('every digit is kept, and digits in a string stay text', () => {
  const number = fc.stringMatching(/^-?(0|[1-9]\d{0,24})(\.\d{1,24})?([eE][+-]?[0-3]\d\d)?$/);
  const string = fc
    .array(fc.constantFrom('\\', '"', ':', ',', '12345678901234567890'))
    .map((parts) => JSON.stringify(parts.join('')));
  fc.assert(
    fc.property(fc.array(fc.oneof(number, string)), (items) => {
      const text = `{"a": [${items.join(', ')}]}`;
      expect(stringifyJson(parseJson(text))).toBe(stringifyJson(parse(text, null, readNumber)));
    }),
    { numRuns: 500 },
  );
});

test.each([`[${'9'.repeat(101)}]`, '{12345678901234567890: 1}', '[012345678901234567890]'])('%s is refused', (text) => {
  expect(() => parseJson(text)).toThrow(SyntaxError);
});
