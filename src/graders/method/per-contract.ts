import type { Contract } from '../../core/contract.js';

/** Wraps a function so that a contract's side of a grader is worked out once, for all its trials. */
export function perContract<T>(prepare: (contract: Contract, dialect: string) => T): (contract: Contract, dialect: string) => T {
  const prepared = new WeakMap<Contract, { readonly dialect: string; readonly result: T }>();
  return (contract, dialect) => {
    let known = prepared.get(contract);
    if (known?.dialect !== dialect) {
      known = { dialect, result: prepare(contract, dialect) };
      prepared.set(contract, known);
    }
    return known.result;
  };
}
