import { columnsBehind } from '../../graders/method/grain-keys.js';
import { timeKeysOf } from '../../graders/method/grain-time.js';
import { canonicalExpr } from '../../sql/canonical.js';
import type { Locale } from '../../sql/conditions/term.js';
import type { Expr } from '../../sql/expr.js';
import type { Output, QueryFacts } from '../../sql/facts.js';
import { isBlank, isNullGuard, SYNONYMS, wrappedBy } from '../../sql/formula/free-forms.js';
import { columnsIn, conjunctsOf, inFirstBranch, isConstant, mapChildren, memoized, nodesOf } from '../../sql/walk.js';
import { allOf } from './conditions.js';
import type { DraftContract } from './entry.js';
import { outputName } from './result.js';
import type { Speller } from './spelling.js';

interface GrainItem {
  readonly item: string;
  /** What the query calls it. */
  readonly label: string;
  /** The columns that it is made from. */
  readonly columns: readonly string[];
}

/** The result's keys as items of a grain. */
export function grainItems(facts: QueryFacts, speller: Speller, locale: Locale): GrainItem[] {
  const keys = facts.groupings
    .map((grouping) => grouping.keys ?? [])
    .reduce((most, own) => (own.length > most.length ? own : most), []);
  const times = timeKeysOf(keys, locale).filter(({ bare, repeats, bucket }) => !bare && (!repeats || bucket !== 'day'));
  const items = keys.flatMap((key) => {
    const columns = columnsIn(key).map(({ name }) => name);
    const [column] = columnsBehind(key);
    const bucket = times.find((time) => time.keys.includes(key))?.bucket;
    const isOneColumn =
      column &&
      columns.every((name) => name === column.name || key.kind === 'one-of' || (key.kind === 'call' && key.name === 'coalesce'));
    if (isConstant(key)) return [];
    const item = bucket ?? (isOneColumn ? speller.column(column) : speller.sql(inFirstBranch(key), false));
    return [{ item, label: outputName(facts, key) ?? item, columns }];
  });
  return [...new Map(items.map((own) => [own.item, own])).values()];
}

const MAX_STEP_NODES = 80;

/** One step for each different measure of the result, without what `decomposition` leaves free. */
export function decompositionSteps(
  facts: QueryFacts,
  speller: Speller,
  windowColumn: string | undefined,
): NonNullable<DraftContract['decomposition']> {
  const plain = plainFormula(windowColumn);
  const steps = new Map<string, { name: string; sql: string }>();
  for (const output of facts.outputs.flatMap(byBranch)) {
    const formula = plain(inFirstBranch(output.expr));
    const aggregates = nodesOf(formula, ({ kind }) => kind !== 'aggregate').filter(({ kind }) => kind === 'aggregate');
    // A comparison of periods is the same measure twice, and a rank or a label is no measure.
    const distinct = new Set(aggregates.map((aggregate) => canonicalExpr(aggregate))).size;
    const isMeasure =
      formula.kind === 'aggregate' ||
      (formula.kind === 'call' && distinct === aggregates.length && !nodesOf(formula).some(({ kind }) => kind === 'windowed'));
    for (const expr of aggregates.length > 0 && isMeasure ? [formula] : aggregates) {
      const key = canonicalExpr(expr);
      if (steps.has(key) || nodesOf(expr).length > MAX_STEP_NODES) continue;
      const sql = speller.formula(expr);
      const label = expr === formula && output.name.replaceAll('_', ' ').trim();
      const isFree = label && ![...steps.values()].some(({ name }) => name === label);
      steps.set(key, { name: isFree ? label : sql, sql });
    }
  }
  return [...steps.values()];
}

/** A union may stack a different measure in each branch of one column. */
function byBranch(output: Output): Output[] {
  const { expr } = output;
  return expr.kind === 'one-of' ? expr.branches.flatMap((branch) => byBranch({ ...output, expr: branch })) : [output];
}

function plainFormula(windowColumn: string | undefined): (expr: Expr) => Expr {
  const binds = (guard: Expr): boolean =>
    nodesOf(guard).some((node) => node.kind === 'subquery' || (node.kind === 'column' && node.name !== windowColumn));
  const plain: (expr: Expr) => Expr = memoized((expr) => {
    const wrapped = expr.kind === 'cast' && expr.to === 'date' ? undefined : wrappedBy(expr);
    if (wrapped && !(expr.kind === 'call' && expr.name.endsWith('date'))) return plain(wrapped);
    const [only, another] = expr.kind === 'case' ? expr.branches : [];
    if (expr.kind === 'case' && only && !another) {
      if (isBlank(only.value) && isNullGuard(only.when, [expr.otherwise])) return plain(expr.otherwise);
      const guards = conjunctsOf(only.when).filter((guard) => binds(guard) && !isNullGuard(guard, [only.value]));
      if (isBlank(expr.otherwise))
        return guards.length === 0
          ? plain(only.value)
          : { ...expr, branches: [{ when: allOf(guards), value: plain(only.value) }] };
    }
    const mapped = expr.kind === 'case' ? expr : mapChildren(expr, plain);
    if (mapped.kind === 'call' && SYNONYMS.get(mapped.name) === '/') return { ...mapped, name: '/' };
    if (mapped.kind !== 'aggregate' || expr.kind !== 'aggregate' || !expr.filter) return mapped;
    const guards = conjunctsOf(expr.filter).filter(binds);
    return { ...mapped, filter: guards.length > 0 ? allOf(guards) : undefined };
  });
  return plain;
}
