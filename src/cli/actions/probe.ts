import { type ProbedTrial, type ProbeReport, probe } from '../../author/probe.js';
import type { Tags } from '../../core/rubric.js';
import { counted, excerpt } from '../../core/words.js';
import { openRun } from '../../store/runs.js';
import { loadSuite } from '../../suite/load.js';
import { suiteFolder } from '../../suite/suite-path.js';
import { EXIT, printResult } from '../output.js';

interface Options {
  readonly where?: Tags;
  readonly suite?: string;
  readonly json?: boolean;
}

const MOST_LISTED = 20;

export async function probeAction(ref: string | undefined, { where, suite, json }: Options): Promise<void> {
  const run = await openRun(ref, suiteFolder(suite));
  const report = await probe(run, await loadSuite(suite ?? run.suitePath), { where });
  await printResult(json, report, () => formatReport(report));
  if (report.lucky > 0) process.exitCode = EXIT.failed;
  else if (report.holds === 0) process.exitCode = EXIT.undecided;
}

function formatReport({ lucky, holds, unknown, skipped, trials }: ProbeReport): string {
  if (trials.length === 0) return `None of the ${counted(skipped, 'trial')} passed \`result\`, so there is nothing to probe.`;
  return [
    `Of ${counted(trials.length, 'trial')} that passed \`result\`: ${lucky} right by luck, ${holds} held, ${unknown} unknown.`,
    ...section(
      'Right by luck',
      trials.filter(({ verdict }) => verdict === 'lucky'),
    ),
    ...section(
      'Unknown',
      trials.filter(({ verdict }) => verdict === 'unknown'),
    ),
  ].join('\n');
}

/** Trials with one reason are listed together. */
function section(title: string, trials: readonly ProbedTrial[]): string[] {
  const names = new Map<string, Set<string>>();
  for (const { reason, question, agent } of trials)
    names.set(reason, (names.get(reason) ?? new Set<string>()).add(`${excerpt(question, 40)} (${agent})`));
  const lines = [...names]
    .slice(0, MOST_LISTED)
    .flatMap(([reason, own]) => [`  ${excerpt([...own].join(', '), 110)}`, `    ${reason}`]);
  const more = names.size > MOST_LISTED ? [`  and ${names.size - MOST_LISTED} more: see --json`] : [];
  return trials.length === 0 ? [] : ['', title, ...lines, ...more];
}
