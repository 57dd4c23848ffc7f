// A module agent or a plugin runs in this process, and must not spoil what the command prints or how it exits.
import { Console } from 'node:console';
import { Writable } from 'node:stream';
import { formatProblem } from '../core/errors.js';
import type { RunEvent } from '../run/events.js';
import { EXIT, inert, warn } from './output.js';

let mask = (text: string): string => text;

/** Prints a notice, and takes up the masks for what the suite's code logs or throws. */
export function heed(event: RunEvent): void {
  if (event.type === 'masks') mask = event.mask;
  if (event.type === 'notice') warn(formatProblem(event.problem));
}

/** Runs the command. Logs go to stderr, so that --json stays whole, and neither a crash nor an early exit reads as a gate's verdict. */
export async function containing(command: () => Promise<void>): Promise<void> {
  const write = (text: string, _encoding: string, done: () => void): void => {
    process.stderr.write(inert(mask(text)));
    done();
  };
  globalThis.console = new Console(new Writable({ decodeStrings: false, write }));
  process.on('uncaughtException', (error: unknown) => {
    warn(mask(error instanceof Error ? (error.stack ?? error.message) : String(error)));
    process.exit(EXIT.undecided);
  });
  let ended = false;
  process.on('exit', (status) => {
    if (ended || status !== EXIT.ok) return;
    warn('Code from the suite ended the process before Tieout had finished.');
    process.exitCode = EXIT.undecided;
  });
  await command().finally(() => {
    ended = true;
  });
}
