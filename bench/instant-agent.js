// A scripted agent that replays recorded replies with no delay, so that a run's time is Tieout's own.
import { readFileSync } from 'node:fs';

let replies;

export default function instantAgent({ question }, { options }) {
  replies ??= JSON.parse(readFileSync(options.replies, 'utf8'));
  const own = replies[question];
  return own.length > 1 ? own.pop() : own[0];
}
