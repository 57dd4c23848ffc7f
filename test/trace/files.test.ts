import { symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import iconv from 'iconv-lite';
import { describe, expect, it } from 'vitest';
import writeXlsxFile from 'write-excel-file/node';
import { DEFAULT_LIMITS } from '../../src/core/limits.js';
import { inlineAttachments } from '../../src/trace/attachments.js';
import { readTraceFile } from '../../src/trace/files.js';
import { splitterFor } from '../../src/trace/pieces.js';
import { RepeatCounter } from '../../src/trace/repeats.js';
import { scratch } from '../support/cli.js';
import { importFile, jsonLines, rowsOf, traceOf } from './support.js';

const RECORDS = [
  {
    question: '九月各门店的销售额是多少？',
    agent: 'fast',
    repeat: 1,
    answer: '天河店的销售额是三十万元，越秀店比上个月少了一些。 "}]',
  },
  { question: 'q2', agent: 'fast', repeat: 1, steps: [{ sql: 'select 1' }] },
];
const TEXT = jsonLines(RECORDS);

describe('a file of traces', () => {
  it.each(
    Object.entries({
      'JSON Lines': TEXT,
      'no last line end': TEXT.trim(),
      'blank lines and CRLF': `\r\n${TEXT.replaceAll('\n', '\r\n\r\n')}`,
      'byte-order marks, as joined files have': RECORDS.map((record) => `\ufeff${jsonLines([record])}`).join(''),
      'UTF-16': iconv.encode(TEXT, 'utf-16le', { addBOM: true }),
      GB18030: iconv.encode(TEXT, 'gb18030'),
      gzip: gzipSync(TEXT),
      'a list on one line': JSON.stringify(RECORDS),
      'a list over many lines': JSON.stringify(RECORDS, null, 2),
      'objects over many lines': RECORDS.map((record) => JSON.stringify(record, null, 2)).join('\n'),
      'a list under a key': { traces: RECORDS },
    }),
  )('reads the same as %s', async (_, content) =>
    expect(await importFile(content)).toMatchObject({ records: RECORDS, problems: [] }),
  );

  it('numbers repeats that have no number, across files', async () => {
    const repeats = new RepeatCounter();
    const numbers = async (records) => (await importFile(jsonLines(records), { repeats })).records.map(({ repeat }) => repeat);
    expect(
      await numbers([
        { question: 'a', agent: 'recorded', repeat: 2, steps: [] },
        { question: 'a' },
        { question: 'a', agent: 'x' },
      ]),
    ).toEqual([2, 3, 1]);
    expect(await numbers([{ question: 'a', repeat: null }, { question: 'b' }])).toEqual([4, 1]);
  });

  it('keeps numbers as they were written', async () => {
    const path = join(scratch({ 'a.jsonl': '{"question": "q", "cost": 1.50}\n' }), 'a.jsonl');
    const { value } = await readTraceFile(path).next();
    expect(value.lines).toEqual([{ line: 1, text: '{"question": "q", "cost": 1.50,"agent":"recorded","repeat":1}' }]);
  });

  it("takes Python's bare NaN", async () => {
    const line =
      '{"question": "q", "agent": "a", "repeat": 1, "steps": [{"result": {"rows": [[NaN, -Infinity, "a\\": NaN,"]]}}]}';
    expect(rowsOf((await importFile(line)).traces[0].steps[0].end.table)).toEqual([['NaN', '-Infinity', 'a": NaN,']]);
  });

  it('reports each bad line by its number, and reads the rest', async () => {
    const limits = { ...DEFAULT_LIMITS, traceBytes: 300_000 };
    const long = JSON.stringify({ question: 'q', answer: 'x'.repeat(600_000) });
    const { lines, problems } = await importFile(`{"question": "torn\n{"answer": "x"}\n${long}\n7\n${TEXT}`, { limits });
    expect(lines).toEqual([5, 6]);
    expect(problems.map(({ line, message }) => `${line} ${message.slice(0, 22)}`).sort()).toEqual([
      '1 This is not valid JSON',
      '2 This has no "question"',
      '3 The trace is past the ',
      '4 Expected a trace, and ',
    ]);
  });

  it('keeps what comes before the place where a list or a gzip file is cut', async () => {
    const list = await importFile(JSON.stringify(RECORDS, null, 1).slice(0, -20));
    expect([list.records.length, list.problems.length]).toEqual([1, 1]);
    const packed = gzipSync(
      jsonLines(Array.from({ length: 40_000 }, (_, at) => ({ question: `q${at}`, agent: 'a', repeat: 1, steps: [] }))),
    );
    const { records, problems } = await importFile(packed.subarray(0, packed.length - 100));
    expect(records.length).toBeGreaterThan(30_000);
    expect(problems).toMatchObject([{ message: expect.stringMatching(/gzipped file is damaged/) }]);
  });

  it('is refused when it is missing or is not JSON', async () => {
    await expect(readTraceFile(join(scratch(), 'none.jsonl')).next()).rejects.toThrow(/none.jsonl: There is no such file/);
    await expect(importFile('question: q\nanswer: a\n')).rejects.toThrow(/:1: This is not JSON/);
  });

  it('splits into the same values wherever its chunks end', () =>
    fc.assert(
      fc.property(
        fc.array(fc.dictionary(fc.string(), fc.jsonValue({ maxDepth: 2 }))),
        fc.integer({ min: 1, max: 9 }),
        (values, size) => {
          const text = JSON.stringify(values, null, 1);
          const splitter = splitterFor(text, Number.POSITIVE_INFINITY);
          const pieces = [];
          for (let at = 0; at < text.length; at += size) pieces.push(...splitter.write(text.slice(at, at + size)));
          const texts = [...pieces, ...splitter.end()].map((piece) => JSON.stringify(JSON.parse(piece.text)));
          expect(texts).toEqual(values.map((value) => JSON.stringify(value)));
        },
      ),
    ));
});

describe('an attachment', () => {
  const CSV = 'Sales by store\n\nstore,sales\nA,"1,200.50"\n';
  const workbook = () =>
    writeXlsxFile([
      [{ value: 'store' }, { value: 'sales' }],
      [{ value: 'A' }, { value: 1200.5 }],
    ]).toBuffer();

  it('becomes a table in the stored trace, from a file beside it or inline', async () => {
    const bytes = await workbook();
    const artifacts = [
      'out/a.csv',
      { name: 'sheet', path: 'b.xlsx' },
      { name: 'c.csv', content: CSV },
      { name: 'd.xlsx', base64: bytes.toString('base64') },
    ];
    const line = jsonLines([{ question: 'q', agent: 'a', repeat: 1, artifacts }]);
    const { traces } = await importFile(line, { beside: { 'out/a.csv': CSV, 'b.xlsx': bytes } });
    expect(traces[0].artifacts.map(({ table }) => [table.columns, Number(rowsOf(table)[0][1])])).toEqual(
      Array(4).fill([['store', 'sales'], 1200.5]),
    );
  });

  it("is not read from outside the trace's folder", async () => {
    const [folder, outside] = [scratch(), join(scratch(), 'private.csv')];
    writeFileSync(outside, CSV);
    symlinkSync(outside, join(folder, 'link.csv'));
    const record = await inlineAttachments({ question: 'q', artifacts: [outside, 'link.csv', 'none.csv'] }, { folder });
    expect(record.artifacts.map(({ unread }) => unread)).toEqual([
      ...Array(2).fill("the file is outside the trace's folder."),
      'there is no such file.',
    ]);
    expect(traceOf(record).artifacts.map(({ table }) => table)).toEqual([undefined, undefined, undefined]);
  });
});
