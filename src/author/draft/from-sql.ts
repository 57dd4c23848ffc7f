import type { Problem } from '../../core/errors.js';
import { hashBytes } from '../../core/hash.js';
import type { Settings } from '../../core/settings.js';
import { createTrialGrader } from '../../graders/trial.js';
import type { Statement } from '../../sql/statements.js';
import { draftContract } from './contract.js';
import { claimId, type DraftEntry, unlessEmpty } from './entry.js';
import { openQuestions } from './open-questions.js';
import { resultOf } from './result.js';
import { type CommentedStatement, readSqlFile } from './sql-file.js';
import { wordingOf } from './wording.js';

export interface SqlDraftRequest {
  /** The file's name, for `origin` and messages. */
  readonly file: string;
  readonly text: string;
  readonly settings: Settings;
  readonly author: string;
  /** Whether each query also becomes its contract's `result`. */
  readonly withResult: boolean;
  /** The suite's questions. A query that one of them was drafted from is passed over. */
  readonly existing?: readonly { readonly id: string; readonly origin?: string }[];
}

export interface Drafts {
  readonly entries: readonly DraftEntry[];
  /** The ids of entries that were drafted before. */
  readonly kept: readonly string[];
  /** Statements from which nothing could be drafted. */
  readonly problems: readonly Problem[];
}

/** Drafts a question and its contract from each query of a file of trusted SQL. Nothing is run, and no model is asked. */
export async function draftFromSql(request: SqlDraftRequest): Promise<Drafts> {
  const { file, text, settings, existing = [] } = request;
  const grader = await createTrialGrader({ settings, questions: [], gates: [], singleApproval: false, calibrated: {} }, []);
  const taken = new Set(existing.map(({ id }) => id));
  const drafted = new Map(existing.map(({ id, origin }) => [/\(sql (\w+)\)$/.exec(origin ?? '')?.[1], id]));
  const [entries, kept, problems]: [DraftEntry[], string[], Problem[]] = [[], [], []];
  const setup: Statement[] = [];
  for (const commented of readSqlFile(text, settings.dialect)) {
    const { statement, line } = commented;
    const refuse = (why: string): void => {
      const fix = `End each query with a semicolon, and check that it runs as ${settings.dialect}, or name its dialect in the suite.`;
      problems.push({ file, line, message: `nothing was drafted from this statement: ${why}.`, fix });
    };
    if (statement.kind !== 'query') {
      if (statement.kind === 'unknown') refuse('it is not a query');
      else if (statement.kind !== 'lookup') setup.push(statement);
      continue;
    }
    const hash = hashBytes([commented.question, ...statement.tokens.map((token) => token.text)].join(' ')).slice(0, 8);
    const earlier = drafted.get(hash);
    if (earlier !== undefined) {
      kept.push(earlier);
      continue;
    }
    const steps = [...setup, statement].map(({ text: sql }) => ({ tool: 'run_sql', sql }));
    const { trial } = grader.grade({ question: file, agent: 'analyst', repeat: 1, steps });
    const facts = trial.evidence.queries.at(-1)?.facts() ?? { unknown: 'it reads no data' };
    if ('unknown' in facts) {
      refuse(facts.unknown);
      continue;
    }
    const { contract, unchecked, doubts } = await draftContract(facts.known, settings.dialect, trial);
    const obstacle = obstacleToResult(statement, setup);
    const result = request.withResult && !obstacle ? resultOf(statement.text, facts.known) : undefined;
    const asks = [
      ...(commented.question
        ? []
        : ['Wording: the query has no comment, so its question was made from its SQL. How would a user ask it?']),
      ...(request.withResult && obstacle
        ? [`Result: the query ${obstacle}, so it cannot be run as it stands. Which export or SQL gives the expected table?`]
        : []),
      ...doubts,
      ...openQuestions(facts.known, contract, settings.timezone),
    ];
    const question = commented.question ?? wordingOf(facts.known, contract);
    const id = idOf(commented, question, taken);
    drafted.set(hash, id);
    entries.push({
      id,
      question,
      tags: commented.tags,
      author: request.author,
      origin: `${file}:${line} (sql ${hash})`,
      contract: { ...contract, result },
      open_questions: unlessEmpty(asks),
      notes:
        unchecked.length > 0
          ? `Only a result can check these parts of the query:\n${unchecked.map((part) => `- ${part}\n`).join('')}`
          : undefined,
    });
  }
  if (entries.length + kept.length + problems.length === 0) {
    problems.push({
      file,
      message: 'it holds no query.',
      fix: 'Write each query under a comment that asks its question, and end it with a semicolon.',
    });
  }
  return { entries, kept, problems };
}

function idOf({ id }: CommentedStatement, question: string, taken: Set<string>): string {
  if (id === undefined || taken.has(id)) return claimId(id ?? question, taken);
  taken.add(id);
  return id;
}

function obstacleToResult({ tokens }: Statement, setup: readonly Statement[]): string | undefined {
  const isOpen = tokens.some(
    ({ kind, text }, at) =>
      kind === 'template' ||
      kind === 'parameter' ||
      (kind === 'string' && text.includes('{{')) ||
      (text === ':' && tokens[at - 1]?.end !== tokens[at]?.start),
  );
  if (isOpen) return 'has a parameter or a template';
  const names = new Set(tokens.map(({ text }) => text.toLowerCase().replace(/["`[\]]/g, '')));
  if (setup.some(({ changes }) => changes.some(({ target }) => names.has(target?.at(-1) ?? ''))))
    return 'reads a table that the file builds';
  return setup.some(({ verb, tokens: own }) => verb === 'use' || own.some(({ text }) => text === 'search_path'))
    ? 'depends on the schema that the file sets'
    : undefined;
}
