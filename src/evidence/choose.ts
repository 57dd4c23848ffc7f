import type { Step } from '../core/trace.js';
import type { Drawn } from './artifacts.js';
import { fewestCovering } from './cover.js';
import { inputsOf, isRelay, queriesFirst } from './lineage.js';
import type { Derivation } from './ties/derivation.js';
import type { Output } from './ties/output.js';
import type { Pool } from './ties/pool.js';
import type { Finding } from './ties/tie-figures.js';

type Need = readonly Output[];

/** What an answer draws on. */
export interface Claims {
  readonly findings: readonly Finding[];
  readonly artifacts: readonly (readonly Drawn[])[];
  namedItems(): Need[];
}

export interface Choice {
  /** The evidence queries, in order. */
  readonly queries: readonly Output[];
  /** Every output that the answer is read from, code steps too. */
  readonly read: ReadonlySet<Output>;
  /** Queries that reach the answer through a later step, so that any of their columns may count. */
  readonly indirect: ReadonlySet<Output>;
}

/** Picks the fewest outputs that hold the answer's figures, and follows them back to queries. Of equals, the least `shortfall` wins. */
export function chooseEvidence(claims: Claims, pool: Pool, shortfall: (step: Step) => number): Choice {
  const prefer = (equals: readonly Output[]): Output => bestOf(equals, shortfall);
  const needsOfAll = (findings: readonly Finding[]): Need[] => {
    const needs: Need[] = [];
    for (const finding of findings) needs.push(...needsOf(finding, pool));
    return needs;
  };
  const drawn = claims.artifacts.map((holders) => holders.map(({ output }) => output));

  let needs = needsOfAll(claims.findings.filter(({ status, weak }) => status === 'tied' && !weak));
  if (needs.length + drawn.length === 0) {
    // Figures that may be coincidences are weighed together with the items that the answer names.
    const weak = needsOfAll(claims.findings.filter(({ status }) => status !== 'untied'));
    const items = claims.namedItems();
    const proper = weak.filter((need) => need.some(({ isPreview }) => !isPreview));
    needs = items.length > 0 ? items : proper.length > 0 || pool.outputs.some(isProperQuery) ? proper : weak;
  }

  const read = fewestCovering(needs.concat(drawn), prefer);
  const queries: Output[] = [];
  const indirect = new Set<Output>();
  // A set visits what is added while it is walked, and inputs are always earlier, so this ends.
  const reached = new Set(read);
  for (const output of reached) {
    const inputs = inputsOf(output, pool);
    const open = inputs.filter((holders) => !holders.some((holder) => reached.has(holder)));
    if (open.length > 0) for (const input of fewestCovering(open, prefer)) reached.add(input);
    for (const holders of inputs) indirect.add(holders.find((holder) => reached.has(holder)) as Output);
    if (output.isQuery && !(isRelay(output) && inputs.length > 0)) queries.push(output);
  }
  return { queries: queries.sort((a, b) => a.position - b.position), read, indirect };
}

/** The latest, previews last, of those that keep best to the contract. Finding a shortfall parses SQL, so few are asked for. */
function bestOf(equals: readonly Output[], shortfall: (step: Step) => number): Output {
  const ranked = equals.toSorted((a, b) => Number(a.isPreview) - Number(b.isPreview) || b.position - a.position);
  if (ranked.length === 1) return ranked[0] as Output;
  return (
    ranked.find(({ step }) => shortfall(step) === 0) ?? ranked.reduce((a, b) => (shortfall(b.step) < shortfall(a.step) ? b : a))
  );
}

function isProperQuery({ isQuery, isPreview }: Output): boolean {
  return isQuery && !isPreview;
}

/** A figure that is read off needs one of the outputs that show it. One that is worked out needs each of its operands. */
function needsOf({ derivations }: Finding, pool: Pool): Need[] {
  const shown: Output[] = [];
  for (const { output } of derivations)
    if (output && output.step.kind !== 'lookup' && !shown.includes(output)) shown.push(output);
  if (shown.length > 0) return [queriesFirst(shown)];
  const cells = (derivations[0]?.operands ?? []).filter((operand): operand is Derivation => typeof operand !== 'number');
  return cells.map(({ parts: [datum], output }) => {
    const same = datum && 'value' in datum ? pool.holdersOf(datum.value, Number.POSITIVE_INFINITY) : [];
    return queriesFirst(same.filter((other) => other === output || !other.isPreview));
  });
}
