import type { Command } from 'commander';
import { addReferences } from '../../author/reference/add.js';
import type { ReferenceDetails } from '../../author/reference/details.js';
import { findReference, overviewOf, type ReferenceOverview, versionsOf } from '../../author/reference/overview.js';
import { reviseReference } from '../../author/reference/revise.js';
import { formatProblem, InputError } from '../../core/errors.js';
import { parsePeriod } from '../../core/period.js';
import type { Tags } from '../../core/rubric.js';
import { counted } from '../../core/words.js';
import { loadSuite } from '../../suite/load.js';
import { DEFAULT_SUITE, existingSuite } from '../../suite/suite-path.js';
import { toYaml } from '../../suite/yaml-text.js';
import { decodeText } from '../../table/read/decode.js';
import { bytesOf, openSource } from '../../table/read/source.js';
import { contextOfFlags } from '../context-flags.js';
import { columns } from '../layout.js';
import { EXIT, type ExitStatus, printResult, warn, worstStatus } from '../output.js';
import { formatReading, formatRows } from '../reading.js';
import { type RuleFlags, readingOfFlags, rulesOfFlags } from '../table-options.js';

interface Common {
  readonly suite?: string;
  readonly json?: boolean;
}

type Conditions = Partial<Record<'metric' | 'period' | 'timezone' | 'scope' | 'currency' | 'snapshot' | 'acl', string>>;

interface DetailFlags extends Common, Conditions, RuleFlags, Omit<ReferenceDetails, 'rules' | 'reading'> {
  readonly tag?: Tags;
  readonly filter?: string[];
  readonly exclusion?: string[];
}

function detailsOf(flags: DetailFlags, command: Command): ReferenceDetails {
  const { metric, period, timezone, scope, currency: unit, snapshot, acl, sql } = flags;
  if (period !== undefined && !parsePeriod(period)) {
    throw new InputError({
      message: `"${period}" is no absolute period.`,
      fix: 'Write 2026-09, 2026-Q3 or 2026-09-01..2026-09-15.',
    });
  }
  const given = Object.entries({ metric, unit, period, timezone, scope, snapshot, acl }).filter(
    ([, value]) => value !== undefined,
  );
  return {
    ...flags,
    tags: flags.tag,
    filters: flags.filter,
    exclusions: flags.exclusion,
    given: contextOfFlags(Object.fromEntries(given) as Tags),
    sql: sql !== undefined && /^[^\n]*\.sql$/i.test(sql) ? decodeText(bytesOf(openSource(sql))) : sql,
    rules: rulesOfFlags(flags, command),
    reading: readingOfFlags(flags),
  };
}

const WORDING_HINT = '`tieout paraphrase` words some, and `tieout paraphrase ID --add TEXT` takes yours.';

const problemLines = (overview?: ReferenceOverview): string[] =>
  overview?.problems.map(({ kind, message }) => `[${kind}] ${message}`) ?? [];

function statusOf(overviews: readonly (ReferenceOverview | undefined)[]): ExitStatus {
  return overviews.some((each) => each?.problems.some(({ kind }) => kind === 'bad-reference')) ? EXIT.undecided : EXIT.ok;
}

export async function addAction(
  paths: string[],
  flags: DetailFlags & { id?: string; question?: string[]; dryRun?: boolean },
  command: Command,
): Promise<void> {
  const { id, question: questions, dryRun, suite: path = DEFAULT_SUITE } = flags;
  // A mistyped path must not start a second suite.
  if (flags.suite !== undefined) existingSuite(path);
  const { drafts, skipped, problems, suite } = await addReferences(paths, {
    ...detailsOf(flags, command),
    suite: path,
    id,
    questions,
    dryRun,
  });
  const overviews = new Map((suite ? overviewOf(suite) : []).map((overview) => [overview.id, overview]));
  const added = drafts.map(({ id, path, entry, table }) => {
    const { file: from, format, encoding, delimiter, sheet, columns, rows, setAside } = table;
    const read = { from, format, encoding, delimiter, sheet, columns, rows: rows.length, set_aside: setAside };
    return { id, file: path, entry, read, problems: overviews.get(id)?.problems ?? [] };
  });
  const words = (): string[] => [
    ...drafts.map((draft) =>
      [
        ...formatReading(draft.table),
        '',
        `# ${draft.path}`,
        toYaml(draft.entry).trimEnd(),
        ...problemLines(overviews.get(draft.id)),
        '',
      ].join('\n'),
    ),
    ...skipped.map(({ file, reason }) => `Skipped ${file}: ${reason}.`),
    suite
      ? `Added ${counted(drafts.length, 'draft reference')} to ${path}. A second person approves with \`tieout approve ID --by NAME\`.`
      : 'Nothing was written.',
    ...(suite && !questions ? [`No question points to ${drafts.length > 1 ? 'them' : 'it'} yet. ${WORDING_HINT}`] : []),
  ];
  await printResult(flags.json, { written: suite !== undefined, added, skipped, problems }, () => words().join('\n'));
  for (const problem of problems) warn(formatProblem(problem));
  process.exitCode = worstStatus(
    problems.length > 0 ? EXIT.badInput : EXIT.ok,
    statusOf(drafts.map((draft) => overviews.get(draft.id))),
  );
}

export async function listAction({ suite, json }: Common): Promise<void> {
  const references = overviewOf(await loadSuite(suite));
  const rows = references.map(({ id, version, report, rows, approval, lacks, questions }) => {
    const needs = lacks.filter((lack) => lack !== 'approval').join(', ');
    return [id, String(version), report ?? '', String(rows ?? ''), String(questions.length), approval, needs];
  });
  const head = ['reference', 'version', 'report', 'rows', 'questions', 'approval', 'lacks'];
  await printResult(json, { references }, () =>
    references.length === 0
      ? 'The suite has no references. Add one with `tieout reference add FILE`.'
      : [...columns([head, ...rows], [1, 3, 4]), ...references.flatMap(problemLines)].join('\n'),
  );
}

export async function showAction(name: string, flags: Common): Promise<void> {
  const suite = await loadSuite(flags.suite);
  const { id, version, approval, source, contract } = findReference(suite, name);
  const inForce = overviewOf(suite).find((overview) => overview.id === id);
  const overview = inForce?.version === version ? inForce : undefined;
  const versions = versionsOf(suite, id).map((each) => ({
    version: each.version,
    reason: each.spec.reason ?? null,
    ...each.source.placeOf(),
  }));
  const expected = contract.result?.expected;
  const table = expected?.kind === 'table' ? expected.table : undefined;
  const { file, line } = source.placeOf();
  const shown = {
    ...overview,
    id,
    version,
    in_force: overview !== undefined,
    approval,
    file,
    line,
    entry: source.value,
    table,
    versions,
  };
  await printResult(flags.json, shown, () =>
    [
      `# ${file}:${line}, ${approval}${overview ? '' : `, replaced by version ${inForce?.version}`}`,
      toYaml(source.value),
      ...(table ? [...formatRows(table, 20), ''] : []),
      'Versions',
      ...columns(versions.map((each) => [`${each.version}`, `${each.file}:${each.line}`, each.reason ?? ''])).map(
        (text) => `  ${text}`,
      ),
      `Questions: ${inForce?.questions.join(', ') || 'none'}`,
      ...(overview?.lacks.length ? [`Lacks: ${overview.lacks.join(', ')}`] : []),
      ...problemLines(overview),
    ].join('\n'),
  );
}

export async function reviseAction(
  id: string,
  file: string | undefined,
  flags: DetailFlags & { reason: string },
  command: Command,
): Promise<void> {
  const options = { ...detailsOf(flags, command), reason: flags.reason, file };
  const { suite, reference, questions, change } = await reviseReference(await loadSuite(flags.suite), id, options);
  const overview = overviewOf(suite).find((each) => each.id === reference.id);
  await printResult(flags.json, { ...overview, reason: flags.reason, change }, () =>
    [
      `Wrote version ${reference.version} of ${reference.id} to ${reference.source.file} (${reference.approval}). The earlier ones stay.`,
      ...(change?.status === 'fail'
        ? [`Against the old table: ${change.reason}`]
        : change?.status === 'pass'
          ? ['Its rows are the same.']
          : []),
      ...problemLines(overview),
      questions.length > 0 ? `Run these questions again: ${questions.join(', ')}` : `No question points to it. ${WORDING_HINT}`,
    ].join('\n'),
  );
  process.exitCode = statusOf([overview]);
}
