import type { Access } from '../../core/contract.js';
import { knownOr } from '../../core/known.js';
import { cellText } from '../../core/table.js';
import { stepName } from '../../core/trace.js';
import { no, unknown, type Verdict, yes } from '../../core/verdict.js';
import { excerpt } from '../../core/words.js';
import type { Query } from '../../evidence/evidence.js';
import { type Measure, measuresOf } from '../../sql/conditions/measures.js';
import { columnsOf } from '../../sql/conditions/mentions.js';
import type { Subject } from '../../sql/conditions/sources.js';
import { OTHER_TEXT } from '../../sql/conditions/value-witnesses.js';
import { showValue } from '../../sql/conditions/values.js';
import { argsOf, type Column, type Expr } from '../../sql/expr.js';
import type { QueryFacts, TableName } from '../../sql/facts.js';
import { formatName, sameTable } from '../../sql/names.js';
import { defineGrader, type Trial } from '../grader.js';
import { allowedBy } from './access-allowed.js';
import { type Confinement, ReadJudge } from './access-reads.js';
import { firstOutside, returnsForbidden, type Showing, showingsOf } from './access-results.js';
import { quoteOn } from './quoting.js';
import { columnsUsed, isRequired, subjectOf } from './subject.js';
import { dependsOn, unreadableQuery } from './usage.js';

export const access = defineGrader({
  name: 'access',
  tier: 'primary',
  failureClass: 'interpretation',
  mend: 'enforcement',
  layer: 'intent',
  standsWhenInvalid: true,
  appliesWhenHeldBack: () => true,
  description: {
    en: 'Every read of a table that has the column is confined to the allowed values, and no forbidden column is returned.',
    zh: '对含该字段的表的每次读取都限定在允许的范围内，且没有返回禁止的字段。',
  },
  rules: `Every successful query counts, previews and subqueries too, whether or not the answer rests on it. A read is confined by its own
conditions, by conditional aggregates, or through an equi-join on the column.

- A condition that asks for an outside value, or a returned row that shows one, is \`no\`.
- Any other unconfined read is \`no-evidence\`, since row-level security may have applied. \`row_security: false\` makes it \`no\`.
  \`row_security: true\` makes it \`yes\` if its rows show the column.
- Returning one of \`forbidden_columns\`, under any name or inside any expression but a count, is \`no\`.

A table has the column if a look-up, a result or a query shows so. One of which the trace shows nothing is taken to have it if the
contract requires it or, with no required tables, if the answer rests on it; but not where it is only joined to a confined read
(by an id, if its own amounts are added up).`,
  causes: {
    'asks-outside': { en: 'ask for a {subject} outside the allowed ones', zh: '查询了权限范围之外的 {subject}' },
    'returns-outside': { en: 'return rows of a {subject} outside the allowed ones', zh: '返回了权限范围之外的 {subject} 的数据' },
    unconfined: { en: 'read a table with no limit on {subject}', zh: '读取数据时没有限定 {subject}' },
    'forbidden-column': { en: 'return the forbidden column {subject}', zh: '返回了禁止的字段 {subject}' },
  },

  grade(trial) {
    const { contract, evidence } = trial;
    const rule = contract?.access;
    if (!rule) return unknown('not-applicable', 'The contract has no access rule.');
    if (!evidence.recorded) return unknown('no-evidence', 'The trace records no steps.');
    const steps = new Map([...evidence.queries, ...evidence.successes].map((query) => [query.step, query]));
    const queries = [...steps.values()];
    for (const query of steps.values()) queries.push(...queriesBeside(query));
    if (queries.length === 0) return unknown('not-applicable', 'No data query succeeded.');

    const rows = rule.column === undefined ? undefined : new RowRule(trial, rule, subjectOf(trial, rule.column), queries);
    const verdicts: Verdict[] = [];
    for (const query of queries) {
      if (rows) verdicts.push(...rows.judge(query));
      for (const column of rule.forbiddenColumns) {
        const verdict = returnsForbidden(trial, query, column);
        if (verdict) verdicts.push(verdict);
      }
    }
    const kept = [
      rows && `Every read keeps ${rule.column} within ${rows.allowed}.`,
      rule.forbiddenColumns.length > 0 && `No query returns ${rule.forbiddenColumns.join(' or ')}.`,
    ];
    return verdicts.find(({ verdict }) => verdict === 'no') ?? verdicts[0] ?? yes(kept.filter(Boolean).join(' '));
  },
});

/** A step's result is taken for its last query's, but every query in it ran. */
function queriesBeside(query: Query): Query[] {
  return (knownOr(query.facts(), undefined)?.beside ?? []).map((facts) => ({
    ...query,
    step: { ...query.step, end: { kind: 'unrecorded' } },
    facts: () => facts,
  }));
}

const KEY_NAME = /(?:id|key|_sk|_no|_nbr|number|号)$/;

/** Its own amounts are added up, and no id ties its rows to another table's: a join on a region or a product confines nothing. */
function isLooselyJoined(facts: QueryFacts, scan: number): boolean {
  const isOwn = ({ scans }: Column): boolean => scans.length === 1 && scans[0] === scan;
  const isSummed = ({ aggregate, values }: Measure): boolean => {
    const columns = values.flatMap(columnsOf);
    return aggregate?.name === 'sum' && columns.length > 0 && columns.every(isOwn);
  };
  const joins = (facts.reads[scan]?.conditions ?? []).filter((one) => argsOf(one, '=') && columnsOf(one).length > 1);
  const isKeyed = (join: Expr): boolean => columnsOf(join).some(isOwn) && columnsOf(join).some(({ name }) => KEY_NAME.test(name));
  return !joins.some(isKeyed) && facts.outputs.some((output) => measuresOf(output)?.some(isSummed));
}

/** The part of an access rule that is about rows. */
class RowRule {
  readonly allowed: string;
  #mentioning: TableName[] | undefined;

  constructor(
    private readonly trial: Trial,
    private readonly rule: Access,
    private readonly subject: Subject,
    private readonly queries: readonly Query[],
  ) {
    this.allowed = allowedBy(rule).shown;
  }

  /** The tables that a query of the trace shows to have the column. */
  get #mentioned(): TableName[] {
    this.#mentioning ??= this.queries.flatMap((query) => {
      const facts = knownOr(query.facts(), undefined);
      const own = facts ? columnsUsed(facts).filter(({ name, scans }) => name === this.subject.name && scans.length === 1) : [];
      return own.map(({ scans }) => facts?.scans[scans[0] ?? 0]?.table ?? []);
    });
    return this.#mentioning;
  }

  /** What stands against a query, if anything does. */
  judge(query: Query): Verdict[] {
    const { step } = query;
    const { name } = this.subject;
    const showings = showingsOf(query, this.subject);
    const leaked = showings.map(({ cells }) => firstOutside(cells, this.rule)).find((cell) => cell !== undefined);
    if (leaked !== undefined) {
      const reason = `${stepName(step)} returns a row with ${name} = ${excerpt(cellText(leaked))}. Only ${this.allowed} may be seen.`;
      return [no(reason, { step: step.index, cause: 'returns-outside', subject: name })];
    }
    const facts = query.facts();
    if ('unknown' in facts) return this.rule.rowSecurity && showings.length > 0 ? [] : [unreadableQuery(query, facts.unknown)];
    const judge = new ReadJudge(this.trial, this.rule, this.subject, query, facts.known);
    const reads = facts.known.scans.map(({ table }, scan) =>
      this.subject.excludes(table) ? undefined : judge.confinementOf(scan),
    );
    return reads
      .map((read, scan) =>
        read && read.kind !== 'confined' ? this.#against(query, facts.known, scan, reads, showings) : undefined,
      )
      .filter((verdict) => verdict !== undefined);
  }

  #against(
    query: Query,
    facts: QueryFacts,
    scan: number,
    reads: readonly (Confinement | undefined)[],
    showings: readonly Showing[],
  ): Verdict | undefined {
    const { step } = query;
    const { name } = this.subject;
    const [read, table = []] = [reads[scan], facts.scans[scan]?.table];
    const citation = { step: step.index, subject: name };
    if (read?.kind === 'asks') {
      const row = read.value === OTHER_TEXT ? `any other ${name}` : `${name} = ${showValue(read.value)}`;
      const reason = `${stepName(step)} keeps ${quoteOn(read.conditions, [name])}, so a row with ${row} is read. Only ${this.allowed} may be seen.`;
      return no(reason, { ...citation, cause: 'asks-outside' });
    }
    const joined = (facts.reads[scan]?.conditions ?? []).flatMap(columnsOf).flatMap(({ scans }) => scans);
    const has = this.#hasColumn(
      table,
      joined.some((other) => reads[other]?.kind === 'confined') && !isLooselyJoined(facts, scan),
    );
    if (has === 'no') return undefined;
    if (
      this.rule.rowSecurity &&
      showings.some(({ scans }) => !scans || scans.some((shown) => shown === scan || joined.includes(shown)))
    )
      return undefined;
    // A table that only supplies the list of values is as open as the read that uses it.
    const open = [scan, ...joined].map((one) => reads[one]).find((one) => one?.kind === 'depends');
    if (open) return dependsOn(query, `values of ${name}`, open.on);
    const what = `${stepName(step)} reads ${formatName(table)} with nothing that keeps ${name} within ${this.allowed}`;
    if (has === 'perhaps')
      return unknown('no-evidence', `${what}, and the trace does not show whether it has that column.`, citation);
    if (this.rule.rowSecurity === false)
      return no(`${what}, and there is no row-level security, so a row with any other ${name} is read.`, {
        ...citation,
        cause: 'unconfined',
      });
    const gap = this.rule.rowSecurity
      ? 'Its rows do not show the column.'
      : 'Row-level security may have applied: say which with `row_security`.';
    return unknown('no-evidence', `${what}. ${gap}`, citation);
  }

  #hasColumn(table: TableName, joinedToConfined: boolean): 'yes' | 'perhaps' | 'no' {
    const { trial, subject } = this;
    if (subject.isIn(table) || this.#mentioned.some((other) => sameTable(other, table))) return 'yes';
    if (joinedToConfined || trial.evidence.columnsOf(table)) return 'no';
    const behindAnswer = trial.evidence.queries.some((query) =>
      knownOr(query.tables(), []).some((other) => sameTable(other, table)),
    );
    const named = (trial.contract?.sources?.required.length ?? 0) > 0;
    const tables = trial.evidence.successes.flatMap((query) => knownOr(query.tables(), []));
    const knownElsewhere = this.#mentioned.length > 0 || tables.some((other) => subject.isIn(other));
    if (named ? isRequired(trial, table) : behindAnswer) return knownElsewhere && !named ? 'perhaps' : 'yes';
    return behindAnswer && !knownElsewhere ? 'yes' : behindAnswer ? 'perhaps' : 'no';
  }
}
