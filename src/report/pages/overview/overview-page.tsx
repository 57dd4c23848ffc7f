import type { JSX } from 'preact';
import type { Overview } from '../../model/overview.js';
import { hasContracts } from '../../model/standing.js';
import { AgentCards } from './agent-cards.js';
import { Failures, FixFirst } from './failures.js';
import { QuestionGrid } from './question-grid.js';
import { Consistency, PassK, Usage } from './repeats.js';
import { ByGrader, ByTag } from './score-tables.js';
import { Caveats, Gates, MoneyErrors, ValidityBanner } from './standing.js';

/** First what a decision needs, on one page; then the charts; then the failures, for whoever will mend them. */
export function OverviewPage({ overview }: { overview: Overview }): JSX.Element {
  const contracted = hasContracts(overview);
  return (
    <>
      <div class="first-page">
        <ValidityBanner overview={overview} />
        {contracted ? <AgentCards overview={overview} /> : <Failures overview={overview} />}
        <Gates overview={overview} />
        <div class="columns">
          {contracted && <FixFirst overview={overview} />}
          <MoneyErrors overview={overview} />
        </div>
        <Caveats overview={overview} />
      </div>
      <ByGrader overview={overview} tier="primary" />
      <ByGrader overview={overview} tier="diagnostic" />
      {contracted && <ByTag overview={overview} />}
      {contracted && <QuestionGrid overview={overview} />}
      <div class="columns">
        <Consistency overview={overview} />
        <PassK overview={overview} />
      </div>
      <Usage overview={overview} />
      {contracted && <Failures overview={overview} />}
    </>
  );
}
