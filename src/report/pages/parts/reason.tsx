import type { JSX } from 'preact';

/** A grader's reason, with what it quotes in backticks set as code. */
export function Reason({ text }: { text: string }): JSX.Element {
  return <>{text.split(/`([^`]+)`/).map((part, at) => (at % 2 === 0 ? part : <code key={at}>{part}</code>))}</>;
}
