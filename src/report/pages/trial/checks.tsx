import type { JSX } from 'preact';
import type { Verdict } from '../../../core/verdict.js';
import type { GraderInfo } from '../../../scores/summary.js';
import type { TrialView } from '../../model/trial.js';
import { usePage } from '../page-context.js';
import { Badge } from '../parts/badge.js';
import { Reason } from '../parts/reason.js';
import { Section } from '../parts/section.js';
import { Table } from '../parts/table.js';

const ORDER: readonly Verdict['verdict'][] = ['no', 'partial', 'unknown', 'yes'];

/** What the contract asks against what the agent did, the failures first. */
export function Checks({ trial: { grade, asks }, graders }: { trial: TrialView; graders: readonly GraderInfo[] }): JSX.Element {
  const { say, words } = usePage();
  const checks = graders.flatMap((grader) => {
    const verdict = grade.grades[grader.name];
    return verdict
      ? { grader, verdict, rank: ORDER.indexOf(verdict.verdict) + (grader.tier === 'primary' ? 0 : ORDER.length) }
      : [];
  });
  const rows = checks
    .sort((a, b) => a.rank - b.rank)
    .map(({ grader: { name, tier, description }, verdict }) => [
      <>
        {name} {tier === 'diagnostic' && <span class="muted small block">{say('diagnostic', '诊断项')}</span>}
      </>,
      <Badge key="verdict" term={verdict.verdict === 'unknown' ? verdict.why : verdict.verdict} />,
      asks[name] ? (
        <code key="ask" class="ask">
          {asks[name]}
        </code>
      ) : (
        <span key="ask" class="muted">
          {words(description)}
        </span>
      ),
      <Reason key="reason" text={verdict.reason} />,
    ]);
  return (
    <Section title={say('Contract against actual', '约定与实际')} kind="long">
      <Table
        kind="checks"
        head={[say('Grader', '评分项'), say('Verdict', '判定'), say('What is asked', '要求'), say('What happened', '实际情况')]}
        rows={rows}
      />
    </Section>
  );
}
