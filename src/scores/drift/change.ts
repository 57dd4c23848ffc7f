/** What two repeats did differently, each as the words that follow "repeat 2". */
export interface Change {
  readonly first: string;
  readonly second: string;
  /**
   * `sure`: it is a difference. `slight` (as with NULLs) and `added` (an aggregate that only one has): it is one only
   * if the figures differ too. `unclear`: two conditions that could not be evaluated may mean the same.
   */
  readonly weight: 'sure' | 'slight' | 'added' | 'unclear';
}

export function change(first: string, second: string): Change {
  return { first, second, weight: 'sure' };
}

/** Whether two numbers can be roundings of one, given the worth of the coarser one's last digit. */
export function near(a: number, b: number, precision: number): boolean {
  const apart = Math.abs(a - b);
  const size = Math.max(Math.abs(a), Math.abs(b));
  // A tie, such as 2.45 against 2.5, must not turn on the error of a double; nor a sum on the order of its terms.
  return a === b || (Number.isFinite(apart) && (apart <= precision / 2 + size * 1e-15 || apart <= size * 1e-11));
}
