import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { compare, grade, InputError, openRun, renderReport } from '../../src/index.js';
import { Shelf } from '../../src/report/viewer/shelf.js';
import { scratch } from '../support/cli.js';

/** Of a file of lines, the first line is replaced by as many bytes, so that the others are still where the index says. */
const firstLine = (json: string) => (text: string, name: string) =>
  name.endsWith('.jsonl') ? text.replace(/.*/, (line) => json.padEnd(Buffer.byteLength(line))) : json;

const DAMAGE = {
  '{}': firstLine('{}'),
  null: firstLine('null'),
  'a list': firstLine('[]'),
  'half of it': (text: string) => `${text.slice(0, text.length / 2)}\n`,
};
const FILES = ['run.json', 'rubric.json', 'summary.json', 'grades.jsonl', 'index.jsonl', 'traces.jsonl', 'reviews.jsonl'];

function damaged(name: string, damage: (text: string, name: string) => string) {
  const dir = scratch();
  cpSync(new URL('../fixtures/format-1/authored', import.meta.url), dir, { recursive: true });
  const file = join(dir, 'run', name);
  writeFileSync(file, damage(readFileSync(file, 'utf8'), name));
  return { run: join(dir, 'run'), file };
}

async function report(run: string) {
  for await (const _ of renderReport(await openRun(run), 'html'));
}

describe.each(FILES)('%s', (name) => {
  test.each(Object.entries(DAMAGE))('as %s is named with a fix, and crashes nothing', async (_, damage) => {
    const { run, file } = damaged(name, damage);
    await expect(report(run)).rejects.toMatchObject({ problems: [{ file, fix: /grade|Mend/ }] });
    for (const command of [() => compare(`${run}:careful`, `${run}:hasty`), () => grade({ traces: run })]) {
      await command().catch((error) => expect(error).toBeInstanceOf(InputError));
    }
    if (/^(?:rubric|summary|grades|index)/.test(name)) await report(run);
  });
});

test.each([
  ['run.json', '"links"', '"link"', /"links" is missing/],
  ['summary.json', '"findings": [', '"findings": [null,', /"agents.careful.findings.0" is missing/],
  ['rubric.json', '"questions":[', '"questions":[{},', /"questions.0.id" is missing/],
  ['index.jsonl', '"trace":[0,', '"trace":[-1,', /index.jsonl:1: .*"trace.0"/],
])('an edit deep in %s is named', async (name, from, to, message) => {
  await expect(report(damaged(name, (text) => text.replace(from, to)).run)).rejects.toThrow(message);
});

test("a damaged run is left out of the viewer's trend", async () => {
  const dir = scratch();
  const [sound, broken] = ['sound', 'broken'].map((id) => {
    const { run } = damaged('run.json', (text) => JSON.stringify({ ...JSON.parse(text), id }));
    cpSync(run, join(dir, '.tieout/runs', id), { recursive: true });
    return join(dir, '.tieout/runs', id);
  });
  writeFileSync(join(broken, 'summary.json'), '{}');
  expect(await new Shelf(await openRun(sound), dir).trend()).toMatchObject([{ id: 'sound' }]);
});
