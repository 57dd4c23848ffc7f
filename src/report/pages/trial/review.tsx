import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { messageOf } from '../../../core/errors.js';
import { OVERRIDE_KINDS, OVERRIDE_VERDICTS } from '../../../scores/overrides.js';
import type { OverrideRequest } from '../../../store/reviews.js';
import { formatMoment } from '../../model/figures.js';
import type { TrialView } from '../../model/trial.js';
import { usePage } from '../page-context.js';
import { Badge } from '../parts/badge.js';
import { Section } from '../parts/section.js';

interface Props {
  readonly trial: TrialView;
  onChange(): void;
}

export function Review({ trial, onChange }: Props): JSX.Element | null {
  const { say, label, source } = usePage();
  if (!source.server && trial.overrides.length === 0) return null;
  const note = say(
    'An override is added to the record. Scores are shown with and without it.',
    '复核结论只追加、不覆盖。得分会同时显示复核前后两种结果。',
  );
  return (
    <Section title={say('Review', '复核')} note={note}>
      <ul class="lines overrides">
        {trial.overrides.map(({ at, grader, verdict, kind, reviewer, reason, evidence, lapsed }) => (
          <li key={at}>
            <span>
              <code>{grader}</code> <Badge term={verdict} /> {reason}
              <span class="muted small block">
                {[label(kind), evidence, reviewer, formatMoment(at)].filter(Boolean).join(' · ')}
              </span>
            </span>
            {lapsed && <span class="badge warn">{say('Lapsed', '已失效')}</span>}
          </li>
        ))}
      </ul>
      {source.server && <OverrideForm key={trial.overrides.length} trial={trial} onChange={onChange} />}
    </Section>
  );
}

function OverrideForm({ trial: { grade }, onChange }: Props): JSX.Element {
  const { say, label, source } = usePage();
  const [state, setState] = useState<{ saving?: boolean; error?: string }>({});
  const submit = async (event: SubmitEvent): Promise<void> => {
    event.preventDefault();
    const fields = Object.fromEntries(new FormData(event.currentTarget as HTMLFormElement));
    const { question, agent, repeat } = grade;
    setState({ saving: true });
    await source.server
      ?.review({ ...fields, question, agent, repeat } as OverrideRequest)
      .then(onChange, (error) => setState({ error: messageOf(error) }));
  };
  const menus: [name: string, title: string, choices: readonly string[], words: (choice: string) => string][] = [
    [
      'grader',
      say('Override', '复核对象'),
      ['outcome', ...Object.keys(grade.grades)],
      (name) => (name === 'outcome' ? label(name) : name),
    ],
    ['verdict', say('Verdict', '判定'), OVERRIDE_VERDICTS, label],
    ['kind', say('Because', '原因类别'), OVERRIDE_KINDS, label],
  ];
  const boxes = Object.entries({
    reviewer: say('Reviewer', '复核人'),
    reason: say('Reason', '理由'),
    evidence: say('Evidence', '依据'),
  });
  return (
    <form onSubmit={submit}>
      {menus.map(([name, title, choices, words]) => (
        <label key={name}>
          {title}
          <select name={name}>
            {choices.map((choice) => (
              <option key={choice} value={choice}>
                {words(choice)}
              </option>
            ))}
          </select>
        </label>
      ))}
      {boxes.map(([name, title]) => (
        <label key={name}>
          {title}
          <input name={name} required />
        </label>
      ))}
      <button type="submit" disabled={state.saving}>
        {say('Record override', '提交复核')}
      </button>
      {state.error && (
        <p class="why" role="alert">
          {state.error}
        </p>
      )}
    </form>
  );
}
