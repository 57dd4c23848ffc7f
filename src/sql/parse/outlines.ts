import { ownText } from '../vocabulary.js';
import { type HoleKind, markerOf, type Template } from './holes.js';

/** Between two tokens that have no space between them, where that may matter. */
export const GLUE = '';

/** The pieces that stand for holes. No token starts with a space. */
export const HOLES = { query: ' query', value: ' value', string: ' string', number: ' number', alias: ' alias' } as const;

/** In pieces. A long one counts as several. */
const BUDGET = 60_000;
let used = 0;

/** The start of a phrase, piece by piece, in a tree of all the phrases that have been met. Finding one builds no text. */
export class Outline {
  /** Undefined until the parser has seen the phrase that ends here, and null if it cannot stand alone. */
  template: Template | null | undefined;
  readonly #before: Outline | undefined;
  readonly #piece: string;
  // Most have a single way on.
  #first: Outline | undefined;
  #others: Map<string, Outline> | undefined;

  constructor(before?: Outline, piece = GLUE) {
    this.#before = before;
    this.#piece = piece;
  }

  plus(piece: string): Outline {
    const first = this.#first;
    if (first !== undefined && first.#piece === piece) return first;
    return this.#others?.get(piece) ?? this.#add(ownText(piece));
  }

  /** The phrase as SQL, from after `start`, with a marker in each hole. */
  sqlAfter(start: Outline): string {
    const pieces: string[] = [];
    for (let at: Outline | undefined = this; at && at !== start; at = at.#before) pieces.push(at.#piece);
    let holes = 0;
    return pieces.reverse().reduce((sql, piece, at) => {
      const space = at === 0 || piece === GLUE || pieces[at - 1] === GLUE || piece === '(' ? '' : ' ';
      return sql + space + (piece.startsWith(' ') ? markerOf(piece.slice(1) as HoleKind, holes++) : piece);
    }, '');
  }

  #add(piece: string): Outline {
    const next = new Outline(this, piece);
    used += 1 + (piece.length >> 6);
    if (!this.#first) this.#first = next;
    else {
      this.#others ??= new Map();
      this.#others.set(piece, next);
    }
    return next;
  }
}

let root = new Outline();

/** Where a dialect's phrases start. All are forgotten when the budget is spent. */
export function outlinesOf(dialect: string): Outline {
  if (used > BUDGET) {
    root = new Outline();
    used = 0;
  }
  return root.plus(dialect);
}
