import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { scratch, tieout } from '../support/cli.js';
import { SUITE, salesTrace } from '../support/small-run.js';

describe('init', () => {
  it('writes a suite that is valid, holds no password, and is never overwritten', async () => {
    const cwd = scratch();
    expect((await tieout(['init', '--warehouse', 'postgres://reader:hunter2@localhost/shop'], { cwd })).status).toBe(0);
    expect(readFileSync(join(cwd, 'tieout.yaml'), 'utf8')).not.toMatch(/hunter2/);
    expect(JSON.parse(readFileSync(join(cwd, 'tieout.schema.json'), 'utf8'))).toMatchObject({
      additionalProperties: false,
      properties: { gates: {} },
    });
    expect(await tieout(['check'], { cwd })).toMatchObject({
      status: 0,
      stdout: expect.stringMatching(/WAREHOUSE_PASSWORD is not set/),
    });
    expect(await tieout(['init'], { cwd })).toMatchObject({ status: 2, stderr: expect.stringMatching(/already there/) });
  });
});

describe('check', () => {
  it('lists what is not ready, and every destination without its login', async () => {
    const agents =
      'agents: { a: { type: http, url: "http://me:hunter2@localhost:9/ask?key=hunter2", reset: { command: [wipe] } } }';
    const cwd = scratch({ 'tieout.yaml': `${SUITE}  - { id: open, question: Why? }\n${agents}` });
    const { status, stdout } = await tieout(['check'], { cwd });
    expect(status).toBe(0);
    for (const line of [
      /No contract.*: open/,
      /Drafts.*: sales/,
      /risk=high has 1, 1 with no risk/,
      /agent a +http:\/\/localhost:9\/ask\n/,
      /reset of a +the command wipe/,
    ]) {
      expect(stdout).toMatch(line);
    }
  });

  it('finds a misspelt grader, dialect, word list and filter in one go', async () => {
    const suite = `${SUITE.replace("channel = 'Wholesale'", 'channel = = 1')}gates: [{ metric: windw, min: 1 }]\ndialect: snowflak\nwords: { nope: [x] }`;
    const { status, stderr } = await tieout(['check'], { cwd: scratch({ 'tieout.yaml': suite }) });
    expect(status).toBe(2);
    expect(stderr).toMatch(
      /:9: "channel = = 1" is not a SQL expression[\s\S]*"window"[\s\S]*"snowflake"[\s\S]*unknown key "nope"/,
    );
  });

  it('reads a sheet of questions as a spreadsheet saves it', async () => {
    const sheet =
      '\ufeffQuestion bank;;;;\r\n;;;;\r\nID;Question;Value;Tolerance;Domain\r\n007;Revenue?;1.234,50;0.5%;finance\r\n\r\nq2;Why?;;;growth\r\n';
    const cwd = scratch({
      'tieout.yaml': 'questions: bank.csv',
      'bank.csv': sheet,
      't.jsonl': '{"question":"007","answer":"Revenue was $1,236."}',
    });
    expect(JSON.parse((await tieout(['check', '--json'], { cwd })).stdout)).toMatchObject({
      drafts: ['007'],
      no_contract: ['q2'],
    });
    const { agents } = JSON.parse((await tieout(['grade', 't.jsonl', '--json'], { cwd })).stdout);
    expect(Object.values(agents)).toMatchObject([{ by_tag: { domain: { finance: { outcomes: { pass: 1 } } } } }]);
  });

  it('with --live, shows what it understood of a reply', async () => {
    const cwd = scratch({
      'tieout.yaml': `${SUITE}agents: { a: { type: module, path: a.mjs }, b: { type: module, path: b.mjs } }`,
      'a.mjs': `export default () => (${JSON.stringify(salesTrace(1))});`,
      'b.mjs': 'export default () => { throw new Error("out of order"); };',
    });
    const { status, stdout } = await tieout(['check', '--live'], { cwd });
    expect(status).toBe(3);
    for (const line of [
      /Step 1, run_sql \(evidence\): select region.* → 2 rows/,
      /2 tied/,
      /Outcome: pass/,
      /invalid.*out of order/,
    ])
      expect(stdout).toMatch(line);
  });
});
