import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { readTable } from '../../../src/table/read/read-table.js';
import { reconcileBySize } from '../../../src/table/reconcile.js';
import { scratch } from '../../support/cli.js';

const UNCLEAR = /\.csv:1.*could be the columns' names or a row of data.*header: false/s;
const read = (content: string, options = {}) => readTable('export.csv', { bytes: Buffer.from(content), ...options });

it.each([
  'store\nXuhui\nJingan',
  'Customer Name,Plan\nAnn,Pro',
  'Cities\nParis\nRome',
  'productId\nAB-1',
  'Email\nann@example.com',
  'dept_no\nd001',
  '门店名称\n徐汇店\n静安店',
  'fruit,origin\nApple,Spain\nPear,Italy',
  'type,name\nname,Ann\nplace,Rome',
  'region\n',
  'Kunde,Stadt\nMüller GmbH,Köln',
  'Sales Rep,Cost Center\nAnn Lee,Ops\nBob Ray,Legal',
  '客户经理,所属区域\n张三,华东\n李四,华南',
  'team\nSales Team\nLegal Team',
  ',Fruit\n0,Apple\n1,Pear',
  '?column?\nfoo\nbar',
  'Column1,Column2\nAnn,East\nBob,West',
  'address_line_1\nMain St\nHigh St',
  `Who,Mood,Weather\n${'Ann,Glad,Rain\nBob,Sad,Sun\n'.repeat(4)}`,
])('%j has a header', async (content) => {
  expect((await read(content)).columns.join()).toBe(content.split('\n')[0]);
});

it.each([
  'Ann,East\nBob,West',
  'Kansas City\nDenver',
  'Ann,Account Manager,Mexico City\nBob,Sales Manager,Paris\nCy,Analyst,Rome',
  'adidas\nNike\nPuma',
  'Email\nSearch\nSocial',
  'HQ\nS01\nS02',
  'Product\nCustomer\nMarketing\nRegion',
  'in_transit\non_hold',
  '徐汇店\n静安店',
  'Ann,\nBob,5\nCy,7',
  'Ann,NULL\nBob,5\nCy,7',
  'Ann',
])('%j asks whether it has one', async (content) => {
  await expect(read(content)).rejects.toThrow(UNCLEAR);
  const lines = content.split('\n').length;
  expect((await read(content, { header: false })).rows).toHaveLength(lines);
  expect((await read(content, { header: true })).rows).toHaveLength(lines - 1);
});

it.each(['A,1,\nB,2,5\nC,3,6', 'A,,\nB,2,5\nA,3,6', 'A,1,\nB,,7\nC,3,6\nD,4,6\nE,5,6'])(
  '%j loses no row for its empty cells',
  async (content) => {
    expect((await read(content)).rows).toHaveLength(content.split('\n').length);
  },
);

function compare(expected: string, actual: string | object[], options = {}, largeFrom = Number.POSITIVE_INFINITY) {
  const dir = scratch();
  const [first, second] = [expected, actual].map((content, at) => {
    if (typeof content !== 'string') return content;
    writeFileSync(join(dir, `${at}.csv`), content);
    return join(dir, `${at}.csv`);
  });
  return reconcileBySize(first, second, options, largeFrom, 0);
}

it.each([
  ['a row of the other file', 'Ann,East\nBob,West', 'who,region\nBob,West\nAnn,East', {}],
  ['a row of the other file, which has no header either', 'Ann,East\nBob,West', 'Bob,West\nAnn,East', {}],
  ['a row of a list', 'Ann\nBob', [{ who: 'Bob' }, { who: 'Ann' }], {}],
  ['a row under a title', 'Staff\n\nAnn,East\nBob,West', 'name,region\nBob,West\nAnn,East', {}],
  ['a word that could be a name', 'team\nProduct\nLegal', 'Product\nLegal', {}],
  ["the other table's name", 'Fruit\nApple\nPear', [{ fruit: 'Pear' }, { fruit: 'Apple' }], {}],
  ['a name in both files, unlike its cells', 'fruit\nApple\nPear', 'fruit\nPear\nApple', {}],
  ['the same in both files', 'Fruit,Taste\nApple,Sour\nPear,Sweet', 'Taste,Fruit\nSweet,Pear\nSour,Apple', {}],
  ['repeated on each page of the other file', 'store,region\nA,East\nB,West', 'store,region\nA,East\nstore,region\nB,West', {}],
  ['the key', 'Fruit\nApple\nPear', 'Fruit\nPear\nApple', { key: 'fruit' }],
])('a first row that is %s is settled by that', async (_, expected, actual, options) => {
  for (const largeFrom of [Number.POSITIVE_INFINITY, 0])
    expect(await compare(expected, actual, options, largeFrom)).toMatchObject({ status: 'pass', matched: 2 });
});

it.each([
  ['Ann\nBob\nCy', 'Zed\nBob\nCy'],
  ['Ann,East\nBob,West', 'Ann,North\nBob,West'],
  ['Ann\nBob\nCy', 'name\nBob\nCy'],
  ['name\nBob\nCy', 'Zed\nBob\nCy'],
])('a first row that only one of %j and %j has is never dropped', async (expected, actual) => {
  await expect(compare(expected, actual)).rejects.toThrow(UNCLEAR);
});
