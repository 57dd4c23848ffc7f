import { once } from 'node:events';
import { counted } from '../../core/words.js';
import { startWorker } from '../../run/queue-worker.js';
import { exitOnceFlushed, interruptibly } from '../interrupt.js';
import { print } from '../output.js';
import { heed } from '../suite-code.js';

interface Flags {
  queue: string;
  queueName?: string;
  suite?: string;
  agent?: string[];
  concurrency?: number;
  lease?: number;
}

export async function workerAction({ queue, queueName, suite, agent, concurrency, lease }: Flags): Promise<void> {
  await interruptibly(async (signal) => {
    const interrupted = once(signal, 'abort');
    const worker = await startWorker({
      queue: { url: queue, name: queueName },
      suite,
      agents: agent,
      concurrency,
      leaseSeconds: lease,
      onEvent: heed,
    });
    print(`Waiting for trials of ${worker.agents.join(', ')} from ${worker.address}.`);
    await interrupted;
    print(`Stopped after ${counted(await worker.stop(), 'attempt')}.`);
  }).finally(exitOnceFlushed);
}
