import { cellNumber } from '../../core/table.js';
import type { Query } from '../example.js';
import { columnOf, METRICS, type Metric } from './metrics.js';
import { filtersOf, lookupSql, periodWords, REAL_ROWS, yearOverYearSql } from './queries.js';
import type { DemoQuestion, Lookup } from './questions.js';

const GIVEN = { unit: 'USD' };

/** The question as an entry of the suite. Finance's contracts also fix the method and the figures that the answer states. */
export async function entryOf(question: DemoQuestion, query: Query): Promise<object> {
  const { id, text, domain, risk } = question;
  const [type, contract] = await contractOf(question, query);
  const tags = { domain, type, source_tier: 'certified', ambiguity: type === 'clarify' ? 'high' : 'low', risk };
  return { id, question: text, tags, contract };
}

async function contractOf(question: DemoQuestion, query: Query): Promise<[type: string, contract: object]> {
  switch (question.kind) {
    case 'restraint':
      return [question.expect, { expect: question.expect }];
    case 'lookup':
      return [question.by ? 'breakdown' : 'lookup', await lookupContract(question, query)];
    case 'year-over-year':
      return ['comparison', await yearOverYearContract(query)];
  }
}

function scopeOf({ source: { table, column, type } }: Metric, periods: readonly string[], filters: readonly string[]): object {
  return { sources: { required: [table], forbidden: ['raw.*', 'scratch.*'] }, window: { column, type, periods }, filters };
}

function stepOf({ label, sql }: Metric): object {
  return { name: label, sql };
}

async function lookupContract(question: Lookup, query: Query): Promise<object> {
  const { metric, period, by, domain } = question;
  const sql = lookupSql(question);
  const contract = {
    given: metric.format === 'money' ? GIVEN : undefined,
    ...scopeOf(metric, [period], filtersOf(question)),
    grain: by && [by],
  };
  const result = { sql, key: by && [by] };
  if (domain !== 'finance') return { ...contract, result };
  const { columns, rows } = await query(sql);
  const values = rows.map((row) => ({
    name: `${by ? row[0] : periodWords(period)} ${metric.label}`,
    value: cellNumber(row[columns.indexOf(columnOf(metric))]),
    tolerance: '0.5%',
  }));
  return { ...contract, decomposition: [stepOf(metric)], values, result };
}

async function yearOverYearContract(query: Query): Promise<object> {
  const { revenue, projects, perProject } = METRICS;
  const sql = yearOverYearSql(revenue.source.table, true);
  const { rows } = await query(sql);
  return {
    given: GIVEN,
    ...scopeOf(revenue, ['2026-Q1', '2025-Q1'], [REAL_ROWS]),
    decomposition: [projects, perProject].map(stepOf),
    values: rows.map(([year, amount]) => ({ name: `Q1 ${year} revenue`, value: cellNumber(amount), tolerance: '0.5%' })),
    mentions: [['year over year', 'YoY']],
    forbidden_claims: ['caused by pricing'],
    result: { sql: yearOverYearSql(revenue.source.table, false), key: ['year'] },
  };
}
