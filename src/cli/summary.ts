import { counted, excerpt, percent } from '../core/words.js';
import { formatInterval } from '../report/model/figures.js';
import { findingHeadline } from '../scores/headline.js';
import type { AgentSummary, Finding, GateResult, Summary } from '../scores/summary.js';
import { columns } from './layout.js';
import { EXIT, type ExitStatus, worstStatus } from './output.js';

const MOST_AGENTS = 8;
const MOST_ALERTS = 4;
const REASON_WIDTH = 200;

type Agent = readonly [name: string, scores: AgentSummary];

export function summaryStatus({ finished, agents, gates, bad_lines }: Summary): ExitStatus {
  const judged = finished && Object.keys(agents).length > 0 && Object.values(agents).every(({ batch_valid }) => batch_valid);
  return worstStatus(
    bad_lines > 0 ? EXIT.badInput : EXIT.ok,
    judged ? EXIT.ok : EXIT.undecided,
    ...gates.map(({ status }) => ({ holds: EXIT.ok, fails: EXIT.failed, undecided: EXIT.undecided })[status]),
  );
}

/** One screen, with what to look at first at the top. */
export function formatSummary(summary: Summary): string {
  const agents = Object.entries(summary.agents);
  const contracted = agents.some(([, { trials, counts }]) => counts.no_contract < trials);
  const sections = [
    alerts(summary, agents),
    findings(agents, contracted),
    contracted ? scores(agents) : diagnostics(agents),
    summary.gates.map(gateLine),
    notes(summary, agents),
  ];
  return sections
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.join('\n'))
    .join('\n\n');
}

function capped(lines: readonly string[], most: number, noun: string): string[] {
  return lines.length > most
    ? [...lines.slice(0, most), `… and ${counted(lines.length - most, `more ${noun}`)} in the report`]
    : [...lines];
}

function alerts({ finished, bad_lines }: Summary, agents: readonly Agent[]): string[] {
  const untrusted = agents.flatMap(([name, { batch_problems }]) =>
    batch_problems.map((why) => `Do not trust the scores of ${name}. ${why}`),
  );
  return [
    ...(finished ? [] : ['The run is unfinished, so it passes no gate.']),
    ...(agents.length > 0 ? [] : ['There are no trials to score.']),
    ...(bad_lines > 0 ? [`Skipped: ${counted(bad_lines, 'bad line')}.`] : []),
    ...capped(untrusted, MOST_ALERTS, 'warning'),
  ];
}

function findings(agents: readonly Agent[], contracted: boolean): string[] {
  const each = agents.length === 1 ? (contracted ? 4 : 6) : agents.length === 2 ? 2 : 1;
  const byCount = (a: Finding, b: Finding): number => b.questions - a.questions || b.trials - a.trials;
  const lines = agents
    .filter(([, scores]) => scores.findings.length > 0)
    .sort(([, a], [, b]) => b.outcomes.fail / b.trials - a.outcomes.fail / a.trials)
    .slice(0, 4)
    .flatMap(([name, scores]) => {
      const ranked = contracted ? scores.findings : scores.findings.toSorted(byCount);
      return ranked.slice(0, each).flatMap((finding) => findingLines(agents.length > 1 ? `${name}: ` : '', finding));
    });
  return lines.length > 0 ? ['Look at first', ...lines] : [];
}

function findingLines(prefix: string, finding: Finding): string[] {
  const { high_risk, grader } = finding;
  const [example] = finding.examples;
  const risk = high_risk > 0 ? `, ${high_risk} high-risk` : '';
  const heading = `  ${prefix}${excerpt(findingHeadline(finding), 120)} (${grader}${risk})`;
  return example ? [heading, `    ${excerpt(example.question, 40)}: ${excerpt(example.reason, REASON_WIDTH)}`] : [heading];
}

function scores(agents: readonly Agent[]): string[] {
  const k = Math.min(...agents.map(([, { pass_hat_k }]) => pass_hat_k.length || Number.POSITIVE_INFINITY));
  const repeated = k > 1 && Number.isFinite(k);
  const rows = agents.map(([name, { outcomes, outcome, hidden_failures, pass_hat_k, changes, batch_valid }]) => [
    `${excerpt(name, 30)}${batch_valid ? '' : ' (untrusted)'}`,
    ...[outcomes.pass, outcomes.fail, outcomes.unknown].map(String),
    percent(outcome.pass_rate),
    formatInterval(outcome.interval),
    percent(outcome.coverage),
    String(hidden_failures),
    ...(repeated ? [percent(pass_hat_k[k - 1] ?? null), String(Object.keys(changes).length)] : []),
  ]);
  const head = [
    'Agent',
    'Pass',
    'Fail',
    'Unknown',
    'Pass rate',
    '95% CI',
    'Coverage',
    'Hidden',
    ...(repeated ? [`pass^${k}`, 'Unstable'] : []),
  ];
  return table(head, rows);
}

function diagnostics(agents: readonly Agent[]): string[] {
  const rows = agents.map(([name, { trials, valid_trials, graders, changes }]) => [
    excerpt(name, 30),
    ...[trials, valid_trials].map(String),
    graders.answered?.coverage ? String(graders.answered.yes) : '–',
    percent(graders['grounded-numbers']?.pass_rate ?? null),
    percent(graders['grounded-numbers']?.coverage ?? null),
    String(Object.keys(changes).length),
  ]);
  return rows.length > 0 ? table(['Agent', 'Trials', 'Valid', 'Answered', 'Grounded', 'Coverage', 'Unstable'], rows) : [];
}

function table(head: readonly string[], rows: readonly string[][]): string[] {
  return capped(columns([head, ...rows], [...head.keys()].slice(1)), MOST_AGENTS + 1, 'agent');
}

function gateLine({ gate, agent, status, uncalibrated, reason }: GateResult): string {
  const scope = Object.entries(gate.where).map(([tag, value]) => ` ${tag}=${value}`);
  const state = { holds: 'holds', fails: 'FAILS', undecided: 'is UNDECIDED' }[status];
  return `Gate ${gate.metric}${scope.join('')}${uncalibrated ? ' (uncalibrated)' : ''} ${state}${agent && ` for ${agent}`}. ${reason}`;
}

function notes({ questions, single_approval }: Summary, agents: readonly Agent[]): string[] {
  const total = (pick: (scores: AgentSummary) => number): number => agents.reduce((sum, [, scores]) => sum + pick(scores), 0);
  const listed = (title: string, items: readonly (readonly [number, string])[]): string[] => {
    const present = items.filter(([count]) => count > 0).map(([count, words]) => `${count.toLocaleString('en-US')} ${words}`);
    return present.length > 0 ? [`${title}: ${present.join(', ')}.`] : [];
  };
  return [
    ...(total((scores) => scores.hidden_failures) > 0 ? ['Hidden: failures that a reader of the answer alone would pass.'] : []),
    ...(total(({ changes }) => Object.keys(changes).length) > 0
      ? ['Unstable: questions whose repeats differ. From few repeats, a lower bound.']
      : []),
    ...listed('Trials', [
      [total((scores) => scores.trials - scores.valid_trials), 'invalid'],
      [total(({ counts }) => counts.not_run), 'not run'],
      [total(({ counts }) => counts.no_evidence), 'short of evidence'],
      [total(({ counts }) => counts.no_contract), 'with no contract'],
      [total(({ counts }) => counts.assisted), 'assisted and not scored'],
      [total(({ counts }) => counts.crashed), 'on which grading crashed'],
      [total((scores) => scores.ungrounded_passes), 'passed with an ungrounded figure'],
    ]),
    ...listed("Reference problems, which are not the agent's", [
      [total(({ counts }) => counts.incomparable), 'incomparable'],
      [total(({ counts }) => counts.bad_reference), 'on a bad reference'],
      [total(({ counts }) => counts.disputed), 'disputed'],
    ]),
    ...listed('Questions', [
      [questions.drafts, 'with a draft contract'],
      [questions.not_tested.length, 'not tested'],
      [questions.with_contract > 0 ? questions.not_in_suite : 0, 'not in the suite'],
    ]),
    ...(single_approval ? ['Authors may approve their own contracts in this suite.'] : []),
  ];
}
