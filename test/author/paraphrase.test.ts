import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { describe, expect, it, onTestFinished } from 'vitest';
import { checkWording, listParaphrases, proposeParaphrases } from '../../src/author/paraphrase/propose.js';
import { ruleOnParaphrases } from '../../src/author/paraphrase/rule.js';
import { writeByTemplates } from '../../src/author/paraphrase/templates.js';
import { parseContract } from '../../src/suite/contracts.js';
import { loadSuite } from '../../src/suite/load.js';
import { conditionsOf } from '../../src/suite/paraphrase-conditions.js';
import { scratch, tieout } from '../support/cli.js';

const stores = {
  given: { metric: 'net_sales@v2', unit: 'CNY', scope: ['C', 'D'] },
  window: { column: 'paid_at', periods: ['2026-05'] },
  mentions: ['net'],
  result: {
    rows: [
      { store_id: 'C', sales: 73125 },
      { store_id: 'D', sales: 41880.5 },
    ],
    key: ['store_id'],
  },
};
const ranking = {
  window: { column: 'paid_at', periods: ['2026-Q2'] },
  filters: ['is_test = false', "status = 'paid'"],
  result: { rows: [{ city: 'Oslo', revenue: 910 }], key: ['city'], order: { by: 'revenue', direction: 'desc', top: 3 } },
};

async function flagsOf(question: string, contract: object) {
  return checkWording(question, { contract: await parseContract(contract) })
    .map(({ check }) => check)
    .join(' ');
}

describe('the checks', () => {
  it.each([
    ['What were net sales at stores C and D, each, in May 2026?', ''],
    ['2026年5月门店C和门店D的净销售额分别是多少？', ''],
    ['Net revenue per store for C and D from May 1 to May 31, 2026', ''],
    ['Were May 2026 net sales $73K at store C? Give each of C and D.', 'leak'],
    ['2026年5月门店C和门店D的净销售额分别是多少，是7.31万吗？', 'leak'],
    ['What were gross sales at stores C and D, each, in May 2026?', 'metric'],
    ['2026年5月门店C和门店D的净销售额和退款分别是多少？', 'metric'],
    ['What were net sales by store at store C in May 2026?', 'scope'],
    ['2026年5月门店C、门店D和门店E的净销售额分别是多少？', 'scope'],
    ['What were net sales at stores C and D, each, in June 2026?', 'dates'],
    ['上个月门店C和门店D的净销售额分别是多少？', 'dates'],
    ['5月门店C和门店D的净销售额分别是多少？', 'dates'],
    ['What were net sales at stores C and D, each, in May 2026, excluding weekends?', 'filter'],
    ['What were net sales at stores C and D together in May 2026?', 'grouping'],
    ['2026年5月门店C和门店D每天的净销售额分别是多少？', 'grouping'],
    ['Rank stores C and D by net sales in May 2026.', 'order'],
    ['What were net sales at stores C and D, each, in May 2026, in dollars?', 'unit'],
    ['2026年5月门店C和门店D的净销售额分别是多少万元？', 'unit'],
    ['2026年5月门店C和门店D的净销售额分别是多少？同比呢？', 'added-ask'],
    ['What were net sales at stores C and D, each, in May 2026, and why?', 'added-ask'],
  ])('%s', async (question, flags) => expect(await flagsOf(question, stores)).toBe(flags));

  it.each([
    ['Top three cities by paid revenue in Q2 2026, without test orders?', ''],
    ['2026年二季度已支付收入最高的3个城市，不含测试单', ''],
    ['Top 5 cities by paid revenue in Q2 2026, without test orders?', 'count'],
    ['Bottom 3 cities by paid revenue in Q2 2026, without test orders?', 'order'],
    ['Top 3 cities by revenue in Q2 2026?', 'filter'],
    ['Top 3 cities by paid revenue in Q2 2026, without test orders? Is Oslo one?', 'leak'],
  ])('%s', async (question, flags) => expect(await flagsOf(question, ranking)).toBe(flags));

  it.each([stores, ranking])('pass every template but the one with no period', async (contract) => {
    const conditions = conditionsOf(await parseContract(contract));
    for (const language of ['en', 'zh'] as const) {
      const flags = await Promise.all(writeByTemplates(conditions, language).map(({ question }) => flagsOf(question, contract)));
      expect(flags).toEqual(['', '', '', '', '', 'dates']);
    }
  });
});

function suiteWith(more = {}) {
  const suite = {
    identities: { north: {} },
    references: [{ id: 'may', split: 'accept', group: 'sales', contract: stores }],
    questions: [{ id: 'q', question: 'May net sales for C and D?', reference: 'may', identity: 'north', tags: { risk: 'high' } }],
    ...more,
  };
  return join(scratch({ 'tieout.yaml': JSON.stringify(suite) }), 'tieout.yaml');
}

describe('a paraphrase', () => {
  it('is asked only once accepted, and then inherits from its reference', async () => {
    const path = suiteWith();
    const { proposals } = await proposeParaphrases(await loadSuite(path));
    expect(proposals.map(({ language }) => language)).toEqual(Array(6).fill('en'));
    expect((await loadSuite(path)).rubric.questions).toHaveLength(1);

    const [first, last] = [proposals[0]?.id ?? '', proposals[5]?.id ?? ''];
    await ruleOnParaphrases(await loadSuite(path), { accept: ['may'], reject: [first], clarify: [last], by: 'Mei' });
    const { rubric } = await loadSuite(path);
    expect(rubric.readiness?.paraphrases).toEqual({ proposed: 6, accepted: 5, rejected: 1 });
    expect(rubric.questions).toHaveLength(6);
    for (const question of rubric.questions) {
      expect(question).toMatchObject({
        cluster: 'group sales',
        identity: 'north',
        approval: 'draft',
        tags: { split: 'accept', risk: 'high' },
      });
    }
    expect(rubric.questions.at(-1)?.contract).toMatchObject({ expect: ['clarify'], mentions: [] });
    expect((await proposeParaphrases(await loadSuite(path))).proposals).toEqual([]);
  });

  it('needs a basis when flagged, and is never accepted when it leaks', async () => {
    const path = suiteWith();
    const suite = await loadSuite(path);
    const wordings = ['How did C and D do?', 'Did store C make 73,125?'];
    const [vague = '', leaky = ''] = (await proposeParaphrases(suite, { references: ['may'], wordings })).proposals.map(
      ({ id }) => id,
    );
    await expect(ruleOnParaphrases(suite, { accept: [vague], by: 'Mei' })).rejects.toThrow(/--basis/);
    await expect(ruleOnParaphrases(suite, { accept: [vague, leaky], by: 'Mei', basis: 'Our shorthand' })).rejects.toThrow(
      /gives away “73,125”/,
    );
    expect((await listParaphrases(suite)).map(({ state }) => state)).toEqual(['pending', 'pending']);
    await ruleOnParaphrases(suite, { accept: [vague], by: 'Mei', basis: 'Our shorthand' });
    expect((await loadSuite(path)).rubric.questions.at(-1)?.text).toBe(wordings[0]);
  });

  it("lapses when its reference's conditions change, but not when its rows do", async () => {
    const path = suiteWith();
    await proposeParaphrases(await loadSuite(path));
    await ruleOnParaphrases(await loadSuite(path), { accept: ['may'], by: 'Mei' });
    const edit = (from: string, to: string) => writeFileSync(path, readFileSync(path, 'utf8').replace(from, to));
    edit('73125', '73126');
    expect((await loadSuite(path)).rubric.questions).toHaveLength(6);
    edit('2026-05', '2026-06');
    expect((await loadSuite(path)).rubric.questions).toHaveLength(1);
  });

  it("is written by the suite's model, which is sent no result", async () => {
    const sent: string[] = [];
    const questions = [
      { style: 'colloquial', question: 'Net sales for each of stores C and D in May 2026, and year over year?' },
    ];
    const server = createServer(async (request, response) => {
      sent.push(await text(request));
      response.setHeader('content-type', 'application/json');
      response.end(
        JSON.stringify({
          choices: [{ message: { role: 'assistant', content: JSON.stringify({ questions }) }, finish_reason: 'stop' }],
        }),
      );
    }).listen(0, '127.0.0.1');
    onTestFinished(() => void server.close());
    await once(server, 'listening');

    const model = { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`, model: 'scripted' };
    const { proposals } = await proposeParaphrases(await loadSuite(suiteWith({ model })));
    expect(proposals).toMatchObject([{ origin: 'model scripted', flags: [{ check: 'added-ask' }] }]);
    expect(sent.join()).toContain('net_sales');
    expect(sent.join()).not.toMatch(/73125|41880/);
  });
});

it('runs from the command line', async () => {
  const suite = ['--suite', suiteWith()];
  const written = await tieout(['paraphrase', 'may', '--lang', 'zh', '--term', 'net_sales=实收', '--json', ...suite]);
  expect(JSON.parse(written.stdout).paraphrases[0]).toMatchObject({
    state: 'pending',
    flags: [],
    question: expect.stringContaining('实收'),
  });
  expect(await tieout(['paraphrase', '--accept', 'may', ...suite])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('--by'),
  });
  expect(await tieout(['paraphrase', 'mya', ...suite])).toMatchObject({ status: 2, stderr: expect.stringContaining('may') });
  expect(await tieout(['paraphrase', '--accept', 'may', '--by', 'Mei', ...suite])).toMatchObject({ status: 0 });
  expect((await tieout(['paraphrase', '--list', ...suite])).stdout.match(/accepted/g)).toHaveLength(5);
});
