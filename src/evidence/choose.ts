import type { Step } from '../trace/trace.js';
import type { Drawn } from './artifacts.js';
import { fewestCovering } from './cover.js';
import { inputsOf, isRelay, queriesFirst } from './lineage.js';
import type { Derivation } from './ties/derivation.js';
import type { Finding } from './ties/finding.js';
import type { Output } from './ties/output.js';
import type { Pool } from './ties/pool.js';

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
  readonly indirect: readonly Output[];
}

/** Picks the fewest outputs that hold the answer's figures, and follows them back to queries. Of equals, the least `shortfall` wins. */
export function chooseEvidence(claims: Claims, pool: Pool, shortfall: (step: Step) => number): Choice {
  const prefer = (equals: readonly Output[]): Output => bestOf(equals, shortfall);
  const needs: Need[] = [];
  for (const finding of claims.findings) if (finding.status === 'tied' && !finding.weak) addNeeds(needs, finding, pool);
  for (const holders of claims.artifacts) needs.push(holders.map(({ output }) => output));

  const read = fewestCovering(needs.length > 0 ? needs : weakNeeds(claims, pool), prefer);
  const queries: Output[] = [];
  const indirect: Output[] = [];
  // Inputs are added while the list is walked. They are always earlier, so this ends.
  const reached = [...read];
  const isReached = (output: Output): boolean => reached.includes(output);
  for (const output of reached) {
    const inputs = inputsOf(output, pool);
    if (inputs.length > 0) {
      const open = inputs.filter((holders) => !holders.some(isReached));
      reached.push(...fewestCovering(open, prefer));
      for (const holders of inputs) indirect.push(holders.find(isReached) as Output);
    }
    if (output.isQuery && !(inputs.length > 0 && isRelay(output))) queries.push(output);
  }
  if (queries.length > 1) queries.sort((a, b) => a.position - b.position);
  return { queries, read, indirect };
}

/** Figures that may be coincidences are weighed together with the items that the answer names. */
function weakNeeds(claims: Claims, pool: Pool): Need[] {
  const items = claims.namedItems();
  if (items.length > 0) return items;
  const weak: Need[] = [];
  for (const finding of claims.findings) if (finding.status !== 'untied') addNeeds(weak, finding, pool);
  const proper = weak.filter((need) => need.some(({ isPreview }) => !isPreview));
  return proper.length > 0 || pool.outputs.some(isProperQuery) ? proper : weak;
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
function addNeeds(needs: Need[], { derivations }: Finding, pool: Pool): void {
  let shown: Output[] | undefined;
  for (const { output } of derivations) {
    if (!output || output.step.kind === 'lookup') continue;
    if (!shown) shown = [output];
    else if (!shown.includes(output)) shown.push(output);
  }
  if (shown) needs.push(queriesFirst(shown));
  else
    for (const operand of derivations[0]?.operands ?? []) if (typeof operand !== 'number') needs.push(holdersOf(operand, pool));
}

function holdersOf({ parts: [datum], output }: Derivation, pool: Pool): Need {
  const same = datum && 'value' in datum ? pool.holdersOf(datum.value, Number.POSITIVE_INFINITY) : [];
  return queriesFirst(same.filter((other) => other === output || !other.isPreview));
}
