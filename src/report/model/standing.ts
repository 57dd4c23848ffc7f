import { abridged, counted, type Words } from '../../core/words.js';
import type { Finding, GraderInfo, MoneyError } from '../../scores/summary.js';
import type { AgentOverview, Overview } from './overview.js';

export interface Validity {
  readonly valid: boolean;
  readonly headline: Words;
  readonly details: readonly string[];
}

export function hasContracts({ agents }: Overview): boolean {
  return agents.some(({ trials, counts }) => counts.no_contract < trials);
}

function total({ agents }: Overview, pick: (agent: AgentOverview) => number): number {
  return agents.reduce((sum, agent) => sum + pick(agent), 0);
}

/** Whether the run's scores can be relied on at all. */
export function validityOf(overview: Overview): Validity {
  const { finished, agents, stop_reason } = overview;
  const details = agents.flatMap(({ name, batch_problems }) => batch_problems.map((problem) => `${name}: ${problem}`));
  const [trials, valid] = [total(overview, (agent) => agent.trials), total(overview, (agent) => agent.valid_trials)];
  const invalid = (en: string, zh: string): Validity => ({
    valid: false,
    headline: { en, zh },
    details: stop_reason ? [stop_reason, ...details] : details,
  });
  if (!finished) return invalid('This run is unfinished, so its scores are partial.', '本次运行尚未完成，得分仅为部分结果。');
  if (trials === 0) return invalid('This run has no trials.', '本次运行没有任何试验。');
  if (details.length > 0) return invalid('Some scores in this run cannot be trusted.', '本次运行的部分得分不可信。');
  const en = `This run is valid: ${valid.toLocaleString('en-US')} of ${counted(trials, 'trial')} ran in a working environment.`;
  return { valid: true, headline: { en, zh: `本次运行有效：${trials} 次试验中有 ${valid} 次环境正常。` }, details };
}

/** What a reader should know before relying on the scores. */
export function caveatsOf(overview: Overview): Words[] {
  const { questions, readiness, reviewed } = overview;
  const trials = (kind: keyof AgentOverview['counts']): number => total(overview, ({ counts }) => counts[kind]);
  const untested = abridged(questions.not_tested);
  const tags = Object.entries(overview.where ?? {}).map((pair) => pair.join('='));
  const all: [count: number, en: string, zh: string][] = [
    [
      questions.drafts,
      `Drafts that no second person has approved: # of ${counted(questions.with_contract, 'contract')}.`,
      `${questions.with_contract} 份约定中有 # 份是未经第二人审批的草稿。`,
    ],
    [Number(overview.single_approval), 'Authors may approve their own contracts in this suite.', '此题库允许作者自行审批。'],
    [questions.not_tested_count, `Questions not tested: # (${untested}).`, `未测试的问题：# 个（${untested}）。`],
    [trials('not_run'), 'Planned trials that were not run: #.', '计划内未运行的试验：# 次。'],
    [
      trials('no_contract'),
      'Trials with no contract, which can neither pass nor fail: #.',
      '没有约定、无法判定对错的试验：# 次。',
    ],
    [trials('no_evidence'), 'Trials left undecided because their trace lacks evidence: #.', '轨迹证据不足的试验：# 次。'],
    [
      trials('incomparable'),
      "Trials that cannot be compared with their reference, which is not the agent's fault: #.",
      '与基准口径不可比（非智能体之过）的试验：# 次。',
    ],
    [
      trials('bad_reference'),
      "Trials whose reference is faulty, which is not the agent's fault: #.",
      '基准有误（非智能体之过）的试验：# 次。',
    ],
    [trials('disputed'), 'Trials whose reference is disputed: #.', '基准存在争议的试验：# 次。'],
    [
      readiness ? readiness.references - readiness.ready : 0,
      'References that lack conditions, a result, provenance or approval: #.',
      '缺少条件、结果、来源或审批的基准：# 份。',
    ],
    [
      Number(questions.independent < questions.total),
      `The ${questions.total} questions count as ${questions.independent} independent ones, since some are rewordings or follow-ups.`,
      `${questions.total} 个问题含改写或追问，按 ${questions.independent} 个独立问题计。`,
    ],
    [trials('assisted'), 'Trials that were given a hint, and are not scored: #.', '获得提示、不计分的试验：# 次。'],
    [trials('crashed'), 'Trials on which grading itself crashed: #.', '评分过程出错的试验：# 次。'],
    [overview.bad_lines, 'Lines of the traces that were skipped: #.', '被跳过的轨迹行：# 行。'],
    [
      reviewed?.lapsed ?? 0,
      'Overrides that lapsed when their contract or trace changed: #.',
      '因约定或轨迹变更而失效的复核：# 条。',
    ],
    [
      Number(overview.no_data ?? false),
      'Rows, literals and answers are left out of this report.',
      '本报告不含数据行、字面值和回答。',
    ],
  ];
  const fill = (text: string, count: number): string => text.replace('#', count.toLocaleString('en-US'));
  const scope = {
    en: `This covers only the questions with ${tags.join(' and ')}.`,
    zh: `仅涵盖标签为 ${tags.join('、')} 的问题。`,
  };
  const counts = all.filter(([count]) => count > 0).map(([count, en, zh]) => ({ en: fill(en, count), zh: fill(zh, count) }));
  return tags.length > 0 ? [scope, ...counts] : counts;
}

export type AgentFinding = Finding & { readonly agent: string };

/** Every agent's findings: with contracts, those that fail a trial first and then by risk; without, by count. */
export function rankedFindings(overview: Overview): AgentFinding[] {
  const primaries = new Set(
    overview.graders.filter(({ tier }) => tier === 'primary' && hasContracts(overview)).map(({ name }) => name),
  );
  const primary = ({ grader }: Finding): number => Number(primaries.has(grader));
  return overview.agents
    .flatMap(({ name, findings }) => findings.map((finding) => ({ ...finding, agent: name })))
    .sort((a, b) => primary(b) - primary(a) || b.high_risk - a.high_risk || b.questions - a.questions || b.trials - a.trials);
}

export function unstableCount({ consistency }: AgentOverview): number {
  return (
    (consistency['partial-attempt'] ?? 0) + (consistency['interpretation-unstable'] ?? 0) + (consistency['value-unstable'] ?? 0)
  );
}

export function largestMoneyErrors({ agents }: Overview): MoneyError[] {
  return agents
    .flatMap(({ money_errors }) => money_errors)
    .sort((a, b) => Number(b.amount) - Number(a.amount))
    .slice(0, 5);
}

/** The grader behind a finding, which gives its class and mend. */
export function graderOf({ graders, consistency }: Overview, { grader }: Finding): GraderInfo {
  return graders.find(({ name }) => name === grader) ?? consistency;
}
