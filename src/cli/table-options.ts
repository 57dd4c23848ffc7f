import { type Command, InvalidArgumentError, Option } from 'commander';
import type { Tags } from '../core/rubric.js';
import type { ReadOptions, Unpivot } from '../table/read/options.js';
import type { WrittenRules } from '../table/written-rules.js';
import { addItem, addPair, wholeNumber } from './options.js';

export interface RuleFlags {
  readonly key?: string[];
  readonly order?: string;
  readonly top?: number;
  readonly ties?: 'any' | 'all' | 'exact';
  readonly scale?: Tags;
  readonly tolerance?: Tags;
  readonly unit?: Tags;
  readonly totalRows?: number;
  readonly total?: Tags;
}

/** With no column, the rule is for every column of figures. */
function addColumnRule(text: string, rules?: Tags): Tags {
  return addPair(text.includes('=') ? text : `*=${text}`, rules);
}

/** The flags for all that a contract's `result` can say. */
export function addRuleOptions(command: Command): Command {
  return command
    .optionsGroup('Rules:')
    .option('--key <column>', 'pair rows by this column; may be repeated. With none, rows pair as a multiset', addItem)
    .option('--order <column[:desc]>', 'the rows must be sorted by this column')
    .option('--top <count>', 'only the first rows in that order are wanted', wholeNumber)
    .addOption(new Option('--ties <which>', 'of the rows tied at the cut (default: any)').choices(['any', 'all', 'exact']))
    .option('--scale <[column=]places>', 'round both sides first; may be repeated, as may the next two', addColumnRule)
    .option('--tolerance <[column=]amount>', 'forgive 0.01, 0.5% or 0.5pp', addColumnRule)
    .option('--unit <column=unit>', "the expected column's multiplier: 万, 亿, K, M or %", addPair)
    .option('--total-rows <count>', 'the row count that the report shows', wholeNumber)
    .option('--total <column=sum>', 'a control total that the report shows; may be repeated', addPair);
}

export function rulesOfFlags(flags: RuleFlags, command: Command): WrittenRules {
  const { key, top, ties, scale = {}, tolerance = {}, unit = {}, totalRows, total } = flags;
  if (flags.order === undefined && (top !== undefined || ties !== undefined))
    command.error('error: --top and --ties need --order.');
  const [, by, direction] = /^(.+?)(?:[: ](asc|desc))?$/is.exec(flags.order ?? '') ?? [];
  const names = [...new Set([scale, tolerance, unit].flatMap(Object.keys))];
  const rule = (name: string): NonNullable<WrittenRules['columns']>[string] => ({
    scale: scale[name] === undefined ? undefined : Number(scale[name] || Number.NaN),
    tolerance: tolerance[name],
    unit: unit[name],
  });
  return {
    key,
    order: by === undefined ? undefined : { by, direction: direction?.toLowerCase() === 'desc' ? 'desc' : 'asc', top, ties },
    columns: names.length > 0 ? Object.fromEntries(names.map((name) => [name, rule(name)])) : undefined,
    totalRows,
    totals: total,
  };
}

type Labels = NonNullable<ReadOptions['labels']>;

function addLabel(text: string, labels: Labels = {}): Labels {
  const [, column = '', label = '', id = ''] = /^([^:]+):(.+)=([^=]+)$/s.exec(text) ?? [];
  if (!column) throw new InvalidArgumentError('Write it as COLUMN:LABEL=ID.');
  return { ...labels, [column]: { ...labels[column], [label]: id } };
}

function unpivotOf(text: string): Unpivot {
  const [, keep = '', name = '', value = ''] = /^([^:]*):([^:=]+)=([^:=]+)$/.exec(text) ?? [];
  if (!name) throw new InvalidArgumentError('Write it as KEEP[,KEEP]:NAME=VALUE, such as store:month=sales.');
  return { keep: keep.split(',').filter(Boolean), name, value };
}

/** The flags for reading a file. With a `prefix`, they are a second file's, and are left out of the help. */
export function addReadingOptions(command: Command, prefix = ''): Command {
  const option = (flags: string, description: string): Option =>
    new Option(flags.replace(/^--(no-)?/, `--$1${prefix}`), description);
  const options = [
    option('--sheet <name>', "a sheet's name or number"),
    option('--range <cells>', 'where the table is: B3:F20, B3:F or 3:20'),
    option('--encoding <name>', 'such as gb18030 or utf-16le (default: detected)'),
    option('--delimiter <character>', 'such as ; or tab (default: detected)'),
    option('--header <yes|no>', 'whether the first row names the columns (default: detected)').choices(['yes', 'no']),
    option('--decimal <mark>', 'the decimal mark, where the file leaves it open').choices(['.', ',']),
    option('--dates <order>', 'whether the day or the month comes first, where the file leaves it open').choices(['dmy', 'mdy']),
    option('--null <text>', 'a text that stands for NULL; may be repeated').argParser(addItem),
    option('--zero <text>', 'a text that stands for 0; may be repeated').argParser(addItem),
    option('--no-total-row', 'keep a row labelled Total as an ordinary row'),
    option('--rename <old=new>', 'rename a column; may be repeated').argParser(addPair),
    option('--label <column:label=id>', 'put an id in place of a label; may be repeated').argParser(addLabel),
    option('--unpivot <keep:name=value>', 'turn a cross-table into rows, as in store:month=sales').argParser(unpivotOf),
  ];
  command.optionsGroup('Reading:');
  for (const each of options) command.addOption(each.hideHelp(prefix !== ''));
  return command;
}

/** The options that were given, under their names in a contract. */
export function readingOfFlags(flags: object, prefix = ''): ReadOptions {
  const get = <T>(name: string): T | undefined =>
    (flags as Record<string, T>)[prefix ? prefix + name.charAt(0).toUpperCase() + name.slice(1) : name];
  const options: ReadOptions = {
    sheet: get('sheet'),
    range: get('range'),
    encoding: get('encoding'),
    delimiter: get('delimiter'),
    header: get('header') === undefined ? undefined : get('header') === 'yes',
    decimal: get('decimal'),
    dates: get('dates'),
    nulls: get('null'),
    zeros: get('zero'),
    totalRow: get('totalRow') === false ? false : undefined,
    rename: get('rename'),
    labels: get('label'),
    unpivot: get('unpivot'),
  };
  return Object.fromEntries(Object.entries(options).filter(([, value]) => value !== undefined));
}
