import type { Reading } from '../text/reading.js';
import { scanPhrase } from '../text/scan.js';
import type { Output } from './ties/output.js';

/** For each item of a result that the answer names, such as a product or a person, the outputs that hold it. */
export function namedItems(reading: Reading, question: string, outputs: readonly Output[]): Output[][] {
  const asked = scanPhrase(question, reading.lexicon).sentences;
  const holders = new Map<string, Set<Output>>();
  const given = new Set<string>();
  for (const output of outputs) {
    const names = output.rowKeys(reading.lexicon)?.names;
    if (!names) continue;
    const namedIn = (sentences: Reading['sentences']): string[] =>
      sentences.flatMap((sentence) => names.mentionsIn(sentence)).map(({ values }) => values[0]?.text.toLowerCase() ?? '');
    for (const item of namedIn(reading.sentences)) holders.set(item, (holders.get(item) ?? new Set()).add(output));
    for (const item of namedIn(asked)) given.add(item);
    // What a query asks for by name, it did not find.
    for (const [, item = ''] of output.step.sql?.matchAll(/(?:=|like)\s*'%?([^'%]{1,80})%?'/gi) ?? [])
      given.add(item.toLowerCase());
  }
  const items = [...holders].filter(([item]) => !/^\d\d?$/.test(item));
  const found = items.filter(([item]) => !given.has(item));
  const needs = (found.length > 0 ? found : items).map(([, all]) => [...all]);
  const proper = needs.map((all) => all.filter(({ isPreview }) => !isPreview)).filter(({ length }) => length > 0);
  // A name that only a peek shows is no reason to set the real query aside.
  return proper.length > 0 || (found.length === 0 && outputs.some(({ isPreview }) => !isPreview)) ? proper : needs;
}
