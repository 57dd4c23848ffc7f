import { setTimeout as sleep } from 'node:timers/promises';

/** Takes an agent's next request if it is due, and gives 0; or else gives the milliseconds until it is. */
export type Pacer = (agent: string, intervalMs: number) => number | Promise<number>;

export function localPacer(): Pacer {
  const due = new Map<string, number>();
  return (agent, intervalMs) => {
    const now = performance.now();
    const wait = (due.get(agent) ?? now) - now;
    if (wait <= 0) due.set(agent, now + intervalMs);
    return Math.max(0, wait);
  };
}

/** Sleeps until `remainingMs` gives none, or the signal is aborted. */
export async function waitOut(remainingMs: () => number | Promise<number>, signal: AbortSignal): Promise<void> {
  while (!signal.aborted) {
    const ms = await remainingMs();
    if (ms <= 0) return;
    await sleep(Math.ceil(ms), undefined, { signal }).catch(() => {});
  }
}
