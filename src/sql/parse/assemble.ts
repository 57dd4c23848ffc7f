import { sqlOf } from '../inner-queries.js';
import { type Token, textAt } from '../tokens.js';
import { CLAUSE_WORDS, COMBINERS, Trait, TYPES_WITH_COMMAS } from '../traits.js';
import { emptySelect, Node, type Select } from './ast.js';
import { CLAUSE, CONJUNCTS, ITEM, parsePhrase, type Source, WITH } from './phrases.js';

type Built = ReturnType<typeof emptySelect>;

/**
 * The tree of a plain SELECT, put together from those of its items, conditions and other clauses. Whole queries seldom
 * recur and their phrases nearly always do, so few of these reach the parser. Undefined when it must see the query whole.
 */
export function assemble(source: Source, from = 0, to = source.tokens.length): Node | undefined {
  const cuts = cutsIn(source.tokens, from, to);
  if (!cuts) return undefined;
  const select = emptySelect();
  for (let first = 0; first < cuts.length - 1; ) {
    let last = first + 1;
    while (last < cuts.length - 1 && isSeparator(textAt(source.tokens, cuts[last] as number))) last++;
    if (!addClause(select, source, cuts, first, last)) return undefined;
    first = last;
  }
  return select.expressions.length > 0 ? new Node('select', select) : undefined;
}

function parseInner(source: Source, from: number, to: number): Node | undefined {
  const assembled = assemble(source, from, to);
  if (assembled) return assembled;
  const parsed = source.parse(sqlOf(source, from, to));
  return parsed.success && parsed.ast.length === 1 ? parsed.ast[0] : undefined;
}

function isSeparator(text: string): boolean {
  return text === ',' || text === 'and';
}

/** Adds the clause that runs from one cut to a later one. Those between part its items or conditions. */
function addClause(select: Built, source: Source, cuts: readonly number[], first: number, last: number): boolean {
  const from = cuts[first] as number;
  const word = textAt(source.tokens, from);
  if (word === 'select') {
    select.distinct = textAt(source.tokens, from + 1) === 'distinct' || undefined;
    const items: Node[] = [];
    for (let cut = first; cut < last; cut++) {
      const start = (cuts[cut] as number) + (cut === first && select.distinct ? 2 : 1);
      const item = parsePhrase(source, ITEM, start, cuts[cut + 1] as number, parseInner);
      if (!item) return false;
      items.push(item);
    }
    select.expressions = items;
    return true;
  }
  const condition = word === 'where' && !select.where_clause ? conditionIn(source, cuts, first, last) : undefined;
  if (condition) {
    select.where_clause = { this: condition };
    return true;
  }
  const fields = parsePhrase(source, word === 'with' ? WITH : CLAUSE, from, cuts[last] as number, parseInner);
  for (const key in fields) {
    if (select[key as keyof Select]) return false;
    (select as Record<string, unknown>)[key] = fields[key as keyof Select];
  }
  return fields !== undefined;
}

function conditionIn(source: Source, cuts: readonly number[], first: number, last: number): Node | undefined {
  const expressions: Node[] = [];
  for (let cut = first; cut < last; cut++) {
    const conjuncts = parsePhrase(source, CONJUNCTS, (cuts[cut] as number) + 1, cuts[cut + 1] as number, parseInner);
    if (!conjuncts) return undefined;
    for (const conjunct of conjuncts) expressions.push(conjunct);
  }
  return expressions.length > 1 ? new Node('and', { expressions }) : expressions[0];
}

/** The positions of the words that open clauses, of the select list's commas and of WHERE's ANDs, and then the end. */
function cutsIn(tokens: readonly Token[], from: number, to: number): number[] | undefined {
  if (!CLAUSE_WORDS.includes(textAt(tokens, from))) return undefined;
  const cuts: number[] = [];
  let clause = '';
  let depth = 0;
  let rank = -1;
  let between = false;
  for (let at = from; at < to; at++) {
    const { text, traits } = tokens[at] as Token;
    if (traits & Trait.Opens) depth++;
    else if (traits & Trait.Closes && --depth < 0) return undefined;
    if (depth > 0 || !(traits & Trait.Structure)) continue;
    if (text === 'between') between = true;
    else if (text === 'and' && between) between = false;
    else if (isSeparator(text)) {
      if (clause === (text === 'and' ? 'where' : 'select')) cuts.push(at);
    } else {
      const opened = CLAUSE_WORDS.indexOf(text);
      if (opened < 0) {
        if (COMBINERS.has(text) || (TYPES_WITH_COMMAS.has(text) && textAt(tokens, at + 1) === '<')) return undefined;
      } else if (at === from || opensClause(tokens, at)) {
        if (opened <= rank) return undefined;
        rank = opened;
        clause = text;
        cuts.push(at);
      }
    }
  }
  cuts.push(to);
  return depth === 0 ? cuts : undefined;
}

/** Whether a clause's word is not a name, nor a part of `IS DISTINCT FROM`, `WITHIN GROUP` or the like. */
function opensClause(tokens: readonly Token[], at: number): boolean {
  const before = textAt(tokens, at - 1);
  const text = textAt(tokens, at);
  if (before === '.' || before === ':' || before === 'as' || text === 'with') return false;
  if (text === 'from') return before !== 'distinct';
  if (text === 'limit') return tokens[at + 1]?.kind === 'number';
  return (text !== 'group' && text !== 'order') || textAt(tokens, at + 1) === 'by';
}
