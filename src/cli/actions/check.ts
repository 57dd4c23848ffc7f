import { type Checkup, checkUp } from '../../author/checkup.js';
import { formatProblem } from '../../core/errors.js';
import { abridged, counted, excerpt } from '../../core/words.js';
import type { StepView, TrialView } from '../../report/model/trial.js';
import { loadSuite } from '../../suite/load.js';
import type { Suite } from '../../suite/suite.js';
import { interruptibly } from '../interrupt.js';
import { columns, listed } from '../layout.js';
import { EXIT, printResult } from '../output.js';
import { heed } from '../suite-code.js';

interface Options {
  readonly live?: string | true;
  readonly suite?: string;
  readonly json?: boolean;
}

export async function checkAction({ live, suite: path, json }: Options): Promise<void> {
  const suite = await loadSuite(path);
  const checkup = await checkUp(suite);
  const replies = live === undefined ? undefined : await askOnce(suite, live === true ? undefined : live);
  await printResult(json, { ...checkup, live: replies }, () =>
    [...checkupSections(suite.path, checkup), ...(replies ?? []).map(replyLines)]
      .filter((lines) => lines.length > 0)
      .map((lines) => lines.join('\n'))
      .join('\n\n'),
  );
  if (replies?.some(({ grade }) => !grade.valid)) process.exitCode = EXIT.undecided;
}

async function askOnce(suite: Suite, question: string | undefined): Promise<TrialView[]> {
  const [{ trialRun }, { prepareMasks }] = await Promise.all([import('../../run/trial-run.js'), import('../../run/masks.js')]);
  prepareMasks(suite, false, heed);
  return interruptibly((signal) => trialRun(suite, question, signal));
}

function titled(title: string, lines: readonly string[]): string[] {
  return lines.length > 0 ? [title, ...lines.map((line) => `  ${line.replaceAll('\n', '\n  ')}`)] : [];
}

function checkupSections(path: string, checkup: Checkup): string[][] {
  const { questions, independent, agents, readiness, unready_references, tags, destinations } = checkup;
  const lacking = (need: string): string[] =>
    unready_references.filter(({ lacks }) => lacks.some((lack) => lack === need)).map(({ id }) => id);
  const gaps = tags
    .filter(({ gap }) => gap)
    .map(({ tag, value, ...count }) =>
      value === null ? `${count.questions} with no ${tag}` : `${tag}=${value} has ${count.independent}`,
    );
  const { proposed = 0, accepted = 0, rejected = 0 } = readiness?.paraphrases ?? {};
  return [
    [
      `${path} is valid: ${counted(questions, 'question')} (${independent} independent) and ${counted(agents.length, 'agent')}.`,
      ...(readiness?.references ? [`References that are ready: ${readiness.ready} of ${readiness.references}.`] : []),
      ...(proposed > 0 ? [`Paraphrases: ${proposed} proposed, ${accepted} accepted, ${rejected} rejected.`] : []),
    ],
    titled('Problems', checkup.problems.map(formatProblem)),
    titled('Not ready', [
      ...(questions === 0
        ? ['There are no questions yet: see `tieout draft`, `tieout reference add` and `tieout paraphrase`.']
        : []),
      ...(agents.length === 0 ? ['There is no agent for `tieout run` to ask: see `tieout init --url`.'] : []),
      ...listed('No contract, so never a pass or a fail', checkup.no_contract),
      ...listed('Drafts, which need `tieout approve` to count in a gate', checkup.drafts),
      ...listed(
        'Changed since approval, so their gates wait for `tieout approve`',
        checkup.edits.map(({ id, change }) => `${id} (${change})`),
      ),
      ...listed('Disputed', checkup.disputed),
      ...listed('Open questions for the business', checkup.unsettled),
      ...listed('References with no metric or period', lacking('conditions')),
      ...listed('References with no sound result', lacking('result')),
      ...listed('References with no report, collector or date', lacking('provenance')),
      ...listed('References that are not approved', lacking('approval')),
      ...listed('References that no question points to; see `tieout paraphrase`', checkup.unasked_references),
      ...(gaps.length > 0 ? [`Gaps by tag, in independent questions with a contract: ${abridged(gaps, 12)}`] : []),
    ]),
    destinations.length > 0
      ? titled('A run would contact', columns(destinations.map((one) => [one.for, one.destination])))
      : ['A run would contact nothing.'],
  ];
}

function replyLines({ grade, text, steps, answer, figures }: TrialView): string[] {
  const tied = figures.filter(({ status }) => status === 'tied').length;
  const problems = Object.entries(grade.grades).filter(([, { verdict }]) => verdict !== 'yes');
  const understood = [
    ...(steps?.map(stepLine) ?? ['Steps: not recorded, so the graders of SQL cannot judge. Reply with `steps` or `messages`.']),
    answer === undefined ? 'Answer: none, so the last query is the answer.' : `Answer (${grade.stance}): ${excerpt(answer, 300)}`,
    ...(figures.length > 0 ? [`Figures: ${figures.length}, of which ${tied} tied to the evidence.`] : []),
    `Outcome: ${grade.outcome}`,
    ...problems.map(([name, { verdict, reason }]) => `  ${name}: ${verdict}. ${excerpt(reason, 200)}`),
  ];
  return titled(
    `${grade.agent} was asked: ${excerpt(text, 200)}`,
    grade.valid ? understood : [`The trial is invalid. ${grade.invalid_reason}`],
  );
}

function stepLine({ index, tool, kind, sql, input, table, text, ended, evidence }: StepView): string {
  const endings = {
    table: counted(table?.total ?? 0, 'row'),
    text: 'text',
    error: `error: ${excerpt(text ?? '')}`,
    unrecorded: 'no recorded result',
  };
  return `Step ${index}, ${tool} (${evidence ? 'evidence' : kind}): ${excerpt(sql ?? input ?? '')} → ${endings[ended]}`;
}
