import type { Json } from '../core/json.js';
import { asId, asObject } from './values.js';

const NAMES_A_JOB = /\b(?:job|query|statement|execution|operation)[ _]?(?:id|handle)\b|\bjob\b/i;
const JOB_KEY = /^(?:id|job|handle|(?:job|query|statement|execution|operation|result)_?(?:id|handle))$/i;
const MAX_REPLY_LENGTH = 1000;

/** Queries that one call starts and a later one collects by an id, so that the rows are known to be that SQL's. */
export class Jobs {
  #sqlByWord: Map<string, string> | undefined;

  /** Whether the reply says that a job was started. */
  start(sql: string, reply: string): boolean {
    if (reply.length > MAX_REPLY_LENGTH || !NAMES_A_JOB.test(reply)) return false;
    this.#sqlByWord ??= new Map();
    for (const word of reply.match(/[\w-]+(?:[.:][\w-]+)*/g) ?? []) this.#sqlByWord.set(word, sql);
    return true;
  }

  /** The SQL of the job that a call's input names. */
  sqlOf(input: Json | undefined): string | undefined {
    if (!this.#sqlByWord) return undefined;
    const [, id] = Object.entries(asObject(input)).find(([key]) => JOB_KEY.test(key)) ?? [];
    return this.#sqlByWord.get(asId(id) ?? '');
  }
}
