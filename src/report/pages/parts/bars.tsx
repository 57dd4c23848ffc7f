import type { JSX } from 'preact';
import { percent } from '../../../core/words.js';
import type { Score } from '../../../scores/summary.js';
import { formatInterval } from '../../model/figures.js';
import { usePage } from '../page-context.js';

const width = (share: number): string => `${share * 100}%`;

/** A pass rate with its interval, and never without its coverage. `series` gives it an agent's colour. */
export function ScoreBar({ score, series }: { score?: Score; series: number }): JSX.Element {
  const { say } = usePage();
  if (!score || score.pass_rate === null) return <span class="muted small">{say('none decided', '无可判定试验')}</span>;
  const [low, high] = score.interval ?? [0, 1];
  return (
    <span class={`score series-${series % 6}`} title={`95%: ${formatInterval(score.interval)}`}>
      <span class="track">
        <span class="fill" style={{ width: width(score.pass_rate) }} />
        <span class="whisker" style={{ left: width(low), width: width(high - low) }} />
      </span>
      <b>{percent(score.pass_rate)}</b>
      <span class="muted small">{say(`${percent(score.coverage)} cov.`, `覆盖 ${percent(score.coverage)}`)}</span>
    </span>
  );
}

/** Counts as parts of one bar, each in its term's colour. */
export function StackedBar({ parts }: { parts: readonly (readonly [term: string, count: number])[] }): JSX.Element {
  const { label } = usePage();
  const present = parts.filter(([, count]) => count > 0);
  return (
    <div class="stacked" role="img" aria-label={present.map(([term, count]) => `${label(term)} ${count}`).join(', ')}>
      {present.map(([term, count]) => (
        <span key={term} class={`paint ${term}`} style={{ flexGrow: count }} title={`${label(term)} ${count}`} />
      ))}
    </div>
  );
}

export function Legend({ terms }: { terms: readonly (readonly [paint: string, words: string])[] }): JSX.Element {
  return (
    <p class="legend">
      {terms.map(([paint, words]) => (
        <span key={words}>
          <i class={`paint ${paint}`} />
          {words}
        </span>
      ))}
    </p>
  );
}
