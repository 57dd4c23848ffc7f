import { no, unknown, type Verdict, yes } from '../../core/verdict.js';
import { abridged, counted, excerpt } from '../../core/words.js';
import type { EvidenceQuery } from '../../evidence/evidence.js';
import { tableOf } from '../../evidence/steps.js';
import { localeOf } from '../../sql/conditions/days.js';
import type { Expr } from '../../sql/expr.js';
import type { Grouping, QueryFacts } from '../../sql/facts.js';
import { printExpr } from '../../sql/print.js';
import { nodesOf } from '../../sql/walk.js';
import { stepName } from '../../trace/trace.js';
import { NO_QUERY_CAUSE, unreadableQuery, withoutQueries } from '../evidence-sql.js';
import { defineGrader, type Trial } from '../grader.js';
import { grainOf } from './grain-items.js';
import { isBranchTag } from './grain-keys.js';
import { exprsOf, groupByGrain, rollsUp } from './grain-rows.js';
import { type GrainContext, shapeOf } from './grain-shape.js';

const MAX_GROUPINGS = 32;

export const grain = defineGrader({
  name: 'grain',
  tier: 'primary',
  failureClass: 'method',
  mend: 'context',
  layer: 'intent',
  description: {
    en: 'A result behind the answer has one row for each combination of the grain.',
    zh: '答案所依据的结果，每个粒度组合恰好一行。',
  },
  rules: `The keys come from GROUP BY, DISTINCT or a window that picks one row, followed through aliases, CTEs and joins. An item of
the grain is a column, an expression, or a time bucket (\`day\`, \`week\`, \`month\`, \`quarter\`, \`year\`) in any spelling: year plus month is \`month\`.
A constant that names each branch of a UNION goes by its alias.

A column that is fixed to one value counts as a key. Total rows are free, and so are keys that only separate the window's periods,
or that split no row of the result, such as an id's name. A finer result is \`yes\` only if the answer adds its rows up correctly.

Known limits: a table that is read with no grouping, or grouped by a name where the contract has the id, is \`no-evidence\`,
since only the data says whether that is the same. So is a value from a struct, an array or JSON that matches only by its alias,
and a key that strings the column together with unrelated ones.
Whether a bare column holds days or months is taken from its name.`,
  causes: {
    coarser: { en: 'are not broken down by {subject}', zh: '没有按 {subject} 拆分' },
    finer: { en: 'are split finer than by {subject}', zh: '拆分得比 {subject} 更细' },
    ...NO_QUERY_CAUSE,
  },

  grade(trial) {
    const { contract, evidence } = trial;
    if (!contract?.grain?.length) return unknown('not-applicable', 'The contract states no grain.');
    const absent =
      evidence.queries.length > 0
        ? undefined
        : withoutQueries(evidence, `no result has a row for each ${contract.grain.join(' and ')}`);
    return absent ?? best(evidence.queries.toReversed(), (query) => judgeQuery(query, trial));
  },
});

/** One result at the grain is enough, and one that might be blocks a `no`. */
function best<T>(candidates: readonly T[], judge: (candidate: T) => Verdict): Verdict {
  const verdicts: Verdict[] = [];
  for (const candidate of candidates) {
    const verdict = judge(candidate);
    if (verdict.verdict === 'yes') return verdict;
    verdicts.push(verdict);
  }
  const chosen =
    verdicts.find(({ verdict }) => verdict === 'unknown') ?? verdicts.find(({ cause }) => cause === 'finer') ?? verdicts[0];
  return chosen ?? unknown('no-evidence', 'There is no result to judge.');
}

function judgeQuery(query: EvidenceQuery, trial: Trial): Verdict {
  const facts = query.facts();
  if ('unknown' in facts) return unreadableQuery(query, facts.unknown);
  const { contract = {}, settings, trace } = trial;
  const context: GrainContext = {
    contract,
    grain: grainOf(contract, settings.dialect),
    locale: () => localeOf(query.step.dialect, settings.timezone, trace.startedAt, contract.window?.storedIn),
    facts: facts.known,
    table: tableOf(query.step),
  };
  return best(facts.known.groupings.slice(0, MAX_GROUPINGS), (grouping) => judgeGrouping(grouping, query, context, trial));
}

function judgeGrouping(grouping: Grouping, { step }: EvidenceQuery, context: GrainContext, trial: Trial): Verdict {
  const { facts, contract, table } = context;
  // With no grouping, the rows are told apart by whatever they show, at most.
  const keys =
    grouping.keys ?? (table ? exprsOf(table, facts) : facts.outputs.map(({ expr }) => expr)).filter((expr) => expr !== undefined);
  const { covers, missing, doubt, blended, extras, onlyLabels, byPeriod } = shapeOf(grouping, keys, context);
  const name = stepName(step);
  const wanted = contract.grain?.join(' and ');
  const citation = { step: step.index };
  const undecided = (why: string): Verdict =>
    unknown('no-evidence', `Whether ${name.toLowerCase()} has one row for each ${wanted} is not known: ${why}.`, citation);
  if (missing.length > 0) {
    if (doubt) return undecided(doubt);
    const subject = missing.map(({ text }) => text).join(' and ');
    return no(`${name} ${describeRows(grouping)}, so it is not broken down by ${subject}.`, {
      ...citation,
      cause: 'coarser',
      subject,
    });
  }
  if (blended) return undecided(`it is grouped by ${printAll([blended])}, which has other columns in it`);

  const holds = yes(`${name} has one row for each ${wanted}.`, citation);
  const stacked = facts.groupings.length > 1 && !facts.totals && covers.some((cover) => cover.keys.length > 0);
  const exact = grouping.keys !== undefined && extras.length === 0;
  const mayRepeat = grouping.assumed || facts.outputs.some(({ expr }) => spreadsRows(expr));
  if (exact && !mayRepeat && !stacked) return holds;

  const groups = table && groupByGrain(table, facts, grouping, covers);
  const allowed = byPeriod || stacked ? (contract.window?.periods.length ?? 1) : 1;
  const split = groups?.find(({ rows }) => rows.length > allowed);
  if (table && groups && split) {
    if (rollsUp(groups, table, facts, trial.evidence.reading))
      return yes(`${name} is finer than ${wanted}, and the answer adds its rows up.`, citation);
    const example = `${counted(split.rows.length, 'row')}${split.labels.length > 0 ? ` for ${excerpt(split.labels.join(', '))}` : ''}`;
    const reason = `${name} ${describeRows(grouping)}, which gives ${example}. The contract asks for one row for each ${wanted}, and the answer does not add them up.`;
    return no(reason, { ...citation, cause: 'finer', subject: wanted });
  }
  if (!grouping.keys) return undecided('it has no GROUP BY, DISTINCT or window that picks one row');
  const seenWhole =
    groups !== undefined && groups.length > 0 && isWhole(facts, grouping, table?.rows.length ?? 0) && !table?.truncated;
  const overlaid =
    stacked && covers.every(({ keys: own }) => own.length > 0) && !facts.outputs.some(({ expr }) => isBranchTag(expr));
  if (seenWhole || (onlyLabels && (groups !== undefined || !(mayRepeat || overlaid)))) return holds;
  if (onlyLabels) return undecided('a join, a union or a tie may repeat rows, and no recorded result shows that none does');
  return undecided(`it is also grouped by ${printAll(extras)}, and no whole result shows whether that splits a row`);
}

/** `select unnest(x)` gives a row for each element. */
function spreadsRows(expr: Expr): boolean {
  return expr.kind === 'call' && /^(?:unnest|explode|arrayjoin)$/.test(expr.name);
}

/** No LIMIT or HAVING can have dropped the rows that would show a split. */
function isWhole({ limited, limit, outputs }: QueryFacts, { keys = [] }: Grouping, rows: number): boolean {
  const isOwn = (node: Expr): boolean =>
    node.kind === 'aggregate' && keys.length > 0 && keys.every((key) => node.keys.includes(key));
  const sifted = outputs[0]?.inputs.some(({ conditions }) => conditions.some((one) => nodesOf(one).some(isOwn)));
  return !sifted && (!limited || rows < (limit ?? 0));
}

function describeRows({ keys }: Grouping): string {
  if (!keys) return 'is not grouped';
  return keys.length === 0 ? 'gives a single row' : `has a row for each ${printAll(keys)}`;
}

function printAll(keys: readonly Expr[]): string {
  return abridged(keys.map((key) => `\`${printExpr(key, { maxNodes: 20 })}\``));
}
