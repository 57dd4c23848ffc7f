import type { JSX } from 'preact';
import type { TrialView } from '../../model/trial.js';
import { usePage } from '../page-context.js';
import { Badge } from '../parts/badge.js';
import { Section } from '../parts/section.js';
import { Table } from '../parts/table.js';
import { Cells } from './cells.js';

export function TableDiff({ trial: { diff, expected } }: { trial: TrialView }): JSX.Element | null {
  const { say } = usePage();
  if (!expected) return null;
  const head = [
    '',
    say('Key', '键'),
    say('Column', '列'),
    say('Expected', '期望值'),
    say('Actual', '实际值'),
    say('Difference', '差额'),
  ];
  const rows = diff.map((row) => [
    <Badge key="kind" term={row.kind} />,
    row.key,
    row.column,
    row.expected,
    row.actual,
    row.difference,
  ]);
  return (
    <Section title={say('Against the expected table', '与期望结果对账')}>
      {rows.length > 0 && <Table kind="diff" head={head} rows={rows} />}
      <details open={rows.length === 0}>
        <summary>{say('The expected table', '期望结果')}</summary>
        <Cells table={expected} />
      </details>
    </Section>
  );
}
