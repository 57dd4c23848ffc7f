import type { JSX } from 'preact';
import { percent } from '../../../core/words.js';
import type { Consistency as State } from '../../../scores/summary.js';
import { formatDuration } from '../../model/figures.js';
import type { AgentOverview, Overview } from '../../model/overview.js';
import { usePage } from '../page-context.js';
import { Legend, StackedBar } from '../parts/bars.js';
import { LineChart } from '../parts/line-chart.js';
import { Section } from '../parts/section.js';
import { Table } from '../parts/table.js';

const STATES: readonly State[] = [
  'stable',
  'value-unstable',
  'interpretation-unstable',
  'partial-attempt',
  'no-attempt',
  'unknown',
];

export function Consistency({ overview: { agents } }: { overview: Overview }): JSX.Element | null {
  const { say, label } = usePage();
  if (agents.every(({ consistency }) => Object.keys(consistency).every((state) => state === 'unknown'))) return null;
  const note = say(
    'Questions, by whether their repeats agree. A count from few repeats is a lower bound.',
    '按多次提问是否一致统计问题数。重复次数少时，不稳定数量只是下限。',
  );
  return (
    <Section title={say('Consistency', '一致性')} note={note}>
      {agents.map(({ name, consistency }) => {
        const parts = STATES.map((state) => [state, consistency[state] ?? 0] as const).filter(([, count]) => count > 0);
        return (
          <div key={name}>
            <h3>{name}</h3>
            <StackedBar parts={parts} />
            <Legend terms={parts.map(([state, count]) => [state, `${label(state)} ${count}`])} />
          </div>
        );
      })}
    </Section>
  );
}

export function PassK({ overview: { agents } }: { overview: Overview }): JSX.Element | null {
  const { say } = usePage();
  const most = Math.max(0, ...agents.map(({ pass_hat_k }) => pass_hat_k.length));
  if (most < 2) return null;
  const title = say('Right every time (pass^k)', '次次正确的概率（pass^k）');
  const series = agents.map(({ name, pass_hat_k }) => ({
    name,
    points: pass_hat_k.map((share) => ({ share, title: percent(share) })),
  }));
  return (
    <Section
      title={title}
      note={say('The chance that a question asked k times is right all k times.', '同一问题提问 k 次、k 次全部正确的概率。')}
    >
      <LineChart title={title} labels={Array.from({ length: most }, (_, at) => `k = ${at + 1}`)} series={series} />
    </Section>
  );
}

export function Usage({ overview: { agents } }: { overview: Overview }): JSX.Element {
  const { say } = usePage();
  const whole = (count: number): string => count.toLocaleString('en-US');
  const measures: [string, (agent: AgentOverview) => string | null][] = [
    [say('Median latency', '延迟中位数'), ({ latency_ms }) => latency_ms && formatDuration(latency_ms.median)],
    [say('95th-percentile latency', '95 分位延迟'), ({ latency_ms }) => latency_ms && formatDuration(latency_ms.p95)],
    [say('Tokens in / out', '输入 / 输出 token'), ({ tokens }) => tokens && `${whole(tokens.input)} / ${whole(tokens.output)}`],
    [
      say('Cost', '费用'),
      ({ cost }) => cost?.toLocaleString('en-US', { minimumFractionDigits: 2, maximumFractionDigits: 4 }) ?? null,
    ],
    [say('Used real data', '使用真实数据'), ({ rates }) => percent(rates.real_data)],
    [say('Refused before any query', '查询前即拒答'), ({ rates }) => percent(rates.early_refusal)],
    [say('Stopped at the round limit', '达到轮数上限'), ({ rates }) => percent(rates.round_limit)],
  ];
  const rows = measures.map(([title, measure]) => [
    title,
    ...agents.map((agent) => measure(agent) ?? <span class="muted">{say('not recorded', '未记录')}</span>),
  ]);
  return (
    <Section title={say('Latency, cost and effort', '延迟、费用与投入')}>
      <Table kind="scores" head={['', ...agents.map(({ name }) => name)]} rows={rows} />
    </Section>
  );
}
