import type { Problem } from '../core/errors.js';
import { hashValue } from '../core/hash.js';
import { isJsonObject, type JsonObject } from '../core/json.js';
import type { Question } from '../core/rubric.js';
import type { Settings } from '../core/settings.js';
import { suggest } from '../core/suggest.js';
import type { Approvals } from './approvals.js';
import { unreadableSql } from './contract-sql.js';
import { type LoadedContract, loadContract } from './contracts.js';
import type { ContractSpec } from './schema/contract.js';
import { type QuestionSpec, questionSchema } from './schema/question.js';
import { referenceSchema } from './schema/reference.js';
import type { QuestionEntry, Reference } from './suite.js';
import type { SuiteFiles } from './suite-files.js';
import type { TagSpellings } from './tag-spellings.js';
import { validate } from './validate.js';
import { child, type Located } from './yaml-file.js';

type Turn = QuestionSpec['follow_ups'][number];

/** Builds a suite's references and then its questions from their entries, adding whatever is wrong to `problems`. */
export class Bank {
  readonly entries: QuestionEntry[] = [];
  readonly superseded: Reference[] = [];
  readonly #inForce = new Map<string, { reference: Reference; content: JsonObject }>();
  /** Faulty references too, so that a question which points to one is not blamed as well. */
  readonly #referenceIds = new Set<string>();
  readonly #claimed = new Map<string, Located>();

  constructor(
    private readonly settings: Settings,
    private readonly files: SuiteFiles,
    private readonly approvals: Approvals,
    private readonly spellings: TagSpellings,
    private readonly problems: Problem[],
  ) {}

  get references(): Reference[] {
    return [...this.#inForce.values()].map(({ reference }) => reference);
  }

  async addReference(source: Located): Promise<void> {
    const spec = validate(referenceSchema, source, this.problems, idOf(source) ?? 'a reference');
    this.#referenceIds.add(idOf(source) ?? '');
    if (!spec) return;
    const { id, version } = spec;
    this.#claim(`version ${version} of the reference "${id}"`, source);
    const { contract, content } = await this.#load(spec.contract, source);
    const hash = this.#hash({ contract: content });
    const reference = { id, version, spec, contract, hash, approval: this.approvals.stateOf('reference', id, hash), source };
    const rival = this.#inForce.get(id)?.reference;
    if (rival) this.superseded.push(rival.version > version ? reference : rival);
    if (!rival || rival.version <= version) this.#inForce.set(id, { reference, content });
  }

  async addQuestion(source: Located): Promise<void> {
    const spec = validate(questionSchema, source, this.problems, idOf(source) ?? 'a question');
    if (!spec) return;
    const first = await this.#addTurn(spec.id, spec, spec, source, []);
    const turns = [first];
    for (const [at, turn] of spec.follow_ups.entries()) {
      const written = Array.isArray(child(source, 'follow_ups').value)
        ? child(source, 'follow_ups', at)
        : child(source, 'follow_ups');
      turns.push(await this.#addTurn(`${spec.id}/${at + 2}`, turn, spec, written, turns));
    }
  }

  async #addTurn(id: string, turn: Turn, spec: QuestionSpec, source: Located, earlier: readonly Question[]): Promise<Question> {
    this.#claim(`the question "${id}"`, source);
    const shared = this.#referenceOf(turn, id, source);
    const own = turn.contract ? await this.#load(turn.contract, source) : undefined;
    const merged: LoadedContract | undefined = shared
      ? { contract: { ...shared.reference.contract, ...own?.contract }, content: { ...shared.content, ...own?.content } }
      : own;
    const hash = this.#hash({ contract: merged?.content, question: [...earlier.map(({ text }) => text), turn.question] });
    const [parent] = earlier;
    const group = spec.group ?? shared?.reference.spec.group;
    const split = spec.split ?? shared?.reference.spec.split;
    const question: Question = {
      id,
      text: turn.question,
      tags: this.spellings.unified({ ...parent?.tags, ...shared?.reference.spec.tags, ...(split && { split }), ...turn.tags }),
      contract: merged?.contract,
      hash,
      approval: shared?.reference.approval === 'disputed' ? 'disputed' : this.approvals.stateOf('question', id, hash),
      reference: turn.reference,
      cluster: parent?.cluster ?? (group ? `group ${group}` : turn.reference ? `reference ${turn.reference}` : `question ${id}`),
      identity: spec.identity,
      follows: parent?.id,
    };
    this.entries.push({ question, spec, source });
    return question;
  }

  async #load(spec: ContractSpec, entry: Located): Promise<LoadedContract> {
    const source = child(entry, 'contract');
    this.problems.push(...(await unreadableSql(spec, source, this.settings.dialect)));
    return loadContract(spec, source, this.files, this.problems);
  }

  #referenceOf({ reference }: Turn, id: string, source: Located): { reference: Reference; content: JsonObject } | undefined {
    if (reference === undefined) return undefined;
    if (!this.#referenceIds.has(reference)) {
      const fix = suggest(reference, [...this.#referenceIds], 'references');
      this.problems.push({
        ...source.placeOf(['reference']),
        message: `${id} points to the unknown reference "${reference}".`,
        fix,
      });
    }
    return this.#inForce.get(reference);
  }

  #hash(content: JsonObject): string {
    return hashValue({ ...content, dialect: this.settings.dialect, timezone: this.settings.timezone });
  }

  #claim(what: string, source: Located): void {
    const first = this.#claimed.get(what)?.placeOf();
    if (!first) this.#claimed.set(what, source);
    else
      this.problems.push({
        ...source.placeOf(),
        message: `${what} is also at ${first.file}:${first.line}.`,
        fix: 'Give each its own id.',
      });
  }
}

function idOf({ value }: Located): string | undefined {
  return isJsonObject(value) && value.id !== undefined && value.id !== null ? String(value.id).trim() : undefined;
}
