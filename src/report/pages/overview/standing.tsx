import type { JSX } from 'preact';
import { excerpt } from '../../../core/words.js';
import { formatAmount, gateName } from '../../model/figures.js';
import type { Overview } from '../../model/overview.js';
import { caveatsOf, largestMoneyErrors, validityOf } from '../../model/standing.js';
import { usePage } from '../page-context.js';
import { Badge } from '../parts/badge.js';
import { Section } from '../parts/section.js';

export function ValidityBanner({ overview }: { overview: Overview }): JSX.Element {
  const { words } = usePage();
  const { valid, headline, details } = validityOf(overview);
  return (
    <div class={`banner ${valid ? 'good' : 'bad'}`}>
      <h1>{words(headline)}</h1>
      {details.map((detail) => (
        <p key={detail}>{detail}</p>
      ))}
    </div>
  );
}

export function Gates({ overview: { gates } }: { overview: Overview }): JSX.Element | null {
  const { say } = usePage();
  if (gates.length === 0) return null;
  return (
    <Section title={say('Gates', '门禁')}>
      <ul class="lines">
        {gates.map((result, at) => (
          <li key={at}>
            <span>
              <Badge term={result.status} /> <b>{gateName(result)}</b>{' '}
              {result.uncalibrated && <span class="badge warn">{say('Uncalibrated', '未校准')}</span>}{' '}
              <span class="muted">{result.reason}</span>
            </span>
          </li>
        ))}
      </ul>
    </Section>
  );
}

export function MoneyErrors({ overview }: { overview: Overview }): JSX.Element | null {
  const { say, trialLink } = usePage();
  const errors = largestMoneyErrors(overview);
  if (errors.length === 0) return null;
  const textOf = (id: string): string => overview.grid.find(({ question }) => question === id)?.text ?? excerpt(id);
  return (
    <Section title={say('Largest money errors', '最大金额误差')}>
      <ul class="lines">
        {errors.map((error, at) => (
          <li key={at}>
            <span>
              <a href={trialLink(error)} title={error.reason}>
                {textOf(error.question)}
              </a>
              <span class="muted small block">{error.agent}</span>
            </span>
            <b class="amount">{formatAmount(error)}</b>
          </li>
        ))}
      </ul>
    </Section>
  );
}

export function Caveats({ overview }: { overview: Overview }): JSX.Element | null {
  const { say, words } = usePage();
  const caveats = caveatsOf(overview).map(words);
  if (caveats.length === 0) return null;
  return (
    <Section title={say('Before you rely on this', '采信前请注意')}>
      <ul class="caveats">
        {caveats.map((caveat) => (
          <li key={caveat}>{caveat}</li>
        ))}
      </ul>
    </Section>
  );
}
