import { cellText } from '../../../core/table.js';
import type { Reading } from '../../../text/reading.js';
import { isContent } from '../../../text/terms.js';
import type { Token } from '../../../text/tokens.js';
import type { Delivered, Quoted } from './delivered.js';
import type { Fault } from './fault.js';

/** A key that is fit to be shown as it is. A code, an id or a stand-in for "none" is often put in other words. */
const SHOWN_AS_IS =
  /^(?!unknown|other|none|null|missing|unassigned|未知|其[他它])(?:[a-z]{4,}(?: [a-z]+){0,2}|\p{sc=Han}{2,8})$/iu;
/** Topics that may be a row's name. The others say what is measured. */
const PLACES = /east|west|north|south|central|online|offline/;
const TAKES_FIGURE = /^(?:had|made|brought|generated|earned|contributed|recorded|posted|took|sold|led)$/;
/** These stand where a name would, and point to a row without naming it. */
const RANKS =
  /^(?:first|second|third|fourth|fifth|last|next|runner|winner|leader|best|worst|top|bottom|highest|lowest|largest|smallest|strongest|weakest|peak|high|low|floor|ceiling|max\w*|min\w*|median|others?|rest|remain\w+|another|one|each|none|最)$/;

/** Figures that are put to a name which the result does not have, in place of their row's own. */
export function checkStrangers(delivered: Delivered): void {
  const { own, quoted } = delivered;
  if (own.keyColumns.length !== 1 || own.table.rows.length < 2 || quoted.every(({ isNamed }) => isNamed)) return;
  for (const fault of strangersIn(delivered)) delivered.note(fault);
}

function strangersIn({ own, reading, quoted: all, trial: { question } }: Delivered): Fault[] {
  const column = own.keyColumns[0] as number;
  const unnamed = all.filter(({ isNamed }) => !isNamed);
  const hasNamed = unnamed.length < all.length;
  const given = [question, ...own.table.columns, ...own.steps.map(({ sql }) => sql)].join('\n').toLowerCase();
  const mentioned = new Set(
    reading.sentences.flatMap((sentence) => own.keys.names.mentionsIn(sentence).flatMap(({ values }) => values)),
  );

  return unnamed.flatMap((quoted): Fault[] => {
    const { figure, measure, datum } = quoted;
    const key = cellText(own.table.rows[datum.row]?.[column]);
    if (!SHOWN_AS_IS.test(key) || /^[A-Z ]+$/.test(key)) return [];
    if (own.keys.labelsOf(datum.row).some((label) => mentioned.has(label))) return [];
    const name = nameGiven(quoted, reading, given, hasNamed);
    // Where no key is given as it is, lower-case keys may all have been put in other words.
    if (!name || mayStandFor(name, key) || (!hasNamed && !/^[A-Z]/.test(key))) return [];
    const step = own.stepOf(datum.row).index;
    const reason = `The answer gives "${figure.text}" for ${name}, but step ${step} has no such row, and has ${own.describe(measure, datum)}.`;
    return [{ cause: 'wrong-key', reason, span: figure.span, step }];
  });
}

/** The name that opens a figure's label or follows "in", where the question and the query do not have it. */
function nameGiven({ figure, measure }: Quoted, { text }: Reading, given: string, isListed: boolean): string | undefined {
  const { sentence, labels } = figure;
  const isStrange = (token: Token): boolean =>
    isContent(token) &&
    (token.kind === 'han' || !token.lists.topics.some((list) => !PLACES.test(list))) &&
    !measure.speaksOf(token.stem) &&
    (token.kind === 'han'
      ? !/^[第合总共其]/.test(token.text)
      : /^\p{Lu}/u.test(text.charAt(token.start)) && !given.includes(token.stem));
  const label = labels[0]?.tokens ?? [];
  const placed = label.find((token, at) => /^(?:in|from)$/.test(label[at - 1]?.text ?? '') && isStrange(token));
  const opening = placed ?? label.find(({ kind }) => kind === 'word' || kind === 'han');
  const from = opening ? sentence.tokens.indexOf(opening) : -1;
  let to = from;
  while (from >= 0 && to < sentence.tokens.length && isStrange(sentence.tokens[to] as Token)) to++;
  const [last, next] = [sentence.tokens[to - 1], sentence.tokens[to]];
  if (!opening || !last || !next || to === from || to > figure.from || RANKS.test(opening.text)) return undefined;
  const name = text.slice(opening.start, last.end);
  if (placed) return name;
  const isHeading = /^[-–—:|]$/.test(next.text);
  // A word before a colon is a row's name only in a list of them.
  if (isHeading || opening.kind === 'han') return isHeading && isListed && !given.includes(name.toLowerCase()) ? name : undefined;
  return TAKES_FIGURE.test(next.text) || (measure.speaksOf(next.stem) && isListed) ? name : undefined;
}

/** A translation, an abbreviation or a longer form. */
function mayStandFor(name: string, key: string): boolean {
  if (isHan(name) !== isHan(key)) return true;
  if (isHan(key)) return [...name].every((char) => key.includes(char)) || [...key].every((char) => name.includes(char));
  const [said, meant] = [name.toLowerCase(), key.toLowerCase()];
  return name === name.toUpperCase() || said.slice(0, 3) === meant.slice(0, 3) || said.includes(meant) || meant.includes(said);
}

function isHan(text: string): boolean {
  return /\p{sc=Han}/u.test(text);
}
