import type { Expr } from '../expr.js';
import { jointKey, type Key, textKey } from './keys.js';
import type { Scenario } from './scenarios.js';

/** What a scenario's conditions come to for the columns in question. */
export interface Gist {
  readonly scenario: Scenario;
  /** Its conditions and guards, less those on other columns that some row surely meets. */
  readonly conditions: readonly Expr[];
  /** Equal for gists that evaluate alike, in whatever query. */
  readonly key: Key | undefined;
}

const GUARDS = textKey('guards');

/** `names` are those of the columns in question. */
export function gistOf(scenario: Scenario, guards: readonly Expr[], names: readonly string[]): Gist {
  const { evaluator, source, pairing } = scenario;
  const own = scenario.conditions;
  const conditions: Expr[] = [];
  let key = pairing.length === 0 && own.length === source.conditions.length ? evaluator.key : undefined;
  for (let at = 0; at < own.length + guards.length; at++) {
    const condition = (at < own.length ? own[at] : guards[at - own.length]) as Expr;
    if (at === own.length) key = jointKey(key, GUARDS);
    if (evaluator.ignores(condition, names)) continue;
    conditions.push(condition);
    key = jointKey(key, evaluator.keyOf(condition, names));
  }
  return { scenario, conditions, key };
}

/** The key of a finding from some gists, after that of whatever else it depends on. */
export function keyOfGists(start: Key | undefined, gists: readonly Gist[]): Key | undefined {
  let key = start;
  for (const gist of gists) key = jointKey(key, gist.key);
  return key;
}

/** Whether evaluating some gists read the trial's clock. */
export function readClock(gists: readonly Gist[]): boolean {
  return gists.some(({ scenario }) => scenario.evaluator.scope.relative);
}
