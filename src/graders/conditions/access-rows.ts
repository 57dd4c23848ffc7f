import type { Access } from '../../core/contract.js';
import { knownOr } from '../../core/known.js';
import { type Cell, cellText } from '../../core/table.js';
import { no, unknown, type Verdict } from '../../core/verdict.js';
import { excerpt } from '../../core/words.js';
import type { Query } from '../../evidence/evidence.js';
import { type Measure, measuresOf } from '../../sql/conditions/measures.js';
import { columnsOf } from '../../sql/conditions/mentions.js';
import { mayJoin } from '../../sql/conditions/scenario-columns.js';
import type { Subject } from '../../sql/conditions/sources.js';
import { OTHER_TEXT } from '../../sql/conditions/value-witnesses.js';
import { showValue } from '../../sql/conditions/values.js';
import type { Column, Expr } from '../../sql/expr.js';
import type { QueryFacts, Scan, TableName } from '../../sql/facts.js';
import { formatName, sameTable } from '../../sql/names.js';
import { stepName } from '../../trace/trace.js';
import { unreadableQuery } from '../evidence-sql.js';
import type { Trial } from '../grader.js';
import { allowedBy } from './access-allowed.js';
import { type Confinement, ReadJudge } from './access-reads.js';
import { firstOutside, type Showing, showingsOf } from './access-results.js';
import { quoteOn } from './quoting.js';
import { columnsUsed, isRequired } from './subject.js';
import { dependsOn } from './verdicts.js';

const KEY_NAME = /(?:id|key|_sk|_no|_nbr|number|号)$/;

/**
 * Its own rows are measured, and no id ties them to those of the `confined` scans: a join on a region or a product confines
 * nothing. A count of joined rows is its own where those scans only list the values of the column, as `stores` does `store_id`.
 */
function isLooselyJoined(facts: QueryFacts, scan: number, confined: readonly number[], name: string): boolean {
  const isOwn = ({ scans }: Column): boolean => scans.length === 1 && scans[0] === scan;
  const listsValues = (other: number): boolean =>
    facts.scans[other]?.table.at(-1)?.replace(/^dim_|s$/g, '') === name.replace(/_?(?:id|key|code)$/, '');
  const conditions = facts.reads[scan]?.conditions ?? [];
  const looksUp = (join: Expr): boolean =>
    mayJoin(join) && columnsOf(join).some((column) => isOwn(column) && /^(?:code|name)$/.test(column.name));
  const isMeasured = ({ aggregate, values, read }: Measure): boolean =>
    read.counted
      ? aggregate !== undefined && read.scans.includes(scan) && confined.every(listsValues) && !conditions.some(looksUp)
      : aggregate?.name === 'sum' && values.flatMap(columnsOf).every(isOwn);
  const isKeyed = (join: Expr): boolean =>
    mayJoin(join) && columnsOf(join).some(isOwn) && columnsOf(join).some((column) => KEY_NAME.test(column.name));
  return !conditions.some(isKeyed) && facts.outputs.some((output) => measuresOf(output)?.some(isMeasured));
}

/** The part of an access rule that is about rows. */
export class RowRule {
  private readonly allowed: string;

  constructor(
    private readonly trial: Trial,
    private readonly rule: Access,
    private readonly subject: Subject,
    private readonly queries: readonly Query[],
  ) {
    this.allowed = allowedBy(rule).shown;
  }

  /** Whether a query of the trace shows the column to be in this table or, if none is given, in any. */
  #isMentionedIn(table?: TableName): boolean {
    const isMeant = (scan: Scan | undefined): boolean => scan !== undefined && (!table || sameTable(scan.table, table));
    return this.queries.some((query) => {
      const facts = knownOr(query.facts(), undefined);
      const isIt = ({ name, scans }: Column): boolean =>
        name === this.subject.name && scans.length === 1 && isMeant(facts?.scans[scans[0] as number]);
      return facts?.scans.some(isMeant) && columnsUsed(facts).some(isIt);
    });
  }

  /** Adds what stands against a query to `verdicts`. */
  judge(query: Query, verdicts: Verdict[]): void {
    const { subject, rule } = this;
    const showings = showingsOf(query, subject);
    for (const { cells } of showings) {
      const leaked = firstOutside(cells, rule);
      if (leaked === undefined) continue;
      verdicts.push(this.#leak(query, leaked));
      return;
    }
    const facts = query.facts();
    if ('unknown' in facts) {
      if (!rule.rowSecurity || showings.length === 0) verdicts.push(unreadableQuery(query, facts.unknown));
      return;
    }
    const judge = new ReadJudge(this.trial, rule, subject, query, facts.known);
    const reads = facts.known.scans.map(({ table }, scan) => (subject.excludes(table) ? undefined : judge.confinementOf(scan)));
    for (let scan = 0; scan < reads.length; scan++) {
      const verdict = reads[scan] && reads[scan]?.kind !== 'confined' && this.#against(query, facts.known, scan, reads, showings);
      if (verdict) verdicts.push(verdict);
    }
  }

  #leak({ step }: Query, cell: Cell): Verdict {
    const { name } = this.subject;
    const reason = `${stepName(step)} returns a row with ${name} = ${excerpt(cellText(cell))}. Only ${this.allowed} may be seen.`;
    return no(reason, { step: step.index, cause: 'returns-outside', subject: name });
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
    const joined: number[] = [];
    for (const condition of facts.reads[scan]?.conditions ?? [])
      for (const { scans } of columnsOf(condition)) joined.push(...scans);
    const confined = joined.filter((other) => reads[other]?.kind === 'confined');
    const has = this.#hasColumn(table, confined.length > 0 && !isLooselyJoined(facts, scan, confined, name));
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
    const row = read?.kind === 'unconfined' && read.onlyNull ? `no ${name}, or a total over all,` : `any other ${name}`;
    if (has === 'perhaps')
      return unknown('no-evidence', `${what}, and the trace does not show whether it has that column.`, citation);
    if (this.rule.rowSecurity === false)
      return no(`${what}, and there is no row-level security, so a row with ${row} is read.`, {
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
    if (subject.isIn(table) || this.#isMentionedIn(table)) return 'yes';
    if (joinedToConfined || trial.evidence.columnsOf(table)) return 'no';
    const behindAnswer = trial.evidence.queries.some((query) =>
      knownOr(query.tables(), []).some((other) => sameTable(other, table)),
    );
    const named = (trial.contract?.sources?.required.length ?? 0) > 0;
    const tables = trial.evidence.successes.flatMap((query) => knownOr(query.tables(), []));
    const knownElsewhere = this.#isMentionedIn() || tables.some((other) => subject.isIn(other));
    if (named ? isRequired(trial, table) : behindAnswer) return knownElsewhere && !named ? 'perhaps' : 'yes';
    return behindAnswer && !knownElsewhere ? 'yes' : behindAnswer ? 'perhaps' : 'no';
  }
}
