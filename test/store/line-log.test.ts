import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { LineLog } from '../../src/store/line-log.js';
import { readLines, readRange } from '../../src/store/lines.js';
import { scratch } from '../support/cli.js';

async function allLines(path: string) {
  const lines = [];
  for await (const batch of readLines(path)) lines.push(...batch);
  return lines;
}

test('the ranges that an append gives are those that a reader finds, whatever the text', async () => {
  const dir = scratch();
  const line = fc
    .tuple(fc.string({ unit: 'grapheme' }), fc.constantFrom(1, 1, 20_000))
    .map(([text, times]) => JSON.stringify(text.repeat(times)));
  let files = 0;
  await fc.assert(
    fc.asyncProperty(fc.array(fc.array(line, { maxLength: 4 }), { maxLength: 4 }), async (batches) => {
      const path = join(dir, `${files++}.jsonl`);
      const ranges = batches.flatMap((lines) => {
        const log = new LineLog(path);
        const appended = log.append(lines);
        log.close();
        return appended;
      });
      expect((await allLines(path)).map(({ range }) => range)).toEqual(ranges);
      expect(ranges.map((range) => readRange(path, range).toString())).toEqual(batches.flat());
    }),
    { numRuns: 25 },
  );
});

test('a torn last line is hidden from readers, and set aside by the next writer', async () => {
  const torn = `{"answer": "${'收入'.repeat(40_000)}`;
  const path = join(scratch({ 'log.jsonl': `{"a":1}\n${torn}` }), 'log.jsonl');
  expect((await allLines(path)).map(({ text }) => text)).toEqual(['{"a":1}']);

  const log = new LineLog(path);
  log.append(['{"a":2}']);
  log.close();
  expect(readFileSync(path, 'utf8')).toBe('{"a":1}\n{"a":2}\n');
  expect(readFileSync(log.setAside as string, 'utf8')).toBe(`${torn}\n`);
});

test('a whole last line that lacks only its newline is kept', () => {
  const path = join(scratch({ 'log.jsonl': '{"a":1}' }), 'log.jsonl');
  const log = new LineLog(path);
  expect(log.append(['{"a":2}'])).toEqual([[8, 7]]);
  log.close();
  expect(log.setAside).toBeUndefined();
  expect(readFileSync(path, 'utf8')).toBe('{"a":1}\n{"a":2}\n');
});
