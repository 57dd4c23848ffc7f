import { randomUUID } from 'node:crypto';
import type { QueueAddress } from '../../adapters/queue/address.js';
import { Producer } from '../../adapters/queue/producer.js';
import { parseJson } from '../../core/json.js';
import type { Listener } from '../events.js';
import { type Asker, type Attempt, failedTurn, type Job } from './job.js';

/** Has workers ask the agents. It needs none of their credentials. */
export async function openQueueAsker(address: QueueAddress, emit?: Listener): Promise<Asker> {
  const producer = await Producer.open(address, (message) => emit?.({ type: 'notice', problem: { message } }));
  return {
    async attempt(job: Job, signal: AbortSignal): Promise<Attempt> {
      const delivery = await producer.deliver(job.agent, job.id, job, signal);
      if ('result' in delivery) return parseJson(delivery.result) as unknown as Attempt;
      const turns = 'failure' in delivery ? [failedTurn(`No worker could finish this trial: ${delivery.failure}`)] : [];
      return { sessionId: randomUUID(), turns };
    },
    close: () => producer.close(),
  };
}
