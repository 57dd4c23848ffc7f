// Preloaded into each measured process, to report its CPU time and peak memory as it exits. Threads count within it.
import { appendFileSync } from 'node:fs';
import { isMainThread } from 'node:worker_threads';

if (isMainThread)
  process.on('exit', () => appendFileSync(process.env.BENCH_USAGE, `${JSON.stringify(process.resourceUsage())}\n`));
