import { InputError } from '../../core/errors.js';
import { excerpt } from '../../core/words.js';
import type { Trial } from '../../graders/grader.js';
import { localeOf } from '../../sql/conditions/days.js';
import type { QueryFacts, TableName } from '../../sql/facts.js';
import { sameTable } from '../../sql/names.js';
import { SqlSession } from '../../sql/session.js';
import type { Redactor } from '../../trace/redact.js';
import type { Copier, Copy } from './copy.js';
import type { Reader } from './model.js';
import { AGENT, CannotProbe, type Finding, need, Prober, REFERENCE } from './prober.js';
import { Scratch } from './scratch.js';
import { Setting } from './setting.js';
import { forDuckDb, scriptOf } from './statements.js';

/** What all the probes of a run share. */
export interface Means {
  /** The warehouse's, in which references are written. */
  readonly dialect: string;
  readonly copier: Copier;
  readonly redactor: Redactor;
}

/** Runs the reference's SQL and a trial's evidence SQL on changed copies of their tables. */
export async function probeTrial(trial: Trial, referenceSql: string, { dialect, copier, redactor }: Means): Promise<Finding> {
  const { settings, trace, evidence } = trial;
  const names: [TableName, Copy][] = [];
  const readerOf = async (facts: QueryFacts, written: readonly TableName[], whose: string): Promise<Reader> => {
    const tables: Copy[] = [];
    for (const { table } of facts.scans) tables.push(need(await copier.copy(table), whose));
    for (const name of written) {
      const copy = tables[facts.scans.findIndex(({ table }) => sameTable(table, name))];
      if (copy) names.push([name, copy]);
    }
    return { facts, tables };
  };
  let scratch: Scratch | undefined;
  try {
    const locale = localeOf(dialect, settings.timezone, trace.startedAt);
    const query = new SqlSession({
      defaultSchema: settings.defaultSchema,
      limits: settings.limits,
      columnsOf: () => undefined,
    }).add(referenceSql, dialect);
    const reference = await readerOf(need(query.facts(), REFERENCE), need(query.writtenTables(), REFERENCE), REFERENCE);
    const agent: Reader[] = [];
    for (const own of evidence.queries)
      agent.push(await readerOf(need(own.facts(), AGENT), need(own.writtenTables(), AGENT), AGENT));
    const scripts = evidence.queries.map(({ step }) => need(forDuckDb(scriptOf(step, trace), step.dialect, locale), AGENT));
    const script = need(forDuckDb(referenceSql, dialect, locale), REFERENCE);
    scratch = await Scratch.open(names, settings.timezone);
    const prober = new Prober(trial, scratch, script, scripts, redactor);
    return await prober.probe(
      (expected) => new Setting(reference, agent, trial.contract ?? {}, expected, settings, dialect, trace.startedAt),
    );
  } catch (error) {
    if (error instanceof CannotProbe) return { verdict: 'unknown', reason: error.message };
    if (error instanceof InputError)
      return { verdict: 'unknown', reason: `The tables cannot be copied: ${excerpt(error.problems[0]?.message ?? '', 200)}` };
    throw error;
  } finally {
    await scratch?.close();
  }
}
