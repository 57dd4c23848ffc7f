import type { Contract } from '../../core/contract.js';
import type { ExpectedResult } from '../../core/expected-result.js';
import type { JsonObject } from '../../core/json.js';
import type { Rubric } from '../../core/rubric.js';
import type { ColumnNames } from './columns.js';
import { gatherFromSql, gatherFromTable } from './gather.js';
import type { KnownValues } from './known-values.js';
import type { Masker } from './masker.js';

/** The values of redacted columns that the suite's contracts show. */
export function gatherFromRubric({ questions, settings }: Rubric, columns: ColumnNames, values: KnownValues): void {
  for (const contract of new Set(questions.map((question) => question.contract))) {
    const { result, filters = [], access } = contract ?? {};
    if (result?.expected.kind === 'table') gatherFromTable(result.expected.table, columns, values);
    for (const sql of [...filters, result?.sql ?? '']) gatherFromSql(sql, settings.dialect, columns, values);
    if (columns.has(access?.column ?? '')) for (const cell of access?.allowed ?? []) values.add(String(cell));
    for (const [name, { labels = {} }] of Object.entries(result?.columns ?? {})) {
      if (columns.has(name)) for (const label of Object.entries(labels).flat()) values.add(label);
    }
  }
}

/** A question keeps its id and hash, so approvals and trials still find it. */
export function maskRubric(rubric: Rubric, masker: Masker): Rubric {
  // Paraphrases share one contract.
  const masked = new Map<Contract, Contract>();
  const questions = rubric.questions.map(({ contract, ...question }) => {
    if (contract && !masked.has(contract)) masked.set(contract, maskContract(contract, masker));
    return { ...question, text: masker.text(question.text), contract: contract && masked.get(contract) };
  });
  return { ...rubric, questions };
}

function maskContract(contract: Contract, masker: Masker): Contract {
  const { sources, filters, decomposition, values, mentions, forbiddenClaims, access, given, result } = contract;
  const phrases = (wordings: readonly string[]): string[] => wordings.map((text) => masker.text(text));
  const tables = (names: readonly string[]): string[] => names.map((name) => masker.secrets(name));
  return {
    ...contract,
    sources: sources && { required: sources.required.map(tables), forbidden: tables(sources.forbidden) },
    filters: filters?.map((sql) => masker.sql(sql)),
    decomposition: decomposition?.map((step) => ({ ...step, sql: step.sql.map((sql) => masker.sql(sql)) })),
    values: values?.map(
      (value) =>
        ({
          ...value,
          name: masker.text(value.name),
          ...(value.kind === 'text' && { value: masker.text(value.value) }),
        }) as typeof value,
    ),
    mentions: mentions?.map(phrases),
    forbiddenClaims: forbiddenClaims?.map(phrases),
    access: access && { ...access, allowed: access.allowed.map((cell) => masker.cell(cell, access.column)) },
    given: given && (masker.json(given) as JsonObject),
    result: result && maskResult(result, masker),
  };
}

function maskResult(result: ExpectedResult, masker: Masker): ExpectedResult {
  const { expected, sql, columns, totals, order } = result;
  const isSwapped = (name: string): boolean => masker.rules.columns.has(name);
  const rules = Object.entries(columns ?? {}).map(([name, rule]) => {
    const labels = Object.entries(rule.labels ?? {}).map((pair) => pair.map((text) => String(masker.cell(text, name))));
    return [name, { ...(isSwapped(name) ? {} : rule), labels: rule.labels && Object.fromEntries(labels) }];
  });
  return {
    ...result,
    sql: sql && masker.sql(sql),
    expected:
      expected.kind === 'table'
        ? { ...expected, table: masker.table(expected.table) }
        : expected.kind === 'bad-reference'
          ? { ...expected, reason: masker.text(expected.reason) }
          : expected,
    columns: columns && Object.fromEntries(rules),
    // Tokens have no sum and no order.
    totals: totals && Object.fromEntries(Object.entries(totals).filter(([name]) => !isSwapped(name))),
    order: order && isSwapped(order.by) ? undefined : order,
  };
}
