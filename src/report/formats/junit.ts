import type { TrialGrade } from '../../core/grade.js';
import type { GateResult } from '../../scores/summary.js';
import { gateName } from '../model/figures.js';
import type { ReportContent } from './content.js';
import { printable, problemsOf } from './words.js';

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

/** A test suite for each agent, and one for the gates. An undecided trial is skipped, and an invalid one is an error. */
export async function* junit({ summary, grades }: ReportContent): AsyncGenerator<string> {
  const suites = new Map<string, Case[]>(Object.keys(summary.agents).map((agent) => [agent, []]));
  for await (const grade of grades()) suites.get(grade.agent)?.push(trialCase(grade));
  yield '<?xml version="1.0" encoding="UTF-8"?>\n<testsuites name="tieout">\n';
  for (const [name, cases] of [...suites, ['gates', summary.gates.map(gateCase)] as const]) {
    if (cases.length === 0) continue;
    const count = (ending: Ending): number => cases.filter((one) => one.ending === ending).length;
    yield `  <testsuite name="${xml(name)}" tests="${cases.length}" failures="${count('failure')}" errors="${count('error')}" skipped="${count('skipped')}">\n`;
    for (const one of cases) yield one.xml;
    yield '  </testsuite>\n';
  }
  yield '</testsuites>\n';
}
