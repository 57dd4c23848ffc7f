import type { JSX } from 'preact';
import type { Tier } from '../../../core/settings.js';
import type { Overview } from '../../model/overview.js';
import { usePage } from '../page-context.js';
import { ScoreBar } from '../parts/bars.js';
import { Section } from '../parts/section.js';
import { Table } from '../parts/table.js';

export function ByGrader({ overview: { agents, graders }, tier }: { overview: Overview; tier: Tier }): JSX.Element | null {
  const { say, label, words, link } = usePage();
  const applied = (name: string): boolean =>
    agents.some(({ graders: scores, trials }) => (scores[name]?.unknown_why['not-applicable'] ?? 0) < trials);
  const rows = graders
    .filter((grader) => grader.tier === tier && applied(grader.name))
    .map(({ name, description }) => [
      <>
        <a href={link({ page: 'trials', grader: name })}>{name}</a>
        <span class="muted small block">{words(description)}</span>
      </>,
      ...agents.map((agent, series) => <ScoreBar key={agent.name} score={agent.graders[name]} series={series} />),
    ]);
  if (rows.length === 0) return null;
  const note =
    tier === 'primary'
      ? say(
          'These decide right and wrong. Bars are pass rates with 95% intervals; coverage is the share of all trials that a grader decided.',
          '这些评分项决定对错。条形为通过率及 95% 区间；覆盖率是该项能够判定的试验占比。',
        )
      : say('These need no contract, and fail no trial.', '这些评分项无需约定，也不会使试验判为错误。');
  return (
    <Section title={label(tier)} note={note}>
      <Table kind="scores" head={['', ...agents.map(({ name }) => name)]} rows={rows} />
    </Section>
  );
}

export function ByTag({ overview: { agents } }: { overview: Overview }): JSX.Element | null {
  const { say, link } = usePage();
  const tags = new Map(agents.flatMap(({ by_tag }) => Object.entries(by_tag)));
  const rows = [...tags]
    .filter(([, values]) => Object.keys(values).length > 1)
    .flatMap(([tag, values]) =>
      Object.keys(values).map((value) => [
        <a key={value} href={link({ page: 'trials', tag: `${tag}=${value}` })}>
          <span class="muted">{tag}</span> {value}
        </a>,
        ...agents.map(({ name, by_tag }, series) => <ScoreBar key={name} score={by_tag[tag]?.[value]} series={series} />),
      ]),
    );
  if (rows.length === 0) return null;
  return (
    <Section title={say('Pass rate by tag', '各标签通过率')}>
      <Table kind="scores" head={['', ...agents.map(({ name }) => name)]} rows={rows} />
    </Section>
  );
}
