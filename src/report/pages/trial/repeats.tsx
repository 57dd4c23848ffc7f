import type { JSX } from 'preact';
import type { TrialView } from '../../model/trial.js';
import { usePage } from '../page-context.js';
import { Badge, standingOf } from '../parts/badge.js';
import { Reason } from '../parts/reason.js';
import { Section } from '../parts/section.js';
import { Markdown } from './markdown.js';
import { Sql } from './sql.js';

export function RepeatsSideBySide({ trial: { repeats, changes, grade } }: { trial: TrialView }): JSX.Element | null {
  const { say, trialLink } = usePage();
  if (repeats.length === 0) return null;
  return (
    <Section title={say('Repeats, side by side', '各次重复对照')}>
      {changes.map((change) => (
        <p key={change} class="why">
          <Reason text={change} />
        </p>
      ))}
      <div class="repeats">
        {repeats.map(({ repeat, query, answer, tables, ...standing }) => (
          <div key={repeat} class={repeat === grade.repeat ? 'current' : ''}>
            <h3>
              <a href={trialLink({ ...grade, repeat })}>{say(`Repeat ${repeat}`, `第 ${repeat} 次`)}</a>{' '}
              <Badge term={standingOf(standing)} />
            </h3>
            <p class="muted small">{tables.join(', ')}</p>
            {answer && <Markdown text={answer} />}
            {query?.sql && <Sql sql={query.sql} dialect={query.dialect} />}
          </div>
        ))}
      </div>
    </Section>
  );
}
