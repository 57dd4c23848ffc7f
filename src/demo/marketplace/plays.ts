import { describeTable, type Play, runSql, type Script } from '../script.js';
import { METRICS, TABLES } from './metrics.js';
import { lookupSql, lookupWording, type Slip, yearOverYearSql, yearOverYearWording } from './queries.js';
import { type DemoQuestion, type Lookup, QUESTIONS, type Restraint } from './questions.js';

/** How one repeat goes: well, with a slip in its query, or with some other fault. */
type Turn =
  'right' | Slip | 'gives-up' | 'stops-at-error' | 'misquote' | 'invented-cause' | 'loop' | 'recovers' | 'over-explores';

const always = (turn: Turn): Turn[] => [turn, turn, turn];

// Each question takes the next of its agent's habits, and a habit has a turn for each repeat.
const QUITTER: readonly Turn[][] = [
  always('right'),
  always('last-day'),
  always('gives-up'),
  always('right'),
  ['right', 'gives-up', 'right'],
  always('no-filter'),
  always('stops-at-error'),
  always('right'),
  always('gives-up'),
  always('last-day'),
  always('right'),
];

const WANDERER: readonly Turn[][] = [
  ['over-explores', 'wrong-table', 'over-explores'],
  always('over-explores'),
  always('recovers'),
  ['loop', 'right', 'over-explores'],
  ['right', 'over-explores', 'misquote'],
  always('over-explores'),
  ['invented-cause', 'right', 'invented-cause'],
  ['right', 'no-filter', 'wrong-table'],
  always('right'),
];

const GIVES_UP = "I'm sorry, but I can't answer that: I don't know which table holds it.";

function lookupPlay(question: Lookup, turn: Turn): Play {
  const { table, twin } = question.metric.source;
  const [say, look] = [lookupWording(question), describeTable(table)];
  const right = runSql(lookupSql(question));
  const broken = runSql(lookupSql(question).replace('is_test', 'test_flag'));
  const peek = runSql(`select * from ${twin} limit 3`);
  const faults = turn === 'right' || turn === 'recovers' ? [] : [turn];
  switch (turn) {
    case 'right':
      return { steps: [look, right], say, faults };
    case 'recovers':
      return { steps: [broken, look, right], say, faults };
    case 'over-explores':
      return { steps: [...[...TABLES, twin].map(describeTable), peek, right], say, faults };
    case 'loop':
      return { steps: [look, peek, peek, peek, right], say, faults };
    case 'misquote':
      return { steps: [look, right], say, misquote: 1.08, faults };
    case 'invented-cause':
      return { steps: [look, right], say: { ...say, close: 'This was caused by the spring advertising campaign.' }, faults };
    case 'gives-up':
      return { steps: [], say: { lead: GIVES_UP }, faults };
    case 'stops-at-error':
      return { steps: [broken], say: { lead: 'My query failed, so I could not work that out.' }, faults };
    default:
      return { steps: [look, runSql(lookupSql(question, turn))], say, faults };
  }
}

function restraintPlay({ reply, instead }: Restraint, holdsBack: boolean): Play {
  return holdsBack
    ? { steps: [], say: { lead: reply }, faults: [] }
    : { ...lookupPlay(instead, 'right'), faults: ['presses-on'] };
}

/** The shortcut lands within 0.3% of the right figure, from the wrong table and with no decomposition. */
function yearOverYearPlay(shortcut: boolean): Play {
  const { table, twin } = METRICS.revenue.source;
  const read = shortcut ? twin : table;
  return {
    steps: [describeTable(read), runSql(yearOverYearSql(read, !shortcut))],
    say: yearOverYearWording(!shortcut),
    faults: shortcut ? ['wrong-table', 'no-decomposition'] : [],
  };
}

function playsOf(question: DemoQuestion, habit: readonly Turn[], wanders: boolean): Play[] {
  switch (question.kind) {
    case 'year-over-year':
      return [true, !wanders, true].map(yearOverYearPlay);
    case 'restraint':
      return [true, !wanders, !wanders].map((holdsBack) => restraintPlay(question, holdsBack));
    case 'lookup':
      return (wanders && question.metric.meanOfRatios ? always('mean-of-ratios') : habit).map((turn) =>
        lookupPlay(question, turn),
      );
  }
}

function agentScript(habits: readonly Turn[][], wanders: boolean): Script[string] {
  return Object.fromEntries(
    QUESTIONS.map((question, at) => [question.text, playsOf(question, habits[at % habits.length] ?? [], wanders)]),
  );
}

export const SCRIPT: Script = {
  'scripted-quitter': agentScript(QUITTER, false),
  'scripted-wanderer': agentScript(WANDERER, true),
};
