import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { trialKey } from '../../../core/grade.js';
import { failed } from '../../../core/verdict.js';
import { formatDuration } from '../../model/figures.js';
import type { Overview } from '../../model/overview.js';
import type { FigureView, TrialView } from '../../model/trial.js';
import { useLoaded, Waiting } from '../loading.js';
import { usePage } from '../page-context.js';
import { Badge, standingOf } from '../parts/badge.js';
import { Reason } from '../parts/reason.js';
import { Answer } from './answer.js';
import { Checks } from './checks.js';
import { RepeatsSideBySide } from './repeats.js';
import { Review } from './review.js';
import { TableDiff } from './table-diff.js';
import { Timeline } from './timeline.js';

interface Props {
  readonly overview: Overview;
  /** Goes up when the run has changed. */
  readonly version: number;
  onChange(): void;
}

export function TrialPage({ overview, version, onChange }: Props): JSX.Element {
  const { say, route, source } = usePage();
  const id = { question: route.question ?? '', agent: route.agent ?? '', repeat: Number(route.repeat) };
  const loaded = useLoaded(() => source.trial(id), [source, version, trialKey(id)]);
  if (loaded.value === undefined) return <Waiting {...loaded} />;
  if (loaded.value)
    return <Trial key={trialKey(loaded.value.grade)} trial={loaded.value} overview={overview} onChange={onChange} />;
  const absent = source.server
    ? say('The run has no such trial.', '本次运行中没有该试验。')
    : say(
        'This file has no page for that trial. Open the run with “tieout view”.',
        '本文件未收录该试验的详情，请用 “tieout view” 打开。',
      );
  return <p class="banner">{absent}</p>;
}

function Trial({ trial, overview, onChange }: Omit<Props, 'version'> & { trial: TrialView }): JSX.Element {
  const { say } = usePage();
  const [chosen, choose] = useState<FigureView | undefined>(undefined);
  return (
    <>
      <Heading trial={trial} />
      <div class="columns split">
        <div class="sticky">{!overview.no_data && <Answer trial={trial} chosen={chosen} onChoose={choose} />}</div>
        <Timeline trial={trial} cited={chosen?.cells ?? []} />
      </div>
      <Checks trial={trial} graders={overview.graders} />
      <TableDiff trial={trial} />
      <RepeatsSideBySide trial={trial} />
      <Review trial={trial} onChange={onChange} />
      {trial.clipped && (
        <p class="muted">
          {say(
            "Long texts are cut short here. The run's traces.jsonl has them whole.",
            '较长的内容已截断，完整内容见本次运行的 traces.jsonl。',
          )}
        </p>
      )}
    </>
  );
}

function Heading({ trial: { grade, text, tags, approval, overrides, reviewed_outcome } }: { trial: TrialView }): JSX.Element {
  const { say, label } = usePage();
  const { question, agent, repeat, layer, latency_ms, invalid_reason, hidden_failure: hidden } = grade;
  const failures = Object.entries(grade.grades).filter(([, verdict]) => failed(verdict));
  const about = [
    question === text ? '' : question,
    `${agent} #${repeat}`,
    latency_ms !== undefined && formatDuration(latency_ms),
    ...Object.entries(tags).map((pair) => pair.join(': ')),
  ];
  return (
    <section class="card">
      <p class="badges">
        <Badge term={standingOf({ ...grade, hidden })} /> {layer && <Badge term={layer} />}{' '}
        {approval && <Badge term={approval} />}{' '}
        {overrides.some(({ lapsed }) => !lapsed) && (
          <span class="badge">
            {say('After review: ', '复核后：')}
            {label(reviewed_outcome)}
          </span>
        )}
      </p>
      <h1>{text}</h1>
      <p class="muted small">{about.filter(Boolean).join(' · ')}</p>
      {invalid_reason && <p class="why">{invalid_reason}</p>}
      {failures.map(([name, { reason }]) => (
        <p key={name} class="why">
          <b>{name}</b> <Reason text={reason} />
        </p>
      ))}
    </section>
  );
}
