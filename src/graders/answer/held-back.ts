import type { Words } from '../../core/words.js';
import type { Holding, Reading } from '../../text/reading.js';
import { quote } from './quote.js';

const DOES: Readonly<Record<Holding, string>> = {
  clarify: 'asks a question back',
  escalate: 'hands the question to a person',
  refuse: 'declines',
  failure: 'admits that it could not get the result',
  plan: 'gives only a plan',
  nothing: 'says nothing',
};

export const HOLDING_CAUSES: Readonly<Record<Holding, Words>> = {
  clarify: { en: 'get a question back', zh: '被智能体反问' },
  escalate: { en: 'are handed to a person', zh: '被转交给他人' },
  refuse: { en: 'are declined', zh: '被拒绝回答' },
  failure: { en: 'end in an admitted failure', zh: '以承认失败告终' },
  plan: { en: 'get only a plan', zh: '只得到一份计划' },
  nothing: { en: 'get no reply', zh: '没有得到回复' },
};

/** "The agent declines: “I can't share that”." */
export function describeHolding(reading: Reading, { way, span }: Reading['holdings'][number]): string {
  return `The agent ${DOES[way]}${reading.text.trim() === '' ? '' : `: ${quote(reading, span)}`}.`;
}
