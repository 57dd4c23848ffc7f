import { countShared, meaningOf } from '../../../evidence/meaning.js';
import { isQuestion } from '../../../text/clauses.js';
import type { Token } from '../../../text/tokens.js';
import type { Delivered } from './delivered.js';

const HAD = /^(?:had|has|made|recorded|saw|generated)$/;

/** "East had no revenue", of a row that has some. Only the bare statement counts: "no revenue from ads" may be true. */
export function checkAbsences(delivered: Delivered): void {
  const { own, reading } = delivered;
  for (const sentence of reading.sentences) {
    const { tokens } = sentence;
    const at = tokens.findIndex(({ text }) => text === 'no');
    if (at < 2 || !HAD.test(tokens[at - 1]?.text ?? '') || !endsClause(tokens[at + 2])) continue;
    const subject = own.keys.names.mentionsIn(sentence).find(({ to }) => to === at - 1);
    const words = meaningOf(tokens.slice(at + 1, at + 2));
    const [measure, other] = own.measures.filter(({ meaning }) => countShared(meaning, words) > 0);
    const [row, second] = subject?.values.flatMap(({ rows }) => rows) ?? [];
    const datum = row === undefined || second !== undefined || other ? undefined : measure?.series.inRow(row);
    if (!subject || !measure?.paired || !datum || datum.value.sign <= 0) continue;
    const opensClause = subject.from === 0 || /^(?:and|but|while|;)$/.test(tokens[subject.from - 1]?.text ?? '');
    if (!opensClause || isQuestion(sentence) || tokens.some(({ period }) => period)) continue;
    const step = own.stepOf(datum.row).index;
    const reason = `The answer says that ${own.keyOf(datum.row)} had none, but step ${step} has ${own.describe(measure, datum)}.`;
    delivered.note({ cause: 'wrong-figure', reason, span: { start: sentence.start, end: sentence.end }, step });
  }
}

function endsClause(token: Token | undefined): boolean {
  return token === undefined || /^[.,;!]$/.test(token.text);
}
