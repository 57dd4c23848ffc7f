import { InputError, type Problem } from '../core/errors.js';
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

/** The files of a new suite. */
export function starterFiles({
  dialect,
  timezone = 'UTC',
  url = 'http://localhost:8000/ask',
  warehouse: location,
}: StarterOptions): Files {
  const warehouse = location === undefined ? undefined : warehouseAt(location);
  const head = { dialect: dialect ?? warehouse?.type ?? 'duckdb', timezone, repeats: 3 };
  const agents = { main: { type: 'http', url } };
  const problems: Problem[] = [];
  validate(headSchema, { value: { ...head, agents, warehouse }, file: '', placeOf: () => ({}) }, problems);
  if (problems.length > 0) throw new InputError(problems);
  const yaml = [
    toYaml(head),
    `# The agent is sent POST {"question", "session_id", "identity"}, and replies with its steps and its answer.\n${toYaml({ agents })}`,
    `# Where a reference's SQL runs.\n${warehouse ? toYaml({ warehouse }) : '# warehouse: { type: postgres, url: "${WAREHOUSE_URL}" }\n'}`,
    toYaml({ questions: ['questions/*.yaml'], references: ['references/*.yaml'] }),
    '# gates:\n#   - { metric: outcome, where: { risk: high }, min: 0.95 }\n',
  ].join('\n');
  return { ...suiteFiles(yaml), 'questions/example.yaml': EXAMPLE_QUESTION, 'references/.gitkeep': '' };
}

function warehouseAt(location: string): { type: string; url?: string; path?: string } {
  const scheme = /^(postgres|mysql)(?:ql)?:\/\//.exec(location)?.[1];
  if (!scheme) return { type: 'duckdb', path: location };
  // A suite is committed, so a password does not go into it.
  return { type: scheme, url: location.replace(/^([^/]*\/\/[^:@/]*:).*@/, '$1$${WAREHOUSE_PASSWORD}@') };
}
