import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { createModel, MODEL_TIMEOUT_MS, type ModelRequest } from '../../adapters/model.js';
import { connect, maskOf } from '../../adapters/open.js';
import { messageOf } from '../../core/errors.js';
import { hashValue } from '../../core/hash.js';
import { isJsonObject, type JsonObject, stringifyJson, tryParseJson } from '../../core/json.js';
import { DIMENSIONS } from '../../graders/judge.js';
import { readLines } from '../../store/lines.js';
import { judgeId } from '../../suite/calibrations.js';
import type { Suite } from '../../suite/suite.js';
import { asObject, asText } from '../../trace/values.js';
import type { BlindTrial } from './blind-trial.js';
import { judgeRequest } from './prompt.js';

const CACHE_FILE = 'judgements.jsonl';
const CALLS_AT_ONCE = 4;
const FAILURES_BEFORE_STOP = 10;

type Ask = (request: ModelRequest) => Promise<JsonObject>;

/** The model's replies. Each is appended to the run's folder, so that a regrade asks only for those that are missing. */
export class JudgeReplies {
  private constructor(
    /** Which model and settings gave them. */
    readonly judge: string | undefined,
    private readonly file: string,
    private readonly stored: Map<string, JsonObject | Promise<JsonObject>>,
    private readonly inherited: ReadonlyMap<string, JsonObject>,
    private readonly ask: Ask,
  ) {}

  /** Those of the suite's judge, or else of the one that was asked last. */
  static async open(runDir: string, sourceDirs: readonly string[], suite?: Suite, signal?: AbortSignal): Promise<JudgeReplies> {
    const [own = [], ...others] = await Promise.all([runDir, ...sourceDirs].map(readCache));
    const config = suite?.connections.judge;
    const judge = (config && judgeId(config)) ?? asText((own.at(-1) ?? others.flat().at(-1))?.judge);
    const byKey = (lines: readonly JsonObject[]): Map<string, JsonObject> =>
      new Map(lines.filter((line) => line.judge === judge).map(({ key, reply }) => [String(key), asObject(reply)]));
    return new JudgeReplies(judge, join(runDir, CACHE_FILE), byKey(own), byKey(others.flat()), askerOf(suite, signal));
  }

  async to(trial: BlindTrial): Promise<JsonObject> {
    const request = judgeRequest(trial);
    const key = hashValue(request);
    const reply = this.stored.get(key) ?? this.#obtain(key, request);
    this.stored.set(key, reply);
    return reply;
  }

  async #obtain(key: string, request: ModelRequest): Promise<JsonObject> {
    const reply = this.inherited.get(key) ?? (await this.ask(request));
    // The break before it sets aside a line that a crash left torn.
    appendFileSync(this.file, `\n${stringifyJson({ judge: this.judge, key, reply })}\n`);
    return reply;
  }
}

async function readCache(runDir: string): Promise<JsonObject[]> {
  const lines: JsonObject[] = [];
  for await (const batch of readLines(join(runDir, CACHE_FILE))) {
    lines.push(...batch.map(({ text }) => tryParseJson(text)).filter(isJsonObject));
  }
  return lines;
}

/** Asks the model, a few trials at a time. It is set up on first use, since a regrade may need no credential. */
function askerOf(suite?: Suite, signal?: AbortSignal): Ask {
  const config = suite?.connections.judge;
  if (!suite || !config) return () => Promise.reject(new Error('the trial is not in its cache, and there is no suite.'));
  const mask = maskOf(suite);
  const lanes: Promise<unknown>[] = [];
  let failures: string[] = [];

  const call: Ask = async (request) => {
    if (failures.length >= FAILURES_BEFORE_STOP) throw new Error(`it was stopped after repeated failures. ${failures.at(-1)}`);
    try {
      const model = await connect(suite, ['judge'], config, createModel);
      const { json } = await model.complete(request, signal && AbortSignal.any([signal, AbortSignal.timeout(MODEL_TIMEOUT_MS)]));
      if (!DIMENSIONS.some((key) => key in asObject(json))) throw new Error('its reply is not the JSON that was asked for.');
      failures = [];
      const opinions = DIMENSIONS.map((key) => [key, asObject(asObject(json)[key])] as const);
      return Object.fromEntries(
        opinions.map(([key, { verdict, steps, reason }]) => [key, { verdict, steps, reason: mask(asText(reason) ?? '') }]),
      );
    } catch (error) {
      failures.push(mask(messageOf(error)));
      throw new Error(failures.at(-1));
    }
  };
  return (request) => {
    const reply = Promise.resolve(lanes.length < CALLS_AT_ONCE ? undefined : lanes.shift()).then(() => call(request));
    lanes.push(reply.catch(() => {}));
    return reply;
  };
}
