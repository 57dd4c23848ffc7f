import type { JSX } from 'preact';
import type { GridRow, Overview } from '../../model/overview.js';
import { usePage } from '../page-context.js';
import { Badge, standingOf } from '../parts/badge.js';
import { Legend } from '../parts/bars.js';
import { Section } from '../parts/section.js';
import { Table } from '../parts/table.js';

// A sign as well as a colour, for readers who cannot tell red from green, and for print.
const SIGNS: Readonly<Record<string, string>> = { pass: '✓', fail: '✕', hidden: '!', unknown: '?', invalid: '–' };

export function QuestionGrid({
  overview: { agents, grid, grid_left_out: more, questions },
}: {
  overview: Overview;
}): JSX.Element {
  const { say, label, trialLink } = usePage();
  const allDrafts = questions.drafts === questions.with_contract;
  const marks = ({ question, trials }: GridRow, name: string): JSX.Element[] =>
    trials
      .filter(({ agent }) => agent === name)
      .map((trial) => (
        <a
          key={trial.repeat}
          class={`mark paint ${standingOf(trial)}`}
          href={trialLink({ ...trial, question })}
          title={`#${trial.repeat} ${label(standingOf(trial))}`}
        >
          {SIGNS[standingOf(trial)]}
        </a>
      ));
  const rows = grid.map((row) => [
    <>
      {row.text} {row.approval && row.approval !== 'approved' && !allDrafts && <Badge term={row.approval} />}
    </>,
    ...agents.map(({ name }) => marks(row, name)),
  ]);
  const note =
    more > 0
      ? say(
          `The ${grid.length} worst; ${more} more are under Trials.`,
          `仅列出最差的 ${grid.length} 个；其余 ${more} 个见试验明细。`,
        )
      : undefined;
  return (
    <Section title={say('Every question, repeat by repeat', '逐题逐次结果')} note={note} kind="long">
      <Legend terms={Object.entries(SIGNS).map(([term, sign]) => [term, `${sign} ${label(term)}`])} />
      <Table kind="grid" head={['', ...agents.map(({ name }) => name)]} rows={rows} />
    </Section>
  );
}
