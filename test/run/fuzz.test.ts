import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { writeWorkload } from '../../bench/traces.js';
import { grade } from '../../src/run/grade.js';
import { run } from '../../src/run/run.js';
import { scratch, tieout } from '../support/cli.js';
import { jsonLines, linesOf, project, questions, scripted, trace } from './harness.js';

const FRAGMENTS = [
  ...'0 1 9 . , - + % $ ( ) | \n " \' 万 亿 年 月 点 百分之 十 e 1e999 Q1 2026 pp K M null NULL * select from -- /* { } [ ] \\'.split(
    ' ',
  ),
  ' ',
  String.fromCharCode(0),
  String.fromCharCode(0xd800),
];
const noise = fc.string({ unit: fc.constantFrom(...FRAGMENTS), maxLength: 12 });

/** Cuts a piece out of a text, and puts noise in its place. */
const splice = fc.tuple(fc.nat(), fc.nat(20), noise).map(([from, length, put]) => (text: string) => {
  const at = from % (text.length + 1);
  return text.slice(0, at) + put + text.slice(at + length);
});

test('damaged answers, queries, outputs and lines are each graded or reported, and crash nothing', async () => {
  const dir = scratch();
  writeWorkload(dir, { traces: 240, questions: 10 });
  const edits = fc.sample(fc.tuple(splice, splice, fc.jsonValue({ maxDepth: 2 })), 240);
  const lines = linesOf(dir, 'traces').map((record, at) => {
    const [first, second, junk] = edits[at];
    const last = record.steps.at(-1);
    const damage = (text: string) => first(second(text));
    const printed = [last.result.columns, ...last.result.rows].map((row) => `| ${row.join(' | ')} |`).join('\n');
    const changes = [
      { answer: damage(record.answer) },
      { steps: [{ ...last, sql: damage(last.sql) }] },
      { steps: [{ tool: last.tool, input: { query: last.sql }, output: damage(printed) }] },
      { steps: [{ ...last, result: { ...last.result, rows: [junk, ...last.result.rows] } }] },
      { [['steps', 'artifacts', 'usage', 'context', 'started_at', 'earlier_steps', 'error'][at % 7]]: junk },
    ][at % 6];
    return changes ? JSON.stringify({ ...record, ...changes }) : damage(JSON.stringify(record)).replaceAll('\n', ' ');
  });
  const log = join(scratch({ 'log.jsonl': `${jsonLines([trace(1)])}${lines.join('\n')}\n` }), 'log.jsonl');
  const result = await grade({ suite: join(dir, 'tieout.yaml'), traces: log });
  const grades = linesOf(result.dir, 'grades');
  expect(grades.length + result.summary.bad_lines).toBe(241);
  // Half of the lines have only their text damaged, which leaves them well formed.
  expect(grades.length).toBeGreaterThan(120);
  expect(grades.filter(({ crashes }) => crashes).map((crashed) => JSON.stringify(crashed).match(/crashed[^"]*/)?.[0])).toEqual(
    [],
  );
});

test('whatever an agent replies, its trial is stored as a trace that a regrade can read', async () => {
  const keys = ['steps', 'messages', 'answer', 'artifacts', 'stop', 'error', 'usage', 'cost'];
  const junk = fc.sample(fc.dictionary(fc.constantFrom(...keys), fc.jsonValue({ maxDepth: 3 }), { minKeys: 1, maxKeys: 2 }), 150);
  const { suite, out } = project({ repeats: 150, max_invalid_in_a_row: 150, questions: questions(1) });
  const live = await run({ suite, out, agents: { a: (request) => ({ ...scripted(request), ...junk.pop() }) } });
  expect(live.summary).toMatchObject({ finished: true, agents: { a: { trials: 150, counts: { crashed: 0 } } } });
  expect((await grade({ traces: out })).summary).toEqual(live.summary);
});

test('control characters in names, answers and bad lines do not reach the terminal', async () => {
  const hostile = '\u001b]0;title\u0007\u001b[2J\u009b31m\r\u202e';
  const odd = trace(4, { agent: `a${hostile}`, question: `__proto__${hostile}`, answer: `Revenue was 7,777${hostile}.` });
  const plain = ['__proto__', 'constructor'].map((name) => trace(4, { agent: name, question: name }));
  const cwd = scratch({ 'log.jsonl': `${jsonLines([odd, odd, ...plain])}{"question": ${hostile}\n` });
  const { status, stdout, stderr } = await tieout(['grade', 'log.jsonl'], { cwd });
  expect([status, stdout, stderr]).toEqual([
    2,
    expect.stringMatching(/7,777.*constructor/s),
    expect.stringContaining('duplicate trial'),
  ]);
  expect((stdout + stderr).replaceAll('\n', '')).not.toMatch(/[\p{Cc}\u202e]/u);
});
