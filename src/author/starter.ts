import { isUtf8 } from 'node:buffer';
import { readFileSync, realpathSync, statSync } from 'node:fs';
import { dirname, relative, sep } from 'node:path';
import { isMap, parseDocument } from 'yaml';
import { InputError, type Problem } from '../core/errors.js';
import type { JsonObject } from '../core/json.js';
import { replaceFile } from '../store/replace.js';
import { headSchema } from '../suite/schema/suite.js';
import { validate } from '../suite/validate.js';
import { toYaml } from '../suite/yaml-text.js';
import { type Files, suiteFiles } from './scaffold.js';

export interface StarterOptions {
  readonly dialect?: string;
  readonly timezone?: string;
  /** The address of an http agent. */
  readonly url?: string;
  /** A DuckDB file, or the URL of a Postgres or MySQL database. */
  readonly warehouse?: string;
  /** The pass rate that every agent must reach. */
  readonly gate?: number;
}

const EXAMPLE_QUESTION = `# Questions with their contracts go in this folder. \`tieout draft --sql FILE\` writes them from trusted queries.
#
# - id: september-revenue
#   question: What was revenue in September 2026?
#   tags: { domain: finance, risk: high }
#   contract:
#     sources: { required: [finance.revenue], forbidden: ["raw.*"] }
#     window: { column: booked_on, periods: [2026-09] }
#     filters: ["is_test = false"]
#     values: [{ name: September 2026 revenue, value: 1234567.89, tolerance: 0.5% }]
`;

/** What each setting is for, and an example. The example stays a comment, so that nothing is sent to an address that nobody gave. */
const EXPLAINED = {
  agents: [
    'The agent is sent POST {"question", "session_id", "identity"}, and replies with its steps and its answer.',
    'agents: { main: { type: http, url: "http://localhost:8000/ask" } }',
  ],
  warehouse: ["Where a reference's SQL runs.", 'warehouse: { type: postgres, url: "${WAREHOUSE_URL}" }'],
  gates: ['A run exits 1 when a gate fails.', 'gates: [{ metric: outcome, where: { risk: high }, min: 0.95 }]'],
} as const;

/** The files of a new suite in `dir`. */
export function starterFiles(dir: string, options: StarterOptions): Files {
  const settings = settingsOf(dir, options);
  const explained = Object.entries(EXPLAINED).map(
    ([key, [purpose, example]]) => `# ${purpose}\n${key in settings ? toYaml({ [key]: settings[key] }) : `# ${example}\n`}`,
  );
  const yaml = [
    toYaml({ dialect: settings.dialect ?? dialectOf(options.warehouse), timezone: settings.timezone ?? 'UTC', repeats: 3 }),
    ...explained,
    toYaml({ questions: ['questions/*.yaml'], references: ['references/*.yaml'] }),
  ].join('\n');
  return { ...suiteFiles(yaml), 'questions/example.yaml': EXAMPLE_QUESTION, 'references/.gitkeep': '' };
}

/** Appends settings to a suite that lacks them, and gives their keys. One that it has is never replaced. */
export function addSettings(suitePath: string, options: StarterOptions): string[] {
  const settings = settingsOf(dirname(suitePath), options);
  const keys = Object.keys(settings);
  const refuse = (message: string, fix: string): never => {
    throw new InputError({ file: suitePath, message: `${message}, so nothing was written.`, fix });
  };
  if (keys.length === 0) refuse('it is already there', 'Name another folder, or give the settings to add to it, such as --url.');
  const bytes = readFileSync(suitePath);
  const text = bytes.toString();
  const added = (text === '' || text.endsWith('\n') ? '' : '\n') + toYaml(settings);
  const taken = keys.filter((key) => parseDocument(text).has(key));
  if (taken.length > 0) refuse(`it already has ${taken.join(' and ')}`, 'Edit the file to change a setting.');
  const { errors, contents } = parseDocument(text + added);
  if (!isUtf8(bytes) || errors.length > 0 || !isMap(contents)) {
    refuse('it is not YAML in UTF-8 that lines can be added to', `Add this by hand:\n${toYaml(settings).trimEnd()}`);
  }
  replaceFile(realpathSync(suitePath), text + (text.includes('\r\n') ? added.replaceAll('\n', '\r\n') : added));
  return keys;
}

function settingsOf(dir: string, { dialect, timezone, url, warehouse, gate }: StarterOptions): JsonObject {
  const all = {
    dialect,
    timezone,
    agents: url === undefined ? undefined : { main: { type: 'http', url } },
    warehouse: warehouse === undefined ? undefined : warehouseAt(warehouse, dir),
    gates: gate === undefined ? undefined : [{ metric: 'outcome', min: gate }],
  };
  const settings = Object.fromEntries(Object.entries(all).filter(([, value]) => value !== undefined));
  const problems: Problem[] = [];
  validate(headSchema, { value: settings, file: '', placeOf: () => ({}) }, problems);
  if (problems.length > 0) throw new InputError(problems);
  return settings;
}

function dialectOf(location = ''): string {
  return /^(postgres|mysql)(?:ql)?:\/\//.exec(location)?.[1] ?? 'duckdb';
}

function warehouseAt(location: string, dir: string): JsonObject {
  const type = dialectOf(location);
  // A suite is committed, so a password does not go into it.
  if (type !== 'duckdb') return { type, url: location.replace(/^([^/]*\/\/[^:@/]*:).*@/, '$1$${WAREHOUSE_PASSWORD}@') };
  if (!statSync(location, { throwIfNoEntry: false })?.isFile()) {
    // What was typed may be another database's URL, password and all, so it is not repeated.
    throw new InputError({
      message: '--warehouse names no DuckDB file.',
      fix: 'Give the path of one, or a postgres:// or mysql:// URL.',
    });
  }
  return { type, path: relative(dir, location).replaceAll(sep, '/') };
}
