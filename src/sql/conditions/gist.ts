import type { Expr } from '../expr.js';
import type { Evaluator } from './evaluator.js';
import { outlineOf } from './outline.js';
import { type Finding, Recall } from './recall.js';
import type { Scenario } from './scenarios.js';
import { SURE } from './values.js';

/** What a scenario's conditions come to for the columns in question. */
export interface Gist {
  readonly scenario: Scenario;
  /** Its conditions and guards, less those on other columns that some row surely meets. */
  readonly conditions: readonly Expr[];
  /** Equal for gists that evaluate alike, in whatever query. */
  readonly key: string | undefined;
}

const asides = new Recall<Finding & { readonly idle: boolean }>();

/** `names` are those of the columns in question. */
export function gistOf(scenario: Scenario, guards: readonly Expr[], names: readonly string[]): Gist {
  const { evaluator, source, pairing } = scenario;
  const conditions: Expr[] = [];
  let key = pairing.length === 0 && scenario.conditions.length === source.conditions.length ? evaluator.key : undefined;
  for (const list of [scenario.conditions, guards]) {
    for (const condition of list) {
      const own = evaluator.keyOf(condition);
      // Another table's column of the same name takes no slot, yet it says something of the type.
      const named = outlineOf(condition)?.columns.map(({ name }) => names.indexOf(name)) ?? [];
      const aside = own !== undefined && named.every((place) => place < 0);
      if (aside && asides.get(evaluator.key + own, () => tryAside(evaluator, condition)).idle) continue;
      conditions.push(condition);
      key = key === undefined || own === undefined ? undefined : key + own + named.join();
    }
    key &&= `${key};`;
  }
  return { scenario, conditions, key };
}

function tryAside(evaluator: Evaluator, condition: Expr): Finding & { readonly idle: boolean } {
  const apart = evaluator.fresh();
  const idle = apart.all([condition])([]) === SURE && !apart.doubt;
  return { idle, fleeting: apart.scope.relative };
}
