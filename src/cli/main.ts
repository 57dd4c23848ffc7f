#!/usr/bin/env node
import { CommanderError } from 'commander';
import { formatProblem, InputError } from '../core/errors.js';
import { lackOfRoom } from '../store/disk.js';
import { EXIT, warn } from './output.js';
import { createProgram } from './program.js';
import { containing } from './suite-code.js';

// A reader that has seen enough, such as `head`, is no error.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
});

await containing(async () => {
  try {
    await createProgram().parseAsync();
  } catch (error) {
    if (error instanceof CommanderError) {
      process.exitCode = error.exitCode === 0 ? EXIT.ok : EXIT.badInput;
    } else if (error instanceof InputError) {
      for (const problem of error.problems) warn(formatProblem(problem));
      process.exitCode = EXIT.badInput;
    } else if (lackOfRoom(error)) {
      warn(`Nothing more could be written: ${lackOfRoom(error)}.`);
      process.exitCode = EXIT.undecided;
    } else {
      throw error;
    }
  }
});
