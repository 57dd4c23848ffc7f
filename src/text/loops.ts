/** Only a stretch of so many characters is taken for a loop. */
const MIN_LOOP = 20_000;
const PROBE = 1000;
/** The rounds that are read at each end of a loop. */
const KEPT_ROUNDS = 3;
/** The end of a sentence or of a line, but not between a table's rows, whose number counts towards its total. */
const BOUNDARY = /[.!?] |[。！？]|\n(?![^\n]*\|)/;
/** A loop that never ends comes to no total, so the end of a row, a clause or a number will do. */
const LAST_BOUNDARY = /[\n，]|[,\d] /;

/**
 * A model that is stuck says the same thing until it is cut off, and the hundredth time adds nothing to the third.
 * This blanks the middle rounds of each such loop in the folded text, which keeps its length.
 */
export function withoutLoops(text: string, folded: string): string {
  let kept = '';
  let done = 0;
  for (let at = MIN_LOOP / 2; at + PROBE < text.length; at += MIN_LOOP / 2) {
    const round = text.slice(at + 1, at + MIN_LOOP / 2 + PROBE).indexOf(text.slice(at, at + PROBE)) + 1;
    if (round === 0) continue;
    let start = at;
    let end = at + round;
    while (start > done && text[start - 1] === text[start - 1 + round]) start--;
    while (end < text.length && text[end] === text[end - round]) end++;
    at = Math.max(at, end - MIN_LOOP / 2);

    const first = start + KEPT_ROUNDS * round;
    const sample = text.slice(first, first + 2 * round);
    const boundary = BOUNDARY.exec(`${sample}|`) ?? (end === text.length ? LAST_BOUNDARY.exec(sample) : null);
    // An even number go, since a round may open or close a code fence.
    const rounds = (Math.floor((end - first) / round) - KEPT_ROUNDS - 2) & ~1;
    if (end - start < MIN_LOOP || !boundary || rounds < 1) continue;
    const cut = first + boundary.index + boundary[0].length;
    kept += folded.slice(done, cut) + ' '.repeat(rounds * round);
    done = cut + rounds * round;
  }
  return done === 0 ? folded : kept + folded.slice(done);
}
