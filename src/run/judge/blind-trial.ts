import { cellText, type Table } from '../../core/table.js';
import type { Step, Trace } from '../../trace/trace.js';
import { printed } from '../../trace/values.js';

/** A trial as a reviewer or the model judge sees it: with no verdict, no contract and no agent's name. */
export interface BlindTrial {
  readonly question: string;
  readonly asked_at?: string;
  readonly earlier_steps?: readonly BlindStep[];
  /** Absent when they were not recorded. */
  readonly steps?: readonly BlindStep[];
  /** Absent for a data-only agent. */
  readonly answer?: string;
  readonly artifacts?: readonly string[];
  readonly stop?: string;
}

export interface BlindStep {
  readonly step: number;
  readonly tool: string;
  readonly input: string;
  readonly outcome: string;
}

/** About how many characters all the steps may take, and one text at the most. */
const STEPS_BUDGET = 60_000;
const LONGEST_TEXT = 8000;

export function blindTrial(question: string, { startedAt, steps, earlierSteps, answer, artifacts, stop }: Trace): BlindTrial {
  const parts = 2 * ((steps?.length ?? 0) + earlierSteps.length) + artifacts.length;
  const room = Math.min(LONGEST_TEXT, Math.ceil(STEPS_BUDGET / Math.max(1, parts)));
  const show = (step: Step): BlindStep => ({
    step: step.index,
    tool: step.tool,
    input: clipped(step.sql ?? printed(step.input ?? ''), room),
    outcome: outcomeOf(step, room),
  });
  return {
    question,
    asked_at: startedAt?.slice(0, 10),
    earlier_steps: earlierSteps.length > 0 ? earlierSteps.map(show) : undefined,
    steps: steps?.map(show),
    answer: answer && clipped(answer, 3 * LONGEST_TEXT),
    artifacts:
      artifacts.length > 0 ? artifacts.map(({ name, table }) => `${name}\n${table ? tableText(table, room) : ''}`) : undefined,
    stop: stop === 'done' ? undefined : stop,
  };
}

function outcomeOf({ end }: Step, room: number): string {
  switch (end.kind) {
    case 'table':
      return tableText(end.table, room);
    case 'text':
      return clipped(end.text, room);
    case 'error':
      return `Error: ${clipped(end.error, room)}`;
    case 'unrecorded':
      return '[not recorded]';
  }
}

function tableText({ columns, rows, truncated }: Table, room: number): string {
  const lines = [columns, ...rows.slice(0, room)].map((row) => row.map(cellText).join(' | '));
  return `${clipped(lines.join('\n'), room)}\n[rows: ${rows.length}${truncated ? ', and more that the tool cut' : ''}]`;
}

export function clipped(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length)} [the rest is not shown]` : text;
}
