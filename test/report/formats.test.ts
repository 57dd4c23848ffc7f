import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { marked } from 'marked';
import { describe, expect, it } from 'vitest';
import { SUITE, salesTrace, smallRun } from '../support/small-run.js';

const FORMATS = ['html', 'markdown', 'junit', 'csv', 'json'];

describe('report', () => {
  it('writes each format', async () => {
    const { cli, cwd } = await smallRun(`${SUITE}gates: [{ min: 1 }]`);
    const report = async (format: string) => (await cli('report', 'run', '--format', format)).stdout;
    expect(await report('markdown')).toMatch(/\| analyst \| 1 \(50%\) \| 1 \(50%\) \| 0 \(0%\) \|/);
    expect(await report('junit')).toMatch(
      /name="analyst" tests="2" failures="1" errors="0" skipped="0"[\s\S]*name="gates" tests="1" failures="0" errors="1"/,
    );
    expect(parse(await report('csv'), { columns: true, bom: true })).toMatchObject([
      { repeat: '1', outcome: 'pass', 'tag:risk': 'high', result: 'yes' },
      { repeat: '2', outcome: 'fail', layer: 'data', 'required-source': 'no' },
    ]);
    expect(JSON.parse(await report('json'))).toMatchObject({
      agents: { analyst: { trials: 2 } },
      trials: [{ outcome: 'pass' }, { outcome: 'fail' }],
    });
    await cli('report', 'run', '--output', 'out/zh.md', '--lang', 'zh');
    expect(readFileSync(join(cwd, 'out/zh.md'), 'utf8')).toMatch(/本次运行有效/);
  });

  it("does not write over a run's record", async () => {
    const { cli } = await smallRun();
    expect(await cli('report', 'run', '--output', 'run/traces.jsonl')).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/part of the run/),
    });
  });

  it('leaves rows, literals and answers out of every format with --no-data', async () => {
    const failing = {
      tool: 'run_sql',
      sql: "select 1 from t where name = 'Wholesale' -- Westfold",
      error: 'no column Eastmarch',
    };
    const { cli } = await smallRun(SUITE, [
      salesTrace(1, { answer: 'Westfold sold $9,911.40 because of Eastmarch.' }),
      salesTrace(2, { west: '7350.75' }),
      salesTrace(3, { steps: [failing] }),
      salesTrace(4, { error: 'Westfold is down' }),
      JSON.parse(JSON.stringify(salesTrace(5)).replace("= 'Wholesale'", "= 'Kiosk'")),
    ]);
    const override = ['--question', 'sales', '--repeat', '2', '--verdict', 'pass', '--kind', 'grader-error', '--by', 'checker'];
    await cli('review', 'run', ...override, '--reason', 'Westfold is right', '--evidence', '7350.75');
    const data = /Eastmarch|Westfold|Wholesale|Kiosk|4,?100\.25|7,?3[05]0\.75|9,?911\.4/;
    for (const format of FORMATS) {
      const report = async (...flags: string[]) =>
        (await cli('report', 'run', '--format', format, '--output', '-', ...flags)).stdout;
      expect(await report(), format).toMatch(data);
      const bare = await report('--no-data');
      expect(bare.match(data)?.[0], format).toBeUndefined();
      expect(bare, format).toMatch(/analyst/);
    }
  });

  it("keeps users' markup, formulas and control characters as text", async () => {
    const text = '=1+1 <b>bold</b> | [a](http://localhost/) @team \u001b[31m\u0000 "&';
    // The second trial's tag, tool, column, cell and answer reach the reasons of its verdicts.
    const steps = [{ tool: text, sql: 'select region, sales from t', result: { columns: [text, 'sales'], rows: [[text, 1]] } }];
    const suite = {
      questions: [
        {
          id: 'q',
          question: text.slice(1),
          tags: { [text]: text },
          contract: { mentions: ['net'], result: { rows: [{ [text]: text, sales: 2 }], key: text } },
        },
      ],
    };
    const { cli, graded } = await smallRun(JSON.stringify(suite), [
      salesTrace(1, { question: text, agent: text, answer: 'It was $99.10.' }),
      salesTrace(1, { question: 'q', steps, answer: `${text} sold $77.10 because of ${text}.` }),
    ]);
    const report = async (format: string) => (await cli('report', 'run', '--format', format)).stdout;
    const [markdown, junit, csv] = [await report('markdown'), await report('junit'), await report('csv')];
    for (const output of [graded.stdout, markdown, junit, csv]) expect(output).not.toMatch(/[^\P{Cc}\r\n]/u);
    expect(marked.parse(markdown)).not.toMatch(/<b>|<a |@team/);
    expect(junit).toContain('&#60;b&#62;bold');
    expect(
      parse(csv, { bom: true })
        .flat()
        .filter((cell: string) => /^[=+@]/.test(cell)),
    ).toEqual([]);
    expect(junit).not.toContain('<b>');
    expect(parse(csv, { columns: true, bom: true })[0]).toMatchObject({ question: expect.stringMatching(/^'=1\+1 <b>/) });
  });

  it('stays under 20 MB, and says what it left out', async () => {
    const steps = Array.from({ length: 40 }, (_, at) => ({ tool: 'read', input: { at }, output: '<'.repeat(3000) }));
    const { dir } = await smallRun(
      '{}',
      Array.from({ length: 60 }, (_, at) => salesTrace(1, { question: `q${at}`, steps })),
    );
    expect(statSync(join(dir, 'report.html')).size).toBeLessThan(20e6);
    expect(readFileSync(join(dir, 'report.html'), 'utf8')).toMatch(/The scores cover all 60 trials.* has a page for \d\d;/);
  });
});
