// A scripted agent, not a model: it plays the steps in script.json against the warehouse, and words what comes back.
// It is built into one file with no dependencies, which each example holds a copy of.
import { readFileSync } from 'node:fs';
import type { AgentRequest, AgentTools, ModuleReply } from '../adapters/agent.js';
import type { Table } from '../core/table.js';
import type { Play, Script, ScriptedStep } from './script.js';

interface Ending {
  readonly result?: Table;
  readonly output?: string;
  readonly error?: string;
}

const script = JSON.parse(readFileSync(new URL('script.json', import.meta.url), 'utf8')) as Script;
const timesAsked = new Map<readonly Play[], number>();

function digits(places: number): (value: number) => string {
  return new Intl.NumberFormat('en-US', { minimumFractionDigits: places, maximumFractionDigits: places }).format;
}

const [whole, tenths, hundredths] = [digits(0), digits(1), digits(2)];

/** Each is given a cell, and the one below it. */
const FORMATS: Readonly<Record<string, (value: number, next: number) => string>> = {
  count: whole,
  number: hundredths,
  money: (value) => `$${hundredths(value)}`,
  yuan: (value) => `${hundredths(value)}元`,
  wan: (value) => `${hundredths(value / 10_000)}万元`,
  percent: (value) => `${hundredths(value * 100)}%`,
  growth: (value, next) => `${tenths((value / next - 1) * 100)}%`,
};

export default async function scriptedAgent(
  { question }: AgentRequest,
  { options, warehouse }: AgentTools,
): Promise<ModuleReply> {
  const plays = script[String(options.role)]?.[question] ?? [];
  const asked = timesAsked.get(plays) ?? 0;
  timesAsked.set(plays, asked + 1);
  const play = plays[asked % plays.length];
  if (!play || !warehouse) return { steps: [], answer: "I can't answer that: it is not in my script." };

  const steps: (ScriptedStep & Ending)[] = [];
  for (const step of play.steps) steps.push({ ...step, ...(await take(step, warehouse)) });
  return { steps, answer: word(play, steps.at(-1)?.result) };
}

async function take(step: ScriptedStep, warehouse: NonNullable<AgentTools['warehouse']>): Promise<Ending> {
  try {
    if (step.tool === 'run_sql') return { result: await warehouse.query(step.sql) };
    const columns = await warehouse.columns(step.input.table);
    return { output: columns.map(({ name, type }) => `${name} ${type}`).join('\n') };
  } catch (error) {
    return { error: (error as Error).message };
  }
}

function word({ say, misquote = 1 }: Play, result: Table | undefined): string {
  if (!result?.rows.length) return say.empty ?? say.lead;
  let distortion = misquote;
  const fill = (template: string, row: number): string =>
    template.replace(/\{([^:}]+)(?::(\w+))?(?::(\d))?\}/g, (_match, name: string, format?: string, otherRow?: string) => {
      const [cell, next] = result.rows.slice(Number(otherRow ?? row)).map((cells) => cells[result.columns.indexOf(name)]);
      const write = FORMATS[format ?? ''];
      if (!write || cell === null) return String(cell ?? '—');
      const figure = write(Number(cell) * distortion, Number(next));
      distortion = 1;
      return figure;
    });
  const list = result.rows.map((_cells, row) => fill(say.each ?? '', row)).join('\n');
  return [fill(say.lead, 0), list.trim(), say.close].filter(Boolean).join('\n\n');
}
