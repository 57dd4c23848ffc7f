import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { Progress } from '../../store/progress.js';
import { formatDuration } from '../model/figures.js';
import { usePage } from './page-context.js';

const POLL_MS = 1000;

/** Follows a run that is going on. The scores are read again each time that it has grown by a tenth, and when it ends. */
export function LiveProgress({ first, onAdvance }: { first: Progress; onAdvance(): void }): JSX.Element {
  const { say, label, source } = usePage();
  const [{ done, total, outcomes, remaining_ms }, setProgress] = useState(first);
  useEffect(() => {
    const timer = setInterval(async () => {
      const now = await source.server?.progress().catch(() => undefined);
      if (now) setProgress(now);
      if (now === undefined || (now && now.done <= first.done * 1.1)) return;
      clearInterval(timer);
      onAdvance();
    }, POLL_MS);
    return () => clearInterval(timer);
  }, [source, first]);
  const counts = Object.entries(outcomes).map(([outcome, count]) => `${label(outcome)} ${count}`);
  const left =
    remaining_ms === undefined ? [] : [say(`${formatDuration(remaining_ms)} left`, `剩余 ${formatDuration(remaining_ms)}`)];
  return (
    <p class="banner live" role="status">
      <progress value={total ? done : undefined} max={total} />
      <strong>
        {say('Running', '运行中')}: {done}
        {total ? ` / ${total}` : ''}
      </strong>
      <span class="muted">{[...counts, ...left].join(' · ')}</span>
    </p>
  );
}
