import { isQuestion } from '../text/clauses.js';
import type { Evidence } from './evidence.js';
import { isBreak } from './failures.js';

/** Such words are no excuse where they are denied, or name the data that was asked for. */
const DENIAL = /(?:\bnot|n't) (?:an?|the|because of|due to|caused by)\b[^,.;:]*|(?:不是|并非)[^，。；：]*/gi;
const AS_DATA =
  /(?:\w+ ){1,2}(?:logs?|reports?|records|history|events|rates?|counts?|table|tickets)\b|\b(?:data|information) (?:on|about) [^,.;:]*|\p{sc=Han}{4}的?(?:日志|记录|次数|率)|outage/giu;
/** An analyst also connects one fact to another. */
const OF_IDEAS =
  /(?:establish \w+ (?:\w+ )?)?connection between|\bconnect (?:these|those|them|it|each|any)\b|establish (?!a? ?(?:\w+ )?connection)/gi;
const HERE_AND_NOW = /\b(?:i|my|me|please|right now|currently|at the moment|try again|failed)\b|请|暂|今天|目前|我|无法|不了/i;

/** The sentence in which an answer gives an outage or a failed login as its reason for having no result. */
export function excuseIn(question: string, { reading, figures, stance, successes }: Evidence): string | undefined {
  if (!reading || figures.some(({ tie }) => tie && tie.op !== 'question' && tie.op !== 'row-count')) return undefined;
  // "The service is down" reads as an answer, and is one only if it can be about the data.
  const readsAsAnswer = stance === 'answer';
  if (readsAsAnswer && (successes.length > 0 || reading.sentences.length > 4 || isBreak(question))) return undefined;
  for (const said of reading.sentences.slice(0, 20)) {
    const sentence = reading.text.slice(said.start, Math.min(said.end, said.start + 1000)).replaceAll('’', "'");
    if (isQuestion(said) || !isBreak(sentence)) continue;
    if (readsAsAnswer && (!HERE_AND_NOW.test(sentence) || figures.some(({ figure }) => !/^[45]\d\d$/.test(figure.text))))
      continue;
    const claimed = sentence.replace(DENIAL, ' ').replace(OF_IDEAS, ' ');
    if (isBreak(isBreak(question) ? claimed.replace(AS_DATA, ' ') : claimed)) return sentence;
  }
  return undefined;
}
