import { matchesTags, type Tags } from '../../core/rubric.js';
import { counted } from '../../core/words.js';
import type { Trial } from '../../graders/grader.js';
import { createTrialGrader, type TrialGrader } from '../../graders/trial.js';
import type { StoredRun } from '../../store/stored-run.js';
import type { IndexEntry } from '../../store/trial-index.js';
import { agreementOf, type Reading } from './agreement.js';
import { draftContract } from './contract.js';
import { claimId, type DraftEntry, unlessEmpty } from './entry.js';
import type { Drafts, SqlDraftRequest } from './from-sql.js';
import { openQuestions } from './open-questions.js';

export interface RunDraftRequest extends Pick<SqlDraftRequest, 'author' | 'existing'> {
  readonly run: StoredRun;
  readonly where?: Tags;
}

const MAX_REPEATS = 20;
const FROM_AGENT =
  'Review: this contract says what the agent did, not what is right. Is its method the right one, and which export or SQL gives the expected result?';

/** Drafts an entry for each question of a run that has no contract. It holds only what all repeats agree on, and no expected value. */
export async function draftFromRun({ run, author, existing = [], where = {} }: RunDraftRequest): Promise<Drafts> {
  const { rubric } = run;
  const grader = await createTrialGrader({ ...rubric, questions: [] }, []);
  const known = new Map(rubric.questions.map((question) => [question.id, question]));
  const taken = new Set(existing.map(({ id }) => id));
  const drafted = new Map(existing.map(({ id, origin }) => [/^run .*?, question (.*)$/s.exec(origin ?? '')?.[1], id]));
  const trials = new Map<string, IndexEntry[]>();
  for (const entry of await run.index()) {
    const repeats = trials.get(entry.question) ?? [];
    if (repeats.length < MAX_REPEATS) trials.set(entry.question, [...repeats, entry]);
  }
  const [entries, kept]: [DraftEntry[], string[]] = [[], []];
  for (const [logged, repeats] of trials) {
    const question = known.get(logged);
    if (question?.contract || question?.follows || !matchesTags(question?.tags ?? {}, where)) continue;
    const earlier = drafted.get(logged);
    if (earlier !== undefined) {
      kept.push(earlier);
      continue;
    }
    const readings: Reading[] = [];
    for (const entry of repeats) readings.push(...(await readingsOf(entry, run, grader)));
    const { contract, disagreements } = agreementOf(readings);
    const isId = !question && /^[\w./:-]+$/.test(logged);
    const asks = [
      ...(isId ? ['Wording: the traces give only an id. What was the question?'] : []),
      ...(question
        ? [`Place: ${logged} is already in the suite, with no contract. Once this one is reviewed, should it replace that entry?`]
        : []),
      contract
        ? FROM_AGENT
        : `Contract: ${readings.length === 0 ? 'no valid trial answered it with SQL that can be read' : `its ${counted(readings.length, 'trial')} agree on nothing`}. What should the agent do?`,
      ...disagreements,
      ...(readings[0]?.asks ?? []),
    ];
    const id = isId && !taken.has(logged) ? logged : claimId(question ? `${logged}-draft` : logged, taken);
    taken.add(id);
    const tags = question && Object.keys(question.tags).length > 0 ? question.tags : undefined;
    entries.push({
      id,
      question: question?.text ?? logged,
      tags,
      author,
      origin: `run ${run.id}, question ${logged}`,
      contract,
      open_questions: unlessEmpty(asks),
    });
  }
  return { entries, kept, problems: [] };
}

/** What one trial's evidence does; nothing if the trial is invalid, assisted, unanswered or unreadable. */
async function readingsOf(entry: IndexEntry, run: StoredRun, grader: TrialGrader): Promise<Reading[]> {
  const { record, grade } = run.trialAt(entry);
  if (!grade.valid || grade.assisted || grade.stance !== 'answer') return [];
  const { trial } = grader.grade(record);
  const query = trial.evidence.queries.at(-1);
  const facts = query?.facts();
  if (!query || !facts || 'unknown' in facts) return [];
  const { contract, doubts } = await draftContract(facts.known, query.step.dialect, trial);
  const required = tablesOf(trial);
  return [
    {
      trial: `${entry.agent} #${entry.repeat}`,
      contract: { ...contract, sources: required.length > 0 ? { required } : undefined },
      dialect: trial.settings.dialect,
      asks: [...doubts, ...openQuestions(facts.known, contract, trial.settings.timezone)],
    },
  ];
}

function tablesOf({ evidence }: Trial): string[] {
  const tables = evidence.queries.map((query) => query.tables()).flatMap((read) => ('known' in read ? read.known : []));
  return [...new Set(tables.map((table) => table.join('.')))];
}
