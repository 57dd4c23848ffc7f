import { compareText, excerpt } from '../../core/words.js';
import { canonicalExpr } from '../../sql/canonical.js';
import { wallOf } from '../../sql/conditions/calendar.js';
import { evaluatorOver } from '../../sql/conditions/days.js';
import { type Description, describeColumn } from '../../sql/conditions/descriptions.js';
import { plainGuard } from '../../sql/conditions/guards.js';
import { jointKey, type Key, textKey } from '../../sql/conditions/keys.js';
import type { Choices } from '../../sql/conditions/measures.js';
import { choicesIn, columnsOf, hasChoices, literalsOf } from '../../sql/conditions/mentions.js';
import { outlineOf } from '../../sql/conditions/outline.js';
import { type Finding, MOST_KEPT, Recall } from '../../sql/conditions/recall.js';
import type { Locale } from '../../sql/conditions/term.js';
import type { TimeFrame } from '../../sql/conditions/timeline.js';
import { summarises } from '../../sql/conditions/value-parts.js';
import { NEVER } from '../../sql/conditions/values.js';
import { argsOf, call, type Expr } from '../../sql/expr.js';
import { conjunctsOf, isConstant, mapChildren, memoized, memoizedBriefly, nodesOf } from '../../sql/walk.js';
import { printed } from '../conditions/quoting.js';
import type { Condition } from './shape.js';

/** An expression as one scan's rows see it, with each union's column taken from their branch. */
export function inBranch(expr: Expr, scan: number, choices: Choices): Expr {
  return hasChoices(expr) ? resolved(expr, scan, choices) : expr;
}

function resolved(expr: Expr, scan: number, choices: Choices): Expr {
  const resolve: (node: Expr) => Expr = memoizedBriefly((node) => {
    if (choicesIn(node).length === 0) return node;
    const branch =
      node.kind === 'one-of' && node.branches[choices.get(node.id) ?? node.scans.findIndex((scans) => scans.includes(scan))];
    return branch ? resolve(branch) : mapChildren(node, resolve);
  });
  return resolve(expr);
}

export function sortedOnce(texts: readonly string[]): readonly string[] {
  const isInOrder = texts.every((text, at) => at === 0 || (texts[at - 1] as string) < text);
  return isInOrder ? texts : [...new Set(texts)].sort(compareText);
}

/** One of the conditions that must all hold. */
interface Part {
  readonly expr: Expr;
  /** The columns on which it can be evaluated. */
  readonly names: readonly string[];
  readonly constant: boolean;
  /** Equal for parts that are spelt alike. */
  readonly key: Key | undefined;
}

/** Splits at AND, and at a negated OR. Joins are left out, since one can be written in many ways. */
const partsOf: (condition: Expr) => readonly Part[] = memoized((condition) =>
  conjunctsOf(plainGuard(condition))
    .flatMap((part) => argsOf(argsOf(part, 'not')?.[0], 'or')?.map((arg) => call('not', arg)) ?? part)
    .filter((part) => !isJoin(part))
    .map((expr) => {
      const outline = outlineOf(expr);
      return {
        expr,
        names: !outline && summarises(expr) ? [] : namesIn(expr),
        constant: isConstant(expr),
        key: outline?.columns.reduce((key, { name }) => jointKey(textKey(name), key), outline.key),
      };
    }),
);

function namesIn(expr: Expr): string[] {
  return [...new Set(columnsOf(expr).map(({ name }) => name))];
}

function isJoin(condition: Expr): boolean {
  return (
    argsOf(condition, '=')?.every((side) => side.kind !== 'literal' && columnsOf(side).length > 0 && !summarises(side)) ?? false
  );
}

/** What was made of one column's conditions. */
export interface Described {
  readonly condition: Condition;
  readonly description?: Description;
}

/** A column that is known to hold times. */
export interface TimeColumn {
  readonly name: string;
  readonly type: 'date' | 'timestamp';
  readonly frame?: TimeFrame;
}

/** Conditions by what they admit in each column; undefined when they admit no row at all. */
export function describeConditions(conditions: readonly Expr[], locale: Locale, time?: TimeColumn): Described[] | undefined {
  const described: Described[] = [];
  const byColumn = new Map<string, Part[]>();
  for (const condition of conditions) {
    for (const part of partsOf(condition)) {
      if (part.constant && evaluatorOver([], locale).all([part.expr])([]) === NEVER) return undefined;
      if (part.names.length !== 1 && !part.constant) described.push({ condition: byForm([part.expr]) });
      for (const name of part.names) if (!byColumn.get(name)?.push(part)) byColumn.set(name, [part]);
    }
  }
  byColumn.forEach((own, name) => {
    const found = describeOwn(own, name, locale, name === time?.name ? time : undefined);
    if (!found) return;
    // Kept in order, which for so few is quicker than sorting.
    let place = described.length;
    while (place > 0 && found.condition.is < (described[place - 1] as Described).condition.is) place--;
    described.splice(place, 0, found);
  });
  return described;
}

const descriptions = new Recall<Finding & { readonly found: Described | undefined }>();

/** What the conditions that mention a column admit in it; undefined when that says nothing of the column alone. */
function describeOwn(own: readonly Part[], name: string, locale: Locale, time: TimeColumn | undefined): Described | undefined {
  let key: Key | undefined = jointKey(locale.key, textKey(name));
  if (time) key = jointKey(key, time.frame?.key ?? textKey(time.type));
  for (const part of own) key = jointKey(key, part.key);
  return (descriptions.known(key) ?? descriptions.keep(key, describeAnew(own, name, locale, time, key))).found;
}

function describeAnew(
  own: readonly Part[],
  name: string,
  locale: Locale,
  time: TimeColumn | undefined,
  key: Key | undefined,
): Finding & { found: Described | undefined } {
  const exprs = own.map(({ expr }) => expr);
  const alone = own.filter(({ names }) => names.length === 1).map(({ expr }) => expr);
  const description = describeColumn(exprs, name, locale, time?.type, time?.frame);
  const relatively = (): string[] => atSomeTime(exprs, name, locale, time, key);
  if (!description) return { found: alone.length > 0 ? { condition: byForm(alone, relatively()) } : undefined, fleeting: true };
  const { text, relative = false, withNull, times = [] } = description;
  const or = relative ? [canonicalExpr(call('and', ...exprs)), ...relatively()] : undefined;
  const condition = { on: name, is: `${name} ${text}`, or, with_null: withNull || undefined };
  const says = text !== '' && (alone.length > 0 || text !== 'is not null');
  return { found: says ? { condition, description } : undefined, fleeting: relative || times.length > MOST_KEPT };
}

/** A Wednesday after a February of 29 days, so that a month, 30 days and four weeks ago are three dates. */
const SOME_TIME = wallOf(2024, 3, 20, 10, 17);
const relatives = new Recall<Finding & { readonly forms: string[] }>();

/** What relative dates would admit at one fixed time, by which two spellings compare whenever their trials began. */
function atSomeTime(
  exprs: readonly Expr[],
  name: string,
  locale: Locale,
  time: TimeColumn | undefined,
  key: Key | undefined,
): string[] {
  const known = relatives.known(key);
  if (known) return known.forms;
  const { family, zone, storedIn } = locale;
  const description = describeColumn(exprs, name, { key: locale.key, family, zone, storedIn, now: SOME_TIME }, time?.type);
  return relatives.keep(key, { forms: description?.relative ? [`relative ${name} ${description.text}`] : [], fleeting: false })
    .forms;
}

function byForm(parts: readonly Expr[], forms: readonly string[] = []): Condition {
  const all = parts.length === 1 && parts[0] ? parts[0] : call('and', ...parts);
  // A formula's key does not tell a rank from its reverse.
  const directions = nodesOf(all).flatMap((node) => (node.kind === 'windowed' && node.descending ? ' desc' : []));
  return {
    on: sortedOnce(namesIn(all)).join(),
    is: excerpt(printed(all), 160),
    or: [canonicalExpr(all) + directions.join(), ...forms],
    opaque: excerpt(sortedOnce(literalsOf(all)).join(), 60),
  };
}
