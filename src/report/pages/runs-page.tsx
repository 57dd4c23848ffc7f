import type { JSX } from 'preact';
import { percent } from '../../core/words.js';
import { formatMoment } from '../model/figures.js';
import type { RunPoint } from '../model/overview.js';
import { useLoaded, Waiting } from './loading.js';
import { usePage } from './page-context.js';
import { ScoreBar } from './parts/bars.js';
import { LineChart, type Series } from './parts/line-chart.js';
import { Section } from './parts/section.js';
import { Table } from './parts/table.js';

export function RunsPage(): JSX.Element {
  const { say, link, source } = usePage();
  const loaded = useLoaded(async () => (await source.server?.runs()) ?? [], [source]);
  if (!loaded.value) return <Waiting {...loaded} />;
  const runs = loaded.value;
  const names = [...new Set(runs.flatMap(({ agents }) => agents.map(({ name }) => name)))];
  const agentIn = ({ agents }: RunPoint, name: string): RunPoint['agents'][number] | undefined =>
    agents.find((agent) => agent.name === name);
  const pointOf = (run: RunPoint, name: string): Series['points'][number] => {
    const { pass_rate = null, coverage = 0 } = agentIn(run, name)?.outcome ?? {};
    return pass_rate === null
      ? undefined
      : { share: pass_rate, title: `${percent(pass_rate)} (${say('coverage', '覆盖率')} ${percent(coverage)})` };
  };
  const series = names.map((name) => ({ name, points: runs.toReversed().map((run) => pointOf(run, name)) }));
  const rows = runs.map((run) => [
    <>
      <a data-stop href={link({ run: run.id })}>
        {formatMoment(run.started_at)}
      </a>
      <span class="muted small block">
        {run.id} {run.status !== 'finished' && say('(unfinished)', '（未完成）')}
      </span>
    </>,
    ...names.map((name, at) => {
      const agent = agentIn(run, name);
      return (
        agent && (
          <>
            <ScoreBar score={agent.outcome} series={at} />{' '}
            {!agent.batch_valid && <span class="badge bad">{say('Untrusted', '不可信')}</span>}
          </>
        )
      );
    }),
  ]);
  const title = say('Pass rate across runs', '历次运行的通过率');
  const note = say(
    'Runs may have asked different questions. “tieout compare” tells whether a change is real.',
    '各次运行的题目可能不同。可用 “tieout compare” 判断变化是否真实。',
  );
  return (
    <Section title={title} note={note}>
      <LineChart
        title={title}
        labels={runs.toReversed().map(({ started_at }) => started_at.slice(5, 10))}
        series={series}
        width={960}
      />
      <Table kind="scores" head={['', ...names]} rows={rows} />
    </Section>
  );
}
