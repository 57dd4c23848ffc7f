import type { Expectation } from '../core/contract.js';
import type { Decimal } from '../core/decimal.js';
import type { Stance } from '../core/grade.js';
import type { Span } from '../core/verdict.js';
import type { Gist } from './gists.js';
import type { Lexicon } from './lexicon.js';
import type { ListMask } from './lists.js';
import type { NamedPeriod } from './periods.js';
import type { Referent } from './referents.js';
import type { Subject } from './subjects.js';
import type { Token } from './tokens.js';

/** A sentence, list item, heading, table row or line of code. */
export interface Sentence extends Span {
  readonly index: number;
  readonly kind: 'prose' | 'item' | 'heading' | 'header' | 'row' | 'code';
  /** The line of the answer on which it starts, from 0. */
  readonly line: number;
  readonly tokens: readonly Token[];
  /** The word lists of which it holds a phrase. */
  readonly mask: ListMask;
  /** What introduces it: its parent item, the line before its list or table, or its heading. */
  readonly lead?: Sentence;
  /** The cells of a table's row or header. */
  readonly cells?: readonly (readonly Token[])[];
  /** The header of a row's table. */
  readonly header?: Sentence;
  /** What "the former" and "the latter" stand for in it. */
  referents: readonly Referent[];
  /** Its words as a label for the figures under it, kept here once one has needed them. */
  asLabel?: Label;
}

/** Words that say what a figure measures. */
export interface Label {
  readonly tokens: readonly Token[];
  /** Kept here by `subjectOf` and `gistOf` once they have been worked out. */
  subject?: Subject;
  gist?: Gist;
}

export type Unit = 'plain' | 'money' | 'percent' | 'points' | 'times';

/** A quantity as it is written, before its sentence says what it measures. */
export interface Quantity {
  readonly span: Span;
  readonly text: string;
  /** Signed and multiplied out: `$1.2M` is 1200000, `12.5%` is 0.125, `3 pp` is 0.03, and "fell by 300" is -300. */
  readonly value: Decimal;
  /** The worth of the last digit shown, on the scale of `value`: 100000 for `$1.2M`, and 0.001 for `12.5%`. */
  readonly precision: Decimal;
  /** The power of ten that its unit applied to the digits: 6 for `$1.2M`, and -2 for `12.5%`. */
  readonly power: number;
  readonly unit: Unit;
  /** An ISO code. `$` reads as USD, and `¥` and 元 as CNY. */
  readonly currency?: string;
  /** "about", "over", "under" and their kin. */
  readonly hedge?: 'about' | 'over' | 'under';
  /** The figure is the size of a rise or a fall. */
  readonly direction?: 'up' | 'down';
  /** What settles the sign. `brackets` in running text may be an aside or a negative, so `value` stays positive. */
  readonly signedBy?: 'sign' | 'direction' | 'loss' | 'brackets';
  /** It is one end of a range, such as `10–15%`. */
  readonly range?: 'low' | 'high';
  /** A small count in words ("the two regions", 三个渠道), which often describes the answer and not the data. */
  readonly casual?: boolean;
  readonly sentence: Sentence;
  /** Its tokens in the sentence, from `from` up to, but not including, `to`. */
  readonly from: number;
  readonly to: number;
  /** Its column, in a table. */
  readonly column?: number;
}

/** A quantity that an answer states, and what it is said to measure. */
export interface Figure extends Quantity {
  /** The words nearest in its clause, or its table's row and column headings. */
  readonly label: string;
  /** Its own label, which may be empty, and then those that it inherits: earlier clauses, its list's lead, its heading. */
  readonly labels: readonly Label[];
  /** The period that the nearest label names. */
  readonly period?: NamedPeriod;
  /** It is what another figure is held against: "up from 4,800", 比8月的 5,200. */
  readonly baseline: boolean;
}

/** A figure whose labels are still to be filled in. It has room for them, since an object that grows is slow to read. */
export type Unlabelled = { -readonly [Key in keyof Figure]: Figure[Key] };

/** How an answer gives no result: by a way that a contract can accept, or by failing, only planning or saying nothing. */
export type Holding = Exclude<Expectation, 'answer'> | 'failure' | 'plan' | 'nothing';

/** An answer, read once for every grader. */
export interface Reading {
  readonly text: string;
  readonly figures: readonly Figure[];
  readonly sentences: readonly Sentence[];
  readonly periods: readonly NamedPeriod[];
  /** The word lists of which it holds a phrase. */
  readonly mask: ListMask;
  /** `silent` covers an empty answer, a bare plan and an admitted failure. */
  readonly stance: Stance;
  /** Each way in which the answer holds back, the plainest first. With the stance `answer`, they are only caveats. */
  readonly holdings: readonly { readonly way: Holding; readonly span: Span }[];
  /** The words that give a result, where some stand out. */
  readonly result?: Span;
  readonly lexicon: Lexicon;
}
