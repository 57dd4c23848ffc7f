import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { capped, OVERSIZED, QUESTIONS, SOUND, swollenWorkbook } from '../../bench/oversized.js';
import { CLI } from '../support/cli.js';
import { agentServer, launch, linesOf, project } from './harness.js';

function underCap(args: string[], cwd?: string) {
  const [shell, ...rest] = capped([process.execPath, ...args]);
  return launch(shell, rest, { cwd }).ended;
}

const line = (repeat: number, fields: string) => `{"question":"q","agent":"a","repeat":${repeat},${fields}}\n`;

// Other systems do not hold mapped memory to this limit.
describe.runIf(process.platform === 'linux')('with memory capped at 1 GB', () => {
  test('a process that takes more is stopped', async () => {
    const hoard = (count: number) => underCap(['-e', `Array.from({ length: ${count} }, () => Buffer.alloc(2 ** 27))`]);
    expect(await hoard(4)).toMatchObject({ status: 0 });
    expect(await hoard(8)).toMatchObject({ status: 1, stderr: /allocation failed/ });
  });

  describe.each(OVERSIZED)('$name', ({ fields, said, graded }) => {
    test('in a file is refused, and the lines around it are graded', async () => {
      const { dir, out } = project(
        { questions: QUESTIONS },
        { 'log.jsonl': line(1, SOUND) + line(2, fields()) + line(3, SOUND) },
      );
      const { status, stderr } = await underCap([CLI, 'grade', 'log.jsonl', '--out', out], dir);
      const grades = linesOf(out, 'grades');
      expect(grades.filter(({ outcome }) => outcome === 'pass').map(({ repeat }) => repeat)).toEqual([1, 3]);
      if (graded) expect(grades[1].grades['required-source']).toMatchObject({ why: 'no-evidence', reason: said });
      else expect([status, stderr]).toEqual([2, new RegExp(`log.jsonl:2: .*${said.source}`)]);
    });

    test('from a command or over HTTP gets no verdict, and the run goes on', async () => {
      const reply = `{${fields()}}`;
      const { agents } = await agentServer((_, response) => void response.end(reply));
      const { dir, out } = project(
        { agents: { ...agents, b: { type: 'command', command: ['cat', 'reply.json'] } }, questions: QUESTIONS },
        { 'reply.json': reply },
      );
      const { stdout } = await underCap([CLI, 'run', '--json', '--out', out], dir);
      expect(JSON.parse(stdout).finished).toBe(true);
      expect(linesOf(out, 'grades').map((grade) => [grade.outcome, JSON.stringify(grade)])).toEqual([
        ['unknown', said],
        ['unknown', said],
      ]);
    });
  });

  test.each([
    ['a stream of events', `data: {"steps":[${Array(1000).fill('{}')}]}\n\n`.repeat(20_000), undefined],
    ['a module', '', 'export default () => ({ steps: Array(5e6).fill({}), answer: "" });'],
  ])('millions of empty steps from %s are refused', async (_, events, module) => {
    const { agents } = await agentServer((_, response) => {
      response.setHeader('content-type', 'text/event-stream').end(events);
    });
    const { dir, out } = project(
      { agents: module ? { a: { type: 'module', path: 'a.mjs' } } : agents, questions: QUESTIONS },
      { 'a.mjs': module ?? '' },
    );
    expect((await underCap([CLI, 'run', '--out', out], dir)).status).toBe(3);
    expect(readFileSync(join(out, 'grades.jsonl'), 'utf8')).toMatch(/"valid":false.*past the limit/);
  });

  test('a workbook that unpacks to over 1 GB is refused', async () => {
    const { dir } = project({}, { 'a.xlsx': swollenWorkbook(), 'b.csv': 'k,v\na,1\n' });
    expect(await underCap([CLI, 'reconcile', 'a.xlsx', 'b.csv'], dir)).toMatchObject({
      status: 2,
      stderr: /a.xlsx: .*past the limit of 1,024 MB/,
    });
  });
});
