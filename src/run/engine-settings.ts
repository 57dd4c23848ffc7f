import { setFlagsFromString } from 'node:v8';

/** Sets V8 up for grading. It affects the whole process, so the command does it, and the library only when asked. */
export function tuneEngine(): void {
  // Optimising the SQL parser's huge functions takes seconds and nearly 200 MB, to save a fifth of each parse.
  setFlagsFromString('--no-wasm-dynamic-tiering');
  setFlagsFromString('--no-wasm-tier-up');
  // A query calls few of the parser's functions, so checking them all first would triple its loading time.
  setFlagsFromString('--wasm-lazy-validation');
  // Nearly all that grading makes dies with its trial, and there is so much code that compiling it costs as much as running it.
  setFlagsFromString('--no-allocation-site-pretenuring');
  setFlagsFromString('--max-inlined-bytecode-size-cumulative=200');
  setFlagsFromString('--no-turbo-loop-peeling');
  // An inlined `map` makes another kind of array than the built-in one, which undoes the compiling of all that reads it.
  setFlagsFromString('--no-turbo-inline-array-builtins');
  // Young objects are then collected between batches, when next to none is alive, and not in the middle of one.
  setFlagsFromString('--minor-gc-task-trigger=25');
  // On a large machine V8 lets each thread's heap grow to four times what is live before it collects.
  setFlagsFromString('--heap-growing-percent=50');
  // Every core is grading already, and few objects survive, so helpers only cost time.
  setFlagsFromString('--no-parallel-scavenge');
}
