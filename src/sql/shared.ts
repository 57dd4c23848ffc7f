import { hashText } from '../core/text-hash.js';
import { type Expr, literal, NULL } from './expr.js';
import { ownText } from './vocabulary.js';
import { childrenOf, mapChildren } from './walk.js';

/*
 * Queries seldom recur, but their columns, constants and conditions do. Each of these is kept as one object, so whatever is
 * memoised on it is worked out once for all the trials that have it.
 */

const BUCKET_BITS = 16;
/** In nodes, of which a long text counts as several. One query may overrun it, since its equal parts must be one object. */
const BUDGET = 20_000;
const UNSHAREABLE = -1;

/** A node's place here is its `slot`. */
const nodes: Expr[] = [NULL];
/** A hash table: the slot of each bucket's latest node and, for each slot, that of the one before. 0 ends the chain. */
const latest = new Int32Array(1 << BUCKET_BITS);
const earlier = [0];
let used = 0;

/** Whether an expression is the one object that stands for its spelling. Such a one holds no aggregate, window, union or subquery. */
export function isShared(expr: Expr): boolean {
  const slot = expr.slot ?? UNSHAREABLE;
  return slot >= 0 && slot < nodes.length && nodes[slot] === expr;
}

/** Forgets everything if the budget is spent. It is called only between queries, so equal parts of one query are always one object. */
export function makeRoom(): void {
  if (used < BUDGET) return;
  nodes.length = 1;
  earlier.length = 1;
  latest.fill(0);
  used = 0;
}

/** The one object for an expression that is made of columns, constants, casts, calls and CASEs alone; any other as it is. */
export function shared(expr: Expr): Expr {
  if (isShared(expr)) return expr;
  const label = labelOf(expr);
  if (label === undefined || expr.slot === UNSHAREABLE) return expr;
  const parts = childrenOf(expr);
  let hash = hashText(label) + (expr.kind === 'column' ? (expr.scans[0] as number) : 0);
  for (const part of parts) {
    if (!isShared(part)) return withSharedParts(expr, part);
    hash = Math.imul(hash, 0x01000193) ^ (part.slot as number);
  }
  const bucket = Math.imul(hash, 0x9e3779b1) >>> (32 - BUCKET_BITS);
  for (let slot = latest[bucket] as number; slot > 0; slot = earlier[slot] as number) {
    const known = nodes[slot] as Expr;
    if (known.kind === expr.kind && labelOf(known) === label && detailOf(known) === detailOf(expr) && hasParts(known, parts))
      return known;
  }
  return add(expr, bucket, label);
}

function withSharedParts(expr: Expr, unshared: Expr): Expr {
  const rebuilt = labelOf(unshared) === undefined || unshared.slot === UNSHAREABLE ? undefined : mapChildren(expr, shared);
  if (rebuilt && childrenOf(rebuilt).every(isShared)) return shared(rebuilt);
  expr.slot = UNSHAREABLE;
  return expr;
}

function add(expr: Expr, bucket: number, label: string): Expr {
  const kept = expr.kind === 'literal' ? literal(expr.type, ownText(expr.text)) : expr;
  kept.slot = nodes.push(kept) - 1;
  earlier.push(latest[bucket] as number);
  latest[bucket] = kept.slot;
  used += 1 + (label.length >> 6);
  return kept;
}

function hasParts(known: Expr, parts: readonly Expr[]): boolean {
  const own = childrenOf(known);
  if (own.length !== parts.length) return false;
  for (let at = 0; at < own.length; at++) if (own[at] !== parts[at]) return false;
  return true;
}

/** Undefined for what belongs to one query or one contract. */
function labelOf(expr: Expr): string | undefined {
  switch (expr.kind) {
    case 'column':
      return expr.scans.length > 0 ? expr.name : undefined;
    case 'literal':
      return expr.text;
    case 'call':
      return expr.name;
    case 'cast':
      return expr.to;
    case 'interval':
      return expr.unit ?? '';
    case 'case':
      return '';
    default:
      return undefined;
  }
}

/** What else tells two nodes of one kind and label apart. */
function detailOf(expr: Expr): unknown {
  if (expr.kind === 'column') return expr.scans.length === 1 ? expr.scans[0] : expr.scans.join();
  if (expr.kind === 'literal') return expr.type;
  return expr.kind === 'cast' ? expr.length : undefined;
}
