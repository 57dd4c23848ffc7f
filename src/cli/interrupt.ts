import { EXIT } from './output.js';

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** Does the work under a signal that Ctrl-C aborts, so that it can end in good order. A second Ctrl-C ends the process. */
export async function interruptibly<T>(work: (signal: AbortSignal) => Promise<T>): Promise<T> {
  const controller = new AbortController();
  const interrupt = (): void => {
    if (controller.signal.aborted) process.exit(EXIT.undecided);
    controller.abort();
  };
  for (const name of SIGNALS) process.on(name, interrupt);
  try {
    return await work(controller.signal);
  } finally {
    for (const name of SIGNALS) process.off(name, interrupt);
  }
}

/** A module agent that hung may have left a timer or a socket, which would keep the process alive for ever. */
export function exitOnceFlushed(): void {
  const exit = (): unknown => process.stdout.write('', () => process.stderr.write('', () => process.exit()));
  setTimeout(exit, 200).unref();
}
