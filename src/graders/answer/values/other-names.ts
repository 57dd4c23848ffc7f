import { says, sentenceBefore } from '../../../text/clauses.js';
import { DIMENSIONS } from '../../../text/families.js';
import { sharesAny } from '../../../text/few.js';
import type { NameIndex } from '../../../text/names.js';
import type { Figure, Reading } from '../../../text/reading.js';
import { isSpecific, type Subject } from '../../../text/subjects.js';
import { isContent } from '../../../text/terms.js';
import { holds, is, type Token, tokenAt } from '../../../text/tokens.js';
import { type Key, keysNamedIn } from './keys.js';
import type { Target } from './target.js';

/** Whether a figure's nearest key is not the one that the name names. */
export function hasOtherKey(figure: Figure, target: Target, reading: Reading, keys: NameIndex<Key>): boolean {
  const wanted = keysNamedIn(target.written, keys);
  if (wanted.length === 0 && !says(target.written, 'totals')) return false;
  const owners = keys.ownersOf(figure, sentenceBefore(reading, figure.sentence));
  if (!owners) return false;
  if (wanted.length === 0)
    return owners.depth === 0 && owners.values.some(({ hasSiblings }) => hasSiblings) && isOneRow(figure, target, keys);
  if (sharesAny(owners.values, wanted)) return false;
  const alike = owners.values.filter(({ column }) => wanted.some((key) => key.column === column));
  return alike.length > 0 && !alike.some(({ text }) => wanted.some((key) => key.text === text));
}

/** A name with no key means the whole, unless the question picks a row. */
function isOneRow(figure: Figure, { question, extreme, subject }: Target, keys: NameIndex<Key>): boolean {
  const picksRow =
    extreme ||
    holds(question.tokens, 'topic.highest') ||
    holds(question.tokens, 'topic.lowest') ||
    subject.topics.some((topic) => DIMENSIONS.has(topic));
  const listsKeys =
    keys.mentionsIn(figure.sentence).length > 1 &&
    !figure.sentence.tokens.slice(Math.max(figure.from - 40, 0), figure.from).some(({ inFigure }) => inFigure);
  const isAsked = figure.labels[0]?.tokens.some((token) => isContent(token) && question.specifics.includes(token.stem));
  return !picksRow && !isAsked && !listsKeys && !holds(figure.labels[0]?.tokens ?? [], 'totals');
}

/** With no result to list the keys, their form still shows: "store B" is not "store A", nor 越秀店 天河店, nor Globex Acme. */
export function hasOtherName(figure: Figure, labels: readonly Subject[], target: Target, reading: Reading): boolean {
  const { subject } = target;
  const label = subject.specifics.length === 0 ? undefined : labels.find(({ specifics }) => specifics.length > 0);
  return (
    label !== undefined && !sharesAny(label.specifics, subject.specifics) && isNamedAlike(figure, label, labels, target, reading)
  );
}

function isNamedAlike(
  { sentence }: Figure,
  label: Subject,
  labels: readonly Subject[],
  { subject, name }: Target,
  { text }: Reading,
): boolean {
  const [mine, theirs] = [namedKinds(subject, name), namedKinds(label, text)];
  if ([...mine].some((kind) => kind !== 'proper' && theirs.has(kind))) return true;
  // "The latter" picks one of two names, though the words around it hold both.
  const isPicked = sentence.referents.some(({ tokens }) => sharesAny(tokens, label.tokens));
  const namesMine = !isPicked && labels.some(({ specifics }) => sharesAny(specifics, subject.specifics));
  return mine.has('proper') && theirs.has('proper') && !namesMine;
}

/** How a label names a thing: by a letter or number, by a word beside "store" or its kin, or by a capital. */
function namedKinds({ tokens }: Subject, written: string): Set<string> {
  const kinds = new Set<string>();
  const dimensionOf = (token: Token | undefined): string | undefined =>
    token?.lists.topics.find((topic) => DIMENSIONS.has(topic));
  for (const [at, token] of tokens.entries()) {
    if (!isSpecific(token)) continue;
    const isCapital = /^[A-Z][a-z]/.test(written.slice(token.start, token.start + 2));
    if (token.capital || token.kind === 'number') kinds.add('id');
    else if (token.kind === 'han' && tokens[at + 1]?.text === '店' && tokenAt(tokens, at - 1)?.kind === 'han')
      kinds.add('topic.store');
    else if (isCapital)
      kinds.add(
        dimensionOf(tokens[at + 1]) ??
          dimensionOf(tokenAt(tokens, at - 1)) ??
          (tokens.some((other) => other !== token && isContent(other) && /[a-z]/.test(written.charAt(other.start))) &&
          at === 0 &&
          !is(tokens[1], 'topic.revenue')
            ? 'word'
            : 'proper'),
      );
  }
  kinds.delete('word');
  return kinds;
}
