import { basename, join } from 'node:path';
import { describe, expect, it } from 'vitest';
import type { InputError } from '../../src/core/errors.js';
import { expandEnvironment } from '../../src/suite/environment.js';
import { loadSuite } from '../../src/suite/load.js';
import { scratch } from '../support/cli.js';

const load = (suite: string | Uint8Array, others = {}) =>
  loadSuite(join(scratch({ 'tieout.yaml': suite, ...others }), 'tieout.yaml'));

async function problems(suite: string, others = {}) {
  const error: InputError = await load(suite, others).then(
    () => expect.unreachable(),
    (thrown) => thrown,
  );
  return error.problems.map(({ file = '', line, message, fix }) => `${basename(file)}:${line}: ${message} ${fix}`);
}

describe('a suite', () => {
  it('quotes no credential in its errors', async () => {
    const found = await problems(`
agents: { a: { type: http, url: "htp://u:hunter2@h/x", headers: "X-Key: hunter2" }, b: "http://h/?key=hunter2" }
warehouse: postgres://u:hunter2@h/db`);
    expect(found).toHaveLength(4);
    expect(found.join()).not.toMatch(/hunter2/);
  });

  it('refuses a value that holds itself', async () => {
    expect(await problems('context: &a { x: [*a] }')).toEqual([expect.stringMatching(/^tieout.yaml:1: \*a stands inside/)]);
  });

  it('may be named by its folder', async () => {
    expect((await loadSuite(scratch({ 'tieout.yaml': 'repeats: 7' }))).run.repeats).toBe(7);
  });

  it('refuses a key that would vanish', async () => {
    expect(await problems('gates:\n  - { min: 1, where: { __proto__: x } }')).toEqual([
      expect.stringMatching(/^tieout.yaml:2: "__proto__" cannot be a name/),
    ]);
  });

  it('keeps every digit, and codes as they were written', async () => {
    const { rubric } = await load(`
questions:
  - id: 1.10
    question: Total?
    contract:
      values: [{ name: total, value: 12345678901234567.89 }, { name: rate, value: 15% }, { name: store, value: 007 }]`);
    expect(rubric.questions[0].id).toBe('1.10');
    expect(JSON.parse(JSON.stringify(rubric.questions[0].contract?.values))).toEqual([
      { name: 'total', kind: 'number', value: '12345678901234567.89' },
      { name: 'rate', kind: 'number', value: '0.15' },
      { name: 'store', kind: 'text', value: '007' },
    ]);
  });

  it('reads numbers as people type them', async () => {
    const values = ['"$1,234.50"', '"1.234,50 €"', '(300)', '3.2万', '1e3', '1.234'].map(
      (value) => `{ name: n, value: ${value} }`,
    );
    const { rubric, run } = await load(
      `repeats: "2"\rgates: { min: 95% }\rquestions: { id: a, question: A?, contract: { values: [${values}] } }`,
    );
    expect([run.repeats, rubric.gates[0].min]).toEqual([2, 0.95]);
    expect(rubric.questions[0].contract?.values?.map((one) => one.kind === 'number' && one.value.approx)).toEqual([
      1234.5, 1234.5, -300, 32_000, 1000, 1.234,
    ]);
  });

  it('gathers entries from globs, shares references and numbers follow-ups', async () => {
    const { rubric, supersededReferences } = await load('references: refs.yaml\nquestions: ["questions/*.yaml"]', {
      'refs.yaml':
        '- { id: r, version: 2, split: tune, contract: { grain: [region] } }\n- { id: r, contract: { grain: [store] } }',
      'questions/a.yaml':
        '{ id: a, question: A?, reference: r, follow_ups: [{ question: West?, contract: { filters: "x = 1" } }] }',
      'questions/b.yaml': 'questions:\n  - { id: b, question: B?, reference: r, contract: { expect: Clarify } }',
    });
    expect(rubric.questions).toMatchObject([
      { id: 'a', cluster: 'reference r', tags: { split: 'tune' }, contract: { grain: ['region'] }, approval: 'draft' },
      { id: 'a/2', cluster: 'reference r', follows: 'a', contract: { filters: ['x = 1'] } },
      { id: 'b', contract: { grain: ['region'], expect: ['clarify'] } },
    ]);
    expect(supersededReferences.map(({ version }) => version)).toEqual([1]);
  });

  it('has the same hashes however it is laid out, and others once its meaning changes', async () => {
    const hash = async (suite: string) => (await load(suite)).rubric.questions[0].hash;
    const plain = await hash('questions: [{ id: a, question: A?, contract: { grain: [x], values: [{ name: n, value: 1.5 }] } }]');
    const relaid =
      '# note\nquestions:\n  - contract: { values: [{ value: 1.50, name: n }], grain: [x] }\n    question: A?\n    id: a';
    expect(await hash(relaid)).toBe(plain);
    for (const changed of [
      `${relaid}\ntimezone: Asia/Shanghai`,
      `${relaid}\ndialect: mysql`,
      relaid.replace('A?', 'B?'),
      relaid.replace('1.50', '1.51'),
    ]) {
      expect(await hash(changed)).not.toBe(plain);
    }
  });

  it('reads the environment only when asked to', async () => {
    const { agents } = await load('agents: { a: { type: http, url: "http://localhost/${WHERE}" } }');
    expect(expandEnvironment(agents.a, {}, { WHERE: 'ask' })).toMatchObject({ url: 'http://localhost/ask' });
    expect(() => expandEnvironment(agents.a, {}, {})).toThrow(/WHERE is not set/);
  });
});

describe("a suite's errors", () => {
  it('come all at once, each with its file, line and fix', async () => {
    const suite = `timezone: Mars/Olympus
repeets: 3
agents:
  a: { type: htp, url: x }
questions:
  - id: q1
    question: One?
    contract:
      sources: { forbiden: [raw.x] }
      window: { column: d, periods: [2026-13] }
  - { id: q2 }
  - { id: q3, question: Three?, reference: nope, identity: nobody }
  - more.yaml
  - missing.yaml`;
    expect(await problems(suite, { 'more.yaml': '\n- { id: q3, question: Again? }' })).toEqual([
      expect.stringMatching(/^more.yaml:2: the question "q3" is also at .*tieout.yaml:12/),
      expect.stringMatching(/^tieout.yaml:1: timezone cannot be "Mars\/Olympus".* IANA/),
      expect.stringMatching(/^tieout.yaml:2: unknown key "repeets". Change it to "repeats"/),
      expect.stringMatching(/^tieout.yaml:4: agents.a.type cannot be "htp". Change it to "http"/),
      expect.stringMatching(/^tieout.yaml:9: unknown key "forbiden" under contract.sources of q1. Change it to "forbidden"/),
      expect.stringMatching(/^tieout.yaml:10: contract.window.periods\[0\] of q1 cannot be "2026-13". Write 2026, 2026-Q1/),
      expect.stringMatching(/^tieout.yaml:11: question of q2 is missing/),
      expect.stringMatching(/^tieout.yaml:12: q3 points to the unknown reference "nope"/),
      expect.stringMatching(/^tieout.yaml:12: q3 is asked as the unknown identity "nobody"/),
      expect.stringMatching(/^tieout.yaml:14: .*missing.yaml cannot be read/),
    ]);
  });

  it('name the line of bad YAML', async () => {
    expect((await problems('repeats: 1\nrepeats: 2'))[0]).toMatch(/^tieout.yaml:2: bad YAML/);
    expect((await problems('seed:\u00a01\nrepeats: 2'))[0]).toMatch(/no-break/);
  });

  it('include a group that spans both splits', async () => {
    const suite =
      'references: [{ id: r, split: tune, contract: {} }]\nquestions: [{ id: a, question: A?, reference: r, split: accept }]';
    expect(await problems(suite)).toEqual([expect.stringMatching(/a is in the split "accept", but r.* is in "tune"/)]);
  });

  it('include aliases that multiply each other', async () => {
    const levels = Array.from({ length: 9 }, (_, at) => `  l${at + 1}: &l${at + 1} [${Array(9).fill(`*l${at}`).join(', ')}]`);
    expect((await problems(['context:', '  l0: &l0 [x]', ...levels].join('\n')))[0]).toMatch(/alias/i);
  });
});

it('gives a tag one spelling, so that a question typed another way stays in its gate', async () => {
  const dir = scratch({
    'tieout.yaml': 'gates: [{ where: { Region: EMEA, risk: HIGH }, min: 1 }]\nquestions: [q.csv]',
    'q.csv': 'id,question,region,risk\na,A?,emea,High\nb,B?,ＥＭＥＡ,high.\n',
  });
  const { gates, questions } = (await loadSuite(dir)).rubric;
  expect([gates[0].where, ...questions.map(({ tags }) => tags)]).toEqual(Array(3).fill({ Region: 'EMEA', risk: 'high' }));
});
