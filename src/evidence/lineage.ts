import { typedText } from './steps.js';
import { significantDigits, TELLING_DIGITS } from './ties/digits.js';
import { type Literal, readsNothing } from './ties/literals.js';
import type { Output } from './ties/output.js';
import type { Pool } from './ties/pool.js';

const MOST_TRIED = 200;

/** The earlier outputs that a step computed from: for each of its inputs, those that can have supplied it. */
export function inputsOf(output: Output, pool: Pool): (readonly Output[])[] {
  const bare = output.literals.length > 0 && readsNothing(output.step);
  const copied: (readonly Output[])[] = [];
  let tried = 0;
  for (const literal of output.literals) {
    if ((bare ? isScale(literal) : !isData(literal, output)) || ++tried > MOST_TRIED) continue;
    const holders = pool.holdersOf(literal.value, output.position);
    if (holders.length > 0) copied.push(queriesFirst(holders));
  }
  return copied.length > 0 || output.isQuery ? copied : framesOf(output, pool);
}

/** Whether a step only passes on what it was given, so that the queries before it stand in its place. */
export function isRelay(output: Output): boolean {
  return !output.isQuery || readsNothing(output.step);
}

/** Code that prints a query's figure again adds nothing to that query. */
export function queriesFirst(outputs: readonly Output[]): readonly Output[] {
  if (outputs.length === 1) return outputs;
  const queries = outputs.filter((output) => output.isQuery);
  return queries.length > 0 ? queries : outputs;
}

function isScale({ value }: Literal): boolean {
  return Number.isInteger(Math.log10(value.approx)) || value.approx <= 2;
}

/** An id or a threshold in a query's conditions is no operand, and a short number or a year can come from anywhere. */
function isData({ role, value }: Literal, { isQuery }: Output): boolean {
  const isYear = Number.isInteger(value.approx) && value.approx >= 1900 && value.approx <= 2100;
  if ((role === 'bound' && isQuery) || isYear || Math.floor(value.approx) === 365) return false;
  return significantDigits(value) + Number(value.approx >= 5000) >= TELLING_DIGITS;
}

/** Code that copies no number works on a result in memory: the latest with each column that it names, or else the last. */
function framesOf(output: Output, pool: Pool): (readonly Output[])[] {
  const earlier = pool.outputs.filter(({ position, isQuery }) => isQuery && position < output.position);
  const proper = earlier.some(({ isPreview }) => !isPreview) ? earlier.filter(({ isPreview }) => !isPreview) : earlier;
  const words = new Set(
    typedText(output.step)
      .toLowerCase()
      .match(/[\p{L}\p{N}_]+/gu),
  );
  const latest = new Map<string, Output>();
  for (const query of proper) {
    for (const name of query.table?.columns ?? []) if (words.has(name.toLowerCase())) latest.set(name.toLowerCase(), query);
  }
  const frames = latest.size > 0 ? [...new Set(latest.values())] : proper.slice(-1);
  return frames.map((frame) => [frame]);
}
