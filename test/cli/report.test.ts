import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { scratch, tieout } from '../support/cli.js';

const SUITE = 'questions: [{id: a, question: A?, tags: {risk: high}}, {id: b, question: B?, tags: {constructor: x}}]';

it('report takes a part of a run, keeps --json to JSON, and replaces no other file', async () => {
  const cwd = scratch({ 'tieout.yaml': SUITE, 't.jsonl': '{"question":"a","answer":"Yes."}\n{"question":"b","answer":"No."}\n' });
  const cli = (line: string) => tieout(line.split(' '), { cwd });
  await cli('grade t.jsonl');
  expect((await cli('report --format csv --where risk=high')).stdout.trim().split('\n')).toMatchObject([/^question,/, /^a,/]);
  expect(JSON.parse((await cli('report --format html --where risk=high --json')).stdout).file).toMatch(/report\.where\.html$/);
  expect(await cli('report --format csv --json')).toMatchObject({ status: 2, stdout: '' });
  expect(await cli('report --output tieout.yaml')).toMatchObject({ status: 2, stderr: /not a report/ });
  expect(readFileSync(join(cwd, 'tieout.yaml'), 'utf8')).toBe(SUITE);
  expect((await cli('check')).stdout).toMatch(/1 with no constructor/);
});
