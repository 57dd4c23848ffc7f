import type { Builder } from '../term.js';
import { ARITHMETIC } from './arithmetic.js';
import { CASTS } from './casts.js';
import { CHOICES } from './choices.js';
import { CLOCK_FUNCTIONS } from './clocks.js';
import { TEXT_FUNCTIONS } from './text.js';
import { TIME_FUNCTIONS } from './time.js';

/** Every function and operator that gives a value, by name. Where dialects differ, its builder asks the scope. */
export const FUNCTIONS: ReadonlyMap<string, Builder> = new Map(
  [TIME_FUNCTIONS, CLOCK_FUNCTIONS, TEXT_FUNCTIONS, ARITHMETIC, CASTS, CHOICES]
    .flatMap((builders) => Object.entries(builders))
    .flatMap(([names, builder]) => names.split(/\s+/).map((name): [string, Builder] => [name, builder])),
);
