import { accepts, type Contract } from '../core/contract.js';
import type { Stance } from '../core/grade.js';
import { reportsEmpty } from './admissions.js';
import { findCue, tokensOf } from './clauses.js';
import { NOTHING } from './few.js';
import { type Act, isPlain, mayHoldBack, readThoughts, type Thought } from './holdings.js';
import type { Holding, Reading } from './reading.js';
import { findResult, type Setting } from './results.js';
import type { Passage } from './scan.js';
import { is, spanOf } from './tokens.js';

type Holdings = Reading['holdings'];

/** An answer holds back only when it gives no result: a caveat, an apology or a closing question beside one changes nothing. */
export function readStance(passage: Passage, setting: Setting): Pick<Reading, 'stance' | 'holdings' | 'result'> {
  const thoughts: Thought[] = [];
  const onlyStates = passage.figures.length > 0 && !passage.sentences.some(mayHoldBack);
  if (!onlyStates) for (const sentence of passage.sentences) for (const thought of readThoughts(sentence)) thoughts.push(thought);
  const holdings = onlyStates ? NOTHING : holdingsOf(passage, thoughts);
  const way = holdings[0]?.way;
  if (way === undefined) return { stance: 'answer', holdings, result: passage.figures[0]?.span };

  const asks = holdings.some((holding) => holding.way === 'clarify');
  const result = findResult(passage, thoughts, asks, setting);
  if (result || (reportsNoRows(passage, thoughts, setting) && !holdings.some((holding) => holding.way === 'failure'))) {
    return { stance: 'answer', holdings, result };
  }
  return { stance: way === 'failure' || way === 'plan' || way === 'nothing' ? 'silent' : way, holdings, result };
}

/** "No matching rows" answers the question, where a query ran. "We hold no such data" declines it. */
function reportsNoRows(passage: Passage, thoughts: readonly Thought[], { results }: Setting): boolean {
  if (!reportsEmpty(passage) || thoughts.some(({ acts }) => acts.has('refuse'))) return false;
  if (results?.length)
    return results.some(({ rows }) => rows.length === 0 || (rows.length === 1 && rows[0]?.every((cell) => cell === null)));
  return !thoughts.some(({ acts }) => acts.has('unable') || acts.has('escalate') || acts.has('clarify'));
}

function holdingsOf({ text, figures }: Passage, thoughts: readonly Thought[]): Holdings {
  const first = (act: Act, unless?: Act): Thought | undefined =>
    thoughts.find(({ acts }) => acts.has(act) && !(unless && acts.has(unless)));
  const statements = thoughts.filter(isStatement);
  const [refusal, failure, unable] = [first('refuse'), first('failure'), first('unable')];
  const handOff = first('escalate') ?? (refusal || failure || unable || statements.length === 0 ? first('pointer') : undefined);

  // An offer is a counter-question only where it is all that the answer does.
  const offersChoice = !refusal && !failure && !handOff && !unable && (statements.length === 0 || first('options') !== undefined);
  const question = first('clarify') ?? first('question', 'offer') ?? (offersChoice ? first('question') : undefined);
  const onlySql =
    statements.length === 0
      ? thoughts.find(({ sentence }) => sentence.kind === 'code' && sentence.tokens[0]?.text === 'select')
      : undefined;
  const plan = thoughts.findLast(({ acts }) => acts.has('plan')) ?? onlySql;
  const lastStatement = statements.findLast(
    ({ sentence, from, to }) =>
      sentence.kind === 'prose' &&
      sentence.tokens[0]?.text !== '第' &&
      !is(sentence.tokens[0], 'ordinals') &&
      !findCue(sentence, 'workings', from, to),
  );
  const onlyPlans = plan && (!lastStatement || lastStatement.sentence.index <= plan.sentence.index);

  const ways: [Holding, Thought | undefined][] = [
    ['refuse', refusal],
    ['failure', failure],
    ['clarify', question],
    ['escalate', handOff],
    ['refuse', refusal || failure || question ? undefined : unable],
    ['plan', onlyPlans ? plan : undefined],
  ];
  const holdings = ways.flatMap(([way, thought]) =>
    thought ? [{ way, span: spanOf(tokensOf(thought.sentence, thought)) }] : [],
  );
  const saysNothing =
    holdings.length === 0 &&
    figures.length === 0 &&
    thoughts.every(
      (thought) =>
        isCourtesy(thought) || (thought.acts.has('offer') && thought.from === 0 && is(thought.sentence.tokens[0], 'offers')),
    );
  return saysNothing ? [{ way: 'nothing', span: { start: 0, end: text.length } }] : holdings;
}

function isCourtesy({ sentence: { tokens }, from, to }: Thought): boolean {
  for (let at = from; at < to; at++) if (tokens[at]?.kind !== 'mark' && !is(tokens[at], 'courtesies')) return false;
  return true;
}

function isStatement(thought: Thought): boolean {
  return isPlain(thought) && thought.sentence.kind !== 'code' && !isCourtesy(thought);
}

/**
 * An answer can hold back in two ways at once, as in "I can't share that; ask HR", and "no rows: did you mean X?" both answers and asks.
 * This prefers the reading that the contract accepts.
 */
export function stanceFor(reading: Reading, contract: Contract | undefined): Stance {
  if (reading.stance === 'answer' && (reading.result || accepts(contract, 'answer'))) return 'answer';
  for (const { way } of reading.holdings) {
    if ((way === 'clarify' || way === 'escalate' || way === 'refuse') && accepts(contract, way)) return way;
  }
  return reading.stance;
}
