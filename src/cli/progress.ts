import { counted } from '../core/words.js';
import type { Progress } from '../store/progress.js';

const BAR_WIDTH = 24;
const PLAIN_EVERY_MS = 5000;
const CLEAR_LINE = '\r\u001b[2K';

/** A bar on a terminal, and elsewhere a plain line now and then. It goes to stderr, so stdout holds only the result. */
export class ProgressLine {
  readonly #terminal = process.stderr.isTTY && process.env.TERM !== 'dumb';
  #drawn = false;
  #printedAt = performance.now();

  show(progress: Progress): void {
    if (this.#terminal) {
      const line = `${bar(progress)}${describeProgress(progress)}`;
      process.stderr.write(`${CLEAR_LINE}${line.slice(0, (process.stderr.columns || 80) - 1)}`);
      this.#drawn = true;
    } else if (performance.now() - this.#printedAt >= PLAIN_EVERY_MS) {
      process.stderr.write(`${describeProgress(progress)}\n`);
      this.#printedAt = performance.now();
    }
  }

  /** Makes way for other output. */
  clear(): void {
    if (this.#drawn) process.stderr.write(CLEAR_LINE);
    this.#drawn = false;
  }
}

function describeProgress({ done, total, outcomes, invalid, cost, remaining_ms }: Progress): string {
  return [
    total === undefined ? `${counted(done, 'trace')} graded` : `${done.toLocaleString('en-US')} of ${counted(total, 'trial')}`,
    ...(remaining_ms ? [`${duration(remaining_ms)} left`] : []),
    ...(outcomes.fail > 0 ? [`${outcomes.fail} failed`] : []),
    ...(invalid > 0 ? [`${invalid} invalid`] : []),
    ...(cost ? [`cost ${cost.toFixed(2)}`] : []),
  ].join(', ');
}

function bar({ done, total }: Progress): string {
  return total ? `${'█'.repeat(Math.floor((BAR_WIDTH * Math.min(done, total)) / total)).padEnd(BAR_WIDTH, '░')} ` : '';
}

function duration(ms: number): string {
  const seconds = Math.ceil(ms / 1000);
  const minutes = Math.round(seconds / 60);
  if (seconds < 90) return `${seconds} s`;
  return minutes < 90 ? `${minutes} min` : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}
