import type { Contract } from '../core/contract.js';
import { collectProblems, InputError, type Problem } from '../core/errors.js';
import { isJsonObject, type Json, type JsonObject } from '../core/json.js';
import { loadExpectedResult } from './expected-table.js';
import { type ContractSpec, contractSchema } from './schema/contract.js';
import { SuiteFiles } from './suite-files.js';
import { validate } from './validate.js';
import { child, type Located } from './yaml-file.js';

export interface LoadedContract {
  readonly contract: Contract;
  /** What an approval is bound to: the contract as it was written, which no change of a default can alter, and its export's hash. */
  readonly content: JsonObject;
}

/** Turns a checked `contract` entry into a Contract, reading the files that it names. */
export async function loadContract(
  spec: ContractSpec,
  source: Located,
  files: SuiteFiles,
  problems: Problem[],
): Promise<LoadedContract> {
  const { forbidden_claims: forbiddenClaims, result: resultSpec, ...stated } = spec;
  const contract = forbiddenClaims ? { ...stated, forbiddenClaims } : stated;
  const content = isJsonObject(source.value) ? source.value : {};
  if (!resultSpec) return { contract, content };
  const entry = child(source, 'result');
  const loaded = await collectProblems(problems, async () => {
    const { file } = resultSpec;
    const exportHash = file && (await files.hashOf(files.locate(file, entry.file), entry.placeOf(['file'])));
    const result = await loadExpectedResult(resultSpec, entry, files);
    return { contract: { ...contract, result }, content: { ...content, result: { ...(entry.value as JsonObject), exportHash } } };
  });
  return loaded ?? { contract, content };
}

/** Reads a contract as a suite spells it. Its files are relative to `dir`. Throws an InputError with all that is wrong. */
export async function parseContract(written: unknown, dir = '.'): Promise<Contract> {
  const problems: Problem[] = [];
  const source: Located = { value: written as Json, file: `${dir}/contract`, placeOf: () => ({}) };
  const spec = validate(contractSchema, source, problems, 'the contract');
  const loaded = spec && (await loadContract(spec, source, new SuiteFiles(dir), problems));
  if (!loaded || problems.length > 0) throw new InputError(problems);
  return loaded.contract;
}
