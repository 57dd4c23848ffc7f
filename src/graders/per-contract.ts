/**
 * Wraps a function so that a contract's side of a grader is worked out once, for all its trials. It takes the contract or a
 * part of it, and whatever of the suite's settings it reads.
 */
export function perContract<Part extends object, Setting, T>(
  prepare: (part: Part, setting: Setting) => T,
): (part: Part, setting: Setting) => T {
  const prepared = new WeakMap<Part, { readonly setting: Setting; readonly result: T }>();
  return (part, setting) => {
    let known = prepared.get(part);
    if (!known || known.setting !== setting) {
      known = { setting, result: prepare(part, setting) };
      prepared.set(part, known);
    }
    return known.result;
  };
}
