import { admissionOf } from '../../sql/conditions/measured-scans.js';
import { type Measure, shifts } from '../../sql/conditions/measures.js';
import { type Part, rowFinder, Sorter } from '../../sql/conditions/parts.js';
import type { Scenario } from '../../sql/conditions/scenarios.js';
import type { Term } from '../../sql/conditions/term.js';
import type { Test } from '../../sql/conditions/tests.js';
import type { Cover, Timeline } from '../../sql/conditions/timeline.js';
import { NEVER, Time } from '../../sql/conditions/values.js';
import type { Usage, UsedColumn } from './usage.js';
import type { WindowFrame } from './window-frame.js';

export const TOO_MANY = 'more distinct times than can be tried';

/** The times behind some cells of a result column. */
export interface Piece {
  readonly cover: Cover;
  /** The rows that show it; undefined when the result does not say. */
  readonly rows?: readonly number[];
}

export interface Split {
  readonly pieces: readonly Piece[];
  /** Why they may be finer or other than they seem. */
  readonly open?: string;
}

/** A measure's times, as the result keeps them apart. */
export function splitTimes(frame: WindowFrame, timeline: Timeline, usage: Usage, column: UsedColumn, measure: Measure): Split {
  const { scenarios } = timeline;
  const { window } = measure;
  const sorter = new Sorter(scenarios, measure, usage.labels);
  const shows = window && new Map(scenarios.map((scenario) => [scenario, showsTest(scenario, column, measure)]));
  const coverOf = timeline.walk((scenario, witness, row, level) => sorter.add(scenario, witness, row, level));
  if (!coverOf) return { pieces: [], open: TOO_MANY };
  const parts = [...sorter.parts.values()];
  const findRows = rowFinder(usage.table, usage.labels);
  const pairs = shifts(window) ? shifted(parts, measure) : parts.map((part): [Part, Part] => [part, part]);
  const pieces = pairs
    .filter(([, shownBy]) => shows?.get(shownBy.scenario)?.(shownBy.row) !== NEVER)
    .map(([part, shownBy]) => ({ cover: frame.untilNow(coverOf(part.members)), rows: findRows(shownBy) }));
  const open = sorter.doubt;
  // Labels that match no row at all may be printed in some way that is not understood.
  if (pieces.some(({ rows }) => rows?.length) || usage.table?.rows.length === 0) return { pieces, open };
  if (!usage.facts.limited || pieces.length < 2) return { pieces: pieces.map(({ cover }) => ({ cover })), open };
  return {
    pieces: pieces.map(({ cover: { possible } }) => ({ cover: { sure: [], likely: [], possible } })),
    open: open ?? 'which rows its LIMIT keeps',
  };
}

/** Which rows still show a window function's value after the conditions outside it. */
function showsTest({ evaluator, source }: Scenario, { output }: UsedColumn, measure: Measure): Test {
  return evaluator.all([...(admissionOf(output.inputs, source.scan)?.conditions ?? []), ...(measure.shownWhen ?? [])]);
}

/** For LAG and LEAD: each part, with the part whose row shows its value. */
function shifted(parts: readonly Part[], { window }: Measure): [read: Part, shownBy: Part][] {
  const offset = window?.args[1]?.kind === 'literal' ? Number(window.args[1].text) : 1;
  const back = (window?.name === 'lag') === !window?.descending ? offset : -offset;
  const wallOf = ({ row: [time] }: Part): number => (time instanceof Time ? time.wall : 0);
  const partitions = new Map<string, Part[]>();
  const terms = new Map<Scenario, Term[]>();
  for (const part of parts.toSorted((a, b) => wallOf(a) - wallOf(b))) {
    const { scenario, row } = part;
    if (!terms.has(scenario))
      terms.set(scenario, window?.partition.map((expr) => scenario.evaluator.term(expr)).filter(({ slots }) => slots) ?? []);
    const key = JSON.stringify(terms.get(scenario)?.map((term) => term.run(row)));
    if (!partitions.get(key)?.push(part)) partitions.set(key, [part]);
  }
  return [...partitions.values()].flatMap((list) =>
    list.flatMap((part, place): [Part, Part][] => {
      const read = list[place - back];
      return read ? [[read, part]] : [];
    }),
  );
}
