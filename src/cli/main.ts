#!/usr/bin/env node
import { Console } from 'node:console';
import { CommanderError } from 'commander';
import { formatProblem, InputError } from '../core/errors.js';
import { EXIT, warn } from './output.js';
import { createProgram } from './program.js';

// A reader that has seen enough, such as `head`, is no error.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
});

// Node's own status for a crash is 1, which would read as a failed gate.
process.on('uncaughtException', (error: unknown) => {
  warn(error instanceof Error ? (error.stack ?? error.message) : String(error));
  process.exit(EXIT.undecided);
});

// A module agent or a plugin runs in this process. What it logs must not spoil --json, nor its exit pass for a gate that held.
globalThis.console = new Console(process.stderr);
let ended = false;
process.on('exit', (status) => {
  if (ended || status !== EXIT.ok) return;
  warn('Code from the suite ended the process before Tieout had finished.');
  process.exitCode = EXIT.undecided;
});

try {
  await createProgram().parseAsync();
} catch (error) {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? EXIT.ok : EXIT.badInput;
  } else if (error instanceof InputError) {
    for (const problem of error.problems) warn(formatProblem(problem));
    process.exitCode = EXIT.badInput;
  } else {
    throw error;
  }
} finally {
  ended = true;
}
