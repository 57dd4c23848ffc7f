import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import { failed } from '../../../core/verdict.js';
import { excerpt } from '../../../core/words.js';
import type { CellPlace, StepView, TrialView } from '../../model/trial.js';
import { usePage } from '../page-context.js';
import { Section } from '../parts/section.js';
import { Cells } from './cells.js';
import { Sql } from './sql.js';

export function Timeline({ trial: { steps, grade }, cited }: { trial: TrialView; cited: readonly CellPlace[] }): JSX.Element {
  const { say } = usePage();
  useEffect(() => {
    document.querySelector('.cited')?.scrollIntoView({ block: 'nearest', inline: 'nearest' });
  }, [cited]);
  const blamed = (step: StepView): string[] =>
    Object.entries(grade.grades)
      .filter(([, verdict]) => verdict.step === step.index && !step.earlier && failed(verdict))
      .map(([name]) => name);
  const note = !steps
    ? say('The steps were not recorded.', '未记录步骤。')
    : steps.length === 0
      ? say('No tool ran.', '没有调用任何工具。')
      : undefined;
  return (
    <Section title={say('Steps', '步骤')} note={note} kind="long">
      <ol class="timeline">
        {steps?.map((step, at) => (
          <Step key={at} step={step} cited={cited.filter((cell) => cell.step === at)} blamed={blamed(step)} />
        ))}
      </ol>
    </Section>
  );
}

function Step({ step, cited, blamed }: { step: StepView; cited: readonly CellPlace[]; blamed: readonly string[] }): JSX.Element {
  const { say } = usePage();
  const { index, tool, sql, dialect, input, text, table, evidence, ended, earlier } = step;
  return (
    <li class={evidence ? 'evidence' : ended}>
      <details open={evidence || cited.length > 0 || blamed.length > 0}>
        <summary>
          <b>
            {index}. {tool}
          </b>{' '}
          {earlier && <span class="badge">{say('Earlier turn', '此前轮次')}</span>}{' '}
          {evidence && <span class="badge accent">{say('Evidence', '证据')}</span>}{' '}
          {ended === 'error' && <span class="badge bad">{say('Failed', '失败')}</span>}{' '}
          {blamed.map((name) => (
            <span key={name} class="badge bad">
              {name}
            </span>
          ))}
          <span class="muted small gist">{excerpt(sql ?? input ?? '', 60)}</span>
        </summary>
        {sql !== undefined && <Sql sql={sql} dialect={dialect} />}
        {input !== undefined && <pre>{input}</pre>}
        {table && <Cells table={table} cited={cited} />}
        {text !== undefined && <pre class={cited.length > 0 ? 'cited' : ''}>{text}</pre>}
        {ended === 'unrecorded' && <p class="muted small">{say('Its result was not recorded.', '未记录结果。')}</p>}
      </details>
    </li>
  );
}
