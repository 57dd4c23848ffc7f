import type { JSX } from 'preact';
import { counted, percent } from '../../../core/words.js';
import type { Scores } from '../../../scores/summary.js';
import { formatInterval } from '../../model/figures.js';
import type { AgentOverview, Overview } from '../../model/overview.js';
import { unstableCount } from '../../model/standing.js';
import { usePage } from '../page-context.js';
import { StackedBar } from '../parts/bars.js';

const OUTCOMES = ['pass', 'fail', 'unknown'] as const;

export function AgentCards({ overview: { agents, reviewed } }: { overview: Overview }): JSX.Element {
  const afterReview = new Map(Object.entries(reviewed?.agents ?? {}));
  return (
    <div class="columns">
      {agents.map((agent) => (
        <AgentCard key={agent.name} agent={agent} reviewed={afterReview.get(agent.name)} />
      ))}
    </div>
  );
}

function AgentCard({ agent, reviewed }: { agent: AgentOverview; reviewed?: Scores }): JSX.Element {
  const { say, label, link } = usePage();
  const { name, of_all, layers, outcome } = agent;
  const trials = (show: string): string => link({ page: 'trials', agent: name, show });
  const unstable = unstableCount(agent);
  const all = agent.trials + agent.counts.not_run;
  const rate = ({ pass_rate, coverage }: Scores['outcome']): string =>
    say(`${percent(pass_rate)} at ${percent(coverage)} coverage`, `${percent(pass_rate)}（覆盖率 ${percent(coverage)}）`);
  const facts: [string, JSX.Element | string][] = [
    [
      say('Wrong, though the answer looks right', '看似正确、实则错误'),
      <a key="hidden" href={trials('hidden')}>
        {agent.hidden_failures}
      </a>,
    ],
    [
      say('Right, but with an ungrounded figure', '正确但含无依据数字'),
      <a key="ungrounded" href={trials('ungrounded')}>
        {agent.ungrounded_passes}
      </a>,
    ],
    [
      say('Questions that vary between repeats', '重复提问时结果不一的问题'),
      unstable > 0 ? `≥ ${unstable}` : agent.consistency.stable ? say('none seen', '未发现') : '–',
    ],
    [
      say('Where it first went wrong', '最先出错的层级'),
      Object.entries(layers)
        .map(([layer, count]) => `${label(layer)} ${count}`)
        .join(' · '),
    ],
    [say('Pass rate of decided trials', '可判定试验的通过率'), rate(outcome)],
    ...(reviewed
      ? [
          [
            say('After review', '复核后'),
            <a key="reviewed" href={trials('reviewed')}>
              {rate(reviewed.outcome)}
            </a>,
          ] as [string, JSX.Element],
        ]
      : []),
  ];
  return (
    <section class="card agent">
      <h2>
        {name} {!agent.batch_valid && <span class="badge bad">{say('Untrusted', '不可信')}</span>}
        <span class="muted small">{say(`of all ${counted(all, 'trial')}`, `共 ${all} 次试验`)}</span>
      </h2>
      <div class="shares">
        {OUTCOMES.map((kind) => (
          <a key={kind} class={kind} href={trials(kind)}>
            <span>
              {label(kind)} · {of_all[kind].count}
            </span>
            <b>{percent(of_all[kind].share)}</b>
            <span class="muted small">
              {say('95% CI', '95% 区间')} {formatInterval(of_all[kind].interval)}
            </span>
          </a>
        ))}
      </div>
      <StackedBar parts={OUTCOMES.map((kind) => [kind, of_all[kind].count])} />
      <dl>
        {facts.map(([term, value]) => (
          <div key={term}>
            <dt>{term}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
    </section>
  );
}
