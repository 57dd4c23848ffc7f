import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { compare } from '../../src/run/compare.js';
import { grade } from '../../src/run/grade.js';
import { scratch, tieout } from '../support/cli.js';
import {
  filesWith,
  jsonLines,
  linesOf,
  listener,
  manifestOf,
  project,
  questions,
  snapshotOf,
  trace,
  verdictsOf,
} from './harness.js';

const EIGHT = [1, 2, 3, 4, 5, 6, 7, 8].map((store) => trace(store));

function recorded(suite = {}, traces: object[] = EIGHT, files = {}) {
  const made = project({ questions: questions(8), ...suite }, { 'log.jsonl': jsonLines(traces), ...files });
  return { ...made, traces: join(made.dir, 'log.jsonl') };
}

describe('recorded traces', () => {
  test('are copied byte for byte into a run, with a grade for each in their order', async () => {
    const { suite, traces, out } = recorded();
    const { summary } = await grade({ suite, traces, out });
    expect(summary.agents.a?.outcomes).toEqual({ pass: 6, fail: 2, unknown: 0 });
    expect(readFileSync(join(out, 'traces.jsonl'), 'utf8')).toBe(readFileSync(traces, 'utf8'));
    expect(linesOf(out, 'grades').map(({ question }) => question)).toEqual(EIGHT.map(({ question }) => question));
    expect(manifestOf(out)).toMatchObject({ format: 1, status: 'finished', command: 'grade' });
    expect(readdirSync(out).filter((name) => /lock|draft|progress/.test(name))).toEqual([]);
  });

  test('need no suite, and come from globs and gzipped files with their repeats numbered on', async () => {
    const { agent, repeat, ...bare } = trace(1);
    const cwd = scratch({ 'logs/a.jsonl': jsonLines([bare]), 'logs/b.jsonl.gz': gzipSync(jsonLines([bare])) });
    const { status, stdout } = await tieout(['grade', 'logs/*', '--agent', 'prod', '--dialect', 'Snowflake', '--json'], { cwd });
    expect(status).toBe(0);
    expect(JSON.parse(stdout)).toMatchObject({ bad_lines: 0, agents: { prod: { trials: 2 } } });
    expect(readFileSync(join(cwd, '.tieout/.gitignore'), 'utf8')).toBe('*\n');
    const [id] = readdirSync(join(cwd, '.tieout/runs'));
    expect(manifestOf(join(cwd, '.tieout/runs', id)).settings.dialect).toBe('snowflake');
  });

  test('with a bad line and a duplicate: each is named, the rest is graded, and the status is 2', async () => {
    const log = `${jsonLines([trace(1)])}{"question": "q2", "ste\n\n${jsonLines([trace(3, { steps: 7 }), trace(1), trace(5)])}`;
    const { dir } = project({ questions: questions(8) }, { 'log.jsonl': log });
    const { status, stdout, stderr } = await tieout(['grade', 'log.jsonl', '--json'], { cwd: dir });
    expect(status).toBe(2);
    expect(stderr).toMatch(/log.jsonl:2: .*JSON/);
    expect(stderr).toMatch(/log.jsonl:4: "steps" must be a list/);
    expect(stderr).toMatch(/log.jsonl:5: duplicate trial: .* already at log.jsonl:1/);
    expect(JSON.parse(stdout)).toMatchObject({ bad_lines: 3, agents: { a: { trials: 2 } } });
  });

  test("never go into the suite's own folder", async () => {
    const { dir, suite, traces } = recorded({}, EIGHT);
    await expect(grade({ suite, traces, out: dir })).rejects.toThrow(/holds the suite/);
  });

  test('count -1 as no latency and no tokens', async () => {
    const made = recorded({}, [trace(1, { latency_ms: -1, usage: { input_tokens: -1 } })]);
    expect(JSON.stringify((await grade(made)).summary.agents.a)).not.toMatch(/:-1/);
  });

  test('are compared only by tags and runs that exist', async () => {
    const { dir, suite, traces } = recorded({}, EIGHT);
    const { id } = await grade({ suite, traces });
    await expect(compare(id, id, { suiteDir: dir, where: { risk: 'hihg' } })).rejects.toThrow(/No question has risk=hihg/);
    await expect(compare('a', id, { suiteDir: dir })).rejects.toThrow(/write :a/);
  });

  test('that were lost from a run leave it unfinished, in a copy and in place', async () => {
    const { dir } = await grade(recorded({}, EIGHT));
    writeFileSync(join(dir, 'traces.jsonl'), jsonLines(EIGHT.slice(1)));
    for (const out of [`${dir}-copy`, undefined, undefined]) {
      const { summary, stopReason } = await grade({ traces: dir, out });
      expect([summary.finished, stopReason]).toEqual([false, expect.stringMatching(/lost 1 of its 8 traces/)]);
    }
  });

  test('a skipped line stays counted through a regrade and a merge of shards', async () => {
    const { dir, suite } = project({ questions: questions(8) }, { 'log.jsonl': `{"question": "q0", "ste\n${jsonLines(EIGHT)}` });
    const shards = [1, 2].map((index) => ({ out: join(dir, `shard-${index}`), shard: { index, count: 2 } }));
    for (const shard of shards) await grade({ suite, traces: join(dir, 'log.jsonl'), ...shard });
    const merged = await grade({ traces: shards.map(({ out }) => out) });
    const again = await grade({ traces: merged.dir });
    expect([merged.summary.bad_lines, again.summary.bad_lines]).toEqual([1, 1]);
  });

  test.each([
    ['an empty file', { traces: 'empty.jsonl' }, /empty|no trace/],
    ['a missing file', { traces: 'gone.jsonl' }, /gone.jsonl: there is no such file/],
    ['a misspelt tag', { traces: 'log.jsonl', where: { risk: 'hihg' } }, /Change it to "risk=high"/],
    ['an unknown dialect', { traces: 'log.jsonl', dialect: 'snowflak' }, /Change it to "snowflake"/],
  ])('%s is refused, and leaves no run', async (_, options, message) => {
    const { dir, suite, out } = recorded({}, EIGHT, { 'empty.jsonl': '' });
    await expect(grade({ ...options, traces: join(dir, options.traces), suite, out })).rejects.toThrow(message);
    expect(existsSync(out)).toBe(false);
  });

  test("--out writes over neither a run nor a user's own traces.jsonl", async () => {
    const { dir, suite, traces, out } = recorded({}, EIGHT, { 'traces.jsonl': 'mine' });
    await grade({ suite, traces, out });
    await expect(grade({ suite, traces, out })).rejects.toThrow('already holds a run');
    await expect(grade({ suite, traces, out: dir })).rejects.toThrow('would write over traces.jsonl');
    expect(readFileSync(join(dir, 'traces.jsonl'), 'utf8')).toBe('mine');
  });

  test("get context only with --context, and never in place of a trace's own", async () => {
    const contract = { given: { snapshot: 's1', scope: ['A', 'B'] }, values: [{ name: 'revenue', value: 101.5 }] };
    const suite = { context: contract.given, questions: [{ id: 'q1', question: 'What was revenue?', contract }] };
    const { dir } = recorded(suite, [trace(1), trace(1, { repeat: 2, context: { snapshot: 's0' } })]);
    const verdicts = async (out: string, ...args: string[]) => {
      await tieout(['grade', 'log.jsonl', '--out', out, ...args], { cwd: dir });
      return linesOf(join(dir, out), 'grades').map(({ grades: { values } }) => values.why ?? values.verdict);
    };
    const all = [
      verdicts('none'),
      verdicts('pairs', '--context', 'snapshot=s1', '--context', 'scope=B,A'),
      verdicts('suite', '--context'),
    ];
    expect(await Promise.all(all)).toEqual([
      ['no-evidence', 'incomparable'],
      ['yes', 'incomparable'],
      ['yes', 'incomparable'],
    ]);
  });

  test('are masked before they are stored, and still reconcile', async () => {
    const rows = [{ email: 'ann@example.com', spent: 12 }];
    const question = { id: 'q1', question: 'Who spent most?', contract: { result: { key: ['email'], rows } } };
    const steps = [
      {
        tool: 'sql',
        sql: 'select email, spent from c',
        result: { columns: ['email', 'spent'], rows: [['ann@example.com', 12]] },
      },
    ];
    const redact = { patterns: ['\\w+@example\\.com'] };
    const { suite, traces, out, rewrite } = recorded({ redact, questions: [question] }, [{ question: 'q1', steps }]);
    expect((await grade({ suite, traces, out })).summary.agents.recorded?.outcomes.pass).toBe(1);
    expect((await grade({ traces: out })).summary.agents.recorded?.outcomes.pass).toBe(1);
    expect(filesWith(out, /ann@/)).toEqual([]);
    rewrite({ redact: undefined });
    await expect(grade({ traces: out })).rejects.toThrow('masked under other `redact` settings');
  });
});

describe('a regrade', () => {
  const rawIsRight = questions(8).map((question) => ({ ...question, contract: { sources: { required: ['raw.payments'] } } }));

  test('uses the suite as it now stands, and keeps the traces, reviews and earlier contracts', async () => {
    const { suite, traces, out, rewrite } = recorded();
    await grade({ suite, traces, out });
    const before = ['traces.jsonl', 'rubric.json'].map((name) => readFileSync(join(out, name), 'utf8'));
    writeFileSync(join(out, 'notes.txt'), 'mine');
    rewrite({ questions: rawIsRight });
    const { dir, summary } = await grade({ traces: out });
    expect([dir, summary.agents.a?.outcomes.pass]).toEqual([out, 2]);
    expect(['traces.jsonl', 'rubric.1.json', 'notes.txt'].map((name) => readFileSync(join(out, name), 'utf8'))).toEqual([
      ...before,
      'mine',
    ]);
  });

  test("uses the run's own contracts when the suite is gone", async () => {
    const { suite, traces, out } = recorded();
    await grade({ suite, traces, out });
    const before = readFileSync(join(out, 'grades.jsonl'), 'utf8');
    for (const path of [suite, traces, join(out, 'grades.jsonl')]) rmSync(path);
    await grade({ traces: out });
    expect(readFileSync(join(out, 'grades.jsonl'), 'utf8')).toBe(before);
  });

  test('uses the rows that reference SQL gave at the time, and needs no warehouse', async () => {
    const result = { sql: 'select sum(amount) as revenue from sales' };
    const warehouse = { type: 'duckdb', tables: { sales: 'sales.csv' } };
    const { dir, suite, traces, out } = recorded(
      { warehouse, questions: [{ id: 'q1', question: 'Revenue?', contract: { result } }] },
      [trace(1)],
      { 'sales.csv': 'amount\n100\n1.5\n' },
    );
    expect((await grade({ suite, traces, out })).summary.agents.a?.graders.result?.yes).toBe(1);
    rmSync(join(dir, 'sales.csv'));
    expect((await grade({ traces: out })).summary.agents.a?.graders.result?.yes).toBe(1);
  });

  test('of some questions is a new, linked run, and the old one stays whole', async () => {
    const { suite, traces, out } = recorded();
    const first = await grade({ suite, traces, out });
    const before = snapshotOf(out);
    const part = await grade({ traces: out, where: { risk: 'high' } });
    expect(part.summary.agents.a?.trials).toBe(4);
    expect(manifestOf(part.dir).links).toEqual([{ id: first.id, relation: 'regrade' }]);
    expect(snapshotOf(out)).toEqual(before);
  });

  test('of a run that has lost its traces is refused, so that its grades are not wiped', async () => {
    const { suite, traces, out } = recorded();
    await grade({ suite, traces, out });
    rmSync(join(out, 'traces.jsonl'));
    await expect(grade({ traces: out })).rejects.toThrow('lost its traces');
    expect(linesOf(out, 'grades')).toHaveLength(8);
  });

  test('with a new log beside the run numbers its repeats on, and drops no last line', async () => {
    const { repeat, ...unnumbered } = trace(1);
    const { dir, suite, traces, out } = recorded({}, EIGHT, { 'more.jsonl': jsonLines([unnumbered]) });
    await grade({ suite, traces, out });
    writeFileSync(join(out, 'traces.jsonl'), jsonLines(EIGHT).trimEnd());
    const { summary } = await grade({ traces: [out, join(dir, 'more.jsonl')] });
    expect([summary.agents.a?.trials, summary.bad_lines]).toEqual([9, 0]);
  });

  test('that is interrupted leaves the earlier grades', async () => {
    const { suite, traces, out, rewrite } = recorded();
    await grade({ suite, traces, out });
    const before = snapshotOf(out);
    rewrite({ questions: rawIsRight });
    const { summary, stopReason } = await grade({ traces: out, signal: AbortSignal.abort() });
    expect([summary.finished, stopReason]).toEqual([false, expect.stringContaining('keeps its earlier grades')]);
    expect(snapshotOf(out)).toEqual(before);
  });
});

describe('shards', () => {
  async function sharded(count: number) {
    const made = recorded({}, [...EIGHT, trace(1, { repeat: 2 }), trace(1, { question: 'Not in the suite?' })]);
    const shards = Array.from({ length: count }, (_, at) => join(made.dir, `shard-${at + 1}`));
    for (const [at, out] of shards.entries()) await grade({ ...made, out, shard: { index: at + 1, count } });
    return { ...made, shards };
  }

  test.each([3, 12])('%i of them merge into what one process gives', async (count) => {
    const { dir, suite, traces, out } = await sharded(count);
    const whole = await grade({ suite, traces, out });
    const merged = await grade({ traces: join(dir, 'shard-*') });
    expect(verdictsOf(merged.dir)).toEqual(verdictsOf(out));
    expect(merged.summary).toEqual(whole.summary);
  });

  test('a merge that lacks one is unfinished, then and at any regrade', async () => {
    const { shards } = await sharded(3);
    const merged = await grade({ traces: [shards[0], shards[2]] });
    expect([merged.summary.finished, merged.stopReason]).toEqual([false, 'The merge lacks shard 2/3.']);
    expect((await grade({ traces: merged.dir })).summary.finished).toBe(false);
  });

  test('a trial in two runs counts once, and is reported', async () => {
    const { suite, traces, out, shards } = await sharded(2);
    await grade({ suite, traces, out });
    const { problems, onEvent } = listener();
    const { summary } = await grade({ traces: [...shards, out], onEvent });
    expect([summary.agents.a?.trials, summary.bad_lines, problems('bad-line').length]).toEqual([10, 10, 10]);
  });
});
