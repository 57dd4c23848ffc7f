import { InputError } from '../core/errors.js';
import { hashValue } from '../core/hash.js';
import { seededRandom, shuffled } from '../core/random.js';
import type { Question } from '../core/rubric.js';
import { suggest } from '../core/suggest.js';
import { counted } from '../core/words.js';
import type { Plan } from '../store/manifest.js';
import type { Suite } from '../suite/suite.js';
import { askingOf } from './asking/rules.js';
import { planOf } from './grading/lineage.js';
import { redactionHash } from './masks.js';
import { rubricHash } from './new-run.js';
import { checkSelection, type Selection, selector } from './selection.js';

const MOST_TRIALS = 5_000_000;

/** A question and its follow-ups, asked of one agent in one session. */
export interface Conversation {
  readonly agent: string;
  readonly repeat: number;
  readonly turns: readonly Question[];
}

/** The agents to ask: those named, or else all that there are. */
export function chooseAgents(suite: Suite, known: readonly string[], named: readonly string[] = known): string[] {
  if (known.length === 0) {
    const fix = 'Add one, such as: agents: { mine: { type: http, url: "http://localhost:8000/ask" } }';
    throw new InputError({ file: suite.path, message: 'the suite has no agent to ask.', fix });
  }
  const unknown = named.filter((name) => !known.includes(name));
  if (unknown.length === 0) return [...new Set(named)];
  throw new InputError(
    unknown.map((name) => ({ file: suite.path, message: `there is no agent "${name}".`, fix: suggest(name, known, 'agents') })),
  );
}

/** `wanted` narrows it to some questions for each agent. */
export function planRun(
  suite: Suite,
  agents: readonly string[],
  { repeats = suite.run.repeats, ...selection }: Selection & { readonly repeats?: number },
  wanted: (agent: string, question: string) => boolean = () => true,
): Plan {
  const { questions } = suite.rubric;
  if (questions.length === 0) throw new InputError({ file: suite.path, message: 'the suite has no question to ask.' });
  if (!Number.isInteger(repeats) || repeats < 1) throw new InputError({ message: 'Repeats must be a whole number, 1 or more.' });
  checkSelection(questions, selection);
  const selected = selector(questions, selection);
  const conversations = conversationsIn(questions);
  const idsFor = (agent: string): string[] =>
    conversations.flatMap((turns) => {
      // A follow-up means nothing without the turns before it.
      const last = turns.findLastIndex((turn) => selected(turn, turn.id) && wanted(agent, turn.id));
      return turns.slice(0, last + 1).map(({ id }) => id);
    });
  const plan = planOf(Object.fromEntries(agents.map((agent) => [agent, idsFor(agent)])), repeats, suite.run.seed);
  if (plan.trials <= MOST_TRIALS) return plan;
  const message = `This would be ${counted(plan.trials, 'trial')}, past the limit of ${counted(MOST_TRIALS, 'trial')} in a run.`;
  throw new InputError({ message, fix: 'Ask for fewer repeats, or split it with --shard.' });
}

/** An agent's conversations in the order that they are asked: each repeat is shuffled anew, and alike for every agent. */
export function* conversationsOf(plan: Plan, agent: string, questions: readonly Question[]): Generator<Conversation> {
  const ids = new Set(plan.questions[agent]);
  const conversations = conversationsIn(questions.filter(({ id }) => ids.has(id)));
  for (let repeat = 1; repeat <= plan.repeats; repeat += 1) {
    for (const turns of shuffled(conversations, seededRandom(`${plan.seed}/${repeat}`))) yield { agent, repeat, turns };
  }
}

function conversationsIn(questions: readonly Question[]): Question[][] {
  const conversations: Question[][] = [];
  for (const question of questions) {
    if (question.follows === undefined) conversations.push([question]);
    else conversations.at(-1)?.push(question);
  }
  return conversations;
}

/** Covers all that decides what a trial is. Pace and budget are left out, so they can be changed before a run is resumed. */
export function suiteHash(suite: Suite, agents: readonly string[]): string {
  const asked = agents.map((name) => {
    const { timeoutMs, preamble, reset } = askingOf(suite, name);
    const config = { ...suite.agents[name], concurrency: undefined, rate_limit: undefined, retries: undefined };
    return [name, config, timeoutMs, preamble, reset];
  });
  const { rubric, run, context, identities, connections } = suite;
  return hashValue([
    rubricHash(rubric),
    asked,
    run.repeats,
    run.seed,
    context,
    identities,
    connections.warehouse,
    redactionHash(suite) ?? connections.redact,
  ]);
}
