import { includesExpr, sameExpr } from '../../sql/equality.js';
import { argsOf, type Case, type Column, type Expr } from '../../sql/expr.js';
import type { Grouping, QueryFacts } from '../../sql/facts.js';
import { dateOf, unwrapped, wrappedBy } from '../../sql/formula/free-forms.js';
import { columnsIn, isConstant, nodesOf, reach } from '../../sql/walk.js';

const KEEPS_APART = /^(?:[lr]?trim|upper|lower|initcap|to_varchar|coalesce|ifnull|nvl|isnull|concat|\|\|)$/;
const UNPACKS = /json|^(?:unnest|explode|explode_outer|arrayjoin|subscript|field|get|get_path)$/;
const LABEL_SUFFIX = /(?:^|_)(?:name|label|title|desc|description|code|nm|no|number)$|名称?$|编[码号]$/;
const ID_SUFFIX = /(?:^|_)(?:id|key|sk|identifier)$|ID$/i;

/** The columns whose values a key keeps apart: itself, under casts, trimming, a default for NULL, a prefix or new labels. */
export function columnsBehind(key: Expr): Column[] {
  if (key.kind === 'column') return [key];
  const parts = (expr: Expr): readonly Expr[] => {
    if (expr.kind === 'one-of') return expr.branches;
    if (expr.kind === 'case') return relabelled(expr);
    if (dateOf(expr) || expr.kind === 'subquery' || (expr.kind === 'call' && expr.name.endsWith('round'))) return [];
    if (expr.kind === 'call' && KEEPS_APART.test(expr.name)) return expr.args;
    const wrapped = wrappedBy(expr);
    return wrapped ? [wrapped] : [];
  };
  return reach(key, parts).filter((expr) => expr.kind === 'column');
}

/** The columns that a key strings together, where it has several: `region || channel`. */
export function columnsJoinedIn(key: Expr): Column[] {
  const columns = key.kind === 'column' ? [] : columnsBehind(key);
  const isText = (node: Expr): boolean => argsOf(node, '||') !== undefined || argsOf(node, 'concat') !== undefined;
  return columns.length > 1 && nodesOf(key).some(isText) ? columns : [];
}

/** What a CASE gives new names to, if it merges no two values. */
function relabelled({ branches, otherwise }: Case): Expr[] {
  const subjectOf = (when: Expr): Expr => {
    // NULL and the empty string are one value to a reader.
    const [test = when, another] = argsOf(when, 'or')?.filter((part) => !argsOf(part, 'is-null')) ?? [];
    return another ? when : (argsOf(test, '=')?.find((side) => !isConstant(side)) ?? argsOf(test, 'is-null')?.[0] ?? when);
  };
  const tested = branches.map(({ when }) => subjectOf(when));
  const [subject] = tested;
  const labels = branches.map(({ value }) => (value.kind === 'literal' ? value.text : undefined));
  if (!subject || !tested.every((other) => sameExpr(other, subject)) || labels.includes(undefined)) return [];
  const isFlag = subject === branches[0]?.when;
  const keepsRest = isFlag || sameExpr(otherwise, subject) || (otherwise.kind === 'literal' && otherwise.type === 'null');
  return keepsRest && new Set(labels).size === labels.length ? [subject] : [];
}

/** An expression with all that a grouping's joins make equal to it. */
export function equalsOf(expr: Expr, { holds }: Grouping): Expr[] {
  const pairs: (readonly Expr[])[] = [];
  for (const condition of holds) {
    const pair = argsOf(condition, '=');
    if (pair && !pair.some(isConstant)) pairs.push(pair);
  }
  const equals = [expr];
  for (const member of equals) {
    for (const pair of pairs) if (includesExpr(pair, member)) equals.push(...pair.filter((side) => !includesExpr(equals, side)));
  }
  return equals;
}

/** Whether, by their names, one column identifies the same thing as another: `store_name` and `store_id`. */
export function namesSameThing(a: Column, b: Column, facts: QueryFacts): boolean {
  const things = ({ name, scans }: Column): string[] => {
    const stem = name.replace(LABEL_SUFFIX, '').replace(ID_SUFFIX, '');
    return stem === '' ? scans.map((scan) => (facts.scans[scan]?.table.at(-1) ?? '').replace(/^dim_|s$/g, '')) : [stem];
  };
  return things(a).some((thing) => things(b).includes(thing));
}

/** A column that names each branch of a UNION, as `'web' as channel` does. No table has it, so it goes by its alias. */
export function isBranchTag(expr: Expr): boolean {
  if (expr.kind !== 'one-of') return false;
  const tags = expr.branches.map(unwrapped);
  const texts = tags.map((tag) => tag.kind === 'literal' && tag.type === 'string' && tag.text);
  return texts.every(Boolean) && new Set(texts).size === texts.length;
}

/** A value that is taken out of a struct, an array or JSON, and so has no column's name of its own. */
export function isNestedValue(expr: Expr): boolean {
  return nodesOf(expr).some((node) =>
    node.kind === 'column' ? /[.[]/.test(node.name) : node.kind === 'call' && UNPACKS.test(node.name),
  );
}

/** Whether a key's value follows from some columns. */
export function dependsOnlyOn(key: Expr, isGiven: (column: Column) => boolean): boolean {
  return columnsIn(key).every(isGiven) && !nodesOf(key).some(({ kind }) => ['opaque', 'aggregate', 'windowed'].includes(kind));
}
