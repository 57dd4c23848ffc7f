import type { TrialGrade } from '../../core/grade.js';
import { counted, inLanguage } from '../../core/words.js';
import type { GateResult } from '../../scores/summary.js';
import { gateName } from '../model/figures.js';
import type { Overview } from '../model/overview.js';
import { validityOf } from '../model/standing.js';
import { printable } from '../printable.js';
import type { ReportContent } from './content.js';
import { problemsOf } from './problems.js';

function xml(text: string): string {
  return printable(text).replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

type Ending = 'failure' | 'error' | 'skipped';

interface Case {
  readonly xml: string;
  readonly ending?: Ending;
}

function testCase(suite: string, name: string, seconds: number, ending: Ending | undefined, lines: readonly string[]): Case {
  const body = ending ? `<${ending} message="${xml(lines[0] ?? '')}">${xml(lines.join('\n'))}</${ending}>` : '';
  return { ending, xml: `    <testcase classname="${xml(suite)}" name="${xml(name)}" time="${seconds}">${body}</testcase>\n` };
}

function trialCase(grade: TrialGrade): Case {
  const { agent, question, repeat, latency_ms = 0, valid, outcome, assisted } = grade;
  const ending = !valid ? 'error' : outcome === 'unknown' || assisted ? 'skipped' : outcome === 'fail' ? 'failure' : undefined;
  const problems = problemsOf(grade);
  return testCase(
    agent,
    `${question} #${repeat}`,
    latency_ms / 1000,
    ending,
    problems.length > 0 ? problems : ['Nothing decides this trial.'],
  );
}

function gateCase(result: GateResult): Case {
  const { status, reason } = result;
  return testCase('gates', gateName(result), 0, ({ holds: undefined, fails: 'failure', undecided: 'error' } as const)[status], [
    reason,
  ]);
}

/** What a CI page would otherwise show as green: the trials that are there may all pass. */
function runCases(overview: Overview): Case[] {
  const { valid, headline, details } = validityOf(overview);
  const skipped = `Skipped: ${counted(overview.bad_lines, 'bad line')}.`;
  return [
    ...(valid ? [] : [testCase('run', 'the run is valid', 0, 'error', [inLanguage(headline), ...details])]),
    ...(overview.bad_lines > 0 ? [testCase('run', 'every trace was read', 0, 'error', [skipped])] : []),
  ];
}

/** A test suite for each agent, and one for the gates. An undecided trial is skipped, and an invalid one is an error. */
export async function* junit({ summary, overview, grades }: ReportContent): AsyncGenerator<string> {
  const suites = new Map<string, Case[]>(Object.keys(summary.agents).map((agent) => [agent, []]));
  for await (const grade of grades()) suites.get(grade.agent)?.push(trialCase(grade));
  yield '<?xml version="1.0" encoding="UTF-8"?>\n<testsuites name="tieout">\n';
  for (const [name, cases] of [
    ...suites,
    ['gates', summary.gates.map(gateCase)] as const,
    ['run', runCases(overview)] as const,
  ]) {
    if (cases.length === 0) continue;
    const count = (ending: Ending): number => cases.filter((one) => one.ending === ending).length;
    yield `  <testsuite name="${xml(name)}" tests="${cases.length}" failures="${count('failure')}" errors="${count('error')}" skipped="${count('skipped')}">\n`;
    for (const one of cases) yield one.xml;
    yield '  </testsuite>\n';
  }
  yield '</testsuites>\n';
}
