import iconv from 'iconv-lite';
import { describe, expect, it } from 'vitest';
import type { ReadOptions } from '../../../src/table/read/options.js';
import { readTable } from '../../../src/table/read/read-table.js';
import { tokenOf } from '../../../src/table/reconcile/value.js';

const read = (content: string | Uint8Array, options: ReadOptions = {}, name = 'export.csv') =>
  readTable(name, { bytes: typeof content === 'string' ? Buffer.from(content) : content, ...options });

/** The table on one line: rows apart by " | ", cells by ",". */
async function shown(content: string | Uint8Array, options?: ReadOptions, name?: string) {
  const { columns, rows } = await read(content, options, name);
  return [columns, ...rows.map((row) => row.map((cell) => (cell === null ? '∅' : tokenOf(cell))))].join(' | ');
}

const CLEAN = 'store,sales | A,1234.5 | B,-20';

describe('one table, saved in many ways', () => {
  it.each([
    ['Windows line ends and a byte-order mark', '\ufeffstore,sales\r\nA,1234.50\r\nB,-20\r\n'],
    ['old Mac line ends', 'store,sales\rA,1234.50\rB,-20'],
    ['tabs', 'store\tsales\nA\t1,234.50\nB\t-20\n'],
    ['semicolons and decimal commas', 'store;sales\nA;1.234,50 €\nB;-20,00 €\n'],
    ['a sep line', 'sep=;\nstore;sales\nA;1 234,5\nB;20-\n'],
    ['pipes and padding', 'store | sales \n A | 1234.5\n B | −20\n'],
    ['accounting', 'store,sales\nA," $1,234.50 "\nB, $(20.00)\n'],
    ['Swiss thousands and full-width digits', "store,sales\nA,1'234.50\nB,－２０\n"],
    ['a title and a gap', 'Sales report\n\nstore,sales\nA,1234.5\nB,-20\n'],
    ['a title with a comma', 'Sales, by store\n\nstore,sales\nA,1234.5\nB,-20\n'],
    ['details as wide as the table', 'Report,Sales\nExported,2026-10-02\nstore,sales\nA,1234.5\nB,-20\n'],
    ['details with colons', 'Region:,All\nAs of:,2026-10-02\n,\nstore,sales\nA,1234.5\nB,-20\n'],
    ['details that no list knows', 'Report,Sales\nPeriod,2026-09\nCurrency,USD\nstore,sales\nA,1234.5\nB,-20\n'],
    ['a total that counts its rows', 'store,sales\nA,$1.2345K\nB,-20\nTotal (2 stores),1214.5\n'],
    ['a row of units', 'store,sales\n,USD\nA,1234.5\nB,-20\n'],
    ['empty rows and columns', ',,,\n,store,sales,\n,A,1234.5,\n,,,\n,B,-20,\n,,,\n'],
    ['a header on each page', 'store,sales\nA,1234.5\nPage 1 of 2\nstore,sales\nB,-20\nPage 2 of 2\n'],
    ['a total and notes', 'store,sales\nA,1234.5\nB,-20\nGrand Total,"1,214.50"\n\nSource: finance\nAll figures unaudited\n'],
    ['a total with no label', 'store,sales\nA,1234.5\nB,-20\n\n,1214.5\n'],
    ['a total on top', 'store,sales\n合计,1214.5\nA,1234.5\nB,-20\n'],
    ['subtotals', 'store,sales\nA,1234.5\nSubtotal,1234.5\nB,-20\n小计,-20\n'],
    ['a code fence', '```csv\nstore,sales\nA,1234.5\nB,-20\n```\n'],
    ['JSON', '[{"store":"A","sales":"1,234.50"},{"sales":-20,"store":"B"}]'],
    ['JSON Lines', '{"store":"A","sales":1234.5}\n\n{"store":"B","sales":-2e1}\n'],
    ['JSON with columns', '{"columns":["store","sales"],"rows":[["A",1234.5],["B",-20]]}'],
  ])('%s', async (_name, content) => expect(await shown(content)).toBe(CLEAN));

  it.each(['utf-8', 'gb18030', 'utf-16', 'utf-16le', 'utf-16be'])('a few words in %s', async (encoding) => {
    expect(await shown(iconv.encode('门店,sales\n徐汇店,100\n', encoding))).toBe('门店,sales | 徐汇店,100');
  });

  it.each(['Zürich,5', 'Café,€5', 'Bath,£5'])('%s in Windows-1252', async (row) => {
    expect(await shown(iconv.encode(`store,sales\n${row}\n`, 'win1252'))).toBe(`store,sales | ${row.replace(/[€£]/, '')}`);
  });
});

describe('cells', () => {
  it.each([
    ['percents', 'k,v\na,12.5%\nb,-3 %', 'a,0.125 | b,-0.03'],
    ['万 and 亿', 'k,v\na,3.2万\nb,1亿元', 'a,32000 | b,100000000'],
    ['Indian groups', 'k,v\na,"1,23,456.70"', 'a,123456.7'],
    ['thousands with no decimals', 'k,v\na,"1,234"', 'a,1234'],
    ['a mark that another column shows', 'k;v;w\na;1.234;0,5', 'a,1234,0.5'],
    ['leading zeros', 'k,v\n007,1\n="042",2\n115,3', '007,1 | 042,2 | 115,3'],
    ['every digit', 'k,v\na,48210937465120.37\nb,9007199254740993', 'a,48210937465120.37 | b,9007199254740993'],
    ['gaps', 'k,v\nNA,1\nb,n/a\nc,\nNULL,NULL\ne,$ -', 'NA,1 | b,∅ | c,∅ | ∅,∅ | e,0'],
    ['two currencies', 'k,v\na,$5\nb,€5', 'a,$5 | b,€5'],
    ['day first', 'k,v\n01/02/2026,1\n13/02/2026,2', '2026-02-01,1 | 2026-02-13,2'],
    ['month first, with times', 'k,v\n1/2/26 1:05 PM,1\n2/13/26 12:00 AM,2', '2026-01-02 13:05:00,1 | 2026-02-13,2'],
    ['named months', 'k,v\n1-Sep-26,1\n"September 2, 2026",2\n2026年9月3日,3', '2026-09-01,1 | 2026-09-02,2 | 2026-09-03,3'],
    ['months', 'k,v\nJan-26,1\n02/2026,2', '2026-01-01,1 | 2026-02-01,2'],
    ['names that look like numbers', 'k,v\n3M,10.100.200.100', '3M,10.100.200.100'],
    ['serial months', '月份,v\n46266,46266', '2026-09-01,46266'],
    ['serial dates', 'order_date,v\n46266,46266', '2026-09-01,46266'],
    ['quotes and line breaks', 'k,v\n"a ""b""\nc",1\n5" pipe,2\n"Best" shop,3', 'a "b"\nc,1 | 5" pipe,2 | "Best" shop,3'],
    ['a last row with only its key', 'k,v\na,1\n\nb,', 'a,1 | b,∅'],
    ['a first row with only gaps', 'k,v\na,n/a\nb,1', 'a,∅ | b,1'],
    ['a first row with a word for a figure', 'k,v\na,pending\nb,1\nc,2', 'a,pending | b,1 | c,2'],
    ['a supplier called Total', 'k,country,v\nShell,NL,1\nTotal,FR,2', 'Shell,NL,1 | Total,FR,2'],
    ['a total loss', 'claim,loss,v\nC1,Partial,1\nC2,Total,2', 'C1,Partial,1 | C2,Total,2'],
    ['a last row with no label', 'k,v\na,100\nb,200\n,250', 'a,100 | b,200 | ∅,250'],
    ['a lone total', 'k,v\nTotal,300', 'Total,300'],
    ['one column with decimal commas', 'v\n12,5\n13,25', '12.5 | 13.25'],
    ['one column with a comma in a cell', 'name\nAnn\nLee, Bo\nCy', 'Ann | Lee, Bo | Cy'],
    ['another delimiter on many lines of a quoted cell', 'id,v\nt,"a|b\n1|2\n3|4"', 't,a|b\n1|2\n3|4'],
    ['text alone', 'store,city\nA,Rome\nB,Oslo', 'A,Rome | B,Oslo'],
  ])('%s', async (_name, content, rows) => expect((await shown(content)).replace(/^.*? \| /, '')).toBe(rows));

  it.each([
    ['k;v\na;1\nb;1.234', /export\.csv:3: "1\.234" under v could be 1\.234 or 1234/],
    ['k,v\n01/02/2026,1', /:2: "01\/02\/2026" under k could be 2026-02-01 or 2026-01-02/],
    ['k,v\n13/02/2026,1\n02/13/2026,1\n01/02/2026,1', /:4: .* could be/],
    ['k,v\na,1\nb,-', /:3: "-" under v could mean 0 or no value/],
    ['k,v\na,1\nb,#REF!', /:3: "#REF!" under v is a spreadsheet error/],
    ['k,v\na,#DIV/0!\nb,1', /:2: "#DIV\/0!" under v is a spreadsheet error/],
    ['k,v\na,1\nb,about 5', /:3: .* is not a number/],
    ['order_id,v\n1.83921E+18,1', /cut to six digits/],
    ['k,v\na,1,234.50\nb,2,345.50', /:2: "234.50" stands in column 3/],
    ['k,v,w\n"a\nb",1,2\nc,3', /:4: this row has only 2 cells/],
    ['k,v\n"a,1\nb,2', /:2: a quote opens here/],
    ['k,v\na,1\nb,2\n\ncity,orders\nx,1', /:5: a second table/],
    ['', /the file is empty/],
    ['[{"k": 1},\n{"k" 2}]', /:2: bad JSON/],
    ['%PDF-1.7', /evidence, not a result/],
  ])('refuses %j', async (content, message) => expect(read(content)).rejects.toThrow(message));

  it('takes the option that an error names', async () => {
    const options = { decimal: ',', dates: 'mdy', zeros: ['-'], nulls: ['#N/A'] } as const;
    expect(await shown('k;v\n01/02/2026;1.234\n01/03/2026;-\n01/04/2026;#N/A', options)).toBe(
      'k,v | 2026-01-02,1234 | 2026-01-03,0 | 2026-01-04,∅',
    );
  });

  it('settles a date by a cell far below it', async () => {
    const { rows } = await read(`day,v\n${'01/02/2026,1\n'.repeat(1500)}13/02/2026,1`);
    expect(rows[0]?.[0]).toBe('2026-02-01');
  });
});

describe('headers', () => {
  it.each([
    ['merged groups', 'store,sales,,orders,\n,web,shop,web,shop\nA,1,2,3,4', 'store,sales web,sales shop,orders web,orders shop'],
    [
      'groups over years',
      'store,sales,,orders,\n,2025,2026,2025,2026\nA,10,20,30,40',
      'store,sales 2025,sales 2026,orders 2025,orders 2026',
    ],
    ['groups that add nothing', ',money,\nstore,sales,cost\nA,1,2', 'store,sales,cost'],
    ['years', 'store,2025,2026\nA,10,20', 'store,2025,2026'],
    ["a data frame's index", ',store,sales\n0,A,10\n1,B,20', ',store,sales'],
    ['none', 'A,100\nB,200', 'column1,column2'],
    ['none, over amounts that look like years', 'A,2000\nB,2010\nC,350', 'column1,column2'],
    ['groups written out', 'store,2025,2026\n,sales,sales\nA,10,20', 'store,2025 sales,2026 sales'],
    ['a gap among the names', 'a,,c\n1,2,3\n4,5,6', 'a,,c'],
    ['a group over each name', 'Where,What\nstore,sales\nA,1', 'store,sales'],
    ['a title right above one column', 'Sales report\nsales\n100', 'sales'],
    ['no rows', 'Report\n\nstore,sales\n', 'store,sales'],
  ])('%s', async (_name, content, names) => expect((await read(content)).columns.join()).toBe(names));
});

describe('control totals', () => {
  const totals = async (content: string) => JSON.stringify((await read(content)).totals);

  it('are the sums of a Total row, and not its rates or distinct counts', async () => {
    expect(await totals('k,sales,margin,customers\na,10,20%,5\nb,30,40%,7\nTotal,40,35%,9')).toBe('{"sales":"40"}');
  });
  it('keep a sum that the rows miss', async () => expect(await totals('k,sales\na,10\nb,30\nTotal,90')).toBe('{"sales":"90"}'));
  it('keep a row that may be no total from going unnoticed', async () => {
    expect(await totals('supplier,sales\nShell,30\nTotal,20\nEni,10')).toBe('{"sales":"20"}');
  });
  it("forgive the rows' rounding", async () => expect(await totals('k,sales\na,0.33\nb,0.33\nc,0.33\nTotal,1.00')).toBe('{}'));
  it('include a stated row count, and a first page is cut short', async () => {
    expect(await read('k,v\na,1\n共 5 条\n')).toMatchObject({ totalRows: 5, truncated: false });
    expect(await read('k,v\na,1\n第 1 页，共 3 页\n')).toMatchObject({ truncated: true });
  });
});

describe('reshaping', () => {
  it('crops, renames, maps labels and unpivots', async () => {
    const content = 'x\nnote,门店,2026年8月,2026年9月,合计\nx,徐汇店,1,2,3\nx,静安店,,4,4\nx,合计,1,6,7\nx,other,9,9,9';
    const options = {
      range: 'B2:E5',
      rename: { 门店: 'store' },
      labels: { store: { 徐汇店: 'A', 静安店: 'B' } },
      unpivot: { keep: ['store'], name: 'month', value: 'sales' },
    };
    expect(await shown(content, options)).toBe('store,month,sales | A,2026-08-01,1 | A,2026-09-01,2 | B,2026-09-01,4');
    expect(String((await read(content, options)).totals.sales)).toBe('7');
  });

  it('reads a cell in its declared unit', async () => {
    expect(await shown('k,v\na,12.5%', { units: { v: '%' } })).toBe('k,v | a,12.5');
  });

  it('leaves a sheet of questions as text, with its lines', async () => {
    const table = await read('Questions\n\nid;question;value\n1.10;"Total\nsales?";1.234,5\nTotal;Who?;Ann', {
      onlyValues: ['value'],
    });
    expect(JSON.stringify(table.rows)).toBe('[["1.10","Total\\nsales?","1234.5"],["Total","Who?","Ann"]]');
    expect(table.lines).toEqual([4, 6]);
  });
});

it('asks whether an empty row of a single column is a NULL', async () => {
  await expect(read('n\n1\n\n2\n')).rejects.toThrow(/export.csv:4.*gap or a NULL/);
  expect(await shown('n\n1\n\n2\n', { nulls: [''] })).toBe('n | 1 | ∅ | 2');
  expect(await shown('n\n1\n2\n\n')).toBe('n | 1 | 2');
});

it('finds no header in words that come again below', async () => {
  expect(await shown('Ann,East\nBob,West\nCy,East\n')).toBe('column1,column2 | Ann,East | Bob,West | Cy,East');
});

it('keeps quotes that are part of a cell, counts lines within cells, and names a quote that never closes', async () => {
  const table = await read('store,n\r\n"a\r\nb" ,1\n "c,d",2\r"Best" store,3');
  expect([table.rows.map(([store]) => store), table.lines]).toEqual([
    ['a\r\nb', 'c,d', '"Best" store'],
    [2, 4, 5],
  ]);
  await expect(read('store,n\nA,1\n"B,2\nC,3\n')).rejects.toThrow(/export.csv:3.*never closes/);
});

it('refuses letters that come late in another encoding, rather than lose them', async () => {
  const bytes = iconv.encode(`store,n\n${`${'a'.repeat(999)},1\n`.repeat(300)}徐汇店,2\n`, 'gb18030');
  await expect(read(bytes)).rejects.toThrow(/export.csv:302.*encoding/s);
  expect((await read(bytes, { encoding: 'gb18030' })).rows.at(-1)?.[0]).toBe('徐汇店');
});
