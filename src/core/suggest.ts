import { distance } from 'fastest-levenshtein';

/** The choice that `word` is most likely a misspelling of, if any is near. */
export function nearest(word: string, choices: Iterable<string>): string | undefined {
  let best: string | undefined;
  let least = Math.max(2, Math.floor(word.length / 3)) + 1;
  for (const choice of choices) {
    const edits = distance(word.toLowerCase(), choice.toLowerCase());
    if (edits < least) [best, least] = [choice, edits];
  }
  return best;
}

const MOST_LISTED = 30;

/** The fix for a name that is not among `choices`, where `what` is their plural. */
export function suggest(word: string, choices: readonly string[], what: string): string {
  if (choices.length === 0) return `There are no ${what}.`;
  const near = nearest(word, choices);
  const list = `${choices.slice(0, MOST_LISTED).join(', ')}${choices.length > MOST_LISTED ? ', …' : '.'}`;
  return `${near === undefined ? '' : `Change it to "${near}". `}The ${what} are: ${list}`;
}
